//! A scene or prefab, as a picture or an animation.

use std::path::PathBuf;

use super::frames::{Frames, Subject};
use super::{Job, Progress};
use crate::export::Sources;
use crate::render::Gpu;
use crate::source::Diagnostic;
use crate::source::save::Consent;
use crate::world::WorldShot;

impl Job {
    /// Like [`Self::run`]. `read` are the files that the shot was loaded from.
    pub fn run_world(
        &self,
        gpu: &Gpu,
        shot: WorldShot<'_>,
        read: impl IntoIterator<Item = PathBuf>,
        progress: &Progress,
        consent: &Consent,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let frames = Frames::new(gpu, Subject::World(shot), self.timing, progress);
        self.write(&frames, &[Sources::of_files(read)], consent)
    }
}
