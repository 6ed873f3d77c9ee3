//! Whether the pictures match, whether Creator accepts the result, and what could not be carried over.

use egui::{RichText, ScrollArea, Ui};

use crate::check::Verdict;
use crate::export::conversion::{Comparison, Conversion};
use crate::source::{Diagnostic, paths};

use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, alert, icon_of};
use crate::words::tr;

const MAX_LISTED: usize = 100;
/// The rest of the dialog, which the list must leave room for.
const OTHER_HEIGHT: f32 = 480.0;

pub fn ui(ui: &mut Ui, conversion: &Conversion) {
    let palette = palette(ui);
    match &conversion.comparison {
        Ok(comparison) if comparison.matches() => {
            banner(ui, Icon::CircleCheck, palette.success, tr!(converter_pictures_match));
        }
        Ok(comparison) => banner(ui, Icon::TriangleAlert, palette.warning, &difference(comparison)),
        Err(_) => {
            let text = tr!(converter_not_compared);
            banner(ui, Icon::TriangleAlert, palette.warning, text);
        }
    }
    match conversion.verdict {
        Verdict::Accepts { .. } => banner(ui, Icon::CircleCheck, palette.success, tr!(converter_accepted)),
        Verdict::Refuses { .. } => banner(ui, Icon::CircleX, palette.error, tr!(converter_refused)),
        unchecked => banner(ui, Icon::TriangleAlert, palette.warning, &unchecked.text().to_string()),
    }
    let mut findings = conversion.findings();
    findings.sort_by_key(|finding| finding.severity);
    if findings.is_empty() {
        ui.weak(tr!(converter_everything_was_carried_over));
    } else {
        list_ui(ui, findings.into_iter());
    }
}

fn difference(Comparison { difference, setting, .. }: &Comparison) -> String {
    let percent = format!("{:.1}", difference * 100.0);
    match setting {
        Some(setting) => tr!(converter_differs_with, percent, setting),
        None => tr!(converter_differs, percent),
    }
}

pub fn list_ui<'a>(ui: &mut Ui, findings: impl Iterator<Item = &'a Diagnostic>) {
    let height = (ui.ctx().content_rect().height() - OTHER_HEIGHT).clamp(60.0, 240.0);
    ScrollArea::vertical().id_salt(ui.next_auto_id()).max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        for finding in findings.take(MAX_LISTED) {
            finding_ui(ui, finding);
        }
    });
}

fn finding_ui(ui: &mut Ui, finding: &Diagnostic) {
    ui.horizontal_top(|ui| {
        ui.add_space(10.0);
        let color = palette(ui).of_severity(finding.severity);
        ui.label(RichText::new(icon_of(finding.severity).unicode()).size(14.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(finding.message().to_string()).strong());
            if let Some(help) = finding.help() {
                ui.label(help.to_string());
            }
            if let Some(span) = &finding.span {
                ui.label(
                    RichText::new(format!("{}:{}", paths::file_name(&span.file.path), span.line())).weak().small(),
                );
            }
        });
    });
}

pub fn banner(ui: &mut Ui, icon: Icon, color: egui::Color32, text: &str) {
    alert(ui, icon, color, |ui| {
        ui.label(text);
        ui.take_available_width();
    });
}
