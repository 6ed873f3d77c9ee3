//! The range of a slider: the author's, or one inferred from the name and the default.

use std::f64::consts::{PI, TAU};

use super::naming::has_word;
use crate::effect::Editor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub step: Option<f64>,
    /// Whether the author gave both ends. A typed value may pass an end that we inferred.
    pub stated: bool,
}

impl Range {
    pub fn of(name: &str, editor: &Editor, default: &[f64], is_whole: bool) -> Self {
        let (low, high) = inferred(name, default, is_whole);
        let (min, max) = match (editor.min, editor.max) {
            (Some(min), Some(max)) if min != max => (min.min(max), min.max(max)),
            (Some(min), None) => (min, if high > min { high } else { min + round_up(min.abs()) }),
            (None, Some(max)) => (if low < max { low } else { max - round_up(max.abs()) }, max),
            _ => (low, high),
        };
        Self {
            min,
            max,
            step: editor.step.or(is_whole.then_some(1.0)),
            stated: editor.min.zip(editor.max).is_some_and(|(min, max)| min != max),
        }
    }
}

/// The least reach of a slider for whole numbers.
const WHOLE_REACH: f64 = 10.0;
/// The least reach of a speed or a count, unless its default is below [`SLOW`], and so on a finer scale.
const RATE_REACH: f64 = 5.0;
const SLOW: f64 = 0.5;
/// A default in here is taken for a share of 1. One above it wants room past 1, and one below a finer scale.
const LIKELY_SHARES: std::ops::Range<f64> = 0.1..0.7;
const FULL_TURN_DEGREES: f64 = 360.0;
/// How many times its default a slider reaches. Rates and tiny amounts are tuned over a wider span.
const ROOM: f64 = 2.0;
const ROOM_FOR_RATES: f64 = 4.0;
const ROOM_FOR_TINY: f64 = 5.0;

const SIGNED_WORDS: [&str; 7] = ["offset", "shift", "direction", "dir", "skew", "bias", "velocity"];
const SHARE_WORDS: [&str; 12] =
    ["alpha", "opacity", "mix", "blend", "progress", "threshold", "percent", "ratio", "fade", "center", "centre", "uv"];
const ANGLE_WORDS: [&str; 7] = ["angle", "rotation", "rotate", "degree", "degrees", "radian", "radians"];
const RATE_WORDS: [&str; 6] = ["speed", "time", "frequency", "freq", "count", "num"];

fn inferred(name: &str, default: &[f64], is_whole: bool) -> (f64, f64) {
    let largest = default.iter().fold(0.0_f64, |largest, number| largest.max(number.abs()));
    let named = |words: &[&str]| has_word(name, words);
    let mut is_signed = default.iter().any(|number| *number < 0.0) || named(&SIGNED_WORDS);
    let reach = if is_whole {
        round_up(largest * ROOM).max(WHOLE_REACH)
    } else if named(&ANGLE_WORDS) && !named(&["speed"]) && largest <= FULL_TURN_DEGREES {
        let is_degrees = largest > TAU || named(&["degree", "degrees"]);
        is_signed |= !is_degrees && largest <= PI;
        if is_degrees { FULL_TURN_DEGREES } else { TAU }
    } else if named(&SHARE_WORDS) && largest <= 1.0 {
        1.0
    } else if named(&RATE_WORDS) {
        let reach = round_up(largest * ROOM_FOR_RATES);
        if largest == 0.0 || largest >= SLOW { reach.max(RATE_REACH) } else { reach }
    } else if largest == 0.0 || LIKELY_SHARES.contains(&largest) {
        1.0
    } else {
        round_up(largest * if largest < LIKELY_SHARES.start { ROOM_FOR_TINY } else { ROOM })
    };
    (if is_signed { -reach } else { 0.0 }, reach)
}

/// The next of 1, 2, 5, 10, 20 and so on, in either direction.
fn round_up(number: f64) -> f64 {
    if number <= 0.0 {
        return 1.0;
    }
    let decade = 10_f64.powf(number.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|step| super::tidy(step * decade))
        .into_iter()
        .find(|rounded| *rounded >= number)
        .unwrap_or(10.0 * decade)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_with_equal_ends_is_not_taken_as_stated() {
        let editor = Editor { min: Some(1.0), max: Some(1.0), ..Editor::default() };
        assert!(!Range::of("level", &editor, &[1.0], false).stated);
    }

    #[test]
    fn inferred_ranges_hold_the_default_with_room_to_move() {
        let range = |name: &str, default: f64| inferred(name, &[default], false);
        assert_eq!(range("threshold", 1.0), (0.0, 1.0));
        assert_eq!(range("outlineWidth", 0.004), (0.0, 0.02));
        assert_eq!(range("mosaicSize", 16.0), (0.0, 50.0));
        assert_eq!(range("brightness", 1.0), (0.0, 2.0));
        assert_eq!(range("lightAngle", 36.0), (0.0, 360.0));
        assert_eq!(range("offsetX", 0.0), (-1.0, 1.0));
        assert_eq!(range("gravity", -3.0), (-10.0, 10.0));
    }
}
