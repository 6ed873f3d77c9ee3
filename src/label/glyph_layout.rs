//! Places a quad for each glyph: a bitmap font's, or a letter's in the cache mode CHAR.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{Label, Overflow, Place, hundredths, largest_fitting};

/// Enough to show what kind of letter a font lacks.
const MAX_LETTERS_NAMED: usize = 20;

#[derive(Default)]
pub struct GlyphSet {
    /// The font size at which a texel is a unit.
    pub size: f32,
    pub by_character: HashMap<char, Glyph>,
    pub kerning: HashMap<(char, char), f32>,
    /// The width of an outline that is painted into each glyph.
    pub margin: f32,
}

impl GlyphSet {
    /// The first few visible characters of a text that have no glyph, each once.
    pub fn lacked_of(&self, text: &str) -> String {
        let visible = text.chars().filter(|character| !character.is_whitespace() && !character.is_control());
        let lacked: IndexSet<char> = visible.filter(|character| !self.by_character.contains_key(character)).collect();
        lacked.into_iter().take(MAX_LETTERS_NAMED).collect()
    }
}

/// In texels, with y down.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// x, y, width and height.
    pub rect: [f32; 4],
    pub offset: [f32; 2],
    pub advance: f32,
}

pub struct Laid {
    pub size: [f32; 2],
    pub pieces: Vec<Piece>,
}

/// What shows of one glyph.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub character: char,
    /// As [`super::Quad::rect`].
    pub rect: [f32; 4],
    /// As [`Glyph::rect`].
    texels: [f32; 4],
}

impl Piece {
    /// Where its glyph's texels are counted from `corner_px` of a texture.
    pub fn uv(&self, corner_px: [u32; 2], texture_px: [u32; 2]) -> [f32; 4] {
        let [x, y, width, height] = self.texels;
        let along = |axis: usize, at: f32| (corner_px[axis] as f32 + at) / texture_px[axis] as f32;
        [along(0, x), along(1, y + height), along(0, x + width), along(1, y)]
    }
}

/// A glyph's top-left corner, from the start of its line and down from the first line's top.
struct Placed {
    character: char,
    glyph: Glyph,
    left: f32,
    top: f32,
    line: usize,
}

/// The text broken into lines at one font size.
struct Flow {
    font_size: f32,
    scale: f32,
    line_step: f32,
    placed: Vec<Placed>,
    line_widths: Vec<f32>,
}

struct Typesetter<'a> {
    label: &'a Label,
    glyphs: &'a GlyphSet,
    text: Vec<char>,
    /// Nothing for a side that follows the text.
    width: Option<f32>,
    height: Option<f32>,
}

pub fn lay_out(label: &Label, place: Place, glyphs: &GlyphSet) -> Laid {
    let [width, height] = place.size;
    let setter = Typesetter {
        label,
        glyphs,
        text: label.string.chars().collect(),
        width: (label.overflow != Overflow::None && width > 0.0).then_some(width),
        height: (matches!(label.overflow, Overflow::Clamp | Overflow::Shrink) && height > 0.0).then_some(height),
    };
    let mut flow = setter.flow(label.font_size);
    if label.overflow == Overflow::Shrink {
        if setter.is_too_tall(&flow) {
            flow = setter.shrunk(&flow, Typesetter::is_too_tall);
        }
        if setter.needs_narrowing(&flow) {
            flow = setter.shrunk(&flow, Typesetter::passes_an_edge);
        }
    }
    setter.pieces(&flow, place.anchor)
}

impl Flow {
    fn height(&self) -> f32 {
        self.line_widths.len() as f32 * self.line_step
    }

    fn width_of(&self, placed: &Placed) -> f32 {
        placed.glyph.rect[2] * self.scale
    }
}

