//! Which frames go into a file, and how long each shows.

pub const DEFAULT_FPS: f64 = 30.0;
/// How much faster or slower an effect may run so that its period is a whole number of frames. Nobody sees this much.
const MAX_SPEED_CHANGE: f64 = 0.02;

/// Which moments are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub start_secs: f64,
    pub frames: usize,
    pub fps: f64,
    /// The effect's seconds in one of the file's.
    pub speed: f64,
}

impl Timing {
    pub fn new(start_secs: f64, frames: usize, fps: f64) -> Self {
        Self { start_secs, frames, fps, speed: 1.0 }
    }

    pub fn still(time_secs: f64) -> Self {
        Self::new(time_secs, 1, DEFAULT_FPS)
    }

    /// The frames of a loop. Its end is left out, being its start again.
    pub fn of_loop([start_secs, end_secs]: [f64; 2], fps: f64) -> Self {
        Self::new(start_secs, (((end_secs - start_secs) * fps).round() as usize).max(1), fps)
    }

    /// Frames that divide a period evenly, so that the step from the last to the first is like any other.
    /// A period of a few frames may need several turns for that.
    pub fn of_period(period_secs: f64, fps: f64) -> Self {
        let mut secs = period_secs;
        loop {
            let timing = Self::of_loop([0.0, secs], fps);
            let speed = secs * fps / timing.frames as f64;
            if (speed - 1.0).abs() <= MAX_SPEED_CHANGE {
                return Self { speed, ..timing };
            }
            secs += period_secs;
        }
    }

    pub fn time_secs(self, frame: usize) -> f64 {
        self.start_secs + frame as f64 * self.speed / self.fps
    }

    /// How long a frame shows, in whole ticks. Its two ends are rounded, so that errors do not add up.
    pub(super) fn ticks(self, frame: usize, ticks_per_sec: f64) -> u32 {
        let start = |frame: usize| (frame as f64 * ticks_per_sec / self.fps).round();
        (start(frame + 1) - start(frame)) as u32
    }
}
