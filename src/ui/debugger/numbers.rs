//! Values as short text and as colours.

use egui::Color32;

use crate::trace::Number;
use crate::ui::theme::UNDEFINED_MARK;

/// Outside this, three decimals say too little or the digits are too many.
const PLAIN_SIZES: std::ops::Range<f32> = 0.001..100_000.0;

/// Of a steady width, so that a line holds still while its values move.
pub fn short(number: Number) -> String {
    match number {
        Number::Float(float) if float == 0.0 || PLAIN_SIZES.contains(&float.abs()) => format!("{:.3}", float + 0.0),
        Number::Float(float) if float.is_finite() => format!("{float:.2e}"),
        other => other.to_string(),
    }
}

/// With every digit.
pub fn exact(numbers: impl IntoIterator<Item = Number>) -> String {
    let texts = numbers.into_iter().map(|number| match number {
        Number::Float(float) if float.is_finite() => format!("{float:?}"),
        other => other.to_string(),
    });
    texts.collect::<Vec<_>>().join(", ")
}

pub fn range([least, most]: [f32; 2]) -> String {
    format!("{} … {}", short(Number::Float(least)), short(Number::Float(most)))
}

/// One number as grey, and more as red, green and blue.
pub fn color_of(floats: &[f32]) -> Color32 {
    if !floats.iter().all(|float| float.is_finite()) {
        return UNDEFINED_MARK;
    }
    let level = |index: usize| floats.get(index).map_or(0, |float| (float * 255.0 + 0.5) as u8);
    if floats.len() == 1 { Color32::from_gray(level(0)) } else { Color32::from_rgb(level(0), level(1), level(2)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_is_shortened_to_a_false_zero() {
        let texts = [-0.0, 0.25, -0.0004, 1e9, f32::NEG_INFINITY, f32::NAN].map(|float| short(Number::Float(float)));
        assert_eq!(texts, ["0.000", "0.250", "-4.00e-4", "1.00e9", "-Infinity", "NaN"]);
    }
}
