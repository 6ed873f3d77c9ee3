//! The cache mode CHAR: each letter is painted once, into a texture that all such Labels share.

use std::collections::HashMap;
use std::sync::Arc;

use image::{RgbaImage, imageops};

use super::brush::Brush;
use super::glyph_layout::{self, Glyph, GlyphSet, Piece};
use super::painted::DESCENT;
use super::typeface::Typeface;
use super::{Font, Label, Lettered, Outline, Place, Quad, hundredths};
use crate::stage::{Color, Image, Sampling, Texture, Wrap};

const SIDE_PX: u32 = 1024;
const SIDE_OF_2X_PX: u32 = 2048;
/// Round each letter, so that filtering does not reach its neighbours.
const BLEED_PX: f32 = 1.0;

/// One Label's letters, before they have places on a sheet.
#[derive(Clone, Debug)]
pub struct Letters {
    style: Style,
    sheet_side_px: u32,
    pictures: Arc<HashMap<char, RgbaImage>>,
    pieces: Vec<Piece>,
}

/// Labels that agree in this share their letters.
#[derive(Clone, Debug, PartialEq)]
struct Style {
    font: Font,
    font_px: f32,
    color: Color,
    outline: Option<Outline>,
}

pub fn lay_out(label: &Label, place: Place, typeface: &Typeface) -> Lettered {
    let (sharpness, margin) = (label.sharpness(place.view_scale), label.outline_width());
    let font_px = label.font_size * sharpness;
    let outline = label.outline.map(|outline| Outline { width: margin * sharpness, ..outline });
    let style = Style { font: label.font.clone(), font_px, color: place.color.opaque(), outline };
    let sheet_side_px = if label.is_2x { SIDE_OF_2X_PX } else { SIDE_PX };
    let mut glyphs = GlyphSet { size: font_px.max(f32::MIN_POSITIVE), margin, ..GlyphSet::default() };
    let (mut pictures, mut room_px) = (HashMap::new(), (sheet_side_px * sheet_side_px) as f32);
    for character in label.string.chars() {
        if character == '\n' || pictures.contains_key(&character) {
            continue;
        }
        let line = typeface.shape(character.encode_utf8(&mut [0; 4]));
        let text_px = [hundredths(line.width * label.font_size) * sharpness, (1.0 + DESCENT) * font_px];
        let [width, height] = text_px.map(|side| side + 2.0 * margin);
        let cell_px = [width, height].map(|side| (side + 2.0 * BLEED_PX).trunc());
        room_px -= cell_px[0] * cell_px[1];
        // As in the engine, a letter for which the sheet has no room is not drawn.
        if room_px < 0.0 {
            break;
        }
        let mut brush = Brush::new(cell_px.map(|side| side as u32));
        brush.prime(if label.is_2x { style.color } else { Color::WHITE });
        let start = [(cell_px[0] - line.width * font_px) / 2.0, (cell_px[1] + font_px * (1.0 - DESCENT)) / 2.0];
        brush.write(&line, font_px, start, style.color, outline);
        pictures.insert(character, brush.finish());
        let offset = [0.0, -font_px * DESCENT / 2.0];
        glyphs
            .by_character
            .insert(character, Glyph { rect: [BLEED_PX, BLEED_PX, width, height], offset, advance: width });
    }
    let laid = glyph_layout::lay_out(label, place, &glyphs);
    let letters = Letters { style, sheet_side_px, pictures: Arc::new(pictures), pieces: laid.pieces };
    let mut sheet = Sheet::default();
    let corners = sheet.add(&letters);
    // Until it is shared, the sheet is only as large as these letters need.
    let texture = sheet.texture(sheet.extent_px.map(|side| side.max(1)));
    let quads = letters.quads(&corners, &texture);
    Lettered {
        size: laid.size,
        quads,
        texture,
        tint: Color::WHITE,
        lacked: String::new(),
        has_glyph_quads: true,
        letters: Some(letters),
    }
}

/// Moves the letters of every Label in the cache mode CHAR onto one sheet of the engine's size, in the order given.
pub fn share_letter_sheet<'a>(labels: impl IntoIterator<Item = &'a mut Lettered>) {
    let (mut sheet, mut side_px, mut sharing) = (Sheet::default(), 0, Vec::new());
    for lettered in labels {
        let Some(letters) = &lettered.letters else { continue };
        side_px = side_px.max(letters.sheet_side_px);
        sharing.push((sheet.add(letters), lettered));
    }
    if sharing.is_empty() {
        return;
    }
    let texture = sheet.texture([side_px; 2]);
    for (corners, lettered) in sharing {
        lettered.quads = lettered.letters.as_ref().map(|letters| letters.quads(&corners, &texture)).unwrap_or_default();
        lettered.texture = texture.clone();
    }
}

/// The top-left corner of each letter on the sheet.
type Corners = HashMap<char, [u32; 2]>;

impl Letters {
    fn quads(&self, corners: &Corners, sheet: &Texture) -> Vec<Quad> {
        let quad = |piece: &Piece| {
            Some(Quad { rect: piece.rect, uv: piece.uv(*corners.get(&piece.character)?, sheet.image.size_px()) })
        };
        self.pieces.iter().filter_map(quad).collect()
    }
}

/// Letters in rows, from the top-left.
#[derive(Default)]
struct Sheet {
    styles: Vec<(Style, Corners)>,
    placed: Vec<([u32; 2], RgbaImage)>,
    pen_px: [u32; 2],
    extent_px: [u32; 2],
}

impl Sheet {
    fn add(&mut self, letters: &Letters) -> Corners {
        let style = self.styles.iter().position(|(style, _)| *style == letters.style).unwrap_or(self.styles.len());
        if style == self.styles.len() {
            self.styles.push((letters.style.clone(), Corners::new()));
        }
        let mut corners = Corners::new();
        for Piece { character, .. } in &letters.pieces {
            let known = self.styles[style].1.get(character).copied();
            let Some(corner) = known.or_else(|| self.place(&letters.pictures[character], letters.sheet_side_px)) else {
                continue;
            };
            self.styles[style].1.insert(*character, corner);
            corners.insert(*character, corner);
        }
        corners
    }

    fn place(&mut self, picture: &RgbaImage, side_px: u32) -> Option<[u32; 2]> {
        if self.pen_px[0] + picture.width() > side_px {
            self.pen_px = [0, self.extent_px[1]];
        }
        let corner = self.pen_px;
        let [right, bottom] = [corner[0] + picture.width(), corner[1] + picture.height()];
        if right.max(bottom) > side_px {
            return None;
        }
        self.pen_px[0] = right;
        self.extent_px = [self.extent_px[0].max(right), self.extent_px[1].max(bottom)];
        self.placed.push((corner, picture.clone()));
        Some(corner)
    }

    fn texture(&self, [width, height]: [u32; 2]) -> Texture {
        let mut pixels = RgbaImage::new(width, height);
        for ([left, top], picture) in &self.placed {
            imageops::replace(&mut pixels, picture, (*left).into(), (*top).into());
        }
        Texture { image: Image::new(pixels), sampling: Sampling::linear(Wrap::Clamp) }
    }
}
