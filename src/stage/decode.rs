//! A picture file into pixels, as a browser hands them to the engine: upright, and in sRGB.

use std::io::Cursor;
use std::path::Path;

use image::error::DecodingError;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};
use moxcms::{Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, ToneReprCurve, XyY};

use super::StageProblem;

/// The longest side of a picture or canvas.
pub const MAX_SIDE_PX: u32 = 8192;

/// With no primaries beside it, a gamma within this share of 1/2.2 counts as sRGB.
const NEUTRAL_GAMMA_TOLERANCE: f32 = 0.05;

pub fn decode(bytes: &[u8], path: &Path) -> Result<RgbaImage, StageProblem> {
    match read(bytes, path) {
        Ok(pixels) if pixels.is_empty() => Err(StageProblem::EmptyPicture),
        Ok(pixels) => Ok(pixels),
        Err(ImageError::Limits(_)) => Err(StageProblem::PictureTooLarge { limit: MAX_SIDE_PX }),
        Err(error) => Err(StageProblem::UnreadablePicture { reason: error.to_string() }),
    }
}

fn read(bytes: &[u8], path: &Path) -> Result<RgbaImage, ImageError> {
    if image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Gif) {
        return first_frame_of_gif(bytes);
    }
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA has no signature, so the extension stands where the contents say nothing.
    if let Ok(format) = ImageFormat::from_path(path) {
        reader.set_format(format);
    }
    let mut limits = limits();
    reader.limits(limits.clone());
    let mut decoder = reader.with_guessed_format()?.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    // Browsers ignore metadata that they cannot read.
    let orientation = decoder.orientation().ok();
    let profile = decoder.icc_profile().ok().flatten().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let profile = profile.or_else(|| profile_of_png_chunks(bytes));
    let mut image = DynamicImage::from_decoder(decoder)?;
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let converted = profile.and_then(|profile| to_srgb(&image, &profile));
    Ok(converted.unwrap_or_else(|| image.into_rgba8()))
}

/// A GIF that was saved from the web under another ending works in a game.
fn first_frame_of_gif(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let unreadable = |error| ImageError::Decoding(DecodingError::new(ImageFormat::Gif.into(), error));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(unreadable)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    limits().check_dimensions(width, height)?;
    let mut pixels = RgbaImage::new(width, height);
    if let Some(frame) = decoder.read_next_frame().map_err(unreadable)?
        && let Some(part) = RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
    {
        image::imageops::replace(&mut pixels, &part, frame.left.into(), frame.top.into());
    }
    Ok(pixels)
}

fn limits() -> image::Limits {
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE_PX), Some(MAX_SIDE_PX));
    limits
}

/// What a PNG's `gAMA` and `cHRM` chunks describe. Browsers ignore the primaries without a gamma, and both beside `sRGB`.
fn profile_of_png_chunks(bytes: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    let gamma = info.gama_chunk?.into_value();
    let is_neutral = info.chrm_chunk.is_none() && (gamma * 2.2 - 1.0).abs() < NEUTRAL_GAMMA_TOLERANCE;
    if info.srgb.is_some() || gamma == 0.0 || is_neutral {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    let curve = Some(ToneReprCurve::Parametric(vec![gamma.recip()]));
    (profile.red_trc, profile.green_trc, profile.blue_trc, profile.cicp) = (curve.clone(), curve.clone(), curve, None);
    if let Some(points) = info.chrm_chunk {
        let [white, red, green, blue] = [points.white, points.red, points.green, points.blue]
            .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
        if [white, red, green, blue].iter().any(|point| point.y == 0.0) {
            return None;
        }
        profile.update_rgb_colorimetry(
            XyY { x: white.x.into(), y: white.y.into(), yb: 1.0 },
            ColorPrimaries { red, green, blue },
        );
    }
    Some(profile)
}

/// Nothing if the profile does not describe these pixels.
fn to_srgb(image: &DynamicImage, profile: &ColorProfile) -> Option<RgbaImage> {
    let (layout, stored) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, image.to_rgba8().into_raw()),
        DataColorSpace::Gray if !image.color().has_color() => (Layout::GrayAlpha, image.to_luma_alpha8().into_raw()),
        _ => return None,
    };
    let transform =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, Default::default()).ok()?;
    let mut pixels = RgbaImage::new(image.width(), image.height());
    transform.transform(&stored, &mut pixels).ok()?;
    Some(pixels)
}
