//! Whether the pictures match, whether Creator accepts the result, and what could not be carried over.

use egui::Ui;

use crate::check::Verdict;
use crate::export::conversion::{Comparison, Conversion};
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, banner, diagnostics_list};
use crate::words::tr;

pub fn ui(ui: &mut Ui, conversion: &Conversion) {
    let palette = palette(ui);
    match conversion.comparison.as_ref().map(Comparison::mismatch) {
        Ok(None) if conversion.has_errors() => {}
        Ok(None) => banner(ui, Icon::CircleCheck, palette.success, tr!(converter_pictures_match)),
        Ok(Some(mismatch)) => banner(ui, Icon::TriangleAlert, palette.warning, &mismatch.to_string()),
        Err(_) => banner(ui, Icon::TriangleAlert, palette.warning, tr!(converter_not_compared)),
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
