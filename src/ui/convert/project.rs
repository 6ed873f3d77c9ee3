//! Converting a whole project: the two folders, the progress, and what needs a person.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::{Color32, Image, Label, ProgressBar, RichText, ScrollArea, TextureHandle, Ui, Vec2};

use super::pictures;
use crate::export::conversion::project::{Entry, Migration, Options, Outcome, Report};
use crate::export::pictures::Progress;
use crate::project;
use crate::source::save::Consent;
use crate::source::{Diagnostic, Workspace, lock, paths};
use crate::stage::Stage;
use crate::ui::Session;
use crate::ui::job::Job;
use crate::ui::session::{Pick, Purpose};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Icon, banner, diagnostics_list, dialog_buttons, primary_button, text_button};
use crate::words::{Language, tr};

const REFRESH: Duration = Duration::from_millis(100);
/// The page has the rest.
const MAX_LISTED: usize = 50;
const THUMBNAIL: Vec2 = Vec2::splat(48.0);
const LIST_HEIGHT: f32 = 280.0;

pub struct ProjectDialog {
    /// Filled in by the system's dialogs, which outlive this one.
    folders: Arc<Mutex<Folders>>,
    step: Step,
    working: Job<Step>,
}

#[derive(Clone, Default)]
struct Folders {
    project: Option<PathBuf>,
    output: Option<PathBuf>,
}

type SetFolder = fn(&mut Folders, &Path);

enum Step {
    /// With what went wrong on the last try.
    Choosing(Option<Diagnostic>),
    Working(Arc<Tally>),
    Stopped,
    Done {
        report: Box<Report>,
        thumbnails: Vec<Vec<TextureHandle>>,
    },
}

#[derive(Default)]
struct Tally {
    progress: Progress,
    /// Zero while the project is being looked over.
    steps: AtomicUsize,
}

impl ProjectDialog {
    pub fn new(session: &Session) -> Self {
        let project = session.project.as_deref().or_else(|| project::root_of(session.document.path()));
        let mut folders = Folders::default();
        if let Some(project) = project {
            folders.set_project(project);
        }
        Self { folders: Arc::new(Mutex::new(folders)), step: Step::Choosing(None), working: Job::default() }
    }

    /// A stray click outside the dialog must not end minutes of work.
    pub fn is_working(&self) -> bool {
        matches!(self.step, Step::Working(_))
    }

    /// Returns whether to close.
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        if let Some(outcome) = self.working.take() {
            self.step = outcome.unwrap_or_else(|bug| Step::Choosing(Some(bug)));
        }
        match &self.step {
            Step::Choosing(fault) => {
                self.folders_ui(ui, session);
                diagnostics_list(ui, fault.iter());
            }
            Step::Working(tally) => tally.ui(ui),
            Step::Stopped => banner(ui, Icon::TriangleAlert, palette(ui).warning, tr!(converter_stopped)),
            Step::Done { report, thumbnails } => report_ui(ui, report, thumbnails),
        }
        let (mut is_done, mut consent) = (false, None);
        dialog_buttons(ui, |ui| match &self.step {
            Step::Choosing(_) | Step::Stopped => {
                let is_ready = lock(&self.folders).both().is_some();
                if ui.add_enabled_ui(is_ready, |ui| primary_button(ui, tr!(converter_start))).inner.clicked() {
                    consent = Some(Consent::NONE);
                }
                is_done = ui.button(tr!(window_cancel)).clicked();
            }
            Step::Working(tally) => {
                if ui.add_enabled(!tally.progress.is_cancelled(), egui::Button::new(tr!(converter_stop))).clicked() {
                    tally.progress.cancel();
                }
            }
            Step::Done { report, .. } => {
                if report.page_fault.is_none() && primary_button(ui, tr!(converter_open_page)).clicked() {
                    session.open_page(&report.page);
                }
                is_done = ui.button(tr!(window_close)).clicked();
                if text_button(ui, Icon::FolderOpen, tr!(converter_show_folder)).clicked() {
                    session.reveal(&report.page);
                }
                let count = report.in_the_way.len();
                if count > 0 && ui.button(tr!(converter_replace_files, count)).clicked() {
                    consent = Some(Consent::Files(report.in_the_way.clone()));
                }
            }
        });
        if let Some(consent) = consent {
            self.start(session, consent);
        }
        is_done
    }

    fn folders_ui(&self, ui: &mut Ui, session: &mut Session) {
        ui.label(tr!(converter_project_about));
        let Folders { project, output } = lock(&self.folders).clone();
        let rows: [(_, _, _, SetFolder); 2] = [
            (tr!(converter_project), tr!(converter_choose_project), project, Folders::set_project),
            (tr!(converter_output), tr!(converter_choose_output), output, Folders::set_output),
        ];
        for (label, choose, path, set) in rows {
            widgets::row(ui, label, |ui| {
                if widgets::icon_button(ui, Icon::FolderOpen, choose).clicked() {
                    let folders = self.folders.clone();
                    session.pick(Pick::Folder, session.dialog(choose), move |_, path| set(&mut lock(&folders), &path));
                }
                match path {
                    Some(path) => ui.add(Label::new(path.display().to_string()).truncate()),
                    None => ui.weak(choose),
                };
            });
        }
    }

    fn start(&mut self, session: &Session, consent: Consent) {
        let Some((project, output)) = lock(&self.folders).both() else { return };
        let (ctx, tally) = (session.ctx.clone(), Arc::new(Tally::default()));
        let options = Options { stage: Stage::default(), consent, language: Language::present() };
        self.step = Step::Working(tally.clone());
        // The files on disk are converted, and not what the Source tab has unsaved.
        let workspace = Workspace::with_chunks(session.workspace.chunks());
        session.start_drawing(&mut self.working, Purpose::Reading, move |gpu| {
            let run = Migration::plan(&project, &output, &workspace).and_then(|migration| {
                tally.steps.store(migration.steps(), Ordering::Relaxed);
                migration.run(Ok(gpu), &options, &tally.progress)
            });
            match run {
                Ok(report) => {
                    let thumbnails = listed(&report).map(|entry| thumbnails(&ctx, entry)).collect();
                    Step::Done { report: Box::new(report), thumbnails }
                }
                Err(_) if tally.progress.is_cancelled() => Step::Stopped,
                Err(fault) => Step::Choosing(Some(fault)),
            }
        });
    }
}

