//! Draws a frame a band of rows at a time. A device does one thing at a time, so a frame that takes seconds would otherwise
//! hold up the window, and could not be cancelled.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{DrawSource, Gpu, Target};
use crate::source::Diagnostic;

/// How long a band should take: short enough that the window still answers at once.
const BAND_SECS: f64 = 0.04;
/// The first band is the smallest, since nothing is known yet of what a row costs.
const SMALLEST_SHARE: f64 = 1.0 / 64.0;
/// Cheap rows, such as a sprite's clear margin, say little of those that follow.
const LARGEST_SHARE: f64 = 1.0 / 4.0;
/// Below this, submitting a band and waiting for it costs more than its pixels do.
const SMALLEST_BAND_PIXELS: u32 = 4096;
/// After a frame that took less than this, the next is drawn whole: bands would only slow it.
const QUICK_FRAME: Duration = Duration::from_millis(100);

/// A frame that is under way.
pub struct Gradual {
    target: Option<Target>,
    next_row: u32,
    /// How much of the frame's height the next band takes.
    share: f64,
    /// On the bands so far.
    spent: Duration,
}

impl Gradual {
    pub fn new(reuse: Option<Target>) -> Self {
        Self { target: reuse, next_row: 0, share: SMALLEST_SHARE, spent: Duration::ZERO }
    }

    /// For the frame that follows this finished one, and differs from it only in its time.
    pub fn next_frame(&self, reuse: Option<Target>) -> Self {
        let was_quick = self.next_row > 0 && self.spent < QUICK_FRAME;
        Self { share: if was_quick { 1.0 } else { SMALLEST_SHARE }, ..Self::new(reuse) }
    }

    fn next_rows(&self, [width, height]: [u32; 2]) -> Range<u32> {
        let rows = (f64::from(height) * self.share).ceil() as u32;
        let fewest = SMALLEST_BAND_PIXELS.div_ceil(width.max(1));
        self.next_row..(self.next_row + rows.max(fewest)).min(height)
    }

    fn record(&mut self, rows: Range<u32>, took: Duration) {
        self.next_row = rows.end;
        self.share = (self.share * BAND_SECS / took.as_secs_f64()).clamp(SMALLEST_SHARE, LARGEST_SHARE);
        self.spent += took;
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
        gradual: &mut Gradual,
        go_on: impl Fn() -> Result<(), Diagnostic>,
    ) -> Result<Target, Diagnostic> {
        let frame = &*source.frame()?;
        loop {
            go_on()?;
            if let Some(heeded) = &self.heeded {
                heeded()?;
            }
            if !frame.has_loops() {
                return self.draw(frame, gradual.target.take());
            }
            if let Some(whole) = self.draw_more(frame, gradual, Duration::ZERO)? {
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
            let (band_began, rows) = (Instant::now(), gradual.next_rows(size_px));
            let target = self.draw_rows(&frame, gradual.target.take(), size_px, rows.clone())?;
            // A lost device is reported by the next drawing.
            self.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            gradual.record(rows, band_began.elapsed());
            if gradual.next_row == size_px[1] {
                return Ok(Some(target));
            }
            gradual.target = Some(target);
            if began.elapsed() >= budget {
                return Ok(None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_frame_after_a_quick_one_is_drawn_whole() {
        let (size_px, mut gradual) = ([1024, 640], Gradual::new(None));
        assert_eq!(gradual.next_frame(None).next_rows(size_px), 0..10);
        gradual.record(0..640, QUICK_FRAME / 2);
        gradual = gradual.next_frame(None);
        assert_eq!(gradual.next_rows(size_px), 0..640);
        gradual.record(0..640, QUICK_FRAME * 2);
        assert_eq!(gradual.next_frame(None).next_rows(size_px), 0..10);
    }

    #[test]
    fn a_small_frame_has_few_bands() {
        assert_eq!(Gradual::new(None).next_rows([64, 48]), 0..48);
        assert_eq!(Gradual::new(None).next_rows([128, 128]), 0..32);
    }
}
