//! The questions that the window asks, one at a time.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, Ui};

use super::App;
use crate::document::Document;
use crate::source::paths;
use crate::source::save::{self, Consent, Kind};
use crate::ui::recovery::Orphan;
use crate::ui::session::{Naming, Pick, Question};
use crate::ui::settings::BrowserTab;
use crate::ui::widgets::{dialog, dialog_buttons, name_field, primary_button};
use crate::ui::{Command, Session, preferences, saving};
use crate::words::tr;

const WIDTH: f32 = 420.0;

pub enum Dialog {
    /// Before a command that would lose work.
    Unsaved(Command),
    NamePreset {
        name: String,
        then: Option<Command>,
    },
    RenamePreset(PathBuf, String),
    DeletePreset(PathBuf),
    NameClip(Naming, String),
    ChangedOutside,
    Ask(Question),
    Recover(Box<Orphan>),
    Preferences,
    About,
}

impl Dialog {
    pub fn name_preset(then: Option<Command>) -> Self {
        Self::NamePreset { name: String::new(), then }
    }
}

impl App {
    pub(super) fn dialog_ui(&mut self, ctx: &egui::Context) {
        if self.session.file_dialogs.is_open {
            // The system's dialog is not modal on Windows, and its answer is for the document that is open now.
            egui::Modal::new(egui::Id::unique("picking")).frame(egui::Frame::NONE).show(ctx, |_| {});
        }
        let next_question = || self.session.questions.pop_front().map(Dialog::Ask);
        let Some(mut open) = self.dialog.take().or_else(next_question) else { return };
        let title = match &open {
            Dialog::Unsaved(_) => tr!(dialog_save_your_changes),
            Dialog::NamePreset { .. } => tr!(dialog_new_preset),
            Dialog::RenamePreset(..) => tr!(dialog_rename_preset),
            Dialog::DeletePreset(_) => tr!(dialog_delete_preset),
            Dialog::NameClip(Naming::New, _) => tr!(clips_new_title),
            Dialog::NameClip(Naming::Rename, _) => tr!(clips_rename_title),
            Dialog::NameClip(Naming::Duplicate, _) => tr!(clips_duplicate_title),
            Dialog::ChangedOutside => tr!(dialog_changed_by_another_program),
            Dialog::Ask(question) => question.title.clone().plain(),
            Dialog::Recover(_) => tr!(dialog_recover_unsaved_work),
            Dialog::Preferences => tr!(dialog_preferences),
            Dialog::About => concat!("spritefx ", env!("CARGO_PKG_VERSION")),
        };
        let mut is_answered = false;
        let is_dismissed = dialog(ctx, title, WIDTH, |ui| {
            is_answered = match &mut open {
                Dialog::Unsaved(command) => self.unsaved_ui(ui, command),
                Dialog::NamePreset { name, then } => self.name_preset_ui(ui, name, then),
                Dialog::RenamePreset(path, name) => self.rename_preset_ui(ui, path, name),
                Dialog::DeletePreset(path) => self.delete_preset_ui(ui, path),
                Dialog::NameClip(naming, name) => name_clip_ui(ui, &mut self.session, *naming, name),
                Dialog::ChangedOutside => self.changed_outside_ui(ui),
                Dialog::Ask(question) => question_ui(ui, &mut self.session, question),
                Dialog::Recover(orphan) => self.recover_ui(ui, orphan),
                Dialog::Preferences => {
                    preferences::ui(ui, &mut self.session);
                    answer(ui, &[tr!(dialog_done)]).is_some()
                }
                Dialog::About => about_ui(ui, &self.session),
            };
        });
        if !is_answered && !is_dismissed {
            self.dialog = Some(open);
        } else if matches!(open, Dialog::Preferences) {
            self.session.has_urgent_settings = true;
        }
    }

    fn unsaved_ui(&mut self, ui: &mut Ui, command: &Command) -> bool {
        let name = paths::file_name(self.session.document.path());
        ui.label(tr!(dialog_unsaved, name));
        let answer = answer(ui, &[tr!(window_save), tr!(window_cancel), tr!(dialog_dont_save)]);
        match answer {
            Some(0) => self.save_then(Some(command.clone())),
            Some(2) => self.leave(command.clone()),
            _ => {}
        }
        answer.is_some()
    }

    fn name_preset_ui(&mut self, ui: &mut Ui, name: &mut String, then: &mut Option<Command>) -> bool {
        let session = &mut self.session;
        preset_name_field(ui, name);
        let path = session.preset_places().path_for(name);
        let is_taken = path.exists();
        ui.label(match is_taken {
            true => RichText::new(tr!(dialog_name_taken)).color(ui.visuals().warn_fg_color),
            false => RichText::new(path.display().to_string()).weak().small(),
        });
        preset_folder_ui(ui, session);
        let answer =
            answer_if(ui, &[tr!(dialog_save_preset), tr!(window_cancel)], !is_taken && !name.trim().is_empty());
        if answer != Some(0) {
            return answer.is_some();
        }
        let earlier_name = session.document.preset.name.clone();
        session.document.restate(|preset| preset.name = Some(name.trim().to_owned()));
        match save::make_folder_for(&path).and_then(|()| saving::save(session, &path, &Consent::NONE)) {
            Ok(()) => {
                session.settings.browser_tab = Some(BrowserTab::Presets);
                if let Some(command) = then.take() {
                    self.leave(command);
                }
            }
            Err(fault) => {
                session.document.restate(|preset| preset.name.clone_from(&earlier_name));
                session.report(&fault);
            }
        }
        true
    }

