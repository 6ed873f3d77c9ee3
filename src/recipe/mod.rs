//! Textures that are made from a few numbers: gradients, noise and palettes. Knows nothing of effects or the GPU.

mod baking;
mod gradient;
mod noise;
mod palette;
mod pictures;
mod png_file;
mod problem;
mod reading;

pub use baking::Baking;
pub use gradient::{MAX_STOPS, Stop, color_at};
use image::RgbaImage;
pub use noise::{MAX_SCALE, Noise, NoiseKind};
pub use palette::{MAX_SWAPS, Swap, palette_of};
pub use pictures::RecipePictures;
pub use problem::RecipeProblem;
pub use reading::Unreadable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stage::{Filter, Sampling, Wrap};

/// A texture that spritefx makes. Saving a material writes it as a PNG.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Recipe {
    /// 256 by 1 pixels, linear and clamped. The stops are in order.
    Gradient(#[schemars(length(min = 1, max = MAX_STOPS))] Vec<Stop>),
    /// 256 by 256 grey pixels that tile, linear and repeating.
    Noise(Noise),
    /// 16 by 2 pixels, nearest and clamped: the sprite's colours above their replacements, and then clear pixels.
    Palette(#[schemars(length(max = MAX_SWAPS))] Vec<Swap>),
}

impl Recipe {
    /// The same on every machine.
    pub fn pixels(&self) -> RgbaImage {
        match self {
            Self::Gradient(stops) => gradient::pixels(stops),
            Self::Noise(noise) => noise.pixels(),
            Self::Palette(swaps) => palette::pixels(swaps),
        }
    }

    pub fn sampling(&self) -> Sampling {
        match self {
            Self::Gradient(_) => Sampling::linear(Wrap::Clamp),
            Self::Noise(_) => Sampling::linear(Wrap::Repeat),
            Self::Palette(_) => {
                Sampling { min: Filter::Nearest, mag: Filter::Nearest, ..Sampling::linear(Wrap::Clamp) }
            }
        }
    }

    /// Whether its picture is made by a load. The rest take microseconds, and are made as they are drawn.
    pub fn is_slow(&self) -> bool {
        matches!(self, Self::Noise(_))
    }
}
