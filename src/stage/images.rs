//! Pictures in memory, and how they are sampled.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::SystemTime;

use image::{ImageFormat, ImageReader, RgbaImage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::source::{Diagnostic, Files, paths};

/// The longest side of a picture or canvas.
pub const MAX_SIDE_PX: u32 = 8192;
const MAX_FILE_BYTES: u64 = 512 << 20;

/// Not premultiplied unless asked, and with no colour conversion, as in the engine.
#[derive(Debug)]
pub struct Image {
    pub pixels: RgbaImage,
}

impl Image {
    pub const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "bmp", "tga"];

    pub fn new(pixels: RgbaImage) -> Arc<Self> {
        Arc::new(Self { pixels })
    }

    pub fn is_image_path(path: &Path) -> bool {
        Self::EXTENSIONS.contains(&paths::extension(path).as_str())
    }

    pub fn size_px(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    Linear,
    Nearest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    Clamp,
    Repeat,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub min: Filter,
    pub mag: Filter,
    /// Nothing for no mipmaps.
    pub mip: Option<Filter>,
    /// For u, then v.
    pub wrap: [Wrap; 2],
}

impl Sampling {
    pub const fn linear(wrap: Wrap) -> Self {
        Self { min: Filter::Linear, mag: Filter::Linear, mip: None, wrap: [wrap; 2] }
    }
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    pub sampling: Sampling,
}

/// Hands out the same image while something holds it and its file is unchanged.
#[derive(Default)]
pub struct ImageCache {
    images: Mutex<HashMap<(PathBuf, bool), (Stamp, Weak<Image>)>>,
}

type Stamp = Option<(u64, SystemTime)>;

impl ImageCache {
    pub fn load(&self, path: &Path, premultiply: bool, files: &Files) -> Result<Arc<Image>, Diagnostic> {
        files.want(path);
        let key = (path.to_owned(), premultiply);
        let stamp = path.metadata().ok().and_then(|metadata| Some((metadata.len(), metadata.modified().ok()?)));
        if let Some(image) =
            self.images().get(&key).filter(|(own, _)| *own == stamp).and_then(|(_, image)| image.upgrade())
        {
            return Ok(image);
        }
        let unreadable = |error| Diagnostic::error("image", format!("cannot read this picture: {error}")).in_file(path);
        let mut pixels = decode(&files.bytes(path, MAX_FILE_BYTES)?, path).map_err(unreadable)?;
        if premultiply {
            for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
                [red, green, blue]
                    .into_iter()
                    .for_each(|channel| *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8);
            }
        }
        let image = Image::new(pixels);
        let mut images = self.images();
        images.retain(|_, (_, image)| image.strong_count() > 0);
        images.insert(key, (stamp, Arc::downgrade(&image)));
        Ok(image)
    }

    /// For a file known to have changed: some file systems keep only whole seconds.
    pub fn forget(&self, path: &Path) {
        self.images().retain(|(own, _), _| own != path);
    }

    fn images(&self) -> MutexGuard<'_, HashMap<(PathBuf, bool), (Stamp, Weak<Image>)>> {
        self.images.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn decode(bytes: &[u8], path: &Path) -> Result<RgbaImage, String> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA has no signature, so the extension stands where the contents say nothing.
    if let Ok(format) = ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE_PX), Some(MAX_SIDE_PX));
    reader.limits(limits);
    match reader.with_guessed_format().map_err(|error| error.to_string())?.decode() {
        Ok(image) if image.width() > 0 && image.height() > 0 => Ok(image.into_rgba8()),
        Ok(_) => Err("it has no pixels".into()),
        Err(image::ImageError::Limits(_)) => Err(format!("it is larger than the limit of {MAX_SIDE_PX}x{MAX_SIDE_PX}")),
        Err(error) => Err(error.to_string()),
    }
}
