//! What a font's `.meta` says: which picture it draws from, and for a `.labelatlas`, how that is cut into glyphs.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::LabelProblem;
use super::glyph_layout::{Glyph, GlyphSet};
use crate::project::{AssetKind, Meta, ProjectProblem, Scope, Uuids, json_number, parse_json};
use crate::source::{Diagnostic, Files};

/// Creator's font size for a label atlas, as a share of a cell's height.
const SIZE_OF_CELL: f32 = 0.88;

pub struct FontMeta {
    font: PathBuf,
    settings: Value,
}

impl FontMeta {
    pub fn read(font: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let file = files.text(&Meta::path_for(font))?;
        let mut meta: Value = parse_json(&file, |reason| ProjectProblem::UnreadableMeta { reason })?;
        let settings = meta.get_mut("userData").map(Value::take).unwrap_or(meta);
        Ok(Self { font: font.to_owned(), settings })
    }

    pub fn picture(&self, files: &Files) -> Result<PathBuf, Diagnostic> {
        let keys = ["textureUuid", "rawTextureUuid", "spriteFrameUuid"];
        let uuid = keys.iter().find_map(|key| self.settings[key].as_str());
        let mut uuids = Uuids::new(Scope::around(&self.font), files.workspace());
        let found = uuid.and_then(|uuid| uuids.find(uuid, AssetKind::Image, &self.font));
        found.ok_or_else(|| LabelProblem::NoPicture.error().in_file(&self.font))
    }

    /// Those that a text needs. The cells are in reading order, one for each character from the first.
    pub fn cells(&self, text: &str, picture_px: [u32; 2]) -> GlyphSet {
        let [width, height] =
            ["itemWidth", "itemHeight"].map(|key| json_number(&self.settings[key]).unwrap_or(0.0).max(1.0) as f32);
        let (columns, rows) = (picture_px[0] / width as u32, picture_px[1] / height as u32);
        let first = self.settings["startChar"].as_str().and_then(|start| start.chars().next()).unwrap_or_default();
        let mut glyphs = GlyphSet { size: (height * SIZE_OF_CELL).trunc().max(1.0), ..GlyphSet::default() };
        for character in text.chars() {
            if let Some(cell) = u32::from(character).checked_sub(first.into())
                && cell < columns * rows
            {
                let rect = [(cell % columns) as f32 * width, (cell / columns) as f32 * height, width, height];
                glyphs.by_character.insert(character, Glyph { rect, offset: [0.0; 2], advance: width });
            }
        }
        glyphs
    }
}
