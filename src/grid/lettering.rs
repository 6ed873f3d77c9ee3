//! Writes one line of text into a picture, in the window's fonts.

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, ScaleFont, point};
use image::RgbaImage;

use crate::source::builtin;
use crate::stage::Color;

const FONT_FILES: [&str; 2] = ["fonts/Inter-Medium.otf", "fonts/NotoSansSC-Subset.otf"];
/// From the middle of a line down to its baseline, as a share of the font's size.
const BASELINE_DROP: f32 = 0.36;

pub struct Lettering {
    fonts: [PxScaleFont<FontRef<'static>>; 2],
    size_px: f32,
}

impl Lettering {
    pub fn new(size_px: f32) -> Self {
        let font = |file| {
            let bytes = builtin::asset(file).unwrap_or_default();
            let font = FontRef::try_from_slice(bytes).expect("the fonts are embedded");
            // A scale is the height of a line, which each font has in its own proportion to its letters.
            let line_px = size_px * font.height_unscaled() / font.units_per_em().unwrap_or(1.0);
            font.into_scaled(line_px)
        };
        Self { fonts: FONT_FILES.map(font), size_px }
    }

    /// From the first font that has it, or else the last one's mark for a missing letter.
    fn glyph(&self, letter: char) -> (&PxScaleFont<FontRef<'static>>, GlyphId) {
        let [latin, chinese] = &self.fonts;
        let font = if latin.glyph_id(letter) == GlyphId(0) { chinese } else { latin };
        (font, font.glyph_id(letter))
    }

    fn advance_px(&self, letter: char) -> f32 {
        let (font, id) = self.glyph(letter);
        font.h_advance(id)
    }

    pub fn width_px(&self, text: &str) -> u32 {
        text.chars().map(|letter| self.advance_px(letter)).sum::<f32>().ceil() as u32
    }

    /// The text, without its middle if it is too wide: names of a family differ at their ends.
    pub fn shortened(&self, text: &str, width_px: u32) -> String {
        if self.width_px(text) <= width_px {
            return text.to_owned();
        }
        let (mut letters, mut room_px) = (text.chars(), width_px as f32 - self.advance_px('…'));
        let (mut start, mut end) = (Vec::new(), Vec::new());
        loop {
            let (letter, kept) =
                if start.len() < end.len() { (letters.next(), &mut start) } else { (letters.next_back(), &mut end) };
            let Some(letter) = letter else { break };
            room_px -= self.advance_px(letter);
            if room_px < 0.0 {
                break;
            }
            kept.push(letter);
        }
        start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
    }

    pub fn write(&self, picture: &mut RgbaImage, text: &str, [left, middle]: [u32; 2], ink: Color) {
        let mut pen = point(left as f32, (middle as f32 + self.size_px * BASELINE_DROP).round());
        for letter in text.chars() {
            let (font, id) = self.glyph(letter);
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(font.scale(), pen)) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    let [x, y] = [x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32)];
                    let Some(pixel) = picture.get_pixel_mut_checked(x, y) else { return };
                    for (channel, ink) in pixel.0.iter_mut().zip(ink.0) {
                        let behind = f32::from(*channel);
                        *channel = (behind + (f32::from(ink) - behind) * coverage.min(1.0)).round() as u8;
                    }
                });
            }
            pen.x += font.h_advance(id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_both_ends() {
        let lettering = Lettering::new(14.0);
        let short = lettering.shortened("icon_weapon_long_sword_012", 100);
        assert!(short.starts_with("icon") && short.ends_with("_012") && short.contains('…'), "{short}");
        assert!(lettering.width_px(&short) <= 100);
        assert_eq!(lettering.shortened("红队", 100), "红队");
    }

    #[test]
    fn chinese_has_letters_of_its_own() {
        let written = |text: &str| {
            let mut picture = RgbaImage::new(24, 24);
            Lettering::new(16.0).write(&mut picture, text, [2, 12], Color::WHITE);
            picture
        };
        assert!(written("红") != written("蓝") && written("红") != written(""));
    }
}
