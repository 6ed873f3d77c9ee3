//! Draws a frame a band of rows at a time. A device does one thing at a time, so a frame that takes seconds would otherwise
//! hold up the window, and could not be cancelled.

use std::time::{Duration, Instant};

use super::{DrawSource, Gpu, Target};
use crate::source::Diagnostic;

/// How long a band should take: short enough that the window still answers at once.
const BAND_SECS: f64 = 0.04;
/// The first band is the smallest, since nothing is known yet of what a row costs.
const SMALLEST_SHARE: f64 = 1.0 / 64.0;
/// Cheap rows, such as a sprite's clear margin, say little of those that follow.
const LARGEST_SHARE: f64 = 1.0 / 4.0;

/// A frame that is under way.
pub struct Gradual {
    target: Option<Target>,
    next_row: u32,
    /// How much of the frame's height the next band takes.
    share: f64,
}

impl Gradual {
    pub fn new(reuse: Option<Target>) -> Self {
        Self { target: reuse, next_row: 0, share: SMALLEST_SHARE }
    }

    /// What there is of the frame so far.
    pub fn target(&self) -> Option<&Target> {
        self.target.as_ref()
    }
}

impl Gpu {
    /// Like [`Self::draw`], but lets other work onto the device during a slow frame, and stops if `go_on` fails.
    pub fn draw_gradually(
        &self,
        source: &impl DrawSource,
        reuse: Option<Target>,
        go_on: impl Fn() -> Result<(), Diagnostic>,
    ) -> Result<Target, Diagnostic> {
        let frame = &*source.frame()?;
        if !frame.has_loops() {
            return self.draw(frame, reuse);
        }
        let mut gradual = Gradual::new(reuse);
        loop {
            go_on()?;
            if let Some(whole) = self.draw_more(frame, &mut gradual, Duration::ZERO)? {
                return Ok(whole);
            }
        }
    }

    /// Draws one band, and more until `budget` is spent. Returns the frame once it is whole.
    pub fn draw_more(
        &self,
        source: &impl DrawSource,
        gradual: &mut Gradual,
        budget: Duration,
    ) -> Result<Option<Target>, Diagnostic> {
        let (began, frame) = (Instant::now(), source.frame()?);
        let size_px = frame.canvas_px;
        loop {
            let (band_began, rows) = (Instant::now(), (f64::from(size_px[1]) * gradual.share).ceil() as u32);
            let end = (gradual.next_row + rows).min(size_px[1]);
            let target = self.draw_rows(&frame, gradual.target.take(), size_px, gradual.next_row..end)?;
            if end == size_px[1] {
                return Ok(Some(target));
            }
            // A lost device is reported by the next drawing.
            self.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            let share = gradual.share * BAND_SECS / band_began.elapsed().as_secs_f64();
            *gradual =
                Gradual { target: Some(target), next_row: end, share: share.clamp(SMALLEST_SHARE, LARGEST_SHARE) };
            if began.elapsed() >= budget {
                return Ok(None);
            }
        }
    }
}
