//! Converting the open effect to Creator 3.8: in the background, shown beside the original, then saved.

mod findings;
mod pictures;
mod project;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use egui::Ui;

use self::pictures::Pictures;
use self::project::ProjectDialog;
use super::job::Job;
use super::theme::palette;
use super::widgets::{Icon, banner, diagnostics_list, dialog, dialog_buttons, primary_button, text_button};
use super::{Command, Session};
use crate::effect::Dialect;
use crate::export::conversion::{self, Conversion};
use crate::source::save::{Comment, Kind, Target};
use crate::source::{Diagnostic, lock, paths};
use crate::words::tr;

const WIDTH: f32 = 620.0;

#[derive(Default)]
pub struct Convert {
    open: Option<Dialog>,
    project: Option<ProjectDialog>,
    /// A result that is about to be opened, in a project whose version would have it read as 2.x.
    misplaced: Option<PathBuf>,
}

/// Once it is closed, work that is still under way reports to nobody.
struct Dialog {
    suggested: PathBuf,
    /// What the original is, such as "Creator 2.x".
    kind: String,
    step: Step,
    converting: Job<Step>,
    /// Filled in by the save, which goes through a file dialog and outlives this one.
    saved: Arc<Mutex<Option<Result<Saved, Diagnostic>>>>,
}

enum Step {
    Working,
    Failed(Vec<Diagnostic>),
    Ready { conversion: Arc<Conversion>, pictures: Option<Pictures> },
}

struct Saved {
    path: PathBuf,
    is_in_old_project: bool,
    about_script: Option<Diagnostic>,
}

impl Convert {
    /// `Command::Convert`.
    pub fn open(&mut self, session: &mut Session) {
        let Some(effect) = session.effect() else { return };
        let kind = match crate::effect::is_shadertoy_path(&effect.file.path) {
            true => "GLSL".to_owned(),
            false => format!("Creator {}", effect.dialect),
        };
        let suggested = conversion::suggested_path(effect);
        let mut request = session.document.request();
        request.preset.stage.time = Some(session.clock.time_secs);
        let (workspace, device, ctx) = (session.workspace.clone(), session.second_device.clone(), session.ctx.clone());
        let output = suggested.clone();
        let convert = move || {
            let old = request.load(&workspace.files());
            match Conversion::new(&old, &workspace, Ok(&device.gpu()), &output) {
                Ok(conversion) => Step::Ready {
                    pictures: conversion.comparison.as_ref().ok().map(|pair| Pictures::new(&ctx, pair)),
                    conversion: Arc::new(conversion),
                },
                Err(faults) => Step::Failed(faults),
            }
        };
        let mut converting = Job::default();
        converting.start(&session.workers, convert);
        self.open = Some(Dialog { suggested, kind, step: Step::Working, converting, saved: Arc::default() });
    }

    /// `Command::ConvertProject`.
    pub fn open_project(&mut self, session: &Session) {
        self.project.get_or_insert_with(|| ProjectDialog::new(session));
    }

    /// The dialogs. Called on every frame, after the panels.
    pub fn ui(&mut self, ctx: &egui::Context, session: &mut Session) {
        if self.misplaced.take_if(|path| session.document.path() == path).is_some() {
            session.document.preset.dialect = Some(Dialect::V3);
            session.document.start_here();
            ctx.request_repaint();
        }
        if let Some(project) = &mut self.project {
            let mut is_done = false;
            let is_dismissed = dialog(ctx, tr!(converter_project_title), WIDTH, |ui| is_done = project.ui(ui, session));
            if is_done || (is_dismissed && !project.is_working()) {
                self.project = None;
            }
        }
        let Some(open) = &mut self.open else { return };
        if let Some(outcome) = open.converting.take() {
            open.step = outcome.unwrap_or_else(|bug| Step::Failed(bug.into()));
        }
        let mut is_done = false;
        let title = tr!(converter_title);
        if dialog(ctx, title, WIDTH, |ui| is_done = open.ui(ui, session, &mut self.misplaced)) || is_done {
            self.open = None;
        }
    }
}

impl Dialog {
    /// Returns whether to close.
    fn ui(&self, ui: &mut Ui, session: &mut Session, misplaced: &mut Option<PathBuf>) -> bool {
        let (mut close, saved) = (tr!(window_cancel), lock(&self.saved));
        match &self.step {
            Step::Working => {
                ui.horizontal(|ui| {
                    ui.spinner();
                    ui.label(tr!(converter_working));
                });
            }
            Step::Failed(faults) => {
                close = tr!(window_close);
                let text = tr!(converter_original_broken);
                banner(ui, Icon::CircleX, palette(ui).error, text);
                diagnostics_list(ui, faults.iter());
            }
            Step::Ready { conversion, pictures } => {
                if let Some(pictures) = pictures {
                    pictures.ui(ui, &self.kind);
                }
                findings::ui(ui, conversion);
                match &*saved {
                    Some(Ok(saved)) => {
                        close = tr!(window_close);
                        saved_ui(ui, saved);
                    }
                    Some(Err(fault)) => diagnostics_list(ui, std::iter::once(fault)),
                    None => {}
                }
            }
        }
        let mut is_done = false;
        dialog_buttons(ui, |ui| {
            let Step::Ready { conversion, .. } = &self.step else {
                return is_done = ui.button(close).clicked();
            };
            if let Some(Ok(Saved { path, is_in_old_project, .. })) = &*saved {
                if primary_button(ui, tr!(converter_open_new_effect)).clicked() {
                    session.send(Command::Open(path.clone()));
                    if *is_in_old_project {
                        *misplaced = Some(path.clone());
                    }
                    is_done = true;
                }
            } else if primary_button(ui, tr!(converter_save_as)).clicked() {
                self.save(session, conversion.clone());
            }
            is_done |= ui.button(close).clicked();
            if text_button(ui, Icon::Copy, tr!(converter_copy_code)).clicked() {
                ui.ctx().copy_text(conversion.text.clone());
            }
        });
        is_done
    }

    fn save(&self, session: &mut Session, conversion: Arc<Conversion>) {
        let mut picker = session
            .dialog(tr!(converter_save_new_effect))
            .add_filter(tr!(converter_cocos_effect), &["effect"])
            .set_file_name(paths::file_name(&self.suggested));
        if let Some(folder) = self.suggested.parent().filter(|folder| folder.is_absolute()) {
            picker = picker.set_directory(folder);
        }
        let saved = self.saved.clone();
        let targets = |path: &Path| vec![Target::new(path, Kind::Generated(Comment::Slashes))];
        session.pick_save(picker, &["effect"], targets, move |session, path, consent| {
            let workspace = session.workspace.clone();
            let write = move || {
                let path = paths::absolute(&path);
                conversion.save(&path, &consent)?;
                let is_in_old_project = conversion::misplaced(&path, &workspace).is_some();
                Ok(Saved { is_in_old_project, about_script: conversion.supply_script(&path, &workspace), path })
            };
            session.spawn(write, move |_, outcome| *lock(&saved) = Some(outcome));
        });
    }
}

fn saved_ui(ui: &mut Ui, saved: &Saved) {
    let name = paths::file_name(&saved.path);
    banner(ui, Icon::Save, palette(ui).accent, &tr!(converter_saved, name));
    if let Some(remark) = &saved.about_script {
        diagnostics_list(ui, std::iter::once(remark));
    }
    if saved.is_in_old_project {
        let text = tr!(converter_in_old_project);
        banner(ui, Icon::TriangleAlert, palette(ui).warning, text);
    }
}
