//! Colours that blend from stop to stop.

use image::{Rgba, RgbaImage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stage::Color;

/// One pixel for each level of an 8-bit channel.
const WIDTH_PX: u32 = 256;
/// More than the editor's bar has room for.
pub const MAX_STOPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stop {
    /// From 0 at the left to 1 at the right.
    #[schemars(range(min = 0, max = 1))]
    pub at: f64,
    pub color: Color,
}

/// `stops` are in order. Two at one place make a hard edge.
pub fn color_at(stops: &[Stop], at: f64) -> Color {
    let (before, after) = stops.split_at(stops.partition_point(|stop| stop.at <= at));
    match (before.last(), after.first()) {
        (Some(left), Some(right)) => {
            let share = (at - left.at) / (right.at - left.at);
            Color(std::array::from_fn(|channel| {
                let [from, to] = [left, right].map(|stop| f64::from(stop.color.0[channel]));
                (from + (to - from) * share).round() as u8
            }))
        }
        (Some(end), None) | (None, Some(end)) => end.color,
        (None, None) => Color::WHITE,
    }
}

pub(super) fn pixels(stops: &[Stop]) -> RgbaImage {
    RgbaImage::from_fn(WIDTH_PX, 1, |x, _| Rgba(color_at(stops, f64::from(x) / f64::from(WIDTH_PX - 1)).0))
}
