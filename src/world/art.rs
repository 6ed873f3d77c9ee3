//! The pictures that nodes show: sprite frames, render textures and text.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::WorldProblem;
use crate::nodes::{Assets, FrameAsset, RenderTexture};
use crate::source::{Diagnostic, Files, builtin, paths};
use crate::stage::{self, Image, Sprite};

/// 1.6 GB, and as much again on the device.
const MAX_PIXELS: u64 = 400_000_000;

#[derive(Debug)]
pub(super) struct Art {
    pub sprite: Sprite,
    pub kind: Kind,
    /// Of its texture's file.
    pub name: String,
    /// The frame's rectangle, where a packer left it fractional.
    pub exact_rect: Option<[f64; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Picture,
    RenderTexture,
    /// In the engine each such Label has a texture of its own. Here those that look alike share one.
    PaintedText,
}

impl Art {
    /// The same for all that share a texture.
    pub fn texture_id(&self) -> usize {
        Arc::as_ptr(&self.sprite.texture.image).addr()
    }

    /// Moves a texture coordinate from the sprite's whole-pixel rectangle to the exact one.
    pub fn exact_uv(&self, uv: [f32; 2]) -> [f32; 2] {
        let Some(exact) = self.exact_rect else { return uv };
        let Sprite { rect, rotated, texture, .. } = &self.sprite;
        [0, 1].map(|axis| {
            let (side_px, length) = (f64::from(texture.image.size_px()[axis]), 2 + (axis ^ usize::from(*rotated)));
            let share = (f64::from(uv[axis]) * side_px - rect[axis] as f64) / rect[length] as f64;
            ((exact[axis] + share * exact[length]) / side_px) as f32
        })
    }
}

/// Counts the pixels of a scene's textures, on any thread.
#[derive(Default)]
pub(super) struct PixelBudget(AtomicU64);

impl PixelBudget {
    pub fn spend(&self, [width, height]: [u32; 2]) {
        self.0.fetch_add(u64::from(width) * u64::from(height), Relaxed);
    }

    pub fn check(&self) -> Result<(), Diagnostic> {
        if self.0.load(Relaxed) > MAX_PIXELS {
            return Err(WorldProblem::TooManyPixels { limit: MAX_PIXELS }.error());
        }
        Ok(())
    }
}

/// A scene's sprite frames and render textures, by UUID.
#[derive(Default)]
pub(super) struct Gallery {
    pub frames: HashMap<String, Result<Arc<Art>, Diagnostic>>,
    /// A render texture and its frame have different UUIDs.
    targets: HashMap<PathBuf, Result<Arc<Art>, Diagnostic>>,
}

impl Gallery {
    pub fn load(uuids: IndexSet<&str>, assets: &mut Assets<'_>, files: &Files, budget: &PixelBudget) -> Self {
        let (mut gallery, mut found) = (Self::default(), Vec::new());
        for uuid in uuids {
            match assets.frame(uuid) {
                Ok(frame) => found.push((uuid, frame)),
                Err(fault) => {
                    let art = gallery.render_texture(uuid, assets, budget).unwrap_or(Err(fault));
                    gallery.frames.insert(uuid.to_owned(), art);
                }
            }
        }
        let pictures: IndexSet<&Path> = found.iter().map(|(_, frame)| frame.picture.as_path()).collect();
        let decode = |path| {
            let whole = budget.check().and_then(|()| Sprite::of_picture(path, files));
            (path, whole.inspect(|whole| budget.spend(whole.size_px())))
        };
        let pictures: HashMap<&Path, _> = Vec::from_iter(pictures).into_par_iter().map(decode).collect();
        for (uuid, frame) in &found {
            let whole = pictures[frame.picture.as_path()].clone();
            gallery.frames.insert((*uuid).to_owned(), whole.map(|whole| of_frame(frame, whole)));
        }
        gallery
    }

    /// Nothing if the UUID is not one's.
    pub fn render_texture(
        &mut self,
        uuid: &str,
        assets: &mut Assets<'_>,
        budget: &PixelBudget,
    ) -> Option<Result<Arc<Art>, Diagnostic>> {
        let target = assets.render_texture(uuid)?;
        Some(self.targets.entry(target.path.clone()).or_insert_with(|| of_target(&target, budget)).clone())
    }

    pub fn get(&self, uuid: Option<&String>) -> Option<&Arc<Art>> {
        self.frames.get(uuid?)?.as_ref().ok()
    }
}

fn of_frame(frame: &FrameAsset, mut whole: Sprite) -> Arc<Art> {
    // One look-alike stands for several of Creator's pictures, and each of those is a texture.
    if builtin::name(&frame.picture).is_some() {
        whole.texture.image = Image::new(whole.texture.image.pixels.clone());
    }
    let region = frame.region;
    let mut rect = region.rect;
    for side in &mut rect[2..] {
        *side = (*side).clamp(1, u32::MAX.into());
    }
    let sprite = Sprite {
        rect,
        rotated: region.rotated,
        borders: region.borders,
        margins: region.margins,
        packable: whole.packable && frame.is_packable,
        ..whole
    };
    let exact_rect = (frame.exact_rect != rect.map(|side| side as f64)).then_some(frame.exact_rect);
    Arc::new(Art { sprite, kind: Kind::Picture, name: paths::file_name(&frame.picture), exact_rect })
}

fn of_target(target: &RenderTexture, budget: &PixelBudget) -> Result<Arc<Art>, Diagnostic> {
    stage::check_size(target.size_px).map_err(|fault| fault.in_file(&target.path))?;
    budget.spend(target.size_px);
    budget.check()?;
    let sprite = Sprite::blank(target.size_px, target.sampling);
    Ok(Arc::new(Art { sprite, kind: Kind::RenderTexture, name: paths::file_name(&target.path), exact_rect: None }))
}
