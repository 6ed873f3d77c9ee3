//! Measures and outlines a line of text as a browser does: shaped, with other fonts for the letters that the first lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Path, PathBuilder, Point, Transform};

use super::{Font, LabelProblem, font_files, installed};
use crate::source::{Diagnostic, Files, builtin, lock};

/// How far a browser leans a font that has no italic, as a share of the height.
const FALSE_ITALIC_SLANT: f32 = 0.25;

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

static BUILT_IN: LazyLock<[Arc<Face>; 2]> = LazyLock::new(|| {
    ["fonts/Inter-Medium.otf", "fonts/NotoSansSC-Subset.otf"].map(|file| {
        let bytes = Arc::new(builtin::asset(file).unwrap_or_default());
        Arc::new(Face::new(bytes, 0).expect("the fonts are embedded"))
    })
});

/// An installed file's number, and a font's place in it.
type InstalledId = (u64, u32);

/// The installed fonts that have been used.
static INSTALLED: LazyLock<Mutex<HashMap<InstalledId, Arc<Face>>>> = LazyLock::new(Mutex::default);

/// One font of a file.
struct Face {
    bytes: Bytes,
    index: u32,
    shaper: harfrust::Font,
    units_per_em: f32,
}

/// A face, and what must be faked of the style.
#[derive(Clone)]
struct Styled {
    face: Arc<Face>,
    thickens: bool,
    leans: bool,
}

pub struct Typeface {
    /// In the order that they are asked for a letter.
    faces: Vec<Styled>,
    bold: bool,
    italic: bool,
}

/// A shaped line. Lengths are in ems.
pub struct Line {
    runs: Vec<Run>,
    pub width: f32,
}

struct Run {
    styled: Styled,
    glyphs: Vec<ShapedGlyph>,
}

struct ShapedGlyph {
    id: GlyphId,
    /// With y up.
    position: [f32; 2],
    advance: f32,
    /// Where its first character lies in the line.
    byte: usize,
}

impl Face {
    fn new(bytes: Bytes, index: u32) -> Option<Self> {
        let units_per_em = FontRef::from_index((*bytes).as_ref(), index).ok()?.head().ok()?.units_per_em();
        let shaper = harfrust::Font::new(harfrust::font::Blob::from(bytes.clone()), index)?;
        (units_per_em > 0).then_some(Self { bytes, index, shaper, units_per_em: units_per_em.into() })
    }

    fn installed(font: &fontique::QueryFont) -> Option<Arc<Self>> {
        let (mut known, key) = (lock(&INSTALLED), (font.blob.id(), font.index));
        if let Some(face) = known.get(&key) {
            return Some(face.clone());
        }
        let face = Arc::new(Self::new(Arc::new(font.blob.clone()), font.index)?);
        known.insert(key, face.clone());
        Some(face)
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).expect("it was read when the face was made")
    }
}

impl Typeface {
    pub fn built_in() -> Self {
        Self::ending_in_built_in(None, false, false)
    }

    pub(super) fn load(font: &Font, bold: bool, italic: bool, files: &Files) -> Result<Self, Diagnostic> {
        let first = match font {
            Font::BuiltIn => None,
            Font::System { family } => installed::family(family, bold, italic).and_then(|font| {
                let (thickens, leans) = (font.synthesis.embolden(), font.synthesis.skew().is_some());
                Some(Styled { face: Face::installed(&font)?, thickens, leans })
            }),
            Font::File(path) => {
                let read = |bytes| Face::new(Arc::new(bytes), 0).ok_or_else(|| LabelProblem::NotAFont.error());
                Some(Styled { face: font_files::load(path, files, read)?, thickens: bold, leans: italic })
            }
        };
        Ok(Self::ending_in_built_in(first, bold, italic))
    }

    fn ending_in_built_in(first: Option<Styled>, bold: bool, italic: bool) -> Self {
        let built_in = BUILT_IN.iter().map(|face| Styled { face: face.clone(), thickens: bold, leans: italic });
        Self { faces: first.into_iter().chain(built_in).collect(), bold, italic }
    }

