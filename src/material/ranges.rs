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

fn inferred(name: &str, default: &[f64], is_whole: bool) -> (f64, f64) {
    let largest = default.iter().fold(0.0_f64, |largest, number| largest.max(number.abs()));
    let named = |words: &[&str]| has_word(name, words);
    let is_signed = default.iter().any(|number| *number < 0.0)
        || named(&["offset", "shift", "direction", "dir", "skew", "bias", "velocity"]);
    let is_share = named(&[
        "alpha",
        "opacity",
        "mix",
        "blend",
        "progress",
        "threshold",
        "percent",
        "ratio",
        "fade",
        "center",
        "centre",
        "uv",
    ]);
    let reach = if is_whole {
        round_up(largest * 2.0).max(10.0)
    } else if named(&["angle", "rotation", "rotate", "degree", "degrees", "radian", "radians"])
        && !named(&["speed"])
        && largest <= 360.0
    {
        let is_degrees = largest > TAU || named(&["degree", "degrees"]);
        return if is_degrees {
            (if is_signed { -360.0 } else { 0.0 }, 360.0)
        } else {
            (if is_signed || largest <= PI { -TAU } else { 0.0 }, TAU)
        };
    } else if is_share && largest <= 1.0 {
        1.0
    } else if named(&["speed", "time", "frequency", "freq", "count", "num"]) {
        round_up(largest * 4.0).max(if largest == 0.0 || largest >= 0.5 { 5.0 } else { 0.0 })
    } else if largest == 0.0 || (0.1..0.7).contains(&largest) {
        1.0
    } else {
        round_up(largest * if largest < 0.1 { 5.0 } else { 2.0 })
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
