//! The value of a property.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

impl Value {
    /// One number stays a number; several make a list.
    pub fn from_numbers(numbers: &[f64]) -> Self {
        if let [number] = numbers { Self::Number(*number) } else { Self::List(numbers.to_vec()) }
    }

    /// Nothing for a texture.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        let level = |on: &bool| f64::from(u8::from(*on));
        match self {
            Self::Bool(on) => Some(vec![level(on)]),
            Self::Number(number) => Some(vec![*number]),
            Self::List(numbers) => Some(numbers.clone()),
            Self::Bools(flags) => Some(flags.iter().map(level).collect()),
            Self::Texture(_) => None,
        }
    }
}

/// The shortest decimal that means the same 32-bit float, so that files read 0.3 and not 0.30000001192092896.
pub fn tidy(number: f64) -> f64 {
    (number as f32).to_string().parse().unwrap_or(number)
}
