//! The top bar: menus, what is open, and the panel switches.

use egui::{Align2, FontId, MenuBar, Ui};

use super::problem_list::Problems;
use super::theme::palette;
use super::viewport::Viewport;
use super::widgets::{Icon, bar};
use super::{Command, Session};
use crate::source::paths;
use crate::words::tr;

const MENU_WIDTH: f32 = 250.0;

pub fn ui(ui: &mut Ui, session: &mut Session, problems: &Problems, viewport: &Viewport, shows_grid: bool) {
    bar(ui, |left, right| {
        if !problems.is_document_unseen || session.document.has_unsaved_changes() {
            title_ui(left, session);
        }
        MenuBar::new().ui(left, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.menu_button(tr!(menu_file), |ui| file_menu(ui, session));
            ui.menu_button(tr!(menu_edit), |ui| {
                groups(
                    ui,
                    session,
                    &[
                        &[Command::Undo, Command::Redo],
                        &[Command::CopyPicture],
                        &[Command::ResetAll, Command::MakeDefaults, Command::fix_all()],
                        &[Command::OpenInEditor, Command::Preferences],
                    ],
                );
            });
            ui.menu_button(tr!(menu_view), |ui| view_menu(ui, session, viewport, shows_grid));
            ui.menu_button(tr!(window_time), |ui| {
                groups(
                    ui,
                    session,
                    &[
                        &[Command::PlayPause, Command::Restart],
                        &[Command::PreviousFrame, Command::NextFrame],
                        &[Command::NewClip],
                    ],
                )
            });
            ui.menu_button(tr!(menu_help), |ui| {
                groups(ui, session, &[&[Command::CopySystemInformation, Command::About]])
            });
        });
        Command::ToggleInspector.icon_button(right, session, Icon::PanelRight, session.settings.shows_inspector);
        Command::ToggleDetails.icon_button(right, session, Icon::PanelBottom, session.settings.shows_details);
        Command::ToggleBrowser.icon_button(right, session, Icon::PanelLeft, session.settings.shows_browser);
        right.add_space(10.0);
        Command::Export.icon_button(right, session, Icon::Share, false);
        Command::Save.icon_button(right, session, Icon::Save, false);
        Command::ChooseFile.icon_button(right, session, Icon::FolderOpen, false);
        right.add_space(10.0);
        problems.summary_ui(right, session);
    });
}

fn title_ui(ui: &Ui, session: &Session) {
    let (document, palette) = (&session.document, palette(ui));
    let mut effect = paths::file_name(&document.preset.effect);
    if document.preset.is_stack() {
        effect += &format!(" + {}", document.preset.layers.len());
    }
    let preset_name = || document.preset.name.clone().unwrap_or_else(|| paths::file_name(document.path()));
    let title =
        if document.path() == document.preset.effect { effect } else { format!("{}  ·  {effect}", preset_name()) };
    let painter = ui.painter().with_clip_rect(ui.max_rect().shrink2(egui::vec2(290.0, 0.0)));
    let shown =
        painter.text(ui.max_rect().center(), Align2::CENTER_CENTER, title, FontId::proportional(12.5), palette.strong);
    if document.has_unsaved_changes() {
        painter.circle_filled(shown.right_center() + egui::vec2(9.0, 0.0), 3.0, palette.accent);
    }
}

fn groups(ui: &mut Ui, session: &mut Session, groups: &[&[Command]]) {
    ui.set_min_width(MENU_WIDTH);
    ui.spacing_mut().button_padding.x = 8.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in *group {
            command.clone().menu_item(ui, session, None);
        }
    }
}

fn file_menu(ui: &mut Ui, session: &mut Session) {
    groups(ui, session, &[&[Command::NewEffect, Command::ChooseFile, Command::ChooseProject, Command::ChooseSprite]]);
    ui.add_enabled_ui(!session.settings.recent.is_empty(), |ui| {
        ui.menu_button(tr!(menu_open_recent), |ui| {
            for path in session.settings.recent.clone() {
                if ui.button(paths::file_name(&path)).on_hover_text(path.display().to_string()).clicked() {
                    session.send(Command::Open(path));
                }
            }
        });
    });
    let effect = session.document.preset.effect.clone();
    let saving = [Command::Save, Command::NewPreset, Command::SaveAs];
    groups(
        ui,
        session,
        &[
            &[Command::Reload],
            &saving,
            &[Command::Export, Command::ExportEffect, Command::ExportComponent],
            &[Command::NewFrom(effect), Command::Convert, Command::ConvertProject],
            &[Command::Quit],
        ],
    );
}

fn view_menu(ui: &mut Ui, session: &mut Session, viewport: &Viewport, shows_grid: bool) {
    groups(ui, session, &[]);
    for command in [Command::Fit, Command::ActualSize, Command::ZoomIn, Command::ZoomOut] {
        command.menu_item(ui, session, Some(false));
    }
    let settings = &session.settings;
    let on_picture = vec![
        (Command::ToggleTestTexture, session.preview.shows_test_texture()),
        (Command::ToggleUv, settings.shows_uv),
        (Command::ToggleHandles, settings.shows_handles),
        (Command::ToggleCompare, viewport.compare.is_on()),
        (Command::ToggleProbe, viewport.debugger.is_on()),
        (Command::ToggleGrid, shows_grid),
    ];
    let panels = vec![
        (Command::ToggleBrowser, settings.shows_browser),
        (Command::ToggleDetails, settings.shows_details),
        (Command::ToggleInspector, settings.shows_inspector),
    ];
    for group in [on_picture, panels] {
        ui.separator();
        for (command, is_on) in group {
            command.menu_item(ui, session, Some(is_on));
        }
    }
}
