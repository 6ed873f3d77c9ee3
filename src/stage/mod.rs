//! The sprite, its node and the canvas behind it. Knows nothing of effects.

mod color;
mod decode;
mod fill;
mod frames;
mod images;
mod loading;
mod mesh;
mod packing;
mod problem;
mod screen;
mod sprite;
mod text;
mod text_style;

use std::path::PathBuf;

pub use color::Color;
pub use decode::MAX_SIDE_PX;
pub use fill::{Fill, FillType};
pub use frames::{Frame, Play};
pub use images::{Image, ImageCache, Texture, check_size};
pub use mesh::{Point, SpriteType, Vertex, check_mesh, mesh, points, uv_at};
pub use packing::{Atlases, Slot};
pub use problem::StageProblem;
use schemars::JsonSchema;
pub use screen::{Flip, Screen};
use serde::{Deserialize, Serialize};
pub use sprite::{Run, Sprite};
pub use text::{Glyphs, Lettering, StageText};
pub use text_style::{Align, CacheMode, Overflow, Shadow, TextStyle};

use crate::project::AssetKind;
pub use crate::project::{Filter, Sampling, Wrap};
use crate::source::builtin;

/// Keys that this version does not know, kept so that they survive a load and save.
pub type Unknown = serde_json::Map<String, serde_json::Value>;

pub const TEST_TEXTURE: &str = "uv-test";

/// What the effect is drawn on. Stored in presets under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Stage {
    /// The sprite's picture, `.plist` atlas or `.anim` clip; the UV test texture if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<PathBuf>,
    /// Text to draw in place of `sprite`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<StageText>,
    /// The node's width and height in pixels; the sprite's if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[u32; 2]>,
    /// Seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// Transparent if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Color>,
    /// The node's colour and opacity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// The part of the picture that is the sprite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// Frames of the atlas, or numbered pictures, to show one after another, in place of `frame`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<Play>,
    /// Whether the sprite is drawn from the dynamic atlas, among neighbours.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub packed: bool,
    /// How the frame covers the node; simple if absent.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub sprite_type: Option<SpriteType>,
    /// The part of a filled sprite that is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<Fill>,
    /// Whether a simple sprite's frame fills the node, without its clear margins. If absent it does, unless frames play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trim: Option<bool>,
    /// The canvas's width and height in pixels; if absent the backdrop's, or else the node's plus the margin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub canvas: Option<[u32; 2]>,
    /// Pixels of canvas on each side of the node. If absent, as many as the effect can grow by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<u32>,
    /// A picture behind the node, centred at its true size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backdrop: Option<PathBuf>,
    /// Runs the effect over the whole canvas, in place of the sprite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<Screen>,
    /// Pixels from the canvas's centre to the node's, with y up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<Filter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrap: Option<Wrap>,
    /// Whether the sprite's colours are multiplied by its alpha on loading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub premultiply: Option<bool>,
    /// Replaces the blending of every pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<BlendMode>,
    /// The first and last second of the timeline's loop.
    #[serde(rename = "loop", skip_serializing_if = "Option::is_none")]
    pub loop_secs: Option<[f64; 2]>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BlendMode {
    Normal,
    Additive,
    Multiply,
    Screen,
}

/// Where things are, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub canvas: [u32; 2],
    pub node: [u32; 2],
    /// The node's bottom-left corner, from the canvas's.
    pub origin: [f32; 2],
    /// The upright frame.
    pub sprite: [u32; 2],
}

impl Layout {
    pub fn node_size(&self) -> [f32; 2] {
        self.node.map(|side| side as f32)
    }
}

impl Stage {
    /// Makes the node and its margin smaller, if the canvas of this layout does not fit a square. Gives the scale.
    pub fn shrink(&mut self, layout: &Layout, side_px: u32) -> Option<f64> {
        let scale = f64::from(side_px) / f64::from(layout.canvas[0].max(layout.canvas[1]));
        if scale >= 1.0 {
            return None;
        }
        let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
        (self.size, self.margin) = (Some(layout.node.map(|side| scaled(side).max(1))), self.margin.map(scaled));
        Some(scale)
    }

    pub fn sprite_path(&self) -> PathBuf {
        self.sprite.clone().unwrap_or_else(|| builtin::path(TEST_TEXTURE))
    }

