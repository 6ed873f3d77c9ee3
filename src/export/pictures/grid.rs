//! A grid of sprites by looks, as a picture or an animation.

use super::frames::{Frames, Subject};
use super::{Format, Job, Progress};
use crate::export::Sources;
use crate::grid::Sheet;
use crate::render::Gpu;
use crate::source::save::Consent;
use crate::source::{Diagnostic, paths};

impl Format {
    /// Those that hold a whole grid in one file.
    pub const OF_GRID: [Self; 4] = [Self::Png, Self::Gif, Self::Apng, Self::WebP];
}

impl Job {
    /// Like [`Self::run`]. A grid with a cell that cannot be drawn is not written.
    pub fn run_grid(
        &self,
        gpu: &Gpu,
        sheet: &Sheet,
        progress: &Progress,
        consent: &Consent,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut sources = Vec::new();
        for series in &sheet.grid.series {
            sources.push(Sources::of(&series.cell(0)?.scene, &series.look.preset));
        }
        if let Some(first) = sources.first_mut() {
            first.paths.extend(sheet.grid.files.iter().map(|path| paths::real(path)));
        }
        let still = sheet.still_part(gpu, &|| progress.go_on()).map_err(|fault| fault.in_file(&self.path))?;
        self.write(&Frames::new(gpu, Subject::Grid { sheet, still: &still }, self.timing, progress), &sources, consent)
    }
}
