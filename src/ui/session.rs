//! What every panel shares: the document, its preview, the clock, and ways to ask for things.

use std::cell::Cell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::canvas::Screen;
use super::clock::Clock;
use super::command::Command;
use super::notices::Notices;
use super::question::Question;
use super::settings::Settings;
use super::sprite_choice::SpriteChoice;
use super::thumbnails::Thumbnails;
use crate::document::{Document, Loaded};
use crate::effect::Effect;
use crate::live::Preview;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Workspace, on_large_stack};

pub(super) type Continuation = Box<dyn FnOnce(&mut Session) + Send>;

pub struct Session {
    pub ctx: egui::Context,
    pub gpu: Gpu,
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
    /// Set it on each frame that shows something moving, to keep the clock running.
    pub needs_clock: bool,
    /// Whether this frame left a slow picture for the next to go on with.
    pub(super) is_drawing: Cell<bool>,
    /// For tests: answers the next file dialog in the user's place.
    pub picked_ahead: Option<PathBuf>,
    /// The folder that the Project tab lists.
    pub(super) project: Option<PathBuf>,
    pub(super) sprite_choice: SpriteChoice,
    /// Set it to have the settings written at the end of this frame, and not only now and then.
    pub(super) has_urgent_settings: bool,
    /// Those that wait for their turn.
    pub(super) questions: VecDeque<Question>,
    /// What each file dialog starts from. Without the window as its parent, it could fall behind the window.
    pub(super) blank_dialog: rfd::AsyncFileDialog,
    /// Whether a file dialog is open.
    pub(super) is_picking: bool,
    pub(super) commands: Vec<Command>,
    pub(super) notices: Notices,
    running: usize,
    finished: (Sender<Continuation>, Receiver<Continuation>),
}

impl Session {
    pub(super) fn new(ctx: egui::Context, screen: Screen, gpu: Gpu, launch: super::Launch) -> Self {
        let super::Launch { home, settings, document, workspace, preview, .. } = launch;
        Self {
            thumbnails: Thumbnails::new(gpu.clone(), screen.clone(), workspace.clone()),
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
            needs_clock: false,
            is_drawing: Cell::new(false),
            picked_ahead: None,
            project: None,
            sprite_choice: SpriteChoice::default(),
            has_urgent_settings: false,
            questions: VecDeque::new(),
            blank_dialog: rfd::AsyncFileDialog::new(),
            is_picking: false,
            commands: Vec::new(),
            notices: Notices::default(),
            running: 0,
            finished: channel(),
        }
    }

    /// What the viewport shows now.
    pub fn shot(&self) -> Option<Shot<'_>> {
        self.preview.shot(&self.document.preset, self.clock.time_secs)
    }

    /// The good load with the document's present values, to hand to another thread. Nothing while the effect is broken.
    pub fn snapshot(&self) -> Option<Loaded> {
        let request = self.preview.request(&self.document);
        let good = self
            .preview
            .good()
            .filter(|good| self.preview.faults().is_empty() && good.request.serves(&request.preset))?;
        Some(Loaded { request, ..(**good).clone() })
    }

    pub fn effect(&self) -> Option<&Arc<Effect>> {
        self.preview.latest()?.effect.as_ref().or_else(|| self.preview.tunable()?.effect.as_ref())
    }

    /// Has a command carried out at the end of this frame.
    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Runs `work` on another thread, then `then` on the window's.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.running += 1;
        let (finished, ctx) = (self.finished.0.clone(), self.ctx.clone());
        std::thread::spawn(move || {
            let result = on_large_stack(work);
            finished
                .send(Box::new(move |session: &mut Self| match result {
                    Ok(value) => then(session, value),
                    Err(bug) => session.report(&bug),
                }))
                .ok();
            ctx.request_repaint();
        });
    }

    pub(super) fn finish_jobs(&mut self) {
        while let Ok(then) = self.finished.1.try_recv() {
            self.running -= 1;
            then(self);
        }
    }

    /// Whether anything is still to come from another thread.
    pub fn is_busy(&self) -> bool {
        self.running > 0
            || self.is_drawing.get()
            || self.preview.is_loading()
            || self.thumbnails.is_busy()
            || !self.commands.is_empty()
    }
}
