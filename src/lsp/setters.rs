//! The files that set a property or a macro by its name, and would lose their value to a rename.

use std::path::{Path, PathBuf};

use super::buffers::Buffers;
use super::includers;
use crate::material::mtl::MaterialFile;
use crate::source::{Span, disk, paths};
use crate::words::{Text, text};
use crate::{document, effect, project};

/// In a preset, the objects whose keys are properties.
const PRESET_SECTIONS: [&str; 3] = ["properties", "drivers", "keys"];
/// A message has room for this many.
const MAX_NAMED_FILES: usize = 8;

#[derive(Default)]
pub struct Setters {
    /// In the effects' materials and those materials' companions, which are renamed too.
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
        let scope = includers::scope_of(first, buffers);
        let mut paths = scope.files_ending(&["mtl", "ts", "js"]);
        // Presets may lie where Creator imports nothing.
        let mut whole = scope;
        whole.is_project = false;
        paths.extend(whole.files_ending(&["json"]));
        for path in paths {
            let Ok(file) = disk::text(&path) else { continue };
            let holds_any = |words: &[String]| words.iter().any(|word| file.text.contains(word));
            if !(effect::is_script_path(&path) || holds_any(&uuids) || holds_any(&names)) {
                continue;
            }
            let material = if paths::extension(&path) == "mtl" { MaterialFile::parse(file.clone()).ok() } else { None };
            match material {
                Some(material) if uuids.iter().any(|uuid| material.effect_uuid() == Some(uuid)) => {
                    found.add(&path, material.keys_named(old), &material.keys_named(new));
                    if let Some(kept) = document::companion_of(&path).and_then(|path| disk::text(&path).ok()) {
                        let [old, new] = [old, new].map(|name| project::json_keys(&kept, &PRESET_SECTIONS, name));
                        found.add(&kept.path, old, &new);
                    }
                }
                None if holds_any(&quoted) => found.left.push(path),
                _ => {}
            }
        }
        // Copies of a material may share a companion.
        found.keys.sort_by(|a, b| (&a.file.path, a.range().start).cmp(&(&b.file.path, b.range().start)));
        found.keys.dedup_by(|a, b| a.file.path == b.file.path && a.range() == b.range());
        found
    }

    fn add(&mut self, path: &Path, old: Vec<Span>, new: &[Span]) {
        if new.is_empty() {
            self.keys.extend(old);
        } else if !old.is_empty() {
            self.left.push(path.into());
        }
    }

    pub fn warning(&self, old: &str, new: &str) -> Option<Text> {
        let files: Vec<String> = self.left.iter().take(MAX_NAMED_FILES).map(|path| paths::file_name(path)).collect();
        if files.is_empty() { None } else { Some(text!(lsp_old_name_left, old, new, count = self.left.len(), files)) }
    }
}
