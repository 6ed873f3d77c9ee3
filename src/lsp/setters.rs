//! The files that set a property or a macro by its name, and would lose their value to a rename.

use std::path::PathBuf;

use super::buffers::Buffers;
use super::includers;
use crate::material::mtl::MaterialFile;
use crate::source::{Span, disk, paths};
use crate::words::{Text, text};
use crate::{effect, project};

/// A message has room for this many.
const MAX_NAMED_FILES: usize = 8;

#[derive(Default)]
pub struct Setters {
    /// In the effects' materials, which are renamed too.
    pub keys: Vec<Span>,
    /// For the author to change: presets, scripts that have the name as a string, and materials that have both names.
    left: Vec<PathBuf>,
}

impl Setters {
    pub fn of(old: &str, new: &str, effects: &[PathBuf], buffers: &Buffers) -> Self {
        let mut found = Self::default();
        let Some(first) = effects.first() else { return found };
        let quoted = ['"', '\'', '`'].map(|quote| format!("{quote}{old}{quote}"));
        let uuids: Vec<String> = effects.iter().filter_map(|effect| project::uuid_of(effect)).collect();
        let names: Vec<String> = effects.iter().map(|effect| paths::file_name(effect)).collect();
        for path in includers::scope_of(first, buffers).files_ending(&["mtl", "json", "ts", "js"]) {
            let Ok(file) = disk::text(&path) else { continue };
            let holds_any = |words: &[String]| words.iter().any(|word| file.text.contains(word));
            if !holds_any(&quoted) || !(effect::is_script_path(&path) || holds_any(&uuids) || holds_any(&names)) {
                continue;
            }
            match MaterialFile::parse(file.clone()) {
                Ok(material) if !uuids.iter().any(|uuid| material.effect_uuid() == Some(uuid)) => {}
                Ok(material) if material.keys_named(new).is_empty() => found.keys.extend(material.keys_named(old)),
                _ => found.left.push(path),
            }
        }
        found
    }

    pub fn warning(&self, old: &str, new: &str) -> Option<Text> {
        let files: Vec<String> = self.left.iter().take(MAX_NAMED_FILES).map(|path| paths::file_name(path)).collect();
        if files.is_empty() { None } else { Some(text!(lsp_old_name_left, old, new, count = self.left.len(), files)) }
    }
}
