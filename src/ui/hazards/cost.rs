//! The card that says what the effect costs.

use egui::{Align, Layout, RichText, Ui};

use super::card::{sentence_ui, title_ui};
use crate::check::runtime::Cost;
use crate::ui::derived::Derived;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::Icon;
use crate::words::tr;

pub fn ui(ui: &mut Ui, cost: &Derived<Cost>) {
    let palette = palette(ui);
    title_ui(ui, Icon::Gauge, tr!(overview_cost), |_| {});
    if let Some(fault) = cost.fault() {
        return sentence_ui(ui, &fault.message().to_string(), palette.error);
    }
    let Some(Cost { work, timing }) = cost.value() else {
        return sentence_ui(ui, tr!(overview_measuring), palette.subdued);
    };
    let ink = if cost.is_current() { palette.strong } else { palette.subdued };
    ui.label(RichText::new(format!("{:.1}×", timing.times_plain)).size(28.0).color(ink));
    sentence_ui(ui, tr!(overview_cost_unit), palette.subdued);
    ui.add_space(GAP);
    let count = |count: u64| format!("{count}{}", if work.is_open_ended { "+" } else { "" });
    let figures = [
        (tr!(overview_texture_reads), count(work.texture_reads)),
        (tr!(overview_transcendentals), count(work.transcendentals)),
        (tr!(overview_arithmetic), count(work.arithmetic)),
        (
            tr!(overview_per_megapixel),
            tr!(overview_milliseconds, milliseconds = format!("{:.2}", timing.ms_per_megapixel)),
        ),
    ];
    for (name, figure) in figures {
        ui.horizontal(|ui| {
            ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.colored_label(ink, figure));
        });
    }
    let about = if work.is_open_ended { tr!(overview_cost_open_ended) } else { tr!(overview_cost_counted) };
    sentence_ui(ui, about, palette.subdued);
}
