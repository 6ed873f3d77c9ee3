//! The picture that the Sprite shows, and the part of it.

use std::path::Path;
use std::sync::Arc;

use super::{Atlases, Frame, Image, ImageCache, Sampling, Slot, Stage, StageProblem, Texture, Wrap};
use crate::project::{AssetKind, Atlas, Meta, Region, Trim};
use crate::source::{Diagnostic, Files};
use crate::words::text;

#[derive(Clone, Debug)]
pub struct Sprite {
    pub texture: Texture,
    /// As [`Region::rect`], and so for the next three.
    pub rect: [i64; 4],
    pub rotated: bool,
    pub borders: [f32; 4],
    pub margins: [f32; 4],
    /// Whether its `.meta` lets the engine move it into the dynamic atlas.
    pub packable: bool,
    /// Whether its colours are multiplied by its alpha.
    pub premultiplied: bool,
    /// The `.plist` that it is a frame of.
    pub atlas: Option<Arc<Atlas>>,
    /// The frames that play, of which the fields above describe the first; and how many pass in a second.
    pub run: Option<(Arc<[Region]>, f64)>,
    /// What it was before it was packed among neighbours.
    pub unpacked: Option<Arc<Sprite>>,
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
            atlas: None,
            run: None,
            unpacked: None,
        }
    }

    /// The sprite as the editor shows it, outside the dynamic atlas.
    pub fn lone(&self) -> &Self {
        self.unpacked.as_deref().unwrap_or(self)
    }

    /// Whether a file can be the stage's sprite.
    pub fn is_sprite_path(path: &Path) -> bool {
        matches!(AssetKind::of(path), Some(AssetKind::Image | AssetKind::Atlas))
    }

    /// What the stage states wins over the picture's `.meta`.
    pub fn load(stage: &Stage, images: &ImageCache, files: &Files) -> Result<Self, Diagnostic> {
        let path = stage.sprite_path();
        let is_atlas = AssetKind::of(&path) == Some(AssetKind::Atlas);
        let atlas = is_atlas.then(|| Atlas::load(&path, files).map(Arc::new)).transpose()?;
        let picture = atlas.as_ref().map_or(&path, |atlas| &atlas.picture);
        let meta = Meta::of(picture, files)?;
        let whole = Self::imported(picture, meta.as_ref(), stage, images, files)?;
        let image = &whole.texture.image;

        let frame = stage.frame.clone().unwrap_or_default();
        let mut regions = match (&atlas, &stage.play, &frame.name) {
            (Some(atlas), Some(play), _) => play.regions(atlas)?,
            (Some(atlas), None, name) => vec![atlas.frames[name.as_ref().map_or(Ok(0), |name| atlas.position(name))?]],
            (None, None, None) => vec![trimmed(image, meta.and_then(|meta| meta.trim()))],
            (None, ..) => {
                let fault = StageProblem::FrameOfSinglePicture.error().in_file(&path);
                return Err(fault.with_help(text!(stage_frame_of_single_picture_help)));
            }
        };
        for region in &mut regions {
            restate(region, &frame, image.size_px());
        }
        // The engine draws a packer's frame that hangs over the edge. A typed one that does is a mistake.
        let is_drawable = if frame.rect.is_some() { Region::fits } else { Region::overlaps };
        let stray = regions.iter().find(|region| !is_drawable(region, image.size_px()));
        if let Some(&Region { rect, .. }) = stray {
            return Err(StageProblem::FrameOutside { rect, picture_px: image.size_px() }.error().in_file(&path));
        }
        let first = whole.showing(regions[0]);
        let run = match &stage.play {
            Some(play) if regions.len() > 1 => Some((regions.into(), play.fps)),
            _ => None,
        };
        let sprite = Self { atlas, run, ..first };
        Ok(if stage.packed { files.cache::<Atlases>().pack(&sprite, Slot::Early) } else { sprite })
    }

    fn imported(
        picture: &Path,
        meta: Option<&Meta>,
        stage: &Stage,
        images: &ImageCache,
        files: &Files,
    ) -> Result<Self, Diagnostic> {
        let mut treatment = meta.map(Meta::treatment).unwrap_or_default();
        treatment.premultiply = stage.premultiply.unwrap_or(treatment.premultiply);
        let image = images.load(picture, treatment, files)?;
        let mut sampling =
            meta.and_then(|meta| meta.sampling(image.size_px())).unwrap_or(Sampling::linear(Wrap::Clamp));
        if let Some(filter) = stage.filter {
            (sampling.min, sampling.mag) = (filter, filter);
        }
        sampling.wrap = stage.wrap.map_or(sampling.wrap, |wrap| [wrap; 2]);
        Ok(Self {
            packable: meta.is_none_or(Meta::is_packable),
            premultiplied: treatment.premultiply,
            ..Self::whole(Texture { image, sampling })
        })
    }

    fn showing(&self, Region { rect, rotated, borders, margins }: Region) -> Self {
        Self { rect, rotated, borders, margins, run: None, ..self.clone() }
    }

    /// The still frame that shows at a time.
    pub fn at(&self, time_secs: f64) -> Self {
        let Some((regions, fps)) = &self.run else { return self.clone() };
        // A time computed as n / fps can fall just short of frame n.
        let passed = (time_secs * fps + 1e-6).floor() as i64;
        self.showing(regions[passed.rem_euclid(regions.len() as i64) as usize])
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

fn restate(region: &mut Region, frame: &Frame, picture_px: [u32; 2]) {
    match frame.rect {
        Some(rect) if frame.rotated => {
            *region = Region { rect: rect.map(i64::from), rotated: true, ..Region::default() }
        }
        Some(rect) => *region = Region::within(rect, picture_px),
        None => {}
    }
    region.borders = frame.borders.map_or(region.borders, |borders| borders.map(|side| side as f32));
}

/// A picture that was resized since Creator imported it gets the rectangle that the next import would find.
fn trimmed(image: &Image, trim: Option<Trim>) -> Region {
    let size_px = image.size_px();
    match trim {
        Some(trim) if trim.picture_px == size_px && trim.region.fits(size_px) => trim.region,
        _ => {
            let visible = trim.and_then(|trim| visible_rect(image, trim.threshold?));
            let borders = trim.map(|trim| trim.region.borders).unwrap_or_default();
            Region { borders, ..Region::within(visible.unwrap_or([0, 0, size_px[0], size_px[1]]), size_px) }
        }
    }
}

fn visible_rect(image: &Image, threshold: u8) -> Option<[u32; 4]> {
    let visible = image.pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= threshold);
    let bounds = visible.map(|(x, y, _)| [x, y, x, y]);
    let [left, top, right, bottom] =
        bounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some([left, top, right - left + 1, bottom - top + 1])
}
