//! A Label with a system or TrueType font, painted whole into a texture of its own.

use super::brush::Brush;
use super::typeface::{Line, Typeface};
use super::{Align, Label, Lettered, Outline, Overflow, Place, Quad, Shadow, hundredths, largest_fitting, wrapping};
use crate::stage::{Color, Image, Sampling, Texture, Wrap};

/// The room that the engine leaves for descenders, as a share of a line.
pub const DESCENT: f32 = 0.26;
/// 3.x cuts a Label's texture off here.
const MAX_SIDE_PX: f32 = 2048.0;
/// 2.x does so at the device's limit, which is this on most phones.
const MAX_SIDE_OF_2X_PX: f32 = 4096.0;
/// The engine makes room for italics that lean by 12 degrees.
const ITALIC_SLANT: f32 = 0.212_556_56;

struct Painter<'a> {
    label: &'a Label,
    place: Place,
    typeface: &'a Typeface,
    /// Of the texture, round the text: left, top, right and bottom, in units.
    padding: [f32; 4],
    /// What the box gains of that padding, across and down. A shadow adds nothing.
    growth: [f32; 2],
}

/// The text at one sharpness. Lengths are in texels, but the box's.
struct Setting {
    sharpness: f32,
    font_px: f32,
    lines: Vec<Line>,
    texture: [f32; 2],
    box_size: [f32; 2],
}

pub fn lay_out(label: &Label, place: Place, typeface: &Typeface) -> Lettered {
    let painter = Painter::new(label, place, typeface);
    let mut setting = painter.set(label.sharpness(place.view_scale));
    let longest_px = setting.texture[0].max(setting.texture[1]);
    if longest_px > MAX_SIDE_PX && setting.sharpness > 1.0 {
        setting = painter.set((setting.sharpness * MAX_SIDE_PX / longest_px).max(1.0));
    }
    let most_px = if label.is_2x { MAX_SIDE_OF_2X_PX } else { MAX_SIDE_PX };
    setting.texture = setting.texture.map(|side| side.min(most_px));
    let brush = painter.paint(&setting);
    let pixels = if label.premultiplied { brush.finish_premultiplied() } else { brush.finish() };
    let texture = Texture { image: Image::new(pixels), sampling: Sampling::linear(Wrap::Clamp) };
    let mut quads = Vec::new();
    if !label.string.is_empty() {
        quads.push(Quad { rect: painter.rect(&setting), uv: [0.0, 1.0, 1.0, 0.0] });
    }
    Lettered {
        size: setting.box_size,
        quads,
        texture,
        tint: Color::WHITE,
        lacked: String::new(),
        has_glyph_quads: false,
        letters: None,
    }
}

impl<'a> Painter<'a> {
    fn new(label: &'a Label, place: Place, typeface: &'a Typeface) -> Self {
        let outline = label.outline_width();
        let (mut padding, mut growth) = ([outline; 4], [2.0 * outline; 2]);
        if let Some(Shadow { offset: [x, y], blur, .. }) = label.shadow {
            padding = [-x, y, x, -y].map(|offset| outline + (offset + blur).max(0.0));
        }
        if label.italic {
            padding[2] += label.font_size * ITALIC_SLANT;
            growth[0] += label.font_size * ITALIC_SLANT;
        }
        Self { label, place, typeface, padding, growth }
    }

    fn padding_along(&self, axis: usize) -> f32 {
        self.padding[axis] + self.padding[axis + 2]
    }

    fn line_step_px(&self, font_px: f32) -> f32 {
        let Label { line_height, font_size, is_2x, .. } = *self.label;
        let step = if line_height == 0.0 || font_size == 0.0 { font_px } else { line_height * font_px / font_size };
        if is_2x { step.trunc() } else { step }
    }