    pub fn node_color(&self) -> Color {
        self.color.unwrap_or(Color::WHITE)
    }

    /// Shows another picture, dropping what described the previous one.
    pub fn set_sprite(&mut self, sprite: Option<PathBuf>) {
        (self.sprite, self.text, self.frame, self.play, self.size) = (sprite, None, None, None, None);
    }

    /// The text, which takes the picture's place if it has not yet.
    pub fn text_mut(&mut self) -> &mut StageText {
        if self.text.is_none() {
            self.set_sprite(None);
            (self.sprite_type, self.fill, self.trim) = (None, None, None);
        }
        self.text.get_or_insert_default()
    }

    /// With another stage's sprite or text, and its node's size, type and colour.
    pub fn with_node_of(&self, other: &Self) -> Self {
        let Self { sprite, text, frame, play, size, sprite_type, fill, trim, color, .. } = other.clone();
        Self { sprite, text, frame, play, size, sprite_type, fill, trim, color, ..self.clone() }
    }

    pub fn has_node_of(&self, other: &Self) -> bool {
        self.with_node_of(other) == *self
    }

    pub fn shows_test_texture(&self) -> bool {
        self.sprite.is_none() && self.text.is_none()
    }

    pub fn override_sampling(&self, sampling: &mut Sampling) {
        if let Some(filter) = self.filter {
            (sampling.min, sampling.mag) = (filter, filter);
        }
        sampling.wrap = self.wrap.map_or(sampling.wrap, |wrap| [wrap; 2]);
    }

    /// Frames that play are trimmed differently, and would jump about if each filled the node.
    pub fn trims(&self) -> bool {
        self.sprite_type.unwrap_or_default() != SpriteType::Simple || self.trim.unwrap_or(!self.plays())
    }

    /// A clip plays unless one of its frames is named.
    pub fn plays(&self) -> bool {
        let is_clip = self.sprite.as_deref().and_then(AssetKind::of) == Some(AssetKind::Clip);
        self.play.is_some() || (is_clip && self.frame.as_ref().is_none_or(|frame| frame.name.is_none()))
    }

    /// The clear space round the frame in its own image. A rectangle cut from a sheet by hand has none.
    pub fn image_margins(&self, sprite: &Sprite) -> [f32; 4] {
        let is_cut_by_hand = self.frame.as_ref().is_some_and(|frame| frame.rect.is_some());
        if is_cut_by_hand && self.trims() { [0.0; 4] } else { sprite.margins }
    }

    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let font = self.text.iter_mut().flat_map(|text| &mut text.font);
        let scene = self.screen.iter_mut().flat_map(|screen| &mut screen.scene);
        self.sprite.iter_mut().chain(font).chain(&mut self.backdrop).chain(scene)
    }

    pub fn layout(&self, sprite: &Sprite, backdrop: Option<&Image>) -> Layout {
        let own_size = match sprite.glyphs() {
            Some(glyphs) => glyphs.size.map(|side| side as u32),
            None if self.trims() => sprite.size_px(),
            None => sprite.untrimmed_size_px(),
        };
        let node = self.size.unwrap_or(own_size);
        let around_node = node.map(|side| side.saturating_add(self.margin.unwrap_or(0).saturating_mul(2)));
        let canvas = self.canvas.or(backdrop.map(Image::size_px)).unwrap_or(around_node);
        let position = self.position.unwrap_or_default();
        // Whole pixels, so that a sprite at its true size is not blurred by half a pixel.
        let origin = [0, 1]
            .map(|axis| (((f64::from(canvas[axis]) - f64::from(node[axis])) / 2.0).floor() + position[axis]) as f32);
        Layout { canvas, node, origin, sprite: sprite.size_px() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stage_shrinks_with_its_margin_and_never_grows() {
        let layout = Layout { canvas: [4096, 98], node: [4000, 2], origin: [48.0; 2], sprite: [4000, 2] };
        let mut stage = Stage { margin: Some(48), ..Stage::default() };
        assert_eq!((stage.shrink(&layout, 4096), stage.size), (None, None));
        assert_eq!(stage.shrink(&layout, 512), Some(0.125));
        assert_eq!((stage.size, stage.margin), (Some([500, 1]), Some(6)));
    }
}
