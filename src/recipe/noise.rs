//! Grey noise that tiles.

use image::{Rgba, RgbaImage};
use noise_functions::{CellDistance, CellValue, Noise as _, Sample, Simplex};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A power of two, since WebGL 1 repeats no other size.
const SIDE_PX: u32 = 256;
/// Beyond this, a feature is less than four pixels wide.
pub const MAX_SCALE: f64 = 64.0;
const OCTAVES: u32 = 4;
/// A blob of simplex noise is about half as wide as a cell.
const SIMPLEX_FREQUENCY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Noise {
    pub kind: NoiseKind,
    /// About how many features fit across the picture.
    #[schemars(range(min = 1, max = MAX_SCALE))]
    pub scale: f64,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum NoiseKind {
    Clouds,
    Smooth,
    Veins,
    Cells,
    Shards,
}

impl NoiseKind {
    pub(super) const NAMES: [&str; 5] = ["clouds", "smooth", "veins", "cells", "shards"];
}

impl Default for Noise {
    fn default() -> Self {
        Self { kind: NoiseKind::Clouds, scale: 6.0, seed: 0 }
    }
}

impl Noise {
    /// A pixel's grey is its rank among the rest, so that a threshold of 0.3 takes 30% of the picture.
    pub(super) fn pixels(&self) -> RgbaImage {
        let smooth = Simplex.frequency(SIMPLEX_FREQUENCY);
        let levels = match self.kind {
            NoiseKind::Clouds => self.levels(smooth.fbm(OCTAVES, 0.5, 2.0)),
            NoiseKind::Smooth => self.levels(smooth),
            NoiseKind::Veins => self.levels(smooth.fbm(2, 0.35, 2.0).abs().neg()),
            NoiseKind::Cells => self.levels(CellDistance::default()),
            NoiseKind::Shards => self.levels(CellValue::default()),
        };
        let mut sorted = levels.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        let rank = |level: f32| sorted.partition_point(|other| *other < level);
        let top_rank = rank(sorted[sorted.len() - 1]).max(1);
        RgbaImage::from_fn(SIDE_PX, SIDE_PX, |x, y| {
            let grey = (rank(levels[(y * SIDE_PX + x) as usize]) * 256 / top_rank).min(255) as u8;
            Rgba([grey, grey, grey, 255])
        })
    }

    /// The crate's `libm` feature keeps the system's sine, which differs between machines, out of this.
    fn levels(&self, source: impl Sample<4>) -> Vec<f32> {
        // The crate lays a tile on a torus whose way round is twice the tile's side.
        let side = self.scale as f32 / 2.0;
        let tile = source.tileable(side, side);
        let level = |index: u32| {
            let point = [index % SIDE_PX, index / SIDE_PX].map(|pixel| pixel as f32 / SIDE_PX as f32 * side);
            tile.sample_with_seed(point, self.seed.cast_signed())
        };
        (0..SIDE_PX * SIDE_PX).map(level).collect()
    }
}
