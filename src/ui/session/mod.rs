//! What every panel shares: the document, its preview, the clock, and ways to ask for things.

mod clips;
mod file_dialogs;
mod looping;
mod question;
mod sprite_choice;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub(super) use self::clips::{KEY_STEP_SECS, Naming};
use self::file_dialogs::FileDialogs;
pub(super) use self::file_dialogs::Pick;
pub(super) use self::looping::PeriodSearch;
use super::job::{Job, Workers};

pub(super) use self::question::Question;
use self::sprite_choice::SpriteChoice;
use crate::document::presets::Places;
use crate::document::{Document, Loaded};
use crate::effect::Effect;
use crate::export::ExportProblem;
use crate::live::Preview;
use crate::material::Material;
use crate::render::{Gpu, SecondDevice};
use crate::scene::Shot;
use crate::source::{Diagnostic, Workspace, lower_priority};
use crate::ui::canvas::Screen;
use crate::ui::clock::Clock;
use crate::ui::command::Command;
use crate::ui::notices::Notices;
use crate::ui::settings::Settings;
use crate::ui::thumbnails::Thumbnails;
use crate::words::Text;

/// How long background drawing waits for a load, before each picture.
const LOAD_PATIENCE: Duration = Duration::from_secs(1);

type Continuation = Box<dyn FnOnce(&mut Session) + Send>;

/// What a job draws for, which decides its device.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// The window shows its targets, or uses its pipelines.
    Showing,
    Reading,
}

pub struct Session {
    pub ctx: egui::Context,
    pub gpu: Gpu,
    pub second_device: SecondDevice,
    pub screen: Screen,
    pub thumbnails: Thumbnails,
    pub workspace: Workspace,
    pub home: PathBuf,
    pub settings: Settings,
    /// Edit its preset directly. What changed becomes one step of undo when the gesture ends.
    pub document: Document,
    pub preview: Preview,
    pub clock: Clock,
    /// Goes up each time a load comes in.
    pub loads: u64,
    /// What that was when the document was opened. Until it goes up, the preview is the last document's.
    pub(in crate::ui) loads_before_document: u64,
    /// Set it on each frame that shows something moving, to keep the clock running.
    pub needs_clock: bool,
    pub file_dialogs: FileDialogs,
    /// The folder that the Project tab lists.
    pub(in crate::ui) project: Option<PathBuf>,
    pub(in crate::ui) sprite_choice: SpriteChoice,
    /// The property whose key was last set or clicked.
    pub(in crate::ui) keyed_property: Option<String>,
    pub(in crate::ui) loop_search: PeriodSearch,
    /// A material that has been saved, until the search has said whether it has hazards.
    pub(in crate::ui) saved_material: Option<PathBuf>,
    /// The effect for which the viewport is to draw a fresh material.
    pub(in crate::ui) fresh_material_of: Option<PathBuf>,
    /// Set it when a file that no load reads has changed, and may have cured a problem.
    pub(in crate::ui) needs_check: bool,
    /// Set it to have the settings written at the end of this frame, and not only now and then.
    pub(in crate::ui) has_urgent_settings: bool,
    /// Those that wait for their turn.
    pub(in crate::ui) questions: VecDeque<Question>,

    pub(in crate::ui) commands: Vec<Command>,
    pub(in crate::ui) notices: Notices,
    pub(super) workers: Workers,
    /// What [`Self::spawn`] has under way.
    errands: Vec<Job<Continuation>>,
}

impl Session {
    pub(in crate::ui) fn new(ctx: egui::Context, format: wgpu::TextureFormat, gpu: Gpu, launch: super::Launch) -> Self {
        let workers = Workers::new(&ctx);
        let screen = Screen::new(workers.clone(), gpu.clone(), format);
        let second_device = SecondDevice::beside(&gpu);
        let super::Launch { home, settings, document, workspace, preview, .. } = launch;
        Self {
            thumbnails: Thumbnails::new(
                gpu.clone(),
                second_device.clone(),
                screen.clone(),
                workspace.clone(),
                workers.clone(),
            ),
            second_device,
            ctx,
            gpu,
            screen,
            workspace,
            home,
            settings,
            document,
            preview,
            clock: Clock::default(),
            loads: 0,
            loads_before_document: 0,
            needs_clock: false,
            file_dialogs: FileDialogs::default(),
            project: None,
            sprite_choice: SpriteChoice::default(),
            keyed_property: None,
            loop_search: PeriodSearch::default(),
            saved_material: None,
            needs_check: false,
            fresh_material_of: None,
            has_urgent_settings: false,
            questions: VecDeque::new(),

            commands: Vec::new(),
            notices: Notices::default(),
            workers,
            errands: Vec::new(),
        }
    }

