//! The value of a property.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::recipe::Recipe;
use crate::stage::Color;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a property's value is a number, true or false, a flat list of them, or the path of a texture"
)]
pub enum Value {
    Bool(bool),
    Number(f64),
    /// Colours run from 0 to 1, matrices go column by column, and arrays are flat.
    List(Vec<f64>),
    Bools(Vec<bool>),
    Texture(PathBuf),
    Recipe(Recipe),
}

impl Value {
    /// One number stays a number; several make a list.
    pub fn from_numbers(numbers: &[f64]) -> Self {
        if let [number] = numbers { Self::Number(*number) } else { Self::List(numbers.to_vec()) }
    }

    /// `true`, `0.5`, `0.5,0.25` or `#ff8000`. Any other text is left to be a texture's path.
    pub fn from_literal(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.starts_with('#') {
            let Color(channels) = text.parse().ok()?;
            return Some(Self::List(channels.map(|channel| f64::from(channel) / 255.0).into()));
        }
        if let Ok(is_on) = text.parse() {
            return Some(Self::Bool(is_on));
        }
        let component = |text: &str| match text.trim() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            number => number.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        let numbers: Vec<f64> = text.split([',', '，']).map(component).collect::<Option<_>>()?;
        Some(Self::from_numbers(&numbers))
    }

    /// The numbers that are `amount` of the way to another value's.
    pub(super) fn mix(&self, to: &Self, amount: f64) -> Vec<f64> {
        let [from, to] = [self, to].map(|value| value.numbers().unwrap_or_default());
        from.iter().zip(to).map(|(from, to)| from + (to - from) * amount).collect()
    }

    /// Nothing for a texture.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let level = |on: &bool| f64::from(u8::from(*on));
        match self {
            Self::Bool(on) => Some(vec![level(on)]),
            Self::Number(number) => Some(vec![*number]),
            Self::List(numbers) => Some(numbers.clone()),
            Self::Bools(flags) => Some(flags.iter().map(level).collect()),
            Self::Texture(_) | Self::Recipe(_) => None,
        }
    }
}

/// The shortest decimal that means the same 32-bit float, so that files read 0.3 and not 0.30000001192092896.
/// It is always finite: JSON would store anything else as `null`, and the file would not open again.
pub fn tidy(number: f64) -> f64 {
    let single = if number.is_nan() { 0.0 } else { (number as f32).clamp(f32::MIN, f32::MAX) };
    single.to_string().parse().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn a_tidy_number_is_short_and_finite() {
        let numbers = [f64::from(0.3_f32), 1e39, f64::NEG_INFINITY, f64::NAN];
        assert_eq!(numbers.map(tidy), [0.3, 3.402_823_5e38, -3.402_823_5e38, 0.0]);
    }
}
