//! Which part of the picture is shown, as a preset stores it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Unknown;
use crate::project::FrameList;
use crate::source::Diagnostic;

/// What is left out comes from the atlas, or from the picture's `.meta`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Frame {
    /// A frame of the `.plist` atlas or `.anim` clip. If absent, an atlas shows its first and a clip plays.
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

/// A run of an atlas's frames or of numbered pictures, in the order of their names, over and over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Play {
    /// The first frame if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    /// The last frame if absent. If it comes before `first`, the run goes backwards.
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
    pub fn around(list: &FrameList, position: usize) -> Self {
        let mut kin = list.kin(position).cloned();
        match (kin.next(), kin.next_back()) {
            // Numbered pictures are all kin, and with no ends stated a new one joins in.
            _ if list.is_numbered() => Self::default(),
            (first, last @ Some(_)) => Self { first, last, ..Self::default() },
            _ => Self::default(),
        }
    }

    /// The places in the list of the first and last frame.
    pub fn ends(&self, list: &FrameList) -> Result<[usize; 2], Diagnostic> {
        let place =
            |name: &Option<String>, otherwise: usize| name.as_ref().map_or(Ok(otherwise), |name| list.position(name));
        Ok([place(&self.first, 0)?, place(&self.last, list.frames.len() - 1)?])
    }

    /// The places of all its frames, in the order that they show.
    pub(super) fn places(&self, list: &FrameList) -> Result<Vec<usize>, Diagnostic> {
        let [first, last] = self.ends(list)?;
        Ok(if last < first { (last..=first).rev().collect() } else { (first..=last).collect() })
    }
}