    /// What the viewport shows now.
    pub fn shot(&self) -> Option<Shot<'_>> {
        self.preview.shot(&self.document.preset, self.clock.time_secs)
    }

    pub fn has_starters(&self) -> bool {
        self.document.starters().is_some_and(|starters| *starters != Material::default())
    }

    pub fn shows_fresh_material(&self) -> bool {
        self.fresh_material_of.as_ref() == Some(&self.document.preset.effect) && self.has_starters()
    }

    /// The good load with the document's present values, to hand to another thread. Nothing while the effect is broken.
    pub fn snapshot(&self) -> Option<Loaded> {
        let request = self.preview.request(&self.document);
        let good = self.preview.good()?;
        if !self.preview.faults().is_empty() || !good.request.serves(&request.preset) {
            return None;
        }
        Some(Loaded { request, ..(**good).clone() })
    }

    pub fn effect(&self) -> Option<&Arc<Effect>> {
        self.preview.latest()?.effect.as_ref().or_else(|| self.preview.tunable()?.effect.as_ref())
    }

    /// Has a command carried out at the end of this frame.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub(super) fn preset_places(&self) -> Places<'_> {
        Places {
            document: &self.document,
            home: &self.home,
            project: self.project.as_deref(),
            chosen: self.settings.preset_folder.as_deref(),
            recent: &self.settings.recent,
        }
    }

    /// Says for a few seconds that something went well. The errors of earlier tries are then over.
    pub fn confirm(&mut self, text: Text) {
        self.notices.confirm(&self.ctx, text);
    }

    /// An error stays until it is dismissed, its file changes, or the user succeeds or moves on.
    pub fn report(&mut self, diagnostic: &Diagnostic) {
        self.notices.report(&self.ctx, diagnostic);
    }

    pub fn report_failure(&mut self, outcome: Result<(), Diagnostic>) {
        if let Err(fault) = outcome {
            self.report(&fault);
        }
    }

    /// For a [`Job`] that nothing replaces or cancels: runs `work` on another thread, then `then` on the window's.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let mut job = Job::default();
        job.start(&self.workers, move || -> Continuation {
            let result = work();
            Box::new(move |session| then(session, result))
        });
        self.errands.push(job);
    }

    /// Starts a job that draws many pictures. It gives way to a load, and stops once its result is not wanted.
    pub(super) fn start_drawing<T: Send + 'static>(
        &self,
        job: &mut Job<T>,
        purpose: Purpose,
        work: impl FnOnce(&Gpu) -> T + Send + 'static,
    ) {
        let (own, second, loading) = (self.gpu.clone(), self.second_device.clone(), self.preview.activity());
        job.start_heeding(&self.workers, move |wish| {
            lower_priority();
            let gpu = match purpose {
                Purpose::Showing => own,
                Purpose::Reading => second.gpu(),
            };
            work(&gpu.heeding(move || {
                loading.wait_until_idle(LOAD_PATIENCE);
                if wish.stands() { Ok(()) } else { Err(ExportProblem::Cancelled.error()) }
            }))
        });
    }

    /// Takes in what has come from other threads.
    pub(super) fn begin_frame(&mut self) {
        self.workers.begin_frame();
        for mut errand in std::mem::take(&mut self.errands) {
            match errand.take() {
                Some(Ok(then)) => then(self),
                Some(Err(bug)) => self.report(&bug),
                None => self.errands.push(errand),
            }
        }
        self.finish_choosing_sprite();
        self.finish_finding_loop();
        self.thumbnails.begin_frame();
    }

    /// Whether anything is still to come from another thread.
    pub fn is_busy(&self) -> bool {
        self.workers.are_busy() || self.preview.is_loading() || !self.commands.is_empty()
    }
}
