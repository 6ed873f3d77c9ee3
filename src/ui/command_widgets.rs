//! Commands as menu items and buttons.

use egui::{Button, Response, Ui};

use super::widgets::{Icon, icon_toggle};
use super::{Command, Session};

impl Command {
    pub fn is_enabled(&self, session: &Session) -> bool {
        let is_drawn = session.preview.good().is_some() && session.preview.faults().is_empty();
        let preset = &session.document.preset;
        let is_users = preset.all_layers().iter().any(|layer| crate::source::builtin::name(&layer.effect).is_none());
        match self {
            Self::ExportComponent | Self::Convert | Self::MakeDefaults if preset.is_stack() => false,
            Self::ExportEffect => is_drawn && preset.is_stack(),
            Self::Undo => session.document.can_undo(),
            Self::Redo => session.document.can_redo(),
            Self::Export | Self::ExportComponent | Self::CopyPicture => is_drawn,
            Self::Convert => session.effect().is_some_and(|effect| crate::convert::applies_to(effect)),
            Self::MakeDefaults => {
                is_drawn && is_users && session.effect().is_some_and(|effect| effect.header.is_some())
            }
            Self::OpenInEditor => is_users,
            Self::Fix(_) => {
                let mut layers = session.document.preset.layers.iter();
                is_users || layers.any(|layer| crate::source::builtin::name(&layer.effect).is_none())
            }
            Self::RenameClip | Self::DuplicateClip | Self::DeleteClip => session.clip().is_some(),
            Self::RemoveKey => session.chosen_key().is_some(),
            _ => true,
        }
    }

    /// `is_on` is for a command that turns something on and off.
    pub fn menu_item(self, ui: &mut Ui, session: &mut Session, is_on: Option<bool>) {
        let mut button = Button::new(self.label());
        if let Some(is_on) = is_on {
            let color = if is_on { super::theme::palette(ui).accent } else { egui::Color32::TRANSPARENT };
            button = Button::new((egui::RichText::new(Icon::Check.unicode()).color(color), self.label()));
        }
        let button = button.shortcut_text(self.shortcut_text(ui.ctx()).unwrap_or_default());
        if ui.add_enabled(self.is_enabled(session), button).accessible_name(self.label()).clicked() {
            session.send(self);
        }
    }

    pub fn icon_button(self, ui: &mut Ui, session: &mut Session, icon: Icon, is_on: bool) -> Response {
        let name = match self.shortcut_text(ui.ctx()) {
            Some(keys) => format!("{} ({keys})", self.label()),
            None => self.label().to_owned(),
        };
        let response = ui.add_enabled_ui(self.is_enabled(session), |ui| icon_toggle(ui, icon, &name, is_on)).inner;
        if response.clicked() {
            session.send(self);
        }
        response
    }
}