    pub fn shape(&self, text: &str) -> Line {
        // A canvas draws tabs and line ends as spaces.
        let text = text.replace(|character: char| character.is_ascii_whitespace(), " ");
        let maps: Vec<_> = self.faces.iter().map(|styled| styled.face.tables().charmap()).collect();
        let mut starts: Vec<(usize, Styled)> = Vec::new();
        for (byte, character) in text.char_indices() {
            let styled = match maps.iter().position(|map| map.map(character).is_some()) {
                Some(position) => self.faces[position].clone(),
                None => self.last_resort(character),
            };
            if starts.last().is_none_or(|(_, last)| !Arc::ptr_eq(&last.face, &styled.face)) {
                starts.push((byte, styled));
            }
        }
        let mut line = Line { runs: Vec::new(), width: 0.0 };
        for (index, (start, styled)) in starts.iter().enumerate() {
            let end = starts.get(index + 1).map_or(text.len(), |(next, _)| *next);
            line.append(&text[*start..end], *start, styled);
        }
        line
    }

    /// An installed font that has the letter, or else the built-in mark for a missing one.
    fn last_resort(&self, character: char) -> Styled {
        let face = installed::with_character(character).and_then(|font| Face::installed(&font));
        Styled { face: face.unwrap_or_else(|| BUILT_IN[1].clone()), thickens: self.bold, leans: self.italic }
    }

    /// Each character of a line with its advance in ems. The first of a ligature has it all.
    pub fn advances(&self, text: &str) -> Vec<(char, f32)> {
        let mut by_byte = vec![0.0; text.len()];
        for glyph in self.shape(text).runs.iter().flat_map(|run| &run.glyphs) {
            by_byte[glyph.byte] += glyph.advance;
        }
        text.char_indices().map(|(byte, character)| (character, by_byte[byte])).collect()
    }
}

impl Line {
    fn append(&mut self, text: &str, start: usize, styled: &Styled) {
        let mut buffer = harfrust::Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let shaper = harfrust::ShaperFont::new(&styled.face.shaper);
        if harfrust::shape(&shaper, &mut buffer, harfrust::ShapeOptions::new()).is_err() {
            return;
        }
        let ems = |units: i32| units as f32 / styled.face.units_per_em;
        let mut glyphs = Vec::new();
        for (info, placing) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (position, advance) =
                ([self.width + ems(placing.x_offset), ems(placing.y_offset)], ems(placing.x_advance));
            glyphs.push(ShapedGlyph {
                id: GlyphId::new(info.glyph_id),
                position,
                advance,
                byte: start + info.cluster as usize,
            });
            self.width += advance;
        }
        self.runs.push(Run { styled: styled.clone(), glyphs });
    }

    /// The outlines in pixels with y down, from the left end of the baseline, each with whether it must be thickened.
    /// Glyphs that lie wholly outside `0..within_px` across are left out.
    pub(super) fn outlines(&self, size_px: f32, [left, baseline]: [f32; 2], within_px: f32) -> Vec<(Path, bool)> {
        /// No glyph reaches further than this many ems from its place.
        const REACH: f32 = 4.0;
        let mut outlines = Vec::new();
        for Run { styled, glyphs } in &self.runs {
            let shapes = styled.face.tables().outline_glyphs();
            let scale = size_px / styled.face.units_per_em;
            let slant = if styled.leans { FALSE_ITALIC_SLANT * scale } else { 0.0 };
            let mut pen = Pen { path: PathBuilder::new(), pixels_from_units: Transform::identity() };
            for glyph in glyphs {
                let [x, y] = [left + glyph.position[0] * size_px, baseline - glyph.position[1] * size_px];
                if !(-REACH * size_px..within_px + REACH * size_px).contains(&x) {
                    continue;
                }
                let Some(shape) = shapes.get(glyph.id) else { continue };
                pen.pixels_from_units = Transform::from_row(scale, 0.0, slant, -scale, x, y);
                // A damaged glyph is left out, as in a browser.
                shape.draw(DrawSettings::unhinted(Size::unscaled(), LocationRef::default()), &mut pen).ok();
            }
            outlines.extend(pen.path.finish().map(|path| (path, styled.thickens)));
        }
        outlines
    }
}

struct Pen {
    path: PathBuilder,
    pixels_from_units: Transform,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        let mut point = Point::from_xy(x, y);
        self.pixels_from_units.map_point(&mut point);
        point
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (control, to) = (self.point(control_x, control_y), self.point(x, y));
        self.path.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let (first, second, to) = (self.point(first_x, first_y), self.point(second_x, second_y), self.point(x, y));
        self.path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
