//! What a dialog says about its work.

use egui::{Color32, RichText, ScrollArea, Ui};

use super::layout::alert;
use super::{Icon, icon_of};
use crate::source::{Diagnostic, paths};
use crate::ui::theme::palette;

const MAX_LISTED: usize = 100;
/// The rest of the dialog, which the list must leave room for.
const OTHER_HEIGHT: f32 = 480.0;

pub fn banner(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    alert(ui, icon, color, |ui| {
        ui.label(text);
        ui.take_available_width();
    });
}

pub fn diagnostics_list<'a>(ui: &mut Ui, diagnostics: impl Iterator<Item = &'a Diagnostic>) {
    let height = (ui.ctx().content_rect().height() - OTHER_HEIGHT).clamp(60.0, 240.0);
    ScrollArea::vertical().id_salt(ui.next_auto_id()).max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        for diagnostic in diagnostics.take(MAX_LISTED) {
            diagnostic_ui(ui, diagnostic);
        }
    });
}

fn diagnostic_ui(ui: &mut Ui, diagnostic: &Diagnostic) {
    ui.horizontal_top(|ui| {
        ui.add_space(10.0);
        let color = palette(ui).of_severity(diagnostic.severity);
        ui.label(RichText::new(icon_of(diagnostic.severity).unicode()).size(14.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(diagnostic.message().to_string()).strong());
            if let Some(help) = diagnostic.help() {
                ui.label(help.to_string());
            }
            let place = diagnostic
                .span
                .as_ref()
                .map(|span| format!("{}:{}   ", paths::file_name(&span.file.path), span.line()));
            ui.label(RichText::new(place.unwrap_or_default() + diagnostic.code()).weak().small());
        });
    });
}