    fn rename_preset_ui(&mut self, ui: &mut Ui, path: &Path, name: &mut String) -> bool {
        preset_name_field(ui, name);
        let answer = answer_if(ui, &[tr!(dialog_rename), tr!(window_cancel)], !name.trim().is_empty());
        if answer == Some(0) {
            let session = &mut self.session;
            let rename = |document: &mut Document| document.rename(name.trim());
            let is_open = session.document.path() == path;
            let renamed = if is_open {
                rename(&mut session.document)
            } else {
                Document::open(path, &session.workspace).and_then(|mut other| rename(&mut other))
            };
            session.report_failure(renamed);
            self.presets.look_again();
        }
        answer.is_some()
    }

    fn delete_preset_ui(&mut self, ui: &mut Ui, path: &Path) -> bool {
        let name = paths::file_name(path);
        ui.label(tr!(dialog_delete_warning, name));
        let answer = answer(ui, &[tr!(dialog_keep), tr!(dialog_delete)]);
        if answer == Some(1) {
            self.session.report_failure(save::delete(path, Kind::Preset, &Consent::Files([path.into()].into())));
            self.presets.look_again();
        }
        answer.is_some()
    }

    fn changed_outside_ui(&mut self, ui: &mut Ui) -> bool {
        let name = paths::file_name(self.session.document.path());
        ui.label(tr!(dialog_changed_outside, name));
        let answer = answer(ui, &[tr!(dialog_keep_editing), tr!(dialog_save_mine_as), tr!(dialog_load_theirs)]);
        match answer {
            Some(1) => self.session.send(Command::SaveAs),
            Some(2) => self.reopen(),
            _ => {}
        }
        answer.is_some()
    }

    fn recover_ui(&mut self, ui: &mut Ui, orphan: &Orphan) -> bool {
        let name = paths::file_name(&orphan.origin);
        ui.label(tr!(dialog_recoverable, name));
        let answer = answer(ui, &[tr!(dialog_recover), tr!(dialog_later), tr!(dialog_discard)]);
        if answer == Some(0) {
            self.show(orphan.document(&self.session.workspace));
        }
        if matches!(answer, Some(0 | 2)) {
            orphan.discard();
        }
        answer.is_some()
    }
}

fn name_clip_ui(ui: &mut Ui, session: &mut Session, naming: Naming, name: &mut String) -> bool {
    name_field(ui, name, tr!(clips_name), tr!(clips_name_example));
    let name = name.trim();
    let is_own = naming == Naming::Rename && session.clip_name() == Some(name);
    let is_taken = !is_own && session.document.preset.material.clips.contains_key(name);
    ui.label(match is_taken {
        true => RichText::new(tr!(clips_name_taken)).color(ui.visuals().warn_fg_color),
        false => RichText::new(tr!(clips_name_hint)).weak(),
    });
    let agree = if naming == Naming::Rename { tr!(dialog_rename) } else { tr!(clips_create) };
    let answer = answer_if(ui, &[agree, tr!(window_cancel)], !is_taken && !name.is_empty());
    if answer == Some(0) {
        session.name_clip(naming, name);
    }
    answer.is_some()
}

fn preset_name_field(ui: &mut Ui, name: &mut String) {
    name_field(ui, name, tr!(dialog_preset_name), tr!(dialog_for_example_boss_hit));
}

/// The buttons from right to left. The first is the primary one, which Enter chooses. Returns the index of the one chosen.
fn answer(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    answer_if(ui, labels, true)
}

fn answer_if(ui: &mut Ui, labels: &[&str], allows_primary: bool) -> Option<usize> {
    let pressed_enter =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let mut chosen = if pressed_enter && allows_primary { Some(0) } else { None };
    dialog_buttons(ui, |ui| {
        for (index, label) in labels.iter().enumerate() {
            let button = if index == 0 {
                ui.add_enabled_ui(allows_primary, |ui| primary_button(ui, label)).inner
            } else {
                ui.button(*label)
            };
            if button.clicked() {
                chosen = Some(index);
            }
        }
    });
    chosen
}

fn question_ui(ui: &mut Ui, session: &mut Session, question: &mut Question) -> bool {
    ui.label(question.text.to_string());
    let answer = answer(ui, &[question.button.clone().plain(), tr!(window_cancel)]);
    if answer == Some(0) {
        question.agree(session);
    }
    answer.is_some()
}

/// Lets the user say where presets go that belong to no folder or project.
fn preset_folder_ui(ui: &mut Ui, session: &mut Session) {
    if session.preset_places().goes_to_personal_folder() && ui.button(tr!(dialog_change_folder)).clicked() {
        let dialog = session.dialog(tr!(dialog_preset_folder));
        session.pick(Pick::Folder, dialog, |session, folder| {
            if folder.to_str().is_some() {
                (session.settings.preset_folder, session.has_urgent_settings) = (Some(folder), true);
            }
        });
    }
}

fn about_ui(ui: &mut Ui, session: &Session) -> bool {
    let adapter = session.gpu.adapter.get_info();
    ui.label(tr!(dialog_about));
    ui.weak(format!("{} ({})", adapter.name, adapter.backend));
    ui.weak(tr!(dialog_licences));
    answer(ui, &[tr!(window_close)]).is_some()
}
