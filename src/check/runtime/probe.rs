//! The user's effect and values on a small canvas, where many frames are cheap to draw and compare.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::{Arc, Mutex};

use image::{Rgba, RgbaImage};

use super::Condition;
use super::frame::Frame;
use crate::material::Material;
use crate::render::{Gpu, RenderProblem};
use crate::scene::{Scene, Shot};
use crate::source::{Diagnostic, lock};
use crate::stage::{Atlases, Color, Image, Sampling, Slot, Sprite, Stage, Texture, Wrap};

/// Not a power of two, at which every pixel would fall on a tie when its UV is rounded.
const LONGEST_SIDE_PX: u32 = 240;
/// Room for what a vertex program moves outside the node.
const MARGIN_PX: u32 = 4;
/// Neither black nor white, so that additive and multiply blending both show.
const BACKGROUND: Color = Color([56, 72, 88, 255]);
const WAVELENGTH_PX: u32 = 60;
/// Spread unevenly, so that no common rhythm is always met at one phase. None is near a round 16-bit float.
const MOMENTS_SECS: [f64; 6] = [0.23, 0.71, 1.37, 2.84, 6.19, 14.58];

/// What one search leaves for the next, in the workspace.
#[derive(Default)]
struct Kept {
    /// The last smooth picture, and whether it is premultiplied.
    smooth: Mutex<Option<(Arc<Image>, bool)>>,
    /// An atlas lasts while a sprite is in it.
    packed: Mutex<Vec<Sprite>>,
}

#[derive(Clone)]
pub struct Probe<'a> {
    gpu: &'a Gpu,
    scene: Scene,
    material: &'a Material,
    stage: Stage,
}

impl<'a> Probe<'a> {
    pub fn new(gpu: &'a Gpu, shot: &Shot<'a>) -> Self {
        Self::unshrunk(gpu, shot).within(LONGEST_SIDE_PX)
    }

    pub fn unshrunk(gpu: &'a Gpu, shot: &Shot<'a>) -> Self {
        let Color([red, green, blue, _]) = shot.stage.node_color();
        let stage = Stage {
            background: Some(BACKGROUND),
            color: Some(Color([red, green, blue, u8::MAX])),
            margin: Some(MARGIN_PX),
            canvas: None,
            position: None,
            ..shot.stage.clone()
        };
        let scene =
            Scene { backdrop: None, screen: None, sprite: shot.scene.sprite.lone().clone(), ..shot.scene.clone() };
        Self { gpu, scene, material: shot.material, stage }
    }

    /// With the node shrunk to fit a square.
    pub fn within(&self, side_px: u32) -> Self {
        let node = self.node_px();
        let scale = (f64::from(side_px) / f64::from(node[0].max(node[1]))).min(1.0);
        let size = node.map(|side| (f64::from(side) * scale).ceil() as u32);
        Self { stage: Stage { size: Some(size), ..self.stage.clone() }, ..self.clone() }
    }

    /// On a sprite of smooth waves with clear corners. Any stair in the picture is then the effect's own.
    pub fn on_smooth_sprite(&self) -> Self {
        let size = self.node_px().map(|side| side.max(1));
        let premultiplied = self.scene.sprite.premultiplied;
        let kept = self.scene.workspace.cache::<Kept>();
        let mut smooth = lock(&kept.smooth);
        smooth.take_if(|(image, is_multiplied)| (image.size_px(), *is_multiplied) != (size, premultiplied));
        let (image, _) = smooth.get_or_insert_with(|| (Image::new(smooth_picture(size, premultiplied)), premultiplied));
        self.on_image(image.clone(), premultiplied)
    }

    /// The node keeps its size. The picture's alpha is straight.
    pub fn on_picture(&self, picture: RgbaImage) -> Self {
        self.on_image(Image::new(picture), false)
    }

    fn on_image(&self, image: Arc<Image>, premultiplied: bool) -> Self {
        let sampling = Sampling::linear(self.scene.sprite.texture.sampling.wrap[0]);
        let sprite = Sprite { premultiplied, ..Sprite::whole(Texture { image, sampling }) };
        Self { scene: Scene { sprite, ..self.scene.clone() }, ..self.clone() }
    }

