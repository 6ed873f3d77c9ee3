//! The rows of the Preferences dialog.

use std::path::PathBuf;

use egui::{TextEdit, Ui};

use super::Session;
use super::file_dialogs::Pick;
use super::language::{Language, tr};
use super::settings::{Settings, Theme};
use super::widgets::{Icon, choice, icon_button, row};
use crate::render::Backend;

pub fn ui(ui: &mut Ui, session: &mut Session) {
    appearance_ui(ui, &mut session.settings);
    editor_ui(ui, &mut session.settings);
    chunks_ui(ui, session);
    if Backend::OF_THIS_SYSTEM.len() > 1 {
        graphics_ui(ui, session);
    }
}

fn appearance_ui(ui: &mut Ui, settings: &mut Settings) {
    let system = tr("Follow the system", "跟随系统");
    let themes = [(Theme::System, system), (Theme::Dark, tr("Dark", "深色")), (Theme::Light, tr("Light", "浅色"))];
    let languages = [(Language::System, system), (Language::English, "English"), (Language::Chinese, "简体中文")];
    let (theme, language) = (tr("Theme", "主题"), tr("Language", "语言"));
    let mut changed = false;
    row(ui, theme, |ui| changed |= choice(ui, theme, &mut settings.theme, &themes));
    row(ui, language, |ui| changed |= choice(ui, language, &mut settings.language, &languages));
    if changed {
        settings.language.apply();
        ui.ctx().request_repaint();
    }
}

fn editor_ui(ui: &mut Ui, settings: &mut Settings) {
    let label = tr("Editor command", "编辑器命令");
    let field = TextEdit::singleline(&mut settings.editor)
        .hint_text("code -g {file}:{line}")
        .desired_width(f32::INFINITY)
        .margin(4.0);
    row(ui, label, |ui| _ = ui.add(field).accessible_name(label)).on_hover_text(tr(
        "Leave it empty to use VS Code, Cursor, Sublime Text or Zed, whichever is installed.",
        "留空则自动使用已安装的 VS Code、Cursor、Sublime Text 或 Zed。",
    ));
}

fn chunks_ui(ui: &mut Ui, session: &mut Session) {
    let chunks = row(ui, tr("Engine chunks", "引擎 chunk 目录"), |ui| {
        if session.workspace.chunks().is_some()
            && icon_button(ui, Icon::X, tr("Use the built-in chunks", "使用内置 chunk")).clicked()
        {
            set_chunks(session, None);
        }
        let shown = session.workspace.chunks().map_or_else(
            || tr("Built in (choose a folder…)", "内置（选择文件夹…）").to_owned(),
            |folder| folder.display().to_string(),
        );
        if ui
            .add_sized(egui::vec2(ui.available_width(), 22.0), egui::Button::new(shown).truncate())
            .accessible_name(tr("Choose the chunk folder", "选择 chunk 目录"))
            .clicked()
        {
            session.pick(
                Pick::Folder,
                session.dialog(tr("Creator's chunk folder", "Creator 的 chunk 目录")),
                |session, folder| set_chunks(session, Some(folder)),
            );
        }
    });
    chunks.on_hover_text(tr(
        "The folder editor/assets/chunks in the engine of your Creator install, used in place of ours.",
        "Creator 安装目录中引擎的 editor/assets/chunks 文件夹，用来代替内置的 chunk。",
    ));
}

fn set_chunks(session: &mut Session, folder: Option<PathBuf>) {
    session.workspace.set_chunks(folder.clone());
    session.settings.chunks = folder;
    session.thumbnails.refresh_all();
    session.preview.restart(&session.document);
}

fn graphics_ui(ui: &mut Ui, session: &mut Session) {
    let label = crate::words::tr!(preferences_graphics);
    let mut options = vec![(None, tr("Automatic", "自动").to_owned())];
    options.extend(Backend::OF_THIS_SYSTEM.iter().map(|backend| (Some(*backend), backend.to_string())));
    let mut changed = false;
    row(ui, label, |ui| changed = choice(ui, label, &mut session.settings.graphics, &options)).on_hover_text(tr(
        "Try another if the picture is wrong or slow. It applies from the next start.",
        "画面异常或卡顿时可换用其他接口，下次启动时生效。",
    ));
    if changed {
        session.confirm(tr("It applies from the next start", "下次启动时生效"));
    }
}
