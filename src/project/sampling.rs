//! How a picture is imported and sampled.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    Linear,
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub min: Filter,
    pub mag: Filter,
    /// Nothing for no mipmaps.
    pub mip: Option<Filter>,
    /// For u, then v.
    pub wrap: [Wrap; 2],
}

impl Sampling {
    pub const fn linear(wrap: Wrap) -> Self {
        Self { min: Filter::Linear, mag: Filter::Linear, mip: None, wrap: [wrap; 2] }
    }

    /// Whether a read gives something else when the picture is drawn smaller.
    pub fn depends_on_scale(self) -> bool {
        self.mip.is_some() || self.min != self.mag
    }
}

/// What is done to a picture's pixels between its file and the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Treatment {
    pub flip: bool,
    /// Whether clear pixels take the colour of a visible neighbour, so that filtering leaves no fringe.
    pub bleed: bool,
    pub premultiply: bool,
}
