//! Text in place of a picture: what a preset stores of it, and what a sprite made of it holds.

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Point, TextStyle, Unknown};

/// Drawn as a Label draws it, in the node's colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct StageText {
    pub string: String,
    /// A `.fnt`, `.labelatlas`, `.ttf`, `.otf` or `.ttc`; the built-in font if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font: Option<PathBuf>,
    /// The font's size in pixels.
    pub size: f64,
    /// Pixels from one line to the next; the font's size if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_height: Option<f64>,
    /// The outline's width in pixels. A bitmap font has none.
    pub outline: f64,
    pub outline_color: Color,
    #[serde(skip_serializing_if = "TextStyle::is_usual")]
    pub style: TextStyle,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for StageText {
    fn default() -> Self {
        Self {
            string: "Label".to_owned(),
            font: None,
            size: 80.0,
            line_height: None,
            outline: 0.0,
            outline_color: Color::BLACK,
            style: TextStyle::default(),
            unknown: Unknown::new(),
        }
    }
}

/// How a sprite that is a Label differs from a picture.
#[derive(Clone, Debug)]
pub struct Lettering {
    /// Whether the node's colour is in the texture already, and so not in the vertices.
    pub is_colored: bool,
    /// Nothing if the text is one quad over its whole texture.
    pub glyphs: Option<Arc<Glyphs>>,
    /// The first few letters that its bitmap font lacks.
    pub lacked: String,
}

/// A quad for each letter, cut from the sprite's frame.
#[derive(Debug, PartialEq)]
pub struct Glyphs {
    /// Of the node that the points are in.
    pub size: [f32; 2],
    /// Six for each quad.
    pub points: Vec<Point>,
}

impl Glyphs {
    pub const POINTS_EACH: usize = 6;

    pub(super) fn stretched_to(&self, node: [f32; 2]) -> Vec<Point> {
        let scale = [0, 1].map(|axis| if self.size[axis] > 0.0 { node[axis] / self.size[axis] } else { 1.0 });
        let stretched =
            |point: &Point| Point { in_node: [0, 1].map(|axis| point.in_node[axis] * scale[axis]), ..*point };
        self.points.iter().map(stretched).collect()
    }
}
