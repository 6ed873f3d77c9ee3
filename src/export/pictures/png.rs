//! PNG and APNG.

use std::io::Write;
use std::path::Path;

use image::RgbaImage;
use png::{ColorType, DeflateCompression, Encoder, Filter};

use super::{Error, Frames, Output};

/// How hard a picture is compressed.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// For frames that another program reads once: a third of the time, for up to twice the bytes.
    Fastest,
    /// Higher levels than this one cost several times as much.
    Balanced,
}

pub(super) fn encoder<W: Write>(file: W, [width, height]: [u32; 2], effort: Effort) -> Encoder<'static, W> {
    let (compression, filter) = match effort {
        Effort::Fastest => (DeflateCompression::FdeflateUltraFast, Filter::Sub),
        Effort::Balanced => (DeflateCompression::Level(3), Filter::Adaptive),
    };
    let mut encoder = Encoder::new(file, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_deflate_compression(compression);
    encoder.set_filter(filter);
    encoder
}

pub(super) fn encode(file: impl Write, pixels: &RgbaImage, effort: Effort) -> Result<(), Error> {
    let mut writer = encoder(file, pixels.dimensions().into(), effort).write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

pub(super) fn write_still(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    output.files.stream(path, |file| {
        frames.each(|_, pixels| Ok(pixels), |pixels| encode(&mut *file, &pixels, Effort::Balanced))
    })?;
    Ok(())
}

pub(super) fn write_animation(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    const FOREVER: u32 = 0;
    output.files.stream(path, |file| {
        let mut encoder = encoder(file, frames.size_px(), Effort::Balanced);
        encoder.set_animated(frames.timing.frames as u32, FOREVER)?;
        // A fraction of a second, exact for rates such as 29.97.
        encoder.set_frame_delay(100, (frames.timing.fps * 100.0).round() as u16)?;
        let mut writer = encoder.write_header()?;
        frames.each(|_, pixels| Ok(pixels), |pixels| Ok(writer.write_image_data(&pixels)?))?;
        Ok(writer.finish()?)
    })?;
    Ok(())
}
