//! The pixels that an undefined result reaches, ready to lay over the picture.

use egui::{Color32, ColorImage, TextureHandle};
use image::GrayImage;

use super::watch::SHARP;
use crate::source::{Diagnostic, Span};
use crate::trace::Marks;
use crate::ui::theme::{OVERLAY_SHADE, UNDEFINED_MARK};

/// A larger picture has several pixels to each of the texture's.
const MAX_SIDE_PX: u32 = 512;
/// Stripes tell a mark from art of the same colour.
const STRIPES_ACROSS: u32 = 96;
/// Less of the picture than this is easy to miss.
const FAINT_SHARE: f32 = 0.002;

pub struct Marked {
    pub found: Vec<Mark>,
    /// Nothing if no pixel is marked.
    pub texture: Option<TextureHandle>,
    pixels: GrayImage,
}

pub struct Mark {
    pub problem: Diagnostic,
    /// One of its pixels, unless other marks have them all.
    pub pixel: Option<[u32; 2]>,
    pub is_faint: bool,
}

impl Marked {
    pub fn new(ctx: &egui::Context, Marks { found, pixels }: Marks) -> Self {
        if found.is_empty() {
            return Self { found: Vec::new(), texture: None, pixels };
        }
        let stride = pixels.width().max(pixels.height()).div_ceil(MAX_SIDE_PX);
        let [width, height] = [pixels.width(), pixels.height()].map(|side| side.div_ceil(stride));
        let stripe = width.max(height).div_ceil(STRIPES_ACROSS);
        let mut image = ColorImage::filled([width as usize, height as usize], Color32::TRANSPARENT);
        let mut places = vec![Vec::new(); found.len()];
        for (x, y, number) in pixels.enumerate_pixels().filter(|(.., number)| number[0] > 0) {
            let (across, down) = (x / stride, y / stride);
            let texel = &mut image[(across as usize, down as usize)];
            if *texel == Color32::TRANSPARENT {
                *texel = if (across + down) / stripe % 3 == 2 { OVERLAY_SHADE } else { UNDEFINED_MARK };
                places[usize::from(number[0]) - 1].push([x, y]);
            }
        }
        let mut marks = Vec::new();
        for (problem, places) in found.into_iter().zip(places) {
            let is_faint = (places.len() as f32) < FAINT_SHARE * (width * height) as f32;
            marks.push(Mark { problem, pixel: places.get(places.len() / 2).copied(), is_faint });
        }
        Self { found: marks, texture: Some(ctx.load_texture("marks", image, SHARP)), pixels }
    }

    pub fn at(&self, [x, y]: [u32; 2]) -> Option<&Mark> {
        self.found.get(usize::from(self.pixels.get_pixel_checked(x, y)?[0]).checked_sub(1)?)
    }

    /// A pixel that the undefined result at a span reaches.
    pub fn pixel_of(&self, span: &Span) -> Option<[u32; 2]> {
        self.found.iter().find(|mark| mark.problem.span.as_ref() == Some(span))?.pixel
    }
}
