//! The rows of the Preferences dialog.

use std::path::PathBuf;

use egui::{TextEdit, Ui};

use super::Session;
use super::session::Pick;
use super::settings::{Settings, Theme};
use super::widgets::{Icon, choice, icon_button, row};
use crate::render::Backend;
use crate::words::{Language, text, tr};

pub fn ui(ui: &mut Ui, session: &mut Session) {
    appearance_ui(ui, &mut session.settings);
    editor_ui(ui, &mut session.settings);
    chunks_ui(ui, session);
    if Backend::OF_THIS_SYSTEM.len() > 1 {
        graphics_ui(ui, session);
    }
}

fn appearance_ui(ui: &mut Ui, settings: &mut Settings) {
    let system = tr!(preferences_follow_system);
    let themes =
        [(Theme::System, system), (Theme::Dark, tr!(preferences_dark)), (Theme::Light, tr!(preferences_light))];
    let languages = [(Language::System, system), (Language::English, "English"), (Language::Chinese, "简体中文")];
    let (theme, language) = (tr!(preferences_theme), tr!(preferences_language));
    let before = (settings.theme, Language::present());
    row(ui, theme, |ui| _ = choice(ui, theme, &mut settings.theme, &themes));
    row(ui, language, |ui| {
        // The command line's language is shown, and is not stored, until the user chooses here.
        let mut shown = settings.shown_language();
        if choice(ui, language, &mut shown, &languages) {
            (settings.language, settings.language_for_now) = (shown, None);
            shown.apply();
        }
    });
    if (settings.theme, Language::present()) != before {
        ui.ctx().request_repaint();
    }
}

fn editor_ui(ui: &mut Ui, settings: &mut Settings) {
    let label = tr!(preferences_editor_command);
    let field = TextEdit::singleline(&mut settings.editor)
        .hint_text("code -g {file}:{line}")
        .desired_width(f32::INFINITY)
        .margin(4.0);
    row(ui, label, |ui| _ = ui.add(field).accessible_name(label)).on_hover_text(tr!(preferences_editor_tip));
}

fn chunks_ui(ui: &mut Ui, session: &mut Session) {
    let chunks = row(ui, tr!(preferences_engine_chunks), |ui| {
        if session.workspace.chunks().is_some()
            && icon_button(ui, Icon::X, tr!(preferences_use_built_in_chunks)).clicked()
        {
            set_chunks(session, None);
        }
        let shown = match session.workspace.chunks() {
            Some(folder) => folder.display().to_string(),
            None => tr!(preferences_built_in_chunks).to_owned(),
        };
        if ui
            .add_sized(egui::vec2(ui.available_width(), 22.0), egui::Button::new(shown).truncate())
            .accessible_name(tr!(preferences_choose_chunk_folder))
            .clicked()
        {
            session.pick(Pick::Folder, session.dialog(tr!(preferences_creators_chunk_folder)), |session, folder| {
                set_chunks(session, Some(folder))
            });
        }
    });
    chunks.on_hover_text(tr!(preferences_chunks_tip));
}

fn set_chunks(session: &mut Session, folder: Option<PathBuf>) {
    session.workspace.set_chunks(folder.clone());
    session.settings.chunks = folder;
    session.thumbnails.refresh_all();
    session.preview.restart(&session.document);
}

fn graphics_ui(ui: &mut Ui, session: &mut Session) {
    let label = tr!(preferences_graphics);
    let mut options = vec![(None, tr!(preferences_automatic).to_owned())];
    options.extend(Backend::OF_THIS_SYSTEM.iter().map(|backend| (Some(*backend), backend.to_string())));
    let mut changed = false;
    row(ui, label, |ui| changed = choice(ui, label, &mut session.settings.graphics, &options))
        .on_hover_text(tr!(preferences_graphics_tip));
    if changed {
        session.confirm(text!(preferences_graphics_changed));
    }
}
