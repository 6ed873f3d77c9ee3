//! Reads the stage's sprite: its pictures, their `.meta` files, and the frames that play.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::{Atlases, Frame, Image, ImageCache, Run, Sampling, Slot, Sprite, Stage, StageProblem, Texture, Wrap};
use crate::project::{AssetKind, Atlas, FrameList, FrameSource, Meta, Region, Timing, Trim};
use crate::source::{Diagnostic, Files};
use crate::words::text;

/// Every picture of a run is in memory at once, and is watched.
const MAX_PICTURES: usize = 2000;
/// 800 MB, and as much again on the device.
const MAX_PIXELS: u64 = 200_000_000;

impl Sprite {
    /// What the stage states wins over the picture's `.meta`.
    pub fn load(stage: &Stage, images: &ImageCache, files: &Files) -> Result<Self, Diagnostic> {
        let path = stage.sprite_path();
        let list = match AssetKind::of(&path) {
            Some(AssetKind::Atlas) => Some(Atlas::load(&path, files)?.into()),
            Some(AssetKind::Clip) => Some(FrameList::of_clip(&path, files)?),
            _ => FrameList::numbered(&path),
        };
        let (list, alone) = (list.map(Arc::new), FrameSource::whole(path.clone()));
        let name = stage.frame.as_ref().and_then(|frame| frame.name.as_ref());
        let (sources, timing) = match (&list, &stage.play, name) {
            (Some(list), Some(play), _) => {
                if list.is_numbered() {
                    for next in list.next_pictures().take(MAX_PICTURES) {
                        files.want(&next);
                    }
                }
                let sources: Vec<_> = play.places(list)?.into_iter().map(|place| &list.frames[place]).collect();
                let timing = Timing::even(sources.len(), play.fps);
                (sources, Some(timing))
            }
            (Some(list), None, Some(name)) => (vec![&list.frames[list.position(name)?]], None),
            (Some(list), None, None) if list.timing.is_some() => (list.frames.values().collect(), list.timing.clone()),
            (Some(list), None, None) if !list.is_numbered() => (vec![&list.frames[0]], None),
            (_, None, None) => (vec![&alone], None),
            (None, ..) => {
                // A picture that cannot be read is the plainer fault.
                Self::stills_of(&[&alone], stage, images, files)?;
                let fault = StageProblem::FrameOfSinglePicture.error().in_file(&path);
                return Err(fault.with_help(text!(stage_frame_of_single_picture_help)));
            }
        };
        let mut stills = Self::stills_of(&sources, stage, images, files)?;
        for still in &mut stills {
            still.frames.clone_from(&list);
        }
        let sprite = Run::new(stills, timing.unwrap_or_else(|| Timing::even(1, 0.0))).into_sprite();
        Ok(if stage.packed { files.cache::<Atlases>().pack(&sprite, Slot::Early) } else { sprite })
    }

    /// A whole picture, as its `.meta` has it imported.
    pub fn of_picture(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        Self::imported(path, Meta::of(path, files)?.as_ref(), &Stage::default(), &files.cache(), files)
    }

    fn stills_of(
        sources: &[&FrameSource],
        stage: &Stage,
        images: &ImageCache,
        files: &Files,
    ) -> Result<Vec<Self>, Diagnostic> {
        let (path, frame) = (stage.sprite_path(), stage.frame.clone().unwrap_or_default());
        let too_large =
            |problem: StageProblem| problem.error().in_file(&path).with_help(text!(stage_run_too_large_help));
        let pictures: IndexSet<&Path> = sources.iter().map(|source| source.picture.as_path()).collect();
        if pictures.len() > MAX_PICTURES {
            return Err(too_large(StageProblem::TooManyPictures { limit: MAX_PICTURES }));
        }
        let (mut imported, mut pixel_count) = (HashMap::new(), 0);
        for picture in pictures {
            let meta = Meta::of(picture, files)?;
            let whole = Self::imported(picture, meta.as_ref(), stage, images, files)?;
            pixel_count += u64::from(whole.size_px()[0]) * u64::from(whole.size_px()[1]);
            if pixel_count > MAX_PIXELS {
                return Err(too_large(StageProblem::TooManyPixels { limit: MAX_PIXELS }));
            }
            imported.insert(picture, (whole, meta.and_then(|meta| meta.trim())));
        }
        // The engine draws a packer's frame that hangs over the edge. A typed one that does is a mistake.
        let is_drawable = if frame.rect.is_some() { Region::fits } else { Region::overlaps };
        let mut stills = Vec::new();
        for source in sources {
            let (whole, trim) = &imported[source.picture.as_path()];
            let picture_px = whole.size_px();
            let mut region = source.region.unwrap_or_else(|| trimmed(&whole.texture.image, *trim));
            restate(&mut region, &frame, picture_px);
            if !is_drawable(&region, picture_px) {
                return Err(StageProblem::FrameOutside { rect: region.rect, picture_px }.error().in_file(&path));
            }
            let Region { rect, rotated, borders, margins } = region;
            stills.push(Self { rect, rotated, borders, margins, ..whole.clone() });
        }
        Ok(stills)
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
        stage.override_sampling(&mut sampling);
        Ok(Self {
            packable: meta.is_none_or(Meta::is_packable),
            premultiplied: treatment.premultiply,
            ..Self::whole(Texture { image, sampling })
        })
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
