//! The settings of a Label that text on the stage takes over from it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Unknown};

/// A Label's box and the rest of its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TextStyle {
    /// Width and height in pixels. If absent, the box follows the text.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub box_size: Option<[f64; 2]>,
    pub overflow: Overflow,
    /// Keeps lines unbroken in a box that clamps or shrinks.
    pub no_wrap: bool,
    pub horizontal: Align,
    pub vertical: Align,
    /// Pixels between letters, where each is a quad.
    pub spacing: f64,
    pub cache: CacheMode,
    pub bold: bool,
    pub italic: bool,
    /// The underline's thickness in pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub underline: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shadow: Option<Shadow>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl TextStyle {
    pub(super) fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

/// The start is the left or the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Align {
    Start,
    #[default]
    #[serde(rename = "center")]
    Centre,
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Overflow {
    #[default]
    None,
    Clamp,
    Shrink,
    ResizeHeight,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum CacheMode {
    #[default]
    None,
    Bitmap,
    Char,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Shadow {
    pub color: Color,
    /// With y up.
    pub offset: [f32; 2],
    pub blur: f32,
}
