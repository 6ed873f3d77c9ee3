//! Splits a frame that could be slow into strips, each submitted alone.
//!
//! Windows resets a device that it cannot interrupt within two seconds, and some are interrupted only between
//! submissions. The loop budget bounds one pixel, so it takes a bound on the pixels of a submission too.

use std::ops::Range;

use crate::shader::{DRAWS_IN_BANDS, MAX_TURNS};

/// About a second of texture reads for the slowest built-in graphics that run Direct3D 12.
const MAX_TURNS_AT_ONCE: u32 = 2_000_000_000;

/// The rows of each submission.
pub fn bands(width: u32, rows: Range<u32>, has_loops: bool) -> Vec<Range<u32>> {
    if DRAWS_IN_BANDS && has_loops { split(rows, rows_at_once(width)) } else { vec![rows] }
}

fn rows_at_once(width: u32) -> u32 {
    (MAX_TURNS_AT_ONCE / MAX_TURNS / width).max(1)
}

fn split(rows: Range<u32>, height: u32) -> Vec<Range<u32>> {
    rows.clone().step_by(height as usize).map(|first| first..(first + height).min(rows.end)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_cover_each_row_once_and_none_can_pass_the_bound() {
        for [width, height] in [[1, 1], [96, 64], [1000, 777], [8192, 8192]] {
            let bands = split(0..height, rows_at_once(width));
            assert!(bands.iter().cloned().flatten().eq(0..height));
            let turns = |band: &Range<u32>| band.len() as u64 * u64::from(width) * u64::from(MAX_TURNS);
            assert!(bands.iter().all(|band| turns(band) <= MAX_TURNS_AT_ONCE.into()));
        }
        assert_eq!(bands(8192, 0..8192, false).len(), 1);
    }
}
