//! The kinds of picture file.

use std::path::Path;

use super::sequence::Pattern;
use super::timing::Timing;
use crate::export::ExportProblem;
use crate::source::paths;

/// A frame then lasts ten seconds, which every format can state.
const MIN_FPS: f64 = 0.1;
pub const MAX_FRAMES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    /// One PNG for each frame.
    Sequence,
    Gif,
    Apng,
    WebP,
    /// A `.plist` with a PNG beside it.
    Sheet,
}

impl Format {
    pub const ALL: [Self; 6] = [Self::Png, Self::Gif, Self::Apng, Self::WebP, Self::Sequence, Self::Sheet];

    pub fn of_path(path: &Path) -> Option<Self> {
        match Self::ALL.into_iter().find(|format| format.extension() == paths::extension(path))? {
            Self::Png if Pattern::of(path).is_some() => Some(Self::Sequence),
            format => Some(format),
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png | Self::Sequence => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::WebP => "webp",
            Self::Sheet => "plist",
        }
    }

    /// Browsers stretch a frame of 10 ms or less to 100 ms, and a GIF counts in steps of 10 ms.
    pub fn max_fps(self) -> f64 {
        match self {
            Self::Gif => 50.0,
            Self::Apng | Self::WebP => 90.0,
            Self::Png | Self::Sequence | Self::Sheet => 1000.0,
        }
    }

    /// Or says why not.
    pub fn accepts(self, Timing { frames, fps, .. }: Timing) -> Result<(), ExportProblem> {
        if self == Self::Png && frames != 1 {
            Err(ExportProblem::StillOfManyFrames)
        } else if !(MIN_FPS..=self.max_fps()).contains(&fps) {
            Err(ExportProblem::RateOutOfRange { extension: self.extension(), min: MIN_FPS, max: self.max_fps(), fps })
        } else if !(1..=MAX_FRAMES).contains(&frames) {
            Err(ExportProblem::FramesOutOfRange { max: MAX_FRAMES, frames })
        } else {
            Ok(())
        }
    }
}