impl Drop for ProjectDialog {
    fn drop(&mut self) {
        if let Step::Working(tally) = &self.step {
            tally.progress.cancel();
        }
    }
}

impl Folders {
    /// The output goes beside it, until another place is chosen.
    fn set_project(&mut self, chosen: &Path) {
        let project = project::root_of(chosen).unwrap_or(chosen);
        let beside = |project: &Path| paths::with_suffix(project, "-3.8");
        if self.output == self.project.as_deref().map(beside) {
            self.output = Some(beside(project));
        }
        self.project = Some(project.to_owned());
    }

    fn set_output(&mut self, chosen: &Path) {
        self.output = Some(chosen.to_owned());
    }

    fn both(&self) -> Option<(PathBuf, PathBuf)> {
        self.project.clone().zip(self.output.clone())
    }
}

impl Tally {
    fn ui(&self, ui: &mut Ui) {
        ui.ctx().request_repaint_after(REFRESH);
        let (done, all) = (self.progress.frames_done(), self.steps.load(Ordering::Relaxed));
        ui.label(if all == 0 { tr!(converter_surveying).to_owned() } else { tr!(converter_progress, done, all) });
        ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).desired_height(4.0).fill(palette(ui).accent));
    }
}

/// Those that need a person.
fn listed(report: &Report) -> impl Iterator<Item = &Entry> {
    report.entries.iter().take_while(|entry| entry.outcome() < Outcome::Matches).take(MAX_LISTED)
}

fn thumbnails(ctx: &egui::Context, entry: &Entry) -> Vec<TextureHandle> {
    let files = entry.pair.iter().flat_map(|pair| &pair.pictures);
    files
        .flat_map(|file| image::load_from_memory(file))
        .map(|picture| pictures::texture(ctx, &picture.into_rgba8()))
        .collect()
}

fn color_of(ui: &Ui, outcome: Outcome) -> Color32 {
    match outcome {
        Outcome::Failed | Outcome::Differs => palette(ui).error,
        Outcome::Unchecked | Outcome::Review => palette(ui).warning,
        Outcome::Matches => palette(ui).success,
        Outcome::Carried => ui.visuals().weak_text_color(),
    }
}

fn report_ui(ui: &mut Ui, report: &Report, thumbnails: &[Vec<TextureHandle>]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        for (outcome, entries) in report.groups() {
            let heading = RichText::new(outcome.heading(entries.len()).to_string()).color(color_of(ui, outcome));
            ui.add(Label::new(heading).extend());
        }
    });
    if !report.in_the_way.is_empty() {
        let text = tr!(converter_files_in_the_way, count = report.in_the_way.len());
        banner(ui, Icon::TriangleAlert, palette(ui).warning, &text);
    }
    diagnostics_list(ui, report.page_fault.iter());
    ScrollArea::vertical().max_height(LIST_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
        for (entry, pictures) in listed(report).zip(thumbnails) {
            entry_ui(ui, entry, pictures);
        }
    });
    ui.weak(tr!(migrate_others, count = report.others));
}

fn entry_ui(ui: &mut Ui, entry: &Entry, pictures: &[TextureHandle]) {
    ui.horizontal_top(|ui| {
        for picture in pictures {
            ui.add(Image::new(picture).fit_to_exact_size(THUMBNAIL));
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(RichText::new(&entry.label).color(color_of(ui, entry.outcome()))).truncate());
            let mismatch = entry.pair.as_ref().and_then(|pair| pair.mismatch.clone());
            for text in mismatch.into_iter().chain(entry.findings.first().map(Diagnostic::message)) {
                ui.label(text.to_string());
            }
        });
    });
}
