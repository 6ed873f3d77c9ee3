//! The questions that the window asks, one at a time.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, TextEdit, Ui};

use super::file_dialogs::Pick;
use super::language::tr;
use super::question::Question;
use super::recovery::Orphan;
use super::widgets::{dialog, dialog_buttons, primary_button};
use super::{App, Command, Session, preferences, presets, saving};
use crate::document::Document;
use crate::source::paths;
use crate::source::save::{self, Consent, Kind};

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
        if self.session.is_picking {
            // The system's dialog is not modal on Windows, and its answer is for the document that is open now.
            egui::Modal::new(egui::Id::unique("picking")).frame(egui::Frame::NONE).show(ctx, |_| {});
        }
        let next_question = || self.session.questions.pop_front().map(Dialog::Ask);
        let Some(mut open) = self.dialog.take().or_else(next_question) else { return };
        let title = match &open {
            Dialog::Unsaved(_) => tr("Save your changes?", "要保存更改吗？"),
            Dialog::NamePreset { .. } => tr("New preset", "新建预设"),
            Dialog::RenamePreset(..) => tr("Rename the preset", "重命名预设"),
            Dialog::DeletePreset(_) => tr("Delete the preset?", "要删除预设吗？"),
            Dialog::ChangedOutside => tr("Changed by another program", "文件已被其他程序修改"),
            Dialog::Ask(question) => question.title,
            Dialog::Recover(_) => tr("Recover unsaved work?", "要恢复未保存的更改吗？"),
            Dialog::Preferences => tr("Preferences", "偏好设置"),
            Dialog::About => concat!("spritefx ", env!("CARGO_PKG_VERSION")),
        };
        let mut is_answered = false;
        let is_dismissed = dialog(ctx, title, WIDTH, |ui| {
            is_answered = match &mut open {
                Dialog::Unsaved(command) => self.unsaved_ui(ui, command),
                Dialog::NamePreset { name, then } => self.name_preset_ui(ui, name, then),
                Dialog::RenamePreset(path, name) => self.rename_preset_ui(ui, path, name),
                Dialog::DeletePreset(path) => self.delete_preset_ui(ui, path),
                Dialog::ChangedOutside => self.changed_outside_ui(ui),
                Dialog::Ask(question) => question_ui(ui, &mut self.session, question),
                Dialog::Recover(orphan) => self.recover_ui(ui, orphan),
                Dialog::Preferences => {
                    preferences::ui(ui, &mut self.session);
                    answer(ui, &[tr("Done", "完成")]).is_some()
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
        ui.label(tr(format!("Your changes to {name} are not saved."), format!("你对 {name} 的更改尚未保存。")));
        let answer = answer(ui, &[tr("Save", "保存"), tr("Cancel", "取消"), tr("Don't save", "不保存")]);
        match answer {
            Some(0) => self.save_then(Some(command.clone())),
            Some(2) => self.leave(command.clone()),
            _ => {}
        }
        answer.is_some()
    }

    fn name_preset_ui(&mut self, ui: &mut Ui, name: &mut String, then: &mut Option<Command>) -> bool {
        let session = &mut self.session;
        name_field(ui, name);
        let path = presets::path_for(session, name);
        let is_taken = path.exists();
        ui.label(match is_taken {
            true => RichText::new(tr("A preset of this name exists already.", "已有同名预设。"))
                .color(ui.visuals().warn_fg_color),
            false => RichText::new(path.display().to_string()).weak().small(),
        });
        preset_folder_ui(ui, session);
        let answer =
            answer_if(ui, &[tr("Save preset", "保存预设"), tr("Cancel", "取消")], !is_taken && !name.trim().is_empty());
        if answer != Some(0) {
            return answer.is_some();
        }
        let earlier_name = session.document.preset.name.clone();
        session.document.restate(|preset| preset.name = Some(name.trim().to_owned()));
        match save::make_folder_for(&path).and_then(|()| saving::save(session, &path, &Consent::NONE)) {
            Ok(()) => {
                session.settings.browser_tab = Some(super::settings::BrowserTab::Presets);
                then.take().into_iter().for_each(|command| self.leave(command));
            }
            Err(fault) => {
                session.document.restate(|preset| preset.name.clone_from(&earlier_name));
                session.report(&fault);
            }
        }
        true
    }

    fn rename_preset_ui(&mut self, ui: &mut Ui, path: &Path, name: &mut String) -> bool {
        name_field(ui, name);
        let answer = answer_if(ui, &[tr("Rename", "重命名"), tr("Cancel", "取消")], !name.trim().is_empty());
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
        ui.label(tr(
            format!("The file {name} will be deleted. This cannot be undone."),
            format!("将删除文件 {name}，此操作无法撤销。"),
        ));
        let answer = answer(ui, &[tr("Keep", "保留"), tr("Delete", "删除")]);
        if answer == Some(1) {
            self.session.report_failure(save::delete(path, Kind::Preset, &Consent::Files([path.into()].into())));
            self.presets.look_again();
        }
        answer.is_some()
    }

    fn changed_outside_ui(&mut self, ui: &mut Ui) -> bool {
        let name = paths::file_name(self.session.document.path());
        ui.label(tr(
            format!("{name} was changed on disk, and you have unsaved changes here. It will not be overwritten."),
            format!("{name} 已在磁盘上被修改，而这里还有未保存的更改。该文件不会被覆盖。"),
        ));
        let answer = answer(
            ui,
            &[
                tr("Keep editing", "继续编辑"),
                tr("Save mine as…", "将我的更改另存为…"),
                tr("Load theirs", "加载磁盘上的版本"),
            ],
        );
        match answer {
            Some(1) => self.session.send(Command::SaveAs),
            Some(2) => self.reopen(),
            _ => {}
        }
        answer.is_some()
    }

    fn recover_ui(&mut self, ui: &mut Ui, orphan: &Orphan) -> bool {
        let name = paths::file_name(&orphan.origin);
        ui.label(tr(
            format!("Your changes to {name} were not saved when spritefx last closed."),
            format!("spritefx 上次关闭时，你对 {name} 的更改尚未保存。"),
        ));
        let answer = answer(ui, &[tr("Recover", "恢复"), tr("Later", "以后再说"), tr("Discard", "丢弃")]);
        if answer == Some(0) {
            self.show(orphan.document(&self.session.workspace));
        }
        if matches!(answer, Some(0 | 2)) {
            orphan.discard();
        }
        answer.is_some()
    }
}

fn name_field(ui: &mut Ui, name: &mut String) {
    let field = TextEdit::singleline(name)
        .hint_text(tr("For example: Boss hit", "例如：Boss 受击"))
        .desired_width(f32::INFINITY)
        .margin(6.0)
        .char_limit(60);
    let field = ui.add(field).accessible_name(tr("Preset name", "预设名称"));
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// The buttons from right to left. The first is the primary one, which Enter chooses. Returns the index of the one chosen.
fn answer(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    answer_if(ui, labels, true)
}

fn answer_if(ui: &mut Ui, labels: &[&str], allows_primary: bool) -> Option<usize> {
    let pressed_enter =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let mut chosen = (pressed_enter && allows_primary).then_some(0);
    dialog_buttons(ui, |ui| {
        for (index, label) in labels.iter().enumerate() {
            let button = if index == 0 {
                ui.add_enabled_ui(allows_primary, |ui| primary_button(ui, label)).inner
            } else {
                ui.button(*label)
            };
            chosen = button.clicked().then_some(index).or(chosen);
        }
    });
    chosen
}

fn question_ui(ui: &mut Ui, session: &mut Session, question: &mut Question) -> bool {
    ui.label(&question.text);
    let answer = answer(ui, &[question.button, tr("Cancel", "取消")]);
    if answer == Some(0)
        && let Some(then) = question.then.take()
    {
        then(session);
    }
    answer.is_some()
}

/// Lets the user say where presets go that belong to no folder or project.
fn preset_folder_ui(ui: &mut Ui, session: &mut Session) {
    if presets::goes_to_personal_folder(session) && ui.button(tr("Change the folder…", "更改文件夹…")).clicked()
    {
        let dialog = session.dialog(tr("Folder for presets of library effects", "效果库预设的文件夹"));
        session.pick(Pick::Folder, dialog, |session, folder| {
            if folder.to_str().is_some() {
                (session.settings.preset_folder, session.has_urgent_settings) = (Some(folder), true);
            }
        });
    }
}

fn about_ui(ui: &mut Ui, session: &Session) -> bool {
    let adapter = session.gpu.adapter.get_info();
    ui.label(tr(
        "Previews Cocos Creator shader effects live on a sprite.",
        "在精灵上实时预览 Cocos Creator 着色器效果。",
    ));
    ui.weak(format!("{} ({})", adapter.name, adapter.backend));
    ui.weak(tr(
        "MIT licence. Fonts: Inter and Noto Sans SC (OFL). Icons: Lucide (ISC).",
        "MIT 许可证。字体：Inter、Noto Sans SC（OFL）。图标：Lucide（ISC）。",
    ));
    answer(ui, &[tr("Close", "关闭")]).is_some()
}
