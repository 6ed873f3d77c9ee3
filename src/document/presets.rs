//! Where an effect's presets are kept, and finding them again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Document, Origin, library, through_link};
use crate::material::Preset;
use crate::source::{builtin, disk, paths};

/// Larger JSON files beside an effect are game data, not presets.
const MAX_BYTES: u64 = 1 << 20;
const PRESETS: &str = "presets";

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub name: String,
    pub path: PathBuf,
}

/// What decides where a document's presets are.
pub struct Places<'a> {
    pub document: &'a Document,
    /// spritefx's own folder.
    pub home: &'a Path,
    pub project: Option<&'a Path>,
    /// The user's choice, for presets that belong to no folder or project.
    pub chosen: Option<&'a Path>,
    pub recent: &'a [PathBuf],
}

impl Places<'_> {
    /// Where a new preset of this name goes.
    pub fn path_for(&self, name: &str) -> PathBuf {
        let folder = self.natural_folder().unwrap_or_else(|| self.personal_folder());
        folder.join(file_name(&self.document.preset.effect, name))
    }

    /// Whether a new preset goes to the folder that the user may choose.
    pub fn goes_to_personal_folder(&self) -> bool {
        self.natural_folder().is_none()
    }

    /// Every folder that the effect's presets may be in.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders = BTreeSet::from([self.personal_folder(), self.home.join(PRESETS)]);
        if let Some(project) = self.project {
            folders.insert(project.join(PRESETS));
        }
        let recent = self.recent.iter().map(PathBuf::as_path).filter(|path| paths::extension(path) == "json");
        for file in recent.chain([self.document.path(), &self.document.preset.effect]) {
            if let Some(folder) = file.parent()
                && folder.is_absolute()
            {
                folders.extend([folder.to_owned(), folder.join(PRESETS)]);
            }
        }
        folders
    }

    /// Beside the effect. That of a library effect goes in the open project, outside what Creator imports, or else
    /// beside the open preset.
    fn natural_folder(&self) -> Option<PathBuf> {
        let effect = &self.document.preset.effect;
        if builtin::name(effect).is_none() {
            return effect.parent().map(Path::to_owned);
        }
        match (self.project, &self.document.origin) {
            (Some(project), _) => Some(project.join(PRESETS)),
            (None, Origin::Preset { path, .. }) if !path.starts_with(self.home) => path.parent().map(Path::to_owned),
            _ => None,
        }
    }

    fn personal_folder(&self) -> PathBuf {
        if let Some(chosen) = self.chosen {
            return chosen.to_owned();
        }
        match dirs::document_dir().or_else(dirs::home_dir) {
            Some(documents) => documents.join("spritefx"),
            None => self.home.join(PRESETS),
        }
    }
}

/// `glow.boss-hit.json`, with nothing in it that Windows refuses in a file's name.
fn file_name(effect: &Path, name: &str) -> String {
    let words: Vec<String> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    format!("{}.{}.json", paths::stem(effect), if words.is_empty() { "preset".into() } else { words.join("-") })
}

/// The presets in some folders, by name, that are of an effect or of the one that it was copied from.
pub fn find(effect: &Path, folders: &BTreeSet<PathBuf>) -> Vec<Known> {
    let source = disk::text(effect).ok();
    let original = source.as_ref().and_then(|source| library::original_of(&source.text));
    let is_same_effect = |other: &Path| {
        if other == effect || Some(other) == original.as_deref() {
            return true;
        }
        let Some(source) = &source else { return false };
        builtin::name(effect).is_none() && disk::text(other).is_ok_and(|other| other.text == source.text)
    };
    let mut found = Vec::new();
    for folder in folders {
        let Ok(entries) = std::fs::read_dir(folder) else { continue };
        for entry in entries.flatten() {
            let path = through_link(entry.path());
            if paths::extension(&path) == "json"
                && let Ok(file) = disk::text_within(&path, MAX_BYTES)
                && let Ok(preset) = Preset::parse(&file)
                && is_same_effect(&preset.effect)
            {
                found.push(Known { name: preset.name.unwrap_or_else(|| paths::stem(&path)), path });
            }
        }
    }
    found.sort_by_key(|known| (known.name.to_lowercase(), known.path.clone()));
    found.dedup();
    found
}
