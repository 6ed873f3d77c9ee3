//! The picture that the Sprite shows, the part of it, and the frames that follow it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use image::RgbaImage;

use super::{Color, Filter, Glyphs, Image, Lettering, Sampling, Stage, Texture};
use crate::project::{AssetKind, FrameList, Timing};

#[derive(Clone, Debug)]
pub struct Sprite {
    pub texture: Texture,
    /// As [`crate::project::Region::rect`], and so for the next three.
    pub rect: [i64; 4],
    pub rotated: bool,
    pub borders: [f32; 4],
    pub margins: [f32; 4],
    /// Whether its `.meta` lets the engine move it into the dynamic atlas.
    pub packable: bool,
    /// Whether its colours are multiplied by its alpha.
    pub premultiplied: bool,
    /// The frames that its file offers, itself among them.
    pub frames: Option<Arc<FrameList>>,
    /// The frames that play, of which the other fields describe the first.
    pub run: Option<Arc<Run>>,
    /// What it was before it was packed among neighbours.
    pub unpacked: Option<Arc<Sprite>>,
    /// Present if it is text.
    pub lettering: Option<Lettering>,
}

impl Sprite {
    /// A whole picture.
    pub fn whole(texture: Texture) -> Self {
        let [width, height] = texture.image.size_px();
        Self {
            texture,
            rect: [0, 0, width.into(), height.into()],
            rotated: false,
            borders: [0.0; 4],
            margins: [0.0; 4],
            packable: true,
            premultiplied: false,
            frames: None,
            run: None,
            unpacked: None,
            lettering: None,
        }
    }

    /// Stands for a render texture of this size. The system gives clear pixels no memory until they are read.
    pub fn blank([width, height]: [u32; 2], sampling: Sampling) -> Self {
        Self { packable: false, ..Self::whole(Texture { image: Image::new(RgbaImage::new(width, height)), sampling }) }
    }

    /// The sprite as the editor shows it, outside the dynamic atlas.
    pub fn lone(&self) -> &Self {
        self.unpacked.as_deref().unwrap_or(self)
    }

    pub fn glyphs(&self) -> Option<&Glyphs> {
        self.lettering.as_ref()?.glyphs.as_deref()
    }

    /// `a_color` on a node of this colour.
    pub fn vertex_color(&self, node_color: Color) -> Color {
        let is_colored = self.lettering.as_ref().is_some_and(|lettering| lettering.is_colored);
        if is_colored { Color([255, 255, 255, node_color.0[3]]) } else { node_color }
    }

    /// Whether a file can be the stage's sprite.
    pub fn is_sprite_path(path: &Path) -> bool {
        matches!(AssetKind::of(path), Some(AssetKind::Image | AssetKind::Atlas | AssetKind::Clip))
    }

    /// The still frame that shows at a time.
    pub fn at(&self, time_secs: f64) -> Self {
        self.run.as_ref().map_or_else(|| self.clone(), |run| run.at(time_secs))
    }

    /// The frames that play, or else itself.
    pub fn stills(&self) -> &[Self] {
        self.run.as_ref().map_or(std::slice::from_ref(self), |run| &run.stills)
    }

    /// The files that it may be drawn from, besides the stage's sprite.
    pub fn pictures(&self, stage: &Stage) -> impl Iterator<Item = &PathBuf> {
        let is_own_picture = stage.play.is_none() && stage.frame.as_ref().is_none_or(|frame| frame.name.is_none());
        let list = self.frames.iter().filter(move |list| !(list.is_numbered() && is_own_picture));
        list.flat_map(|list| list.frames.values()).map(|source| &source.picture)
    }

    /// For every frame that plays.
    pub fn set_mipmaps(&mut self, mip: Option<Filter>) {
        self.texture.sampling.mip = mip;
        for still in self.run.iter_mut().flat_map(|run| &mut Arc::make_mut(run).stills) {
            still.texture.sampling.mip = mip;
        }
    }

    /// The picture's own colour at a texture coordinate, unfiltered and not multiplied by alpha.
    pub fn color_at(&self, uv: [f32; 2]) -> Option<Color> {
        let [x, y] = [0, 1].map(|axis| (uv[axis] * self.texture.image.size_px()[axis] as f32) as u32);
        let mut color = self.texture.image.pixels.get_pixel_checked(x, y)?.0;
        let alpha = f32::from(color[3]) / 255.0;
        if self.premultiplied && alpha > 0.0 {
            for channel in &mut color[..3] {
                *channel = (f32::from(*channel) / alpha).round() as u8;
            }
        }
        Some(Color(color))
    }

    pub fn size_px(&self) -> [u32; 2] {
        [self.rect[2] as u32, self.rect[3] as u32]
    }

    pub fn untrimmed_size_px(&self) -> [u32; 2] {
        [0, 1].map(|axis| (self.margins[axis] + self.size_px()[axis] as f32 + self.margins[axis + 2]).round() as u32)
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

/// Frames that show one after another.
#[derive(Clone, Debug)]
pub struct Run {
    /// None of them has a run of its own.
    pub stills: Vec<Sprite>,
    pub timing: Timing,
}

impl Run {
    /// One node serves the whole run, so smaller frames are centred in it at their true scale.
    pub(super) fn new(mut stills: Vec<Sprite>, timing: Timing) -> Self {
        for axis in 0..2 {
            let untrimmed =
                |still: &Sprite| still.margins[axis] + still.rect[axis + 2] as f32 + still.margins[axis + 2];
            let largest = stills.iter().map(untrimmed).fold(0.0, f32::max);
            for still in &mut stills {
                let spare = largest - untrimmed(still);
                still.margins[axis] += (spare / 2.0).floor();
                still.margins[axis + 2] += spare - (spare / 2.0).floor();
            }
        }
        Self { stills, timing }
    }

    pub(super) fn into_sprite(self) -> Sprite {
        let first = self.stills[0].clone();
        let changes = self.timing.keys.iter().any(|(_, frame)| *frame != Some(0));
        Sprite { run: changes.then(|| Arc::new(self)), ..first }
    }

    fn at(&self, time_secs: f64) -> Sprite {
        static CLEAR: LazyLock<Arc<Image>> = LazyLock::new(|| Image::new(RgbaImage::new(1, 1)));
        let first = &self.stills[0];
        match self.timing.frame_at(time_secs) {
            Some(index) => self.stills[index].clone(),
            None => Sprite { texture: Texture { image: CLEAR.clone(), ..first.texture }, ..first.clone() },
        }
    }
}
