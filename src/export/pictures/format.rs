//! The kinds of picture file, and which frames go into one.

use std::path::Path;

use super::sequence::Pattern;
use crate::source::paths;

pub const DEFAULT_FPS: f64 = 30.0;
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

/// Which moments are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub start_secs: f64,
    pub frames: usize,
    pub fps: f64,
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
    pub fn accepts(self, Timing { frames, fps, .. }: Timing) -> Result<(), String> {
        if self == Self::Png && frames != 1 {
            Err("a .png holds one frame: for more, name a sequence such as f%04d.png, or a .apng".into())
        } else if !(MIN_FPS..=self.max_fps()).contains(&fps) {
            Err(format!(
                "a .{} takes from {MIN_FPS} to {} frames a second, not {fps}",
                self.extension(),
                self.max_fps()
            ))
        } else if !(1..=MAX_FRAMES).contains(&frames) {
            Err(format!("an export has from 1 to {MAX_FRAMES} frames, not {frames}"))
        } else {
            Ok(())
        }
    }
}

impl Timing {
    pub fn still(time_secs: f64) -> Self {
        Self { start_secs: time_secs, frames: 1, fps: DEFAULT_FPS }
    }

    /// The frames of a loop. Its end is left out, being its start again.
    pub fn of_loop([start_secs, end_secs]: [f64; 2], fps: f64) -> Self {
        Self { start_secs, frames: (((end_secs - start_secs) * fps).round() as usize).max(1), fps }
    }

    pub fn time_secs(self, frame: usize) -> f64 {
        self.start_secs + frame as f64 / self.fps
    }

    /// How long a frame shows, in whole ticks. Its two ends are rounded, so that errors do not add up.
    pub(super) fn ticks(self, frame: usize, ticks_per_sec: f64) -> u32 {
        let start = |frame: usize| (frame as f64 * ticks_per_sec / self.fps).round();
        (start(frame + 1) - start(frame)) as u32
    }
}
