//! The whole screen in place of one sprite, as a preset stores it.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Unknown;

/// The effect is on a Sprite that fills the canvas, and whose picture is a render texture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Screen {
    /// The `.scene`, `.prefab` or `.fire` that is drawn into the texture, over any backdrop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<PathBuf>,
    pub flip: Flip,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Which way up a render texture lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Flip {
    /// As on WebGL and OpenGL ES: v = 0 is the bottom of what was drawn, so a Sprite shows it upside down.
    #[default]
    WebGl,
    /// As on Metal and Vulkan: v = 0 is the top.
    Metal,
}