    fn set(&self, sharpness: f32) -> Setting {
        let label = self.label;
        let box_px = self.place.size.map(|side| side * sharpness);
        let mut font_px = label.font_size * sharpness;
        let paragraphs = label.string.split('\n').map(|paragraph| paragraph.trim_end_matches('\r'));
        let lines: Vec<Line> = if label.breaks_lines() {
            let advances: Vec<_> = paragraphs.map(|paragraph| self.typeface.advances(paragraph)).collect();
            let broken =
                |font_px: f32| advances.iter().flat_map(move |each| wrapping::lines(each, box_px[0] / font_px));
            if label.overflow == Overflow::Shrink {
                let fits = |font_px: f32| broken(font_px).count() as f32 * self.line_step_px(font_px) <= box_px[1];
                // The engine's search starts one above the stated size, so text that fits grows by a pixel.
                font_px = largest_fitting(font_px + 1.0, fits).max(1.0);
            }
            broken(font_px).map(|line| self.typeface.shape(&line)).collect()
        } else {
            paragraphs.map(|paragraph| self.typeface.shape(paragraph)).collect()
        };
        let widest_px = lines.iter().map(|line| line.width).fold(0.0, f32::max) * font_px;
        let (line_count, step_px) = (lines.len() as f32, self.line_step_px(font_px));
        if label.overflow == Overflow::Shrink && !label.breaks_lines() {
            let across = (box_px[0] - self.padding_along(0) * sharpness) / widest_px;
            font_px = (font_px * across.min(box_px[1] / (line_count * step_px)).min(1.0)).trunc().max(0.0);
        }
        let text_px = [widest_px, (line_count + DESCENT) * step_px];
        let follows_text =
            [label.overflow == Overflow::None, matches!(label.overflow, Overflow::None | Overflow::ResizeHeight)];
        let (mut texture, mut box_size) = (box_px, self.place.size);
        for axis in 0..2 {
            if follows_text[axis] {
                let length_px = if label.is_2x { hundredths(text_px[axis]) } else { text_px[axis] };
                texture[axis] = length_px + self.padding_along(axis) * sharpness;
                box_size[axis] = length_px / sharpness + self.growth[axis];
            }
        }
        Setting { sharpness, font_px, lines, texture, box_size }
    }

    /// The left end of each line's baseline. Here the engine counts the padding in texels, whatever the sharpness.
    fn starts(&self, setting: &Setting) -> Vec<[f32; 2]> {
        let (font_px, step_px) = (setting.font_px, self.line_step_px(setting.font_px));
        let room = [0, 1].map(|axis| setting.texture[axis] - self.padding_along(axis));
        let spare_height = room[1] - font_px - step_px * (setting.lines.len() - 1) as f32;
        let drop = match self.label.vertical {
            Align::End => spare_height - font_px * DESCENT / 2.0,
            align => spare_height * align.share(),
        };
        let first_baseline = self.padding[1] + drop + font_px * (1.0 - DESCENT / 2.0);
        let start = |(index, line): (usize, &Line)| {
            let indent = (room[0] - line.width * font_px) * self.label.horizontal.share();
            [self.padding[0] + indent, first_baseline + index as f32 * step_px]
        };
        setting.lines.iter().enumerate().map(start).collect()
    }

    fn paint(&self, setting: &Setting) -> Brush {
        let (label, sharpness) = (self.label, setting.sharpness);
        let size_px = setting.texture.map(|side| side as u32);
        let outline = label.outline.map(|outline| Outline { width: outline.width * sharpness, ..outline });
        let mut brush = Brush::new(size_px);
        if !label.premultiplied {
            brush.prime(outline.map_or(self.place.color, |outline| outline.color));
        }
        if let Some(shadow) = label.shadow {
            let mut caster = Brush::new(size_px);
            // Only in 2.x does the outline cast a shadow.
            self.write(&mut caster, setting, if label.is_2x { outline } else { None });
            let offset = shadow.offset.map(|offset| offset * sharpness);
            brush.shade(caster, Shadow { offset, blur: shadow.blur * sharpness, ..shadow });
        }
        self.write(&mut brush, setting, outline);
        brush
    }

    fn write(&self, brush: &mut Brush, setting: &Setting, outline: Option<Outline>) {
        let (font_px, color) = (setting.font_px, self.place.color.opaque());
        let reach_px = 2.0 * font_px + outline.map_or(0.0, |outline| outline.width);
        for (line, [left, baseline]) in setting.lines.iter().zip(self.starts(setting)) {
            if !(-reach_px..setting.texture[1] + reach_px).contains(&baseline) {
                continue;
            }
            if self.label.underline {
                let thickness_px = self.label.underline_height * setting.sharpness;
                brush.fill([left, baseline + font_px / 8.0, line.width * font_px, thickness_px], color);
            }
            brush.write(line, font_px, [left, baseline], color, outline);
        }
    }

    /// 3.x fits the texture to the box. 2.x draws it at its own size, and lets it stand out on the shadow's side.
    fn rect(&self, setting: &Setting) -> [f32; 4] {
        let mut corner = [0, 1].map(|axis| -self.place.anchor[axis] * setting.box_size[axis]);
        let size = if self.label.is_2x { setting.texture.map(f32::trunc) } else { setting.box_size };
        if let Some(shadow) = self.label.shadow {
            for axis in 0..2 {
                let excess = size[axis] - setting.box_size[axis];
                corner[axis] -= (excess / 2.0 - shadow.offset[axis]).min(excess).max(0.0);
            }
        }
        [corner[0], corner[1], corner[0] + size[0], corner[1] + size[1]]
    }
}
