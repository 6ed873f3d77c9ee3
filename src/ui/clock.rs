//! The preview's time.

pub const FRAME_SECS: f64 = 1.0 / 60.0;

#[derive(Clone, Debug)]
pub struct Clock {
    pub time_secs: f64,
    pub is_playing: bool,
    pub speed: f64,
    /// The window's time at the last tick, while the clock is running.
    last_tick: Option<f64>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time_secs: 0.0, is_playing: true, speed: 1.0, last_tick: None }
    }
}

impl Clock {
    /// `is_needed` is false while nothing on screen moves: the window then sleeps, and the clock with it.
    pub fn tick(&mut self, now: f64, is_needed: bool, loop_secs: Option<[f64; 2]>) {
        let last_tick = self.last_tick.take();
        if !self.is_playing || !is_needed {
            return;
        }
        if let Some(last) = last_tick {
            self.time_secs = wrapped(self.time_secs + (now - last) * self.speed, loop_secs);
        }
        self.last_tick = Some(now);
    }

    /// Pauses, and moves by whole frames.
    pub fn step(&mut self, frames: f64, loop_secs: Option<[f64; 2]>) {
        self.is_playing = false;
        self.time_secs = wrapped(((self.time_secs / FRAME_SECS).round() + frames) * FRAME_SECS, loop_secs).max(0.0);
    }
}

fn wrapped(time: f64, loop_secs: Option<[f64; 2]>) -> f64 {
    match loop_secs {
        Some([start, end]) if end > start => start + (time - start).rem_euclid(end - start),
        _ => time,
    }
}
