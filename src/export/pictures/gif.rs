//! Looping GIF. Each frame has a palette of its own: a turning rainbow needs more colours than one can hold.

use std::ops::Range;
use std::path::Path;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::{Rgba, RgbaImage};
use indexmap::IndexSet;
use quantette::color_map::NearestNeighborColorMap;
use quantette::deps::palette::Srgb;
use quantette::dither::FloydSteinberg;
use quantette::kmeans::KmeansOptions;
use quantette::{ImageRef, PaletteSize, Pipeline};

use super::{Error, Frames, Output};
use crate::export::ExportProblem;
use crate::words::text;

/// The last of a palette's 256 places is kept for clear pixels.
const MAX_COLORS: u8 = 255;
/// More samples than this do not improve the palette visibly.
const PALETTE_SAMPLES: u32 = 1 << 16;

/// A pixel is solid from half opacity up.
const SOLID_ALPHA: u8 = 128;
/// Far enough from clear and from solid for the rounding to show.
const SOFT_ALPHA: Range<u8> = 4..252;
const TICKS_PER_SEC: f64 = 100.0;

struct Indexed {
    palette: Vec<Srgb<u8>>,
    indices: Vec<u8>,
}

pub(super) fn write(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    let [width, height] = frames.size_px().map(|side| side as u16);
    let mut has_soft_alpha = false;
    output.files.stream(path, |file| {
        let mut encoder = Encoder::new(file, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        frames.each(
            |index, pixels| {
                let frame = Frame {
                    width,
                    height,
                    delay: frames.timing.ticks(index, TICKS_PER_SEC) as u16,
                    ..encode(&pixels)?
                };
                Ok((frame, pixels.pixels().any(|pixel| SOFT_ALPHA.contains(&pixel[3]))))
            },
            |(frame, is_soft)| {
                has_soft_alpha |= is_soft;
                Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
            },
        )?;
        Ok(encoder.into_inner().map(drop)?)
    })?;
    if has_soft_alpha {
        output.remarks.push(ExportProblem::HardEdges.warning().with_help(text!(export_hard_edges_help)));
    }
    Ok(())
}

fn encode(pixels: &RgbaImage) -> Result<Frame<'static>, Error> {
    let solid_color =
        |&Rgba([red, green, blue, alpha]): &Rgba<u8>| (alpha >= SOLID_ALPHA).then_some(Srgb::new(red, green, blue));
    let colors: Vec<Option<Srgb<u8>>> = pixels.pixels().map(solid_color).collect();
    let Indexed { palette, mut indices } = exact(&colors).map_or_else(|| dithered(&colors, pixels.dimensions()), Ok)?;
    let clear = palette.len() as u8;
    for (index, color) in indices.iter_mut().zip(&colors) {
        if color.is_none() {
            *index = clear;
        }
    }
    let mut frame = Frame {
        palette: Some(palette.into_iter().flat_map(<[u8; 3]>::from).chain([0; 3]).collect()),
        buffer: indices.into(),
        // Readers clear to transparent only after a frame that names a transparent colour, so every frame does.
        transparent: Some(clear),
        dispose: DisposalMethod::Background,
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

/// Pixel art and flat colours fit a palette as they are.
fn exact(colors: &[Option<Srgb<u8>>]) -> Option<Indexed> {
    let mut palette = IndexSet::<[u8; 3]>::new();
    let mut indices = Vec::with_capacity(colors.len());
    for run in colors.chunk_by(PartialEq::eq) {
        let index = run[0].map_or(0, |color| palette.insert_full(color.into()).0);
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok().filter(|index| *index < MAX_COLORS)?);
    }
    Some(Indexed { palette: palette.into_iter().map(Srgb::from).collect(), indices })
}

fn dithered(colors: &[Option<Srgb<u8>>], (width, height): (u32, u32)) -> Result<Indexed, Error> {
    let solid: Vec<Srgb<u8>> = colors.iter().flatten().copied().collect();
    let palette = Pipeline::new()
        .palette_size(PaletteSize::from_u8_clamped(MAX_COLORS))
        .quantize_method(KmeansOptions::new().max_samples(PALETTE_SAMPLES))
        .input_slice(&solid)?
        .output_srgb8_palette();
    // A clear pixel stands in as a colour of the palette, so that it spreads no error to its neighbours.
    let filled: Vec<Srgb> = colors.iter().map(|color| color.unwrap_or(palette[0_u8]).into_format()).collect();
    let nearest = NearestNeighborColorMap::new(palette.map_ref(|color| color.into_format::<f32>()));
    let image = ImageRef::new(width, height, filled.as_slice()).map_err(|error| error.to_string())?;
    let (_, indices) = FloydSteinberg::new().dither_image_to_indexed(image, nearest).into_parts();
    Ok(Indexed { palette: palette.into_vec(), indices })
}
