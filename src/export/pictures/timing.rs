//! Which frames go into a file, and how long each shows.

pub const DEFAULT_FPS: f64 = 30.0;

/// Which moments are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub start_secs: f64,
    pub frames: usize,
    pub fps: f64,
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
