//! Whether the pictures match, whether Creator accepts the result, and what could not be carried over.

use egui::Ui;

use crate::check::Verdict;
use crate::export::conversion::{Comparison, Conversion};
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, banner, diagnostics_list};
use crate::words::tr;

pub fn ui(ui: &mut Ui, conversion: &Conversion) {
    let palette = palette(ui);
    match &conversion.comparison {
        Ok(comparison) if comparison.matches() && conversion.has_errors() => {}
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
        diagnostics_list(ui, findings.into_iter());
    }
}

fn difference(Comparison { difference, setting, .. }: &Comparison) -> String {
    let percent = format!("{:.1}", difference * 100.0);
    match setting {
        Some(setting) => tr!(converter_differs_with, percent, setting),
        None => tr!(converter_differs, percent),
    }
}