impl Typesetter<'_> {
    fn flow(&self, font_size: f32) -> Flow {
        let scale = font_size / self.glyphs.size;
        let line_step = self.label.line_height * if self.label.overflow == Overflow::Shrink { scale } else { 1.0 };
        let mut flow = Flow { font_size, scale, line_step, placed: Vec::new(), line_widths: vec![0.0] };
        let (mut start, mut pen) = (0, 0.0);
        while start < self.text.len() {
            let end = self.word_end(start, scale);
            if self.text[start] == '\n' {
                start += 1;
            } else if let Some(after) = self.place_word(&mut flow, start..end, pen) {
                (start, pen) = (end, after);
                continue;
            }
            flow.line_widths.push(0.0);
            pen = 0.0;
        }
        flow
    }

    /// A word also ends where it has filled a whole line.
    fn word_end(&self, start: usize, scale: f32) -> usize {
        let mut pen = 0.0;
        for (index, character) in self.text.iter().enumerate().skip(start) {
            let word_so_far = index.max(start + 1);
            let Some(glyph) = self.glyphs.by_character.get(character) else { return word_so_far };
            let right = pen + (glyph.offset[0] + glyph.rect[2]) * scale;
            if stands_alone(*character) || (index > start && self.width.is_some_and(|width| right > width)) {
                return word_so_far;
            }
            pen += glyph.advance * scale + self.label.spacing_x;
        }
        self.text.len()
    }

    /// Gives the pen after the word, or nothing if the word must go on the next line.
    fn place_word(&self, flow: &mut Flow, word: std::ops::Range<usize>, mut pen: f32) -> Option<f32> {
        let (scale, line, before) = (flow.scale, flow.line_widths.len() - 1, flow.placed.len());
        let edge = if self.label.breaks_lines() && pen > 0.0 { self.width } else { None };
        // 2.x lets the outlines of neighbours overlap, and 3.x spreads the letters.
        let overlap = if self.label.is_2x { self.glyphs.margin } else { 0.0 };
        let mut line_width = flow.line_widths[line];
        for index in word {
            let character = self.text[index];
            let Some(&glyph) = self.glyphs.by_character.get(&character) else { continue };
            if character == '\r' {
                continue;
            }
            let left = pen + glyph.offset[0] * scale - self.glyphs.margin;
            let right = left + glyph.rect[2] * scale;
            if edge.is_some_and(|edge| right > edge) && !character.is_whitespace() {
                flow.placed.truncate(before);
                return None;
            }
            let top = line as f32 * flow.line_step + glyph.offset[1] * scale - overlap;
            flow.placed.push(Placed { character, glyph, left, top, line });
            pen += self.kerning_after(index, scale) + glyph.advance * scale + self.label.spacing_x - 2.0 * overlap;
            line_width = right - overlap;
        }
        flow.line_widths[line] = line_width;
        Some(pen)
    }

    /// The engine leaves out the pair that ends the text.
    fn kerning_after(&self, index: usize, scale: f32) -> f32 {
        let [first, second, _, ..] = self.text[index..] else { return 0.0 };
        let amount = self.glyphs.kerning.get(&(first, second)).copied().unwrap_or(0.0);
        if self.label.is_2x { amount } else { amount * scale }
    }

    fn shrunk(&self, flow: &Flow, overflows: fn(&Self, &Flow) -> bool) -> Flow {
        self.flow(largest_fitting(flow.font_size, |size| !overflows(self, &self.flow(size))).max(1.0))
    }

    fn is_too_tall(&self, flow: &Flow) -> bool {
        self.height.is_some_and(|height| flow.height() > height)
    }

    /// 2.x waits until half a glyph is outside.
    fn needs_narrowing(&self, flow: &Flow) -> bool {
        let Some(width) = self.width else { return false };
        if self.label.is_2x {
            return flow.placed.iter().any(|placed| self.is_half_out(flow, placed) && placed.glyph.rect[2] < width);
        }
        flow.line_widths.iter().any(|line_width| *line_width > width)
    }

    fn passes_an_edge(&self, flow: &Flow) -> bool {
        flow.placed.iter().any(|placed| self.is_outside(flow, placed.line, placed.left + flow.width_of(placed)))
    }

    fn is_half_out(&self, flow: &Flow, placed: &Placed) -> bool {
        let indent = self.indent(flow, placed.line, self.width.unwrap_or_default());
        self.is_outside(flow, placed.line, indent + placed.left + flow.width_of(placed) / 2.0)
    }

    fn is_outside(&self, flow: &Flow, line: usize, x: f32) -> bool {
        let Some(width) = self.width else { return false };
        let was_wrapped_to_fit = self.label.breaks_lines() && flow.line_widths[line] <= width;
        !was_wrapped_to_fit && !(0.0..=width).contains(&x)
    }

    fn indent(&self, flow: &Flow, line: usize, width: f32) -> f32 {
        (width - flow.line_widths[line]) * self.label.horizontal.share()
    }

    /// How far above the box's bottom a glyph is cut, at its top and at its bottom.
    fn cuts(&self, flow: &Flow, height: f32) -> [f32; 2] {
        if self.label.is_2x && self.label.overflow == Overflow::Clamp {
            return [height, 0.0];
        }
        // What stands out of the first and last lines is spared.
        let (mut above, mut below) = (0.0_f32, 0.0_f32);
        for placed in &flow.placed {
            above = above.max(-placed.top);
            below = below.max(placed.top + placed.glyph.rect[3] * flow.scale - flow.height());
        }
        [height + above, -below]
    }

    fn pieces(&self, flow: &Flow, anchor: [f32; 2]) -> Laid {
        let around_text = |length: f32| hundredths(length) + 2.0 * self.glyphs.margin;
        let width = self.width.unwrap_or_else(|| around_text(flow.line_widths.iter().copied().fold(0.0, f32::max)));
        let height = self.height.unwrap_or_else(|| around_text(flow.height()));
        let first_top =
            height - (height - flow.height() + flow.line_step - flow.font_size) * self.label.vertical.share();
        let [top_cut, bottom_cut] = self.cuts(flow, height);
        let clamps = self.label.overflow == Overflow::Clamp;
        let mut pieces = Vec::new();
        for placed in &flow.placed {
            let [x, mut y, across, mut down] = placed.glyph.rect;
            let mut top = first_top - placed.top;
            if self.height.is_some() {
                // The engine takes these units for texels, whatever the scale.
                let over = (top - top_cut).max(0.0);
                (y, down, top) = (y + over, down - over, top - over);
                if clamps && top - down * flow.scale < bottom_cut {
                    down = (top - bottom_cut) / flow.scale;
                }
            }
            let is_dropped = (clamps || self.label.is_2x) && self.is_half_out(flow, placed);
            if is_dropped || across <= 0.0 || down <= 0.0 {
                continue;
            }
            let left = self.indent(flow, placed.line, width) + placed.left - anchor[0] * width;
            let top = top - anchor[1] * height;
            let rect = [left, top - down * flow.scale, left + across * flow.scale, top];
            pieces.push(Piece { character: placed.character, rect, texels: [x, y, across, down] });
        }
        Laid { size: [width, height], pieces }
    }
}

/// Whether a character is a word by itself: a space, or what the engine counts as Chinese, Japanese or Korean.
fn stands_alone(character: char) -> bool {
    character.is_whitespace()
        || matches!(character,
            '\u{1100}'..='\u{11ff}' | '※' | '←'..='↕' | '★' | '☆' | '\u{3000}'..='\u{30ff}' | '\u{3130}'..='\u{318f}'
            | '\u{3400}'..='\u{9fff}' | '\u{a960}'..='\u{a97f}' | '\u{ac00}'..='\u{d7ff}' | '\u{ff00}'..='\u{ffef}')
}
