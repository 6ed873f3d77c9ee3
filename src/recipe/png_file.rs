//! A recipe's picture as a PNG file, which carries the recipe and shows whether it has been painted on since.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use super::Recipe;
use crate::project::{Meta, Treatment};

/// That of the `tEXt` chunk, which holds a checksum, a space, and the recipe's JSON. Viewers and engines ignore it.
const KEYWORD: &str = "spritefx recipe";
/// No recipe's picture is larger.
const MAX_PIXEL_BYTES: usize = 256 * 256 * 4;

impl Recipe {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (pixels, json, mut bytes) = (self.pixels(), serde_json::json!(self).to_string(), Vec::new());
        let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk(KEYWORD.into(), format!("{} {json}", checksum(&json, &pixels)))?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// The recipe that a picture was made from, while its pixels are unedited and its `.meta` still imports them so.
    pub fn of_picture(path: &Path) -> Option<Self> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
        let chunk = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD)?.text.clone();
        let (stated, json) = chunk.split_once(' ')?;
        let mut pixels = vec![0; reader.output_buffer_size().filter(|size| *size <= MAX_PIXEL_BYTES)?];
        let frame = reader.next_frame(&mut pixels).ok()?;
        let (recipe, meta) = (Self::from_text(json)?.ok()?, Meta::on_disk(path).ok()??);
        let is_intact = stated == checksum(json, &pixels)
            && meta.sampling([frame.width, frame.height]) == Some(recipe.sampling())
            && meta.treatment() == Treatment::default();
        is_intact.then_some(recipe)
    }
}

fn checksum(json: &str, pixels: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(&[json.as_bytes(), pixels].concat()))
}
