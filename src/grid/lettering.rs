//! Writes one line of text into a picture, in the window's fonts.

use image::{RgbaImage, imageops};

use crate::label::{Brush, Typeface};
use crate::stage::Color;

/// From the middle of a line down to its baseline, as a share of the font's size.
const BASELINE_DROP: f32 = 0.36;

pub struct Lettering {
    typeface: Typeface,
    size_px: f32,
}

impl Lettering {
    pub fn new(size_px: f32) -> Self {
        Self { typeface: Typeface::built_in(), size_px }
    }

    fn advance_px(&self, letter: char) -> f32 {
        self.typeface.shape(&letter.to_string()).width * self.size_px
    }

    pub fn width_px(&self, text: &str) -> u32 {
        (self.typeface.shape(text).width * self.size_px).ceil() as u32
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
        // Room on every side for what stands out of the line.
        let margin_px = self.size_px.ceil() as u32;
        let mut brush = Brush::new([self.width_px(text) + 2 * margin_px, 2 * margin_px]);
        let start = [margin_px as f32, margin_px as f32 + self.size_px * BASELINE_DROP];
        brush.write(&self.typeface.shape(text), self.size_px, start, ink, None);
        let [x, y] = [left, middle].map(|at| i64::from(at) - i64::from(margin_px));
        imageops::overlay(picture, &brush.finish(), x, y);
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
