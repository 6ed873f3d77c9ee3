//! What just happened. A success shows over the picture for a moment; anything to read or act on gets room below it.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use egui::{Frame, Panel, Ui};

use super::Command;
use super::theme::{GAP, palette};
use super::widgets::{Icon, alert, icon_button, icon_of, text_button};
use crate::source::{Diagnostic, Severity, paths};
use crate::words::{Text, tr};

const SUCCESS_SECS: f64 = 3.5;
const REMARK_SECS: f64 = 12.0;
const MAX_NOTICES: usize = 4;

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    subject: Subject,
    since_secs: f64,
    /// The file that it is about, and when that had last been written.
    file: Option<(PathBuf, Option<SystemTime>)>,
    /// What its button does. Such a notice stays as an error does.
    remedy: Option<Command>,
}

enum Subject {
    Success(Text),
    Remark(Diagnostic),
}

impl Notices {
    pub fn confirm(&mut self, ctx: &egui::Context, text: Text) {
        self.clear_errors();
        self.add(ctx, Subject::Success(text), None);
    }

    pub fn report(&mut self, ctx: &egui::Context, diagnostic: &Diagnostic) {
        self.add(ctx, Subject::Remark(diagnostic.clone()), diagnostic.path.as_deref());
    }

    /// Reports with a button for `remedy`.
    pub fn offer(&mut self, ctx: &egui::Context, diagnostic: &Diagnostic, remedy: Command) {
        self.report(ctx, diagnostic);
        if let Some(notice) = self.0.last_mut() {
            notice.remedy = Some(remedy);
        }
    }

    fn add(&mut self, ctx: &egui::Context, subject: Subject, path: Option<&Path>) {
        let since_secs = ctx.input(|input| input.time);
        let notice = Notice { subject, since_secs, file: path.map(|path| (path.into(), modified(path))), remedy: None };
        self.0.retain(|earlier| earlier.words() != notice.words());
        self.0.push(notice);
        self.0.drain(..self.0.len().saturating_sub(MAX_NOTICES));
        ctx.request_repaint();
    }

    pub fn clear_errors(&mut self) {
        self.0.retain(|notice| !notice.stays());
    }

    pub fn clear_errors_of_changed_files(&mut self) {
        let has_changed = |(path, then): &(PathBuf, Option<SystemTime>)| modified(path) != *then;
        self.0.retain(|notice| !notice.stays() || !notice.file.as_ref().is_some_and(has_changed));
    }

    /// Takes its room from the bottom of `ui`, while there is anything to say.
    pub fn remarks_ui(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        self.expire(ui.ctx());
        if self.0.iter().all(|notice| notice.severity().is_none()) {
            return;
        }
        let frame = Frame::NONE.inner_margin(GAP);
        Panel::bottom("remarks").frame(frame).resizable(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = GAP;
            self.0.retain(|notice| notice.severity().is_none_or(|severity| !remark_ui(ui, severity, notice, commands)));
        });
    }

    pub fn successes_ui(&self, ui: &mut Ui) {
        for notice in self.0.iter().filter(|notice| notice.severity().is_none()) {
            alert(ui, Icon::CircleCheck, palette(ui).success, |ui| _ = ui.label(notice.words()));
        }
    }

    fn expire(&mut self, ctx: &egui::Context) {
        let now = ctx.input(|input| input.time);
        self.0.retain(|notice| {
            let lifetime_secs = if notice.severity().is_some() { REMARK_SECS } else { SUCCESS_SECS };
            let secs_left = notice.since_secs + lifetime_secs - now;
            if secs_left > 0.0 {
                ctx.request_repaint_after(Duration::from_secs_f64(secs_left));
            }
            secs_left > 0.0 || notice.stays()
        });
    }
}

impl Notice {
    fn words(&self) -> String {
        let diagnostic = match &self.subject {
            Subject::Success(text) => return text.to_string(),
            Subject::Remark(diagnostic) => diagnostic,
        };
        let place = match (diagnostic.path.as_deref().map(paths::file_name), diagnostic.line()) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        };
        let help = diagnostic.help().map(|help| format!("\n{help}")).unwrap_or_default();
        format!("{place}{}{help}", diagnostic.message())
    }

    /// Nothing for a success.
    fn severity(&self) -> Option<Severity> {
        match &self.subject {
            Subject::Success(_) => None,
            Subject::Remark(diagnostic) => Some(diagnostic.severity),
        }
    }

    fn stays(&self) -> bool {
        self.severity() == Some(Severity::Error) || self.remedy.is_some()
    }
}

/// Returns whether it was dismissed.
fn remark_ui(ui: &mut Ui, severity: Severity, notice: &Notice, commands: &mut Vec<Command>) -> bool {
    const BUTTON_ROOM: f32 = 32.0;
    let mut is_dismissed = false;
    alert(ui, icon_of(severity), palette(ui).of_severity(severity), |ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - BUTTON_ROOM);
            ui.label(notice.words());
            if let Some(remedy) = &notice.remedy
                && text_button(ui, Icon::WandSparkles, remedy.label()).clicked()
            {
                commands.push(remedy.clone());
            }
        });
        is_dismissed = icon_button(ui, Icon::X, tr!(window_dismiss)).clicked();
    });
    is_dismissed
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
