//! The exports that are under way, and the card that shows their progress.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use egui::{Align, Align2, Area, Frame, Label, Layout, ProgressBar, Ui, vec2};

use super::moments::{Moments, name_of};
use crate::export::pictures::{Format, Job, Progress, numbered_path};
use crate::render::Gpu;
use crate::source::save::Consent;
use crate::source::{Diagnostic, lock, lower_priority, paths};
use crate::ui::Session;
use crate::ui::theme::{GAP, PADDING, palette};
use crate::ui::widgets::{Icon, icon_button};
use crate::words::{Text, text, tr};

const CARD_WIDTH: f32 = 280.0;
const REFRESH: Duration = Duration::from_millis(100);

/// Clones share one list.
#[derive(Clone, Default)]
pub struct Running(Arc<(Mutex<Vec<Arc<Task>>>, Condvar)>);

/// The remarks, or the faults.
type Outcome = Result<Vec<Diagnostic>, Vec<Diagnostic>>;

struct Task {
    job: Job,
    progress: Progress,
}

/// Takes a task off the list when its thread ends, in whatever way.
struct Listing(Running, Arc<Task>);

impl Running {
    /// Asks for the file, suggesting this name, and then has `run` write it on another thread.
    pub fn ask_where(
        &self,
        session: &mut Session,
        moments: &Moments,
        name: &str,
        run: impl FnOnce(&Job, &Gpu, &Progress, &Consent) -> Outcome + Send + 'static,
    ) {
        let (format, timing, running) = (moments.format, moments.timing(), self.clone());
        let named = move |path: PathBuf| if format == Format::Sequence { numbered_path(&path) } else { path };
        let name = named(format!("{name}.{}", format.extension()).into());
        let dialog = session.dialog(tr!(exporter_picker_title)).add_filter(name_of(format), &[format.extension()]);
        let job_at = move |path: &Path| Job { format, path: named(path.into()), timing };
        session.pick_save(
            dialog.set_file_name(paths::file_name(&name)),
            &[format.extension()],
            move |path| job_at(path).targets(),
            move |session, path, consent| {
                running.start(session, job_at(&path), move |job, gpu, progress| run(job, gpu, progress, &consent))
            },
        );
    }

    fn start(
        &self,
        session: &mut Session,
        job: Job,
        run: impl FnOnce(&Job, &Gpu, &Progress) -> Outcome + Send + 'static,
    ) {
        let folder = job.path.parent().filter(|folder| folder.to_str().is_some());
        (session.settings.export_folder, session.has_urgent_settings) = (folder.map(paths::absolute), true);
        let (device, task) = (session.second_device.clone(), Arc::new(Task { job, progress: Progress::default() }));
        self.tasks().push(task.clone());
        let listing = Listing(self.clone(), task.clone());
        let export = move || {
            lower_priority();
            let Task { job, progress } = &*listing.1;
            let outcome = run(job, &device.gpu(), progress);
            drop(listing);
            outcome
        };
        session.spawn(export, move |session, outcome| match outcome {
            Err(_) if task.progress.is_cancelled() => session.confirm(text!(exporter_export_cancelled)),
            outcome => announce(session, text!(exporter_exported, name = paths::file_name(&task.job.path)), outcome),
        });
    }

    /// Cancels every export, and waits until each has removed its temporary files.
    pub fn stop(&self) {
        let tasks = self.tasks();
        for task in tasks.iter() {
            task.progress.cancel();
        }
        drop(self.0.1.wait_while(tasks, |tasks| !tasks.is_empty()));
    }

    pub fn ui(&self, ctx: &egui::Context) {
        let tasks = self.tasks().clone();
        if tasks.is_empty() {
            return;
        }
        ctx.request_repaint_after(REFRESH);
        Area::new(egui::Id::unique("exports")).anchor(Align2::RIGHT_BOTTOM, vec2(-PADDING, -PADDING)).show(ctx, |ui| {
            Frame::window(ui.style()).inner_margin(PADDING).show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                ui.spacing_mut().item_spacing.y = GAP;
                for task in &tasks {
                    task.ui(ui);
                }
            });
        });
    }

    fn tasks(&self) -> MutexGuard<'_, Vec<Arc<Task>>> {
        lock(&self.0.0)
    }
}

impl Task {
    fn ui(&self, ui: &mut Ui) {
        let (name, done, frames) =
            (paths::file_name(&self.job.path), self.progress.frames_done(), self.job.timing.frames);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if icon_button(ui, Icon::X, tr!(exporter_cancel_export)).clicked() {
                    self.progress.cancel();
                }
                ui.weak(format!("{done} / {frames}"));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(tr!(exporter_exporting, name)).truncate());
                });
            });
        });
        ui.add(ProgressBar::new(done as f32 / frames as f32).desired_height(4.0).fill(palette(ui).accent));
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.0.tasks().retain(|task| !Arc::ptr_eq(task, &self.1));
        self.0.0.1.notify_all();
    }
}

/// The success and its remarks, or the faults.
pub fn announce(session: &mut Session, success: Text, outcome: Outcome) {
    if outcome.is_ok() {
        session.confirm(success);
    }
    let (Ok(diagnostics) | Err(diagnostics)) = outcome;
    for diagnostic in &diagnostics {
        session.report(diagnostic);
    }
}
