//! Fonts, and a Label's settings and box into quads and a texture, as the engine makes them. Knows nothing of effects.

mod bitmap_font;
mod brush;
mod font_files;
mod font_meta;
mod glyph_layout;
mod installed;
mod letter_sheet;
mod painted;
mod problem;
mod reading;
mod sprite;
mod typeface;
mod wrapping;

use std::path::{Path, PathBuf};

pub use self::brush::Brush;
pub use self::letter_sheet::share_letter_sheet;
pub use self::problem::LabelProblem;
pub use self::sprite::load_sprite;
pub use self::typeface::Typeface;
use crate::project::{AssetKind, FONT_EXTENSIONS};
use crate::source::{Diagnostic, Files, paths};
pub use crate::stage::{Align, CacheMode, Overflow, Shadow};
use crate::stage::{Color, ImageCache, Texture, Vertex};

/// A few pages of a book. A game's longest Labels, its terms of use, are about as long.
pub const MAX_CHARACTERS: usize = 50_000;
/// For a font's size, an outline and a blur: the side of the largest texture that the engine gives a Label.
pub const MAX_STROKE_PX: f32 = 2048.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub string: String,
    pub font: Font,
    pub font_size: f32,
    pub line_height: f32,
    /// Only where each glyph is a quad.
    pub spacing_x: f32,
    pub horizontal: Align,
    pub vertical: Align,
    pub overflow: Overflow,
    /// Counts only where the box keeps its size.
    pub wraps: bool,
    /// A bitmap font ignores this, and all that follows but the version.
    pub cache: CacheMode,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub underline_height: f32,
    pub outline: Option<Outline>,
    pub shadow: Option<Shadow>,
    /// 2.x paints so for a Label that blends by one.
    pub premultiplied: bool,
    pub is_2x: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Font {
    /// The window's own, which is the same on every computer.
    BuiltIn,
    System {
        family: String,
    },
    /// A `.fnt`, `.labelatlas`, `.ttf`, `.otf` or `.ttc`.
    File(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub color: Color,
    pub width: f32,
}

/// What a Label takes from its node and the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub size: [f32; 2],
    pub anchor: [f32; 2],
    pub color: Color,
    /// Pixels of the screen to a unit of the scene.
    pub view_scale: f32,
}

/// A Label that is ready to draw.
#[derive(Clone, Debug)]
pub struct Lettered {
    /// The node's box, as the overflow mode leaves it.
    pub size: [f32; 2],
    pub quads: Vec<Quad>,
    pub texture: Texture,
    /// The RGB of `a_color`: white where the colour is painted into the texture.
    pub tint: Color,
    /// The first few letters that a bitmap font lacks, and so leaves out.
    pub lacked: String,
    /// Whether each glyph is a quad, and not the whole text.
    has_glyph_quads: bool,
    /// Only in the cache mode CHAR.
    letters: Option<letter_sheet::Letters>,
}

/// Each is left, bottom, right and top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// From the node's anchor, with y up.
    pub rect: [f32; 4],
    pub uv: [f32; 4],
}

impl Default for Label {
    /// As a new Label in 3.x.
    fn default() -> Self {
        Self {
            string: "label".to_owned(),
            font: Font::System { family: installed::DEFAULT_FAMILY.to_owned() },
            font_size: 40.0,
            line_height: 40.0,
            spacing_x: 0.0,
            horizontal: Align::Centre,
            vertical: Align::Centre,
            overflow: Overflow::None,
            wraps: true,
            cache: CacheMode::None,
            bold: false,
            italic: false,
            underline: false,
            underline_height: 2.0,
            outline: None,
            shadow: None,
            premultiplied: false,
            is_2x: false,
        }
    }
}

impl Font {
    pub const EXTENSIONS: [&str; 5] = FONT_EXTENSIONS;

    pub fn is_font_path(path: &Path) -> bool {
        AssetKind::of(path) == Some(AssetKind::Font)
    }

    pub fn is_bitmap_path(path: &Path) -> bool {
        matches!(paths::extension(path).as_str(), "fnt" | "labelatlas")
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self, Self::File(path) if Self::is_bitmap_path(path))
    }
}

impl Align {
    /// How much of the spare room lies before the text.
    fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Centre => 0.5,
            Self::End => 1.0,
        }
    }
}

impl Label {
    pub fn lay_out(&self, place: Place, images: &ImageCache, files: &Files) -> Result<Lettered, Diagnostic> {
        self.check_limits()?;
        match &self.font {
            Font::File(path) if self.font.is_bitmap() => bitmap_font::lay_out(self, place, path, images, files),
            font if self.cache == CacheMode::Char => {
                Ok(letter_sheet::lay_out(self, place, &Typeface::load(font, false, false, files)?))
            }
            font => Ok(painted::lay_out(self, place, &Typeface::load(font, self.bold, self.italic, files)?)),
        }
    }

    fn check_limits(&self) -> Result<(), Diagnostic> {
        if self.string.chars().count() > MAX_CHARACTERS {
            return Err(LabelProblem::TooLong { limit: MAX_CHARACTERS }.error());
        }
        let lengths = [self.font_size, self.outline_width(), self.shadow.map_or(0.0, |shadow| shadow.blur)];
        if !lengths.iter().all(|length| (0.0..=MAX_STROKE_PX).contains(length)) {
            return Err(LabelProblem::SizeOutOfRange { limit: MAX_STROKE_PX as u32 }.error());
        }
        Ok(())
    }

    fn outline_width(&self) -> f32 {
        self.outline.map_or(0.0, |outline| outline.width)
    }

    fn breaks_lines(&self) -> bool {
        match self.overflow {
            Overflow::None => false,
            Overflow::Clamp | Overflow::Shrink => self.wraps,
            Overflow::ResizeHeight => true,
        }
    }

    /// Texels to a unit. 3.x paints text for the screen's own pixels, unless that would make small letters huge.
    fn sharpness(&self, view_scale: f32) -> f32 {
        const SHARPEST_FONT_PX: f32 = 100.0;
        if self.is_2x {
            return 1.0;
        }
        let most = if self.font_size < SHARPEST_FONT_PX { SHARPEST_FONT_PX / self.font_size } else { f32::MAX };
        view_scale.min(most).max(1.0)
    }
}

impl Lettered {
    /// Counter-clockwise, in the node's space.
    pub fn triangles(&self) -> Vec<Vertex> {
        let corners = |quad: &Quad| {
            [(0, 1), (2, 1), (0, 3), (2, 1), (2, 3), (0, 3)]
                .map(|(x, y)| Vertex { position: [quad.rect[x], quad.rect[y]], uv: [quad.uv[x], quad.uv[y]] })
        };
        self.quads.iter().flat_map(corners).collect()
    }
}

/// The engine's search for a font size: the largest up to `most` that fits, supposing that all smaller ones do, or else 0.
fn largest_fitting(most: f32, mut fits: impl FnMut(f32) -> bool) -> f32 {
    let (mut low, mut high) = (0, most as u32);
    while low < high {
        let middle = (low + high).div_ceil(2);
        if fits(middle as f32) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    low as f32
}

/// The engine keeps measured lengths to two decimals.
fn hundredths(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
