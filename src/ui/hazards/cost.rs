//! The card that says what the effect costs.

use egui::{Align, Layout, RichText, Ui};

use super::derived::Derived;
use super::overview::{sentence_ui, title_ui};
use crate::check::runtime::Cost;
use crate::ui::language::tr;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::Icon;

pub fn ui(ui: &mut Ui, cost: &Derived<Cost>) {
    let palette = palette(ui);
    title_ui(ui, Icon::Gauge, tr("Cost", "开销"), |_| {});
    if let Some(fault) = cost.fault() {
        return sentence_ui(ui, &fault.message, palette.error);
    }
    let Some(Cost { work, timing }) = cost.value() else {
        return sentence_ui(ui, tr("Measuring…", "正在测量…"), palette.subdued);
    };
    let ink = if cost.is_current() { palette.strong } else { palette.subdued };
    ui.label(RichText::new(format!("{:.1}×", timing.times_plain)).size(28.0).color(ink));
    sentence_ui(ui, tr("a plain sprite's time, on this GPU", "相对于普通精灵的耗时（本机 GPU）"), palette.subdued);
    ui.add_space(GAP);
    let count = |count: u64| format!("{count}{}", if work.is_open_ended { "+" } else { "" });
    let figures = [
        (tr("Texture reads", "纹理采样"), count(work.texture_reads)),
        (tr("Transcendentals", "超越函数"), count(work.transcendentals)),
        (tr("Arithmetic", "算术运算"), count(work.arithmetic)),
        (tr("Per megapixel", "每百万像素"), format!("{:.2} ms", timing.ms_per_megapixel)),
    ];
    for (name, figure) in figures {
        ui.horizontal(|ui| {
            ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.colored_label(ink, figure));
        });
    }
    let about = if work.is_open_ended {
        tr("For each pixel. A loop of unknown length counts as one turn.", "按每个像素统计。次数未知的循环只计一次。")
    } else {
        tr("For each pixel, over all passes, with loops multiplied out.", "按每个像素统计，含所有 Pass，循环已展开。")
    };
    sentence_ui(ui, about, palette.subdued);
}
