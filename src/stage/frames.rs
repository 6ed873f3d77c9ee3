//! Which part of the picture is shown, as a preset stores it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Unknown;
use crate::project::{Atlas, Region};
use crate::source::Diagnostic;

/// What is left out comes from the atlas, or from the picture's `.meta`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Frame {
    /// A frame of the `.plist` atlas; its first if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// x, y, width and height in pixels from the picture's top-left. The size is that of the upright frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[u32; 4]>,
    /// Whether `rect` is stored turned 90 degrees clockwise.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub rotated: bool,
    /// Left, top, right and bottom in pixels, for a sliced or tiled sprite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub borders: Option<[u32; 4]>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A run of an atlas's frames, in the order of their names, over and over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Play {
    /// The atlas's first frame if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    /// The atlas's last frame if absent. If it comes before `first`, the run goes backwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<String>,
    /// Frames a second.
    pub fps: f64,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Frame {
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }
}

impl Default for Play {
    fn default() -> Self {
        Self { first: None, last: None, fps: 12.0, unknown: Unknown::new() }
    }
}

impl Play {
    /// The frames whose names differ from this one's only in their last number, such as `walk_1` to `walk_8`.
    pub fn around(atlas: &Atlas, position: usize) -> Self {
        fn family(name: &str) -> (&str, &str) {
            let end = name.rfind(|c: char| c.is_ascii_digit()).map_or(name.len(), |at| at + 1);
            (name[..end].trim_end_matches(|c: char| c.is_ascii_digit()), &name[end..])
        }
        let wanted = atlas.frames.get_index(position).map(|(name, _)| family(name));
        let mut kin = atlas.frames.keys().filter(|name| Some(family(name)) == wanted).cloned();
        match (kin.next(), kin.next_back()) {
            (first, last @ Some(_)) => Self { first, last, ..Self::default() },
            _ => Self::default(),
        }
    }

    /// The places in the atlas of the first and last frame.
    pub fn ends(&self, atlas: &Atlas) -> Result<[usize; 2], Diagnostic> {
        let place =
            |name: &Option<String>, otherwise: usize| name.as_ref().map_or(Ok(otherwise), |name| atlas.position(name));
        Ok([place(&self.first, 0)?, place(&self.last, atlas.frames.len() - 1)?])
    }

    pub(super) fn regions(&self, atlas: &Atlas) -> Result<Vec<Region>, Diagnostic> {
        let [first, last] = self.ends(atlas)?;
        let mut regions: Vec<_> = (first.min(last)..=first.max(last)).map(|index| atlas.frames[index]).collect();
        if last < first {
            regions.reverse();
        }
        // One node serves the whole run, so smaller frames are centred in it at their true scale.
        for axis in 0..2 {
            let untrimmed =
                |region: &Region| region.margins[axis] + region.rect[axis + 2] as f32 + region.margins[axis + 2];
            let largest = regions.iter().map(untrimmed).fold(0.0, f32::max);
            for region in &mut regions {
                let spare = largest - untrimmed(region);
                region.margins[axis] += (spare / 2.0).floor();
                region.margins[axis + 2] += spare - (spare / 2.0).floor();
            }
        }
        Ok(regions)
    }
}
