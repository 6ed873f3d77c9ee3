//! The dialog that exports the scene, as it is tuned, as a picture or an animation.

use std::path::PathBuf;

use egui::Ui;

use super::still::WorldStill;
use crate::export::pictures::Format;
use crate::source::paths;
use crate::ui::Session;
use crate::ui::export::{Background, ExportForm, Moments, Running};
use crate::words::tr;
use crate::world::WorldShot;

pub struct Form {
    /// The scene as it was when the dialog opened.
    still: WorldStill,
    /// The files that it is drawn from, which an export never replaces.
    read: Vec<PathBuf>,
    moments: Moments,
    background: Background,
}

impl Form {
    pub fn new(session: &Session, still: WorldStill, mut read: Vec<PathBuf>) -> Self {
        let mut preset = session.document.preset.clone();
        let moments = Moments::new(session, still.shot().is_animated(), preset.loop_secs(), None);
        read.extend(preset.paths_mut().map(std::mem::take));
        Self { still, read, moments, background: Background::new(None) }
    }

    pub fn export(self, session: &mut Session, running: &Running) {
        let Self { still, read, moments, background } = self;
        running.ask_where(
            session,
            &moments,
            &paths::stem(&still.world.tree.path),
            move |job, gpu, progress, consent| {
                let shot = WorldShot { background: background.color(), ..still.shot() };
                Ok(job.run_world(gpu, shot, read, progress, consent)?)
            },
        );
    }
}

impl ExportForm for Form {
    const FORMATS: &[Format] = &[Format::Png, Format::Gif, Format::Apng, Format::WebP, Format::Sequence];

    fn title(&self) -> &'static str {
        tr!(scene_export_title)
    }

    fn moments(&mut self) -> &mut Moments {
        &mut self.moments
    }

    fn purpose(&self) -> &'static str {
        self.moments.purpose()
    }

    fn rows_ui(&mut self, ui: &mut Ui) {
        self.background.ui(ui);
    }

    fn objection(&self) -> Option<String> {
        None
    }

    fn summary(&self) -> String {
        let [width, height] = self.still.world.canvas_px;
        tr!(grid_export_summary, frames = self.moments.summary(), width, height)
    }
}
