//! Draws a still picture or a run of frames into files. Nothing is replaced until everything is written.

mod format;
mod frames;
mod gif;
mod png;
mod sequence;
mod sheet;
mod webp;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

pub use format::{DEFAULT_FPS, Format, MAX_FRAMES, Timing};
pub use frames::Progress;
pub use sequence::{first_of_sequence, numbered_path};
pub use sheet::sheet_size_px;

use self::frames::Frames;
use super::Sources;
use crate::material::Preset;
use crate::render::{Gpu, Scene, Shot};
use crate::source::Diagnostic;
use crate::source::save::{self, FinishedFile, PendingFile};

/// An encoder's or the disk's error, or a [`Diagnostic`].
type Error = Box<dyn std::error::Error + Send + Sync>;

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
    sources: Sources,
    files: Vec<FinishedFile>,
    remarks: Vec<Diagnostic>,
}

impl Job {
    /// Returns the ways in which the files differ from the preview.
    pub fn run(
        &self,
        gpu: &Gpu,
        scene: &Scene,
        preset: &Preset,
        progress: &Progress,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.format.accepts(self.timing).map_err(|reason| Diagnostic::error("limit", reason).in_file(&self.path))?;
        let first = Shot { scene, material: &preset.material, stage: &preset.stage, time_secs: self.timing.start_secs };
        let frames = Frames::new(gpu, first, self.timing, progress);
        let mut output = Output { sources: Sources::of(scene, preset), files: Vec::new(), remarks: Vec::new() };
        let write = match self.format {
            Format::Png => png::write_still,
            Format::Sequence => sequence::write,
            Format::Gif => gif::write,
            Format::Apng => png::write_animation,
            Format::WebP => webp::write,
            Format::Sheet => sheet::write,
        };
        write(&frames, &self.path, &mut output).map_err(|error| fault(error, &self.path))?;
        progress.go_on()?;
        output.files.into_iter().try_for_each(FinishedFile::commit)?;
        output.remarks.extend((!frames.are_exact()).then(inexact_warning));
        Ok(output.remarks.into_iter().map(|remark| remark.in_file(&self.path)).collect())
    }
}

/// For a transparent picture that is not [exact](crate::render::Picture::is_exact).
pub fn inexact_warning() -> Diagnostic {
    let message = "this blending depends on what is behind the sprite, which a transparent picture cannot hold: \
                   it looks as in the preview only over black";
    Diagnostic::warning("transparency", message).with_help("export it on a background")
}

impl Output {
    fn add(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<&mut File>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.sources.spare(path)?;
        self.files.push(finished_file(path, write)?);
        Ok(())
    }
}

fn finished_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut File>) -> Result<(), Error>,
) -> Result<FinishedFile, Diagnostic> {
    let mut pending = PendingFile::create(path)?;
    let mut file = BufWriter::new(pending.file());
    write(&mut file).and_then(|()| Ok(file.flush()?)).map_err(|error| fault(error, path))?;
    drop(file);
    pending.finish()
}

fn fault(error: Error, path: &Path) -> Diagnostic {
    error.downcast().map_or_else(|other| save::write_fault(path, &other), |diagnostic| *diagnostic)
}
