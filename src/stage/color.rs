//! An 8-bit colour, written `#rrggbb` or `#rrggbbaa`.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::words::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);

    pub fn opaque(self) -> Self {
        let Self([red, green, blue, _]) = self;
        Self([red, green, blue, 255])
    }

    /// Each channel from 0 to 1.
    pub fn levels(self) -> [f32; 4] {
        self.0.map(|channel| f32::from(channel) / 255.0)
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        // `from_str_radix` would take a sign.
        let number = if digits.starts_with('+') { None } else { u32::from_str_radix(digits, 16).ok() };
        match (digits.len(), number) {
            (6, Some(rgb)) => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            (8, Some(rgba)) => Ok(Self(rgba.to_be_bytes())),
            _ => Err(tr!(stage_not_a_color, typed = text)),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rgba = u32::from_be_bytes(self.0);
        if self.0[3] == 255 { write!(f, "#{:06x}", rgba >> 8) } else { write!(f, "#{rgba:08x}") }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::Color;

    #[test]
    fn a_colour_is_six_or_eight_hex_digits() {
        assert_eq!("#0080Ff".parse(), Ok(Color([0, 128, 255, 255])));
        assert!(["#fff", "#+fffff", "红色"].iter().all(|text| text.parse::<Color>().is_err()));
    }
}
