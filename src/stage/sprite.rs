//! The picture that the Sprite shows, and the part of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ImageCache, Sampling, Stage, Texture, Unknown, Wrap};
use crate::source::{Diagnostic, Files};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Frame {
    /// x, y, width and height in pixels from the picture's top-left. The size is that of the upright frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[u32; 4]>,
    /// Whether it is stored turned 90 degrees clockwise.
    pub rotated: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub texture: Texture,
    /// As [`Frame::rect`].
    pub rect: [u32; 4],
    pub rotated: bool,
}

impl Sprite {
    /// A whole picture.
    pub fn whole(texture: Texture) -> Self {
        let [width, height] = texture.image.size_px();
        Self { texture, rect: [0, 0, width, height], rotated: false }
    }

    pub fn load(stage: &Stage, images: &ImageCache, files: &Files) -> Result<Self, Diagnostic> {
        let image = images.load(&stage.sprite_path(), stage.premultiply.unwrap_or(false), files)?;
        let mut sampling = Sampling::linear(stage.wrap.unwrap_or(Wrap::Clamp));
        if let Some(filter) = stage.filter {
            (sampling.min, sampling.mag) = (filter, filter);
        }
        let whole = Self::whole(Texture { image, sampling });
        Ok(match &stage.frame {
            Some(frame) => Self { rect: frame.rect.unwrap_or(whole.rect), rotated: frame.rotated, ..whole },
            None => whole,
        })
    }

    pub fn size_px(&self) -> [u32; 2] {
        [self.rect[2], self.rect[3]]
    }

    /// The texture coordinate of a point of the upright frame, given in fractions from its top-left.
    pub fn uv(&self, [across, down]: [f32; 2]) -> [f32; 2] {
        let [x, y, width, height] = self.rect.map(|value| value as f32);
        let [image_width, image_height] = self.texture.image.size_px().map(|side| side as f32);
        let (right, below) =
            if self.rotated { ((1.0 - down) * height, across * width) } else { (across * width, down * height) };
        [(x + right) / image_width, (y + below) / image_height]
    }
}
