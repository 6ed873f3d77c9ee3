//! Reads a `.fnt` file, in BMFont's text or XML form, and draws with its page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::font_meta::FontMeta;
use super::glyph_layout::{self, Glyph, GlyphSet};
use super::{Label, LabelProblem, Lettered, Place, Quad, font_files};
use crate::source::{Diagnostic, Files, SourceFile, Span, paths};
use crate::stage::{ImageCache, Texture, Wrap};
use crate::words::text;

const BINARY_SIGNATURE: &[u8] = b"BMF";

struct BitmapFont {
    /// The engine reads only the first.
    page: PathBuf,
    glyphs: GlyphSet,
}

/// A line of the text form, or an element of the XML one.
struct Entry<'a> {
    tag: &'a str,
    attributes: &'a str,
    span: Span,
}

impl BitmapFont {
    fn load(path: &Path, files: &Files) -> Result<Arc<Self>, Diagnostic> {
        font_files::load(path, files, |bytes| {
            if bytes.starts_with(BINARY_SIGNATURE) {
                return Err(LabelProblem::BinaryBitmapFont.error().with_help(text!(label_binary_bitmap_font_help)));
            }
            Self::parse(&SourceFile::decode(path, &bytes))
        })
    }

    fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let (mut size, mut page, mut glyphs) = (None, None, GlyphSet::default());
        for entry in entries(file) {
            match entry.tag {
                "info" if size.is_none() => {
                    let stated = entry.number("size")?.trunc();
                    if stated == 0.0 {
                        return Err(LabelProblem::ZeroFontSize.error().at(&entry.span));
                    }
                    size = Some(stated);
                }
                "page" if page.is_none() => page = Some(entry.value("file")?),
                "char" => {
                    let Some(character) = entry.character("id") else { continue };
                    let glyph = Glyph {
                        rect: [entry.number("x")?, entry.number("y")?, entry.number("width")?, entry.number("height")?],
                        offset: [entry.number("xoffset")?, entry.number("yoffset")?],
                        advance: entry.number("xadvance")?,
                    };
                    glyphs.by_character.insert(character, glyph);
                }
                "kerning" => {
                    if let Some(pair) = entry.character("first").zip(entry.character("second")) {
                        glyphs.kerning.insert(pair, entry.number("amount")?);
                    }
                }
                _ => {}
            }
        }
        glyphs.size = size.ok_or_else(|| LabelProblem::MissingLine { tag: "info" }.error())?;
        let page = page.ok_or_else(|| LabelProblem::MissingLine { tag: "page" }.error())?;
        // Some exporters write the folder that the page had on their own computer.
        Ok(Self { page: file.path.with_file_name(page.rsplit(['/', '\\']).next().unwrap_or(page)), glyphs })
    }
}

/// For a `.fnt` or a `.labelatlas`.
pub fn lay_out(
    label: &Label,
    place: Place,
    path: &Path,
    images: &ImageCache,
    files: &Files,
) -> Result<Lettered, Diagnostic> {
    let load = |page: &Path| Texture::load(page, Wrap::Clamp, images, files);
    let (texture, laid, lacked) = if paths::extension(path) == "fnt" {
        let font = BitmapFont::load(path, files)?;
        let texture = load(&font.page).or_else(|fault| {
            // Creator keeps its link to a page that is moved or renamed.
            load(&FontMeta::read(path, files).and_then(|meta| meta.picture(files)).or(Err(fault))?)
        })?;
        (texture, glyph_layout::lay_out(label, place, &font.glyphs), font.glyphs.lacked_of(&label.string))
    } else {
        let meta = FontMeta::read(path, files)?;
        let texture = load(&meta.picture(files)?)?;
        let glyphs = meta.cells(&label.string, texture.image.size_px());
        (texture, glyph_layout::lay_out(label, place, &glyphs), glyphs.lacked_of(&label.string))
    };
    let page_px = texture.image.size_px();
    let quads = laid.pieces.iter().map(|piece| Quad { rect: piece.rect, uv: piece.uv([0; 2], page_px) }).collect();
    Ok(Lettered { size: laid.size, quads, texture, tint: place.color, lacked, has_glyph_quads: true, letters: None })
}

fn entries(file: &Arc<SourceFile>) -> impl Iterator<Item = Entry<'_>> {
    let separators = if file.text.trim_start().starts_with('<') { &['<'][..] } else { &['\n', '\r'] };
    let mut start = 0;
    file.text.split(separators).filter_map(move |line| {
        let span = file.span(start..start + line.trim_end().len());
        start += line.len() + 1;
        let (tag, attributes) = line.trim().split_once(char::is_whitespace)?;
        Some(Entry { tag, attributes, span })
    })
}

impl<'a> Entry<'a> {
    fn value(&self, key: &'static str) -> Result<&'a str, Diagnostic> {
        for (at, _) in self.attributes.match_indices(key) {
            let starts_a_word = at == 0 || self.attributes[..at].ends_with(char::is_whitespace);
            let Some(rest) = self.attributes[at + key.len()..].strip_prefix('=') else { continue };
            if !starts_a_word {
                continue;
            }
            let value = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split('"').next(),
                None => rest.split(char::is_whitespace).next(),
            };
            return Ok(value.unwrap_or_default());
        }
        Err(self.lacks(key))
    }

    fn number(&self, key: &'static str) -> Result<f32, Diagnostic> {
        self.value(key)?.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| self.lacks(key))
    }

    /// Nothing for BMFont's -1, its mark for missing letters, which the engine never draws.
    fn character(&self, key: &'static str) -> Option<char> {
        char::from_u32(self.value(key).ok()?.parse().ok()?)
    }

    fn lacks(&self, key: &'static str) -> Diagnostic {
        LabelProblem::MissingValue { key }.error().at(&self.span)
    }
}
