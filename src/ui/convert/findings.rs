//! Whether the pictures match, whether Creator accepts the result, and what could not be carried over.

use egui::{RichText, ScrollArea, Ui};

use super::banner;
use crate::export::conversion::{Comparison, Conversion};
use crate::source::{Diagnostic, paths};
use crate::ui::language::tr;
use crate::ui::problems::icon_of;
use crate::ui::theme::palette;
use crate::ui::widgets::Icon;

const MAX_LISTED: usize = 100;
/// The rest of the dialog, which the list must leave room for.
const OTHER_HEIGHT: f32 = 480.0;

pub fn ui(ui: &mut Ui, conversion: &Conversion) {
    let palette = palette(ui);
    match &conversion.comparison {
        Ok(comparison) if comparison.matches() => {
            banner(ui, Icon::CircleCheck, palette.success, tr("The pictures match.", "新旧画面一致。"));
        }
        Ok(comparison) => banner(ui, Icon::TriangleAlert, palette.warning, &difference(comparison)),
        Err(_) => {
            let text = tr("The pictures could not be compared.", "无法比较新旧画面。");
            banner(ui, Icon::TriangleAlert, palette.warning, text);
        }
    }
    if conversion.is_accepted() {
        let text = tr("Creator 3.8 imports the new effect.", "Creator 3.8 可以导入新效果。");
        banner(ui, Icon::CircleCheck, palette.success, text);
    } else {
        let text = tr(
            "Creator 3.8 will refuse the new effect until these errors are fixed.",
            "修复以下错误之前，Creator 3.8 无法导入新效果。",
        );
        banner(ui, Icon::CircleX, palette.error, text);
    }
    let mut findings = conversion.findings();
    findings.sort_by_key(|finding| finding.severity);
    if findings.is_empty() {
        ui.weak(tr("Everything was carried over.", "所有内容均已转换。"));
    } else {
        list_ui(ui, findings.into_iter());
    }
}

fn difference(Comparison { difference, setting, .. }: &Comparison) -> String {
    let percent = difference * 100.0;
    let setting = setting.as_ref().map(|setting| tr(format!(", with {setting}"), format!("（{setting}）")));
    let setting = setting.unwrap_or_default();
    tr(
        format!("The pictures differ in {percent:.1}% of their pixels{setting}."),
        format!("新旧画面有 {percent:.1}% 的像素不同{setting}。"),
    )
}

pub fn list_ui<'a>(ui: &mut Ui, findings: impl Iterator<Item = &'a Diagnostic>) {
    let height = (ui.ctx().content_rect().height() - OTHER_HEIGHT).clamp(60.0, 240.0);
    ScrollArea::vertical().id_salt(ui.next_auto_id()).max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        findings.take(MAX_LISTED).for_each(|finding| finding_ui(ui, finding));
    });
}

fn finding_ui(ui: &mut Ui, finding: &Diagnostic) {
    ui.horizontal_top(|ui| {
        ui.add_space(10.0);
        let color = palette(ui).of_severity(finding.severity);
        ui.label(RichText::new(icon_of(finding.severity).unicode()).size(14.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(&finding.message).strong());
            finding.help.iter().for_each(|help| _ = ui.label(help));
            if let Some(span) = &finding.span {
                ui.label(
                    RichText::new(format!("{}:{}", paths::file_name(&span.file.path), span.line())).weak().small(),
                );
            }
        });
    });
}
