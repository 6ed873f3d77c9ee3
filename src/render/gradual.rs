//! Draws a frame a band of rows at a time. A device does one thing at a time, so a frame that takes seconds would otherwise
//! hold up the window, and could not be cancelled.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{DrawSource, Gpu, Target};
use crate::source::Diagnostic;

/// Drivers shade squares of up to four rows whole.
const FEWEST_ROWS: u32 = 4;
/// Cheap rows, such as a sprite's clear margin, say little of those that follow.
const FASTEST_GROWTH: f64 = 4.0;
const LARGEST_SHARE: f64 = 1.0 / 4.0;
/// Below this, a band that has proved quick gains nothing from being a small share of its frame.
const SMALL_BAND_PIXELS: u32 = 16_384;
/// After a frame that took no longer than this many bands, the next is drawn whole: bands would only slow it.
const QUICK_FRAME_BANDS: u32 = 2;

/// A frame that is under way.
pub struct Gradual {
    target: Option<Target>,
    next_row: u32,
    /// The height of the next band.
    rows: u32,
    /// How many bands' time the rows so far have taken.
    spent: f64,
    /// The same for the quickest band.
    quickest: f64,
}

impl Gradual {
    /// The first band is the smallest, since nothing is known yet of what a row costs.
    pub fn new(reuse: Option<Target>) -> Self {
        Self { target: reuse, next_row: 0, rows: FEWEST_ROWS, spent: 0.0, quickest: f64::INFINITY }
    }

    /// For a frame whose cost is in its many draws, which each band would repeat.
    pub fn whole(reuse: Option<Target>) -> Self {
        Self { rows: u32::MAX, ..Self::new(reuse) }
    }

    /// For the frame that follows this finished one, and differs from it only in its time.
    pub fn next_frame(&self, reuse: Option<Target>) -> Self {
        let was_quick = self.next_row > 0 && self.spent < f64::from(QUICK_FRAME_BANDS);
        Self { rows: if was_quick { self.next_row } else { FEWEST_ROWS }, ..Self::new(reuse) }
    }

    fn next_rows(&self, height: u32) -> Range<u32> {
        self.next_row..(self.next_row + self.rows).min(height)
    }

    /// `took` is in bands' time.
    fn record(&mut self, [width, height]: [u32; 2], took: f64) {
        self.next_row = self.next_rows(height).end;
        let most = (f64::from(height) * LARGEST_SHARE).max(f64::from(SMALL_BAND_PIXELS / width.max(1)));
        self.quickest = self.quickest.min(took);
        // Every band pays for all the frame's draws. Where that alone is slow, smaller bands would gain nothing.
        let allowed = (2.0 * self.quickest).max(1.0);
        let rows = (f64::from(self.rows) * (allowed / took).min(FASTEST_GROWTH)).min(most);
        self.rows = (rows as u32).next_multiple_of(FEWEST_ROWS).max(FEWEST_ROWS);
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
            if !self.may_be_slow(frame.draws.iter().map(|draw| draw.material.program), frame.canvas_px) {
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
            let (band_began, rows) = (Instant::now(), gradual.next_rows(size_px[1]));
            let target = self.draw_rows(&frame, gradual.target.take(), size_px, rows)?;
            self.finish();
            gradual.record(size_px, band_began.elapsed().div_duration_f64(self.band_time()));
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

    /// The height of each band of a frame whose rows each take `row_time` of a band's time.
    fn heights(gradual: &mut Gradual, size_px: [u32; 2], row_time: f64) -> Vec<usize> {
        let mut heights = Vec::new();
        while gradual.next_row < size_px[1] {
            let rows = gradual.next_rows(size_px[1]).len();
            gradual.record(size_px, rows as f64 * row_time);
            heights.push(rows);
        }
        heights
    }

    #[test]
    fn only_the_frame_after_a_quick_one_is_drawn_whole() {
        let (size_px, mut gradual) = ([1024, 640], Gradual::new(None));
        assert_eq!(heights(&mut gradual, size_px, 0.001), [4, 16, 64, 160, 160, 160, 76]);
        gradual = gradual.next_frame(None);
        assert_eq!(heights(&mut gradual, size_px, 0.01), [640]);
        assert_eq!(gradual.next_frame(None).next_rows(640), 0..4);
    }

    #[test]
    fn bands_take_their_time_however_slow_the_rows() {
        assert_eq!(heights(&mut Gradual::new(None), [1024, 164], 1.0 / 32.0), [4, 16, 32, 32, 32, 32, 16]);
        assert_eq!(heights(&mut Gradual::new(None), [1024, 20], 5.0), [4, 8, 8]);
    }

    #[test]
    fn bands_grow_where_a_small_one_is_no_quicker() {
        let mut gradual = Gradual::new(None);
        for _ in 0..5 {
            gradual.record([1024, 640], 10.0);
        }
        assert_eq!(gradual.rows, 128);
    }

    #[test]
    fn a_small_frame_has_few_bands() {
        assert_eq!(heights(&mut Gradual::new(None), [64, 48], 0.001), [4, 16, 28]);
    }
}
