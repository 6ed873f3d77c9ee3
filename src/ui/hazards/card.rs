//! The pieces of a card in the side-by-side view.

use egui::{Align, Color32, Label, Layout, RichText, Ui, vec2};

use super::words;
use crate::check::runtime::Hazard;
use crate::fix::Wanted;
use crate::ui::theme::FIELD_HEIGHT;
use crate::ui::widgets::{Icon, text_button};
use crate::ui::{Command, Session};
use crate::words::tr;

/// `right` is laid out from the right.
pub fn title_ui(ui: &mut Ui, icon: Icon, title: &str, right: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), FIELD_HEIGHT - 4.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(RichText::new(icon.unicode()).size(14.0).weak());
            ui.strong(title);
            ui.with_layout(Layout::right_to_left(Align::Center), right);
        },
    );
}

pub fn sentence_ui(ui: &mut Ui, text: &str, ink: Color32) {
    ui.add(Label::new(RichText::new(text).small().color(ink)).wrap());
}

pub fn cure_button_ui(ui: &mut Ui, session: &mut Session, hazard: Hazard) {
    fix_button_ui(ui, session, hazard.code(), words::name(hazard));
}

/// Opens the cure of one code, which a screen reader calls `name`. Shows nothing for a built-in effect.
pub fn fix_button_ui(ui: &mut Ui, session: &mut Session, code: &str, name: &str) {
    let cure = Command::Fix(Wanted { runtime: true, only: vec![code.into()] });
    if !cure.is_enabled(session) {
        return;
    }
    let name = tr!(fixer_fix_hazard, name);
    let button = text_button(ui, Icon::WandSparkles, tr!(fixer_fix)).accessible_name(&name);
    if button.on_hover_text(tr!(fixer_fix_tip)).clicked() {
        session.send(cure);
    }
}
