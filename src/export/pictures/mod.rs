//! Draws a still picture or a run of frames into files. Nothing is replaced until everything is written.

mod format;
mod frames;
mod gif;
mod grid;
mod png;
mod sequence;
mod sheet;
mod timing;
mod webp;
mod world;

use std::path::PathBuf;

pub use format::{Format, MAX_FRAMES};
pub use frames::Progress;
pub use sequence::numbered_path;
pub use sheet::sheet_size_px;
pub use timing::{DEFAULT_FPS, Timing};

use self::frames::{Frames, Subject};
use super::{ExportProblem, Sources};
use crate::material::Preset;
use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::source::Diagnostic;
use crate::source::save::{self, Batch, Consent, Error, Kind, Target};
use crate::words::text;

/// What to write, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub format: Format,
    /// A sequence's holds the place of the frame number, as in `f%04d.png`.
    pub path: PathBuf,
    pub timing: Timing,
}

/// The files of one export, written but not yet in place, and what there is to say about them.
struct Output {
    files: Batch,
    remarks: Vec<Diagnostic>,
}

impl Job {
    /// Every file that it writes.
    pub fn targets(&self) -> Vec<Target> {
        match self.format {
            Format::Sequence => sequence::targets(&self.path, self.timing.frames),
            Format::Sheet => sheet::targets(&self.path),
            _ => vec![Target::new(&self.path, Kind::Picture)],
        }
    }

    /// Returns the ways in which the files differ from the preview.
    pub fn run(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        preset: &Preset,
        progress: &Progress,
        consent: &Consent,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let first = Shot { scene, material: &preset.material, stage: &preset.stage, time_secs: self.timing.start_secs };
        let frames = Frames::new(gpu, Subject::Shot(first), self.timing, progress);
        self.write(&frames, &[Sources::of(scene, preset)], consent)
    }

    fn write(
        &self,
        frames: &Frames<'_>,
        sources: &[Sources],
        consent: &Consent,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.format.accepts(self.timing).map_err(|problem| problem.error().in_file(&self.path))?;
        let targets = self.targets();
        for target in &targets {
            for sources in sources {
                sources.spare(&target.path)?;
            }
        }
        let mut output = Output { files: Batch::begin(targets, consent)?, remarks: Vec::new() };
        let write = match self.format {
            Format::Png => png::write_still,
            Format::Sequence => sequence::write,
            Format::Gif => gif::write,
            Format::Apng => png::write_animation,
            Format::WebP => webp::write,
            Format::Sheet => sheet::write,
        };
        write(frames, &self.path, &mut output).map_err(|error| save::fault_of(error, &self.path))?;
        frames.progress.go_on()?;
        output.files.commit()?;
        if !frames.are_exact() {
            output.remarks.push(inexact_warning());
        }
        Ok(output.remarks.into_iter().map(|remark| remark.in_file(&self.path)).collect())
    }
}

/// For a transparent picture that is not [exact](crate::render::Picture::is_exact).
pub fn inexact_warning() -> Diagnostic {
    ExportProblem::Inexact.warning().with_help(text!(export_inexact_help))
}
