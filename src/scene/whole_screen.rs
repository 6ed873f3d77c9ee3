//! The render texture that stands in for the sprite when an effect runs over the whole screen.

use std::fmt::Debug;
use std::sync::Arc;

use crate::render::{Earlier, Frame, Gpu, TargetKind, TextureSource};
use crate::stage::{Color, Flip, Image, Layout, Sampling, Sprite, Wrap};

/// What is drawn into the texture: a game's scene, which this module does not know.
pub trait Underlay: Debug + Send + Sync {
    fn frame(&self, time_secs: f64, flip: Flip) -> Frame<'_>;

    fn is_animated(&self) -> bool;

    fn may_be_slow(&self, gpu: &Gpu) -> bool;
}

#[derive(Clone, Debug)]
pub struct WholeScreen {
    pub(super) underlay: Option<Arc<dyn Underlay>>,
    backdrop: Option<Arc<Image>>,
    /// Of the texture's size. It gives the mesh, and its pixels are never read.
    pub(super) sprite: Sprite,
}

impl WholeScreen {
    pub fn new(size_px: [u32; 2], underlay: Option<Arc<dyn Underlay>>, backdrop: Option<Arc<Image>>) -> Self {
        Self { underlay, backdrop, sprite: Sprite::blank(size_px, Sampling::linear(Wrap::Clamp)) }
    }

    pub fn may_be_slow(&self, gpu: &Gpu) -> bool {
        self.underlay.as_ref().is_some_and(|underlay| underlay.may_be_slow(gpu))
    }

    pub(super) fn layout(&self) -> Layout {
        let size_px = self.sprite.size_px();
        Layout { canvas: size_px, node: size_px, origin: [0.0; 2], sprite: size_px }
    }

    pub(super) fn texture(&self, time_secs: f64, background: Color, flip: Flip) -> TextureSource<'_> {
        let drawn = match &self.underlay {
            Some(underlay) => underlay.frame(time_secs, flip),
            None => Frame { flip, ..Frame::empty(self.sprite.size_px(), time_secs) },
        };
        let (background, backdrop) = (Some(background), self.backdrop.clone());
        let frame = Frame { target: TargetKind::Texture, background, backdrop, ..drawn };
        TextureSource::Earlier(Earlier::new(frame), self.sprite.texture.sampling)
    }
}
