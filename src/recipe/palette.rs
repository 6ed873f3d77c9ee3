//! A sprite's colours, each with its replacement.

use std::cmp::Reverse;

use image::{Rgba, RgbaImage};
use indexmap::IndexMap;
use quantette::deps::palette::{FromColor, Hsl, Srgb};
use quantette::{PaletteSize, Pipeline};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stage::{Color, Sprite};

/// The width of the picture, which effects count on.
pub const MAX_SWAPS: usize = 16;
/// Art with more colours than an indexed PNG can hold is painted, and no one colour of it matters.
const MAX_EXACT_COLORS: usize = 256;
/// Of a larger sprite only every few pixels are read, so that picking takes milliseconds.
const MAX_SAMPLES: u64 = 1 << 17;
/// A fainter pixel is an edge or a shadow.
const SOLID_ALPHA: u8 = 128;
/// Colours that are paler than this are listed among the greys.
const GREY_SATURATION: f32 = 0.12;
/// The shades of one material seldom spread wider.
const HUE_GROUP_DEGREES: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Swap {
    pub from: Color,
    pub to: Color,
}

impl Swap {
    pub fn keeping(color: Color) -> Self {
        Self { from: color, to: color }
    }
}

pub(super) fn pixels(swaps: &[Swap]) -> RgbaImage {
    RgbaImage::from_fn(MAX_SWAPS as u32, 2, |x, y| {
        Rgba(swaps.get(x as usize).map_or([0; 4], |swap| if y == 0 { swap.from.0 } else { swap.to.0 }))
    })
}

/// The colours of the frame, or of all that play: pixel art's commonest as they are, and painted art's quantised.
/// Shades of one hue stand together. A colour that `before` replaces keeps its replacement.
pub fn palette_of(sprite: &Sprite, before: &[Swap]) -> Vec<Swap> {
    let samples = solid_colors(sprite);
    let mut colors = commonest(&samples).unwrap_or_else(|| quantised(&samples));
    colors.sort_by_key(|color| (place_in_list(*color), *color));
    colors.dedup();
    let swap = |[red, green, blue]: [u8; 3]| {
        let color = Color([red, green, blue, 255]);
        before.iter().find(|swap| swap.from == color).copied().unwrap_or(Swap::keeping(color))
    };
    colors.into_iter().map(swap).collect()
}

fn solid_colors(sprite: &Sprite) -> Vec<[u8; 3]> {
    let stills = sprite.lone().stills();
    let area = |still: &Sprite| u64::from(still.size_px()[0]) * u64::from(still.size_px()[1]);
    let step = stills.iter().map(area).sum::<u64>().div_ceil(MAX_SAMPLES).saturating_sub(1).isqrt() as usize + 1;
    let mut colors = Vec::new();
    for still in stills {
        let [width, height] = still.size_px();
        for y in (0..height).step_by(step) {
            for x in (0..width).step_by(step) {
                let uv = still.uv([(x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32]);
                if let Some(Color([red, green, blue, SOLID_ALPHA..=255])) = still.color_at(uv) {
                    colors.push([red, green, blue]);
                }
            }
        }
    }
    colors
}

/// Nothing for painted art.
fn commonest(samples: &[[u8; 3]]) -> Option<Vec<[u8; 3]>> {
    let mut counts = IndexMap::<[u8; 3], usize>::new();
    for run in samples.chunk_by(PartialEq::eq) {
        *counts.entry(run[0]).or_default() += run.len();
        if counts.len() > MAX_EXACT_COLORS {
            return None;
        }
    }
    counts.sort_by_key(|_, count| Reverse(*count));
    Some(counts.into_keys().take(MAX_SWAPS).collect())
}

fn quantised(samples: &[[u8; 3]]) -> Vec<[u8; 3]> {
    let samples: Vec<Srgb<u8>> = samples.iter().copied().map(Srgb::from).collect();
    let pipeline = Pipeline::new().palette_size(PaletteSize::from_u8_clamped(MAX_SWAPS as u8));
    // It refuses only no pixels, or billions.
    let Ok(input) = pipeline.input_slice(&samples) else { return Vec::new() };
    input.output_srgb8_palette().into_iter().map(<[u8; 3]>::from).collect()
}

/// Greys, then each hue from red on; dark before light.
fn place_in_list(color: [u8; 3]) -> (Option<u32>, u32) {
    let hsl: Hsl = Hsl::from_color(Srgb::from(color).into_format::<f32>());
    let hue_group = ((hsl.hue + HUE_GROUP_DEGREES / 4.0).into_positive_degrees() / HUE_GROUP_DEGREES) as u32;
    (if hsl.saturation < GREY_SATURATION { None } else { Some(hue_group) }, (hsl.lightness * 510.0) as u32)
}
