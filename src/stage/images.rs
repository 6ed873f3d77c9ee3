//! Pictures in memory, and how they are sampled.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::SystemTime;

use image::RgbaImage;

use super::StageProblem;
use super::decode::{MAX_SIDE_PX, decode};
use crate::project::{IMAGE_EXTENSIONS, Meta, Sampling, Treatment, Wrap};
use crate::source::{Diagnostic, Files, lock};

pub fn check_size([width, height]: [u32; 2]) -> Result<(), Diagnostic> {
    if [width, height].iter().all(|side| (1..=MAX_SIDE_PX).contains(side)) {
        return Ok(());
    }
    Err(StageProblem::SizeOutOfRange { width, height, limit: MAX_SIDE_PX }.error())
}

/// In sRGB, and not premultiplied unless asked, as in the engine.
#[derive(Debug)]
pub struct Image {
    pub pixels: RgbaImage,
}

impl Image {
    pub const EXTENSIONS: [&str; 6] = IMAGE_EXTENSIONS;
    pub const MAX_FILE_BYTES: u64 = 512 << 20;

    pub fn new(pixels: RgbaImage) -> Arc<Self> {
        Arc::new(Self { pixels })
    }

    pub fn size_px(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    pub sampling: Sampling,
}

impl Texture {
    /// A picture as its `.meta` has it imported. With no `.meta` it is linear, and wraps as `wrap`.
    pub fn load(path: &Path, wrap: Wrap, images: &ImageCache, files: &Files) -> Result<Self, Diagnostic> {
        let meta = Meta::of(path, files)?;
        let image = images.load(path, meta.as_ref().map(Meta::treatment).unwrap_or_default(), files)?;
        let sampling = meta.and_then(|meta| meta.sampling(image.size_px())).unwrap_or(Sampling::linear(wrap));
        Ok(Self { image, sampling })
    }
}

/// Hands out the same image while something holds it and its file is unchanged.
#[derive(Default)]
pub struct ImageCache {
    images: Mutex<Images>,
}

type Images = HashMap<(PathBuf, Treatment), (Stamp, Weak<Image>)>;
type Stamp = Option<(u64, SystemTime)>;

impl ImageCache {
    pub fn load(&self, path: &Path, treatment: Treatment, files: &Files) -> Result<Arc<Image>, Diagnostic> {
        files.want(path);
        let key = (path.to_owned(), treatment);
        let stamp = path.metadata().ok().and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)));
        if let Some(image) =
            lock(&self.images).get(&key).filter(|(known, _)| *known == stamp).and_then(|(_, image)| image.upgrade())
        {
            return Ok(image);
        }
        let bytes = files.bytes(path, Image::MAX_FILE_BYTES)?;
        let mut pixels = decode(&bytes, path).map_err(|problem| problem.error().in_file(path))?;
        if treatment.flip {
            image::imageops::flip_vertical_in_place(&mut pixels);
        }
        if treatment.bleed {
            bleed(&mut pixels);
        }
        if treatment.premultiply {
            premultiply(&mut pixels);
        }
        let mut images = lock(&self.images);
        // Another thread may have read it meanwhile. To replace that image would lose it to later loads while it is held.
        let twin = images.get(&key).and_then(|(_, image)| image.upgrade()).filter(|image| image.pixels == pixels);
        let image = twin.unwrap_or_else(|| Image::new(pixels));
        images.retain(|_, (_, image)| image.strong_count() > 0);
        images.insert(key, (stamp, Arc::downgrade(&image)));
        Ok(image)
    }

    /// For a file known to have changed: some file systems keep only whole seconds.
    pub fn forget(&self, path: &Path) {
        lock(&self.images).retain(|(known, _), _| known != path);
    }
}

/// As in Creator's importer, the first visible neighbour in reading order gives the colour.
fn bleed(pixels: &mut RgbaImage) {
    let (width, height) = (pixels.width() as usize, pixels.height() as usize);
    let texels = pixels.as_chunks_mut::<4>().0;
    let around = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        if texels[y * width + x][3] == 0
            && let Some(&[red, green, blue, _]) =
                around(y, height).flat_map(|row| &texels[row * width..][around(x, width)]).find(|texel| texel[3] > 0)
        {
            texels[y * width + x] = [red, green, blue, 0];
        }
    }
}

fn premultiply(pixels: &mut RgbaImage) {
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;
    use crate::source::{Workspace, builtin};

    #[test]
    fn threads_that_read_a_picture_at_once_share_one_image() {
        let (images, workspace, start) = (ImageCache::default(), Workspace::default(), Barrier::new(4));
        let load = || {
            start.wait();
            images.load(&builtin::path("character"), Treatment::default(), &workspace.files()).unwrap()
        };
        let loaded =
            std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(load)).map(|thread| thread.join().unwrap()));
        assert!(loaded.iter().all(|image| Arc::ptr_eq(image, &loaded[0])));
    }
}
