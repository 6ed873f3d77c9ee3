//! Looping, lossless WebP. libwebp's animation encoder holds every frame in memory, so the container is written here:
//! <https://developers.google.com/speed/webp/docs/riff_container>.

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;

use super::{Error, Frames, Output};
use crate::source::save;
use crate::words::text;

/// The size at bytes 4 to 8 is filled in last.
const FILE_HEADER: &[u8; 12] = b"RIFF\0\0\0\0WEBP";
const HAS_ALPHA_AND_ANIMATION: [u8; 4] = [0b0001_0010, 0, 0, 0];
/// A clear background, and a loop count of 0, which is forever.
const LOOP_ON_CLEAR: [u8; 6] = [0; 6];
const AT_TOP_LEFT: [u8; 6] = [0; 6];
const REPLACE_WITHOUT_BLENDING: [u8; 1] = [0b10];

pub(super) fn write(frames: &Frames<'_>, path: &Path, output: &mut Output) -> Result<(), Error> {
    let size = frames.size_px().map(|side| u24(side.saturating_sub(1))).concat();
    output.files.stream(path, |file| {
        file.write_all(FILE_HEADER)?;
        write_chunk(file, b"VP8X", &[&HAS_ALPHA_AND_ANIMATION, &size])?;
        write_chunk(file, b"ANIM", &[&LOOP_ON_CLEAR])?;
        frames.each(
            |frame, pixels| {
                let mut still = Vec::new();
                let encoder = WebPEncoder::new_lossless(&mut still);
                encoder.encode(&pixels, pixels.width(), pixels.height(), ExtendedColorType::Rgba8)?;
                Ok((u24(frames.timing.ticks(frame, 1000.0)), still))
            },
            |(millis, still)| {
                let picture_chunk = &still[FILE_HEADER.len()..];
                Ok(write_chunk(
                    file,
                    b"ANMF",
                    &[&AT_TOP_LEFT, &size, &millis, &REPLACE_WITHOUT_BLENDING, picture_chunk],
                )?)
            },
        )?;
        let length = u32::try_from(file.stream_position()? - 8)
            .map_err(|_| save::unwritable(path, text!(export_webp_too_large)))?;
        file.seek(SeekFrom::Start(4))?;
        Ok(file.write_all(&length.to_le_bytes())?)
    })?;
    Ok(())
}

/// Every chunk here has an even length, so none needs padding.
fn write_chunk(file: &mut impl Write, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
    let length = parts.iter().map(|part| part.len() as u32).sum::<u32>().to_le_bytes();
    for part in [&name[..], &length].iter().chain(parts) {
        file.write_all(part)?;
    }
    Ok(())
}

fn u24(number: u32) -> [u8; 3] {
    let [low, middle, high, _] = number.to_le_bytes();
    [low, middle, high]
}
