//! Paints text into a picture, as the canvas of a browser does.

use image::{GrayImage, RgbaImage, imageops};
use tiny_skia::{FillRule, LineJoin, Paint, Pixmap, PixmapPaint, Rect, Stroke, Transform};

use super::typeface::Line;
use super::{Outline, Shadow};
use crate::stage::Color;

/// How much wider a browser makes the strokes of a font that has no bold, as a share of its size.
const FALSE_BOLD_WIDTH: f32 = 1.0 / 32.0;

/// A picture being painted. Every length is in its pixels, with y down.
pub struct Brush {
    pixmap: Pixmap,
}

impl Brush {
    /// Clear, and at least one pixel each way.
    pub fn new([width, height]: [u32; 2]) -> Self {
        Self { pixmap: Pixmap::new(width.max(1), height.max(1)).expect("a picture's sides are limited") }
    }

    /// The engine's guard against dark fringes: empty texels take a colour, at the least alpha that keeps any of it.
    pub(super) fn prime(&mut self, Color([red, green, blue, _]): Color) {
        self.pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 1));
    }

    /// `start` is the left end of the baseline. The outline lies under the letters.
    pub fn write(&mut self, line: &Line, size_px: f32, start: [f32; 2], color: Color, outline: Option<Outline>) {
        // Browsers keep a baseline on a whole pixel.
        let outlines = line.outlines(size_px, [start[0], start[1].round()], self.pixmap.width() as f32);
        let extra_width = |thickens: bool| if thickens { size_px * FALSE_BOLD_WIDTH } else { 0.0 };
        if let Some(outline) = outline {
            for (path, thickens) in &outlines {
                self.stroke(path, 2.0 * outline.width + extra_width(*thickens), outline.color);
            }
        }
        for (path, thickens) in &outlines {
            self.pixmap.fill_path(path, &paint(color), FillRule::Winding, Transform::identity(), None);
            if *thickens {
                self.stroke(path, extra_width(true), color);
            }
        }
    }

    fn stroke(&mut self, path: &tiny_skia::Path, width: f32, color: Color) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(color), &stroke, Transform::identity(), None);
    }

    pub(super) fn fill(&mut self, [x, y, width, height]: [f32; 4], color: Color) {
        if let Some(rect) = Rect::from_xywh(x, y, width, height) {
            self.pixmap.fill_path(
                &tiny_skia::PathBuilder::from_rect(rect),
                &paint(color),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// Paints the shadow of all that another brush of this size has painted.
    pub(super) fn shade(&mut self, caster: Self, shadow: Shadow) {
        let mut layer = caster.pixmap;
        let alphas = layer.pixels().iter().map(|pixel| pixel.alpha()).collect();
        let Some(mut cover) = GrayImage::from_raw(layer.width(), layer.height(), alphas) else { return };
        if shadow.blur > 0.0 {
            // By the canvas's definition, a blur is two standard deviations.
            cover = imageops::fast_blur(&cover, shadow.blur / 2.0);
        }
        let Color([red, green, blue, alpha]) = shadow.color;
        for (pixel, cover) in layer.pixels_mut().iter_mut().zip(cover.as_raw()) {
            let alpha = (u16::from(alpha) * u16::from(*cover) / 255) as u8;
            *pixel = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        let [x, y] = [(shadow.offset[0], layer.width()), (-shadow.offset[1], layer.height())]
            .map(|(offset, side)| offset.round().clamp(-(side as f32), side as f32) as i32);
        self.pixmap.draw_pixmap(x, y, layer.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
    }

    /// With straight alpha.
    pub fn finish(self) -> RgbaImage {
        let straight = self.pixmap.pixels().iter().flat_map(|pixel| {
            let color = pixel.demultiply();
            [color.red(), color.green(), color.blue(), color.alpha()]
        });
        RgbaImage::from_raw(self.pixmap.width(), self.pixmap.height(), straight.collect()).unwrap_or_default()
    }

    pub(super) fn finish_premultiplied(self) -> RgbaImage {
        RgbaImage::from_raw(self.pixmap.width(), self.pixmap.height(), self.pixmap.take()).unwrap_or_default()
    }
}

fn paint(Color([red, green, blue, alpha]): Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