    pub fn over(&self, background: Color) -> Self {
        Self { stage: Stage { background: Some(background), ..self.stage.clone() }, ..self.clone() }
    }

    pub fn with_margin(&self, margin_px: u32) -> Self {
        Self { stage: Stage { margin: Some(margin_px), ..self.stage.clone() }, ..self.clone() }
    }

    /// On the first of the frames that play.
    pub fn stilled(mut self) -> Self {
        self.scene.sprite.run = None;
        self
    }

    /// With one of the material's textures, or else the sprite, repeating. Nothing unless it was clamped.
    pub fn repeating(&self, texture: Option<&Path>) -> Option<Self> {
        let mut probe = self.clone();
        let texture = match texture {
            Some(path) => probe.scene.textures.get_mut(path)?,
            None => &mut probe.scene.sprite.texture,
        };
        let was_clamped = texture.sampling.wrap == [Wrap::Clamp; 2];
        texture.sampling.wrap = [Wrap::Repeat; 2];
        was_clamped.then_some(probe)
    }

    /// For a run of searches on one sprite, until the next call.
    pub fn keep_atlases(&self) {
        let packed = self.packed_sprites();
        *lock(&self.scene.workspace.cache::<Kept>().packed) = packed;
    }

    pub fn packed_sprites(&self) -> Vec<Sprite> {
        let workspace = &self.scene.workspace;
        let mut sprites = vec![self.scene.sprite.clone()];
        if self.stage.sprite.is_none() {
            sprites.push(self.on_smooth_sprite().scene.sprite);
        }
        let mut packed = Vec::new();
        for sprite in sprites.iter().filter(|sprite| sprite.can_pack()) {
            packed.extend([Slot::Early, Slot::LateRotated].map(|slot| workspace.cache::<Atlases>().pack(sprite, slot)));
        }
        packed
    }

    /// With the condition's scene and stage. Its time is for the caller to apply.
    pub fn under(&self, condition: Condition) -> Result<Self, Diagnostic> {
        Ok(Self { scene: condition.scene(&self.scene, self.material)?, stage: condition.stage(&self.stage), ..*self })
    }

    /// The times worth drawing: one, unless the picture moves.
    pub fn moments_secs(&self) -> &'static [f64] {
        if self.scene.is_animated(self.material) { &MOMENTS_SECS } else { &MOMENTS_SECS[..1] }
    }

    pub fn shot(&self, time_secs: f64) -> Shot<'_> {
        Shot { scene: &self.scene, material: self.material, stage: &self.stage, time_secs }
    }

    pub fn frame(&self, time_secs: f64) -> Result<Frame, Diagnostic> {
        Ok(self.gpu.picture(&self.shot(time_secs))?.pixels.into())
    }

    /// Nothing if a loop does not end, which under a condition is a symptom and not a fault.
    pub fn unless_hung<T>(drawn: Result<T, Diagnostic>) -> Result<Option<T>, Diagnostic> {
        match drawn {
            Ok(drawn) => Ok(Some(drawn)),
            Err(fault) if matches!(fault.problem(), Some(RenderProblem::EndlessLoop)) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// The canvas with no node on it.
    pub fn empty_frame(&self) -> Frame {
        let [width, height] = self.scene.layout(&self.stage).canvas;
        RgbaImage::from_pixel(width, height, Rgba(self.stage.background.unwrap_or(BACKGROUND).0)).into()
    }

    pub fn node_px(&self) -> [u32; 2] {
        self.scene.layout(&self.stage).node
    }
}

/// Whole waves, so that the picture tiles without a seam.
fn smooth_picture([width, height]: [u32; 2], premultiply: bool) -> RgbaImage {
    let [waves_across, waves_down] = [width, height].map(|side| (side / WAVELENGTH_PX).max(1) as f32);
    RgbaImage::from_fn(width, height, |x, y| {
        let (u, v) = ((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        let alpha = ((0.6 - (u - 0.5).hypot(v - 0.5)) * 10.0).clamp(0.0, 1.0);
        let wave = |turns: f32| (0.5 + 0.5 * (turns * TAU).sin()) * if premultiply { alpha } else { 1.0 };
        let (across, down) = (u * waves_across, v * waves_down);
        Rgba([wave(across), wave(down), wave(across + down + 0.25), alpha].map(|level| (level * 255.0).round() as u8))
    })
}
