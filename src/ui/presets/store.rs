//! Where an effect's presets are kept, and finding them again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::material::Preset;
use crate::source::{Files, builtin, paths};

/// Larger JSON files beside an effect are game data, not presets.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub name: String,
    pub path: PathBuf,
}

/// Beside the effect, or for a built-in effect in spritefx's own folder.
pub fn folder(effect: &Path, home: &Path) -> PathBuf {
    effect.parent().filter(|_| builtin::name(effect).is_none()).map_or_else(|| home.join("presets"), Path::to_owned)
}

/// `glow.boss-hit.json`, with nothing in it that Windows refuses in a file's name.
pub fn file_name(effect: &Path, name: &str) -> String {
    let words: Vec<String> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    format!("{}.{}.json", paths::stem(effect), if words.is_empty() { "preset".into() } else { words.join("-") })
}

/// The presets of an effect in some folders and among some files, by name.
pub fn find(effect: &Path, folders: &[PathBuf], others: &[PathBuf]) -> Vec<Known> {
    let listed = folders
        .iter()
        .filter_map(|folder| std::fs::read_dir(folder).ok())
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let candidates: BTreeSet<PathBuf> =
        listed.chain(others.iter().cloned()).filter(|path| paths::extension(path) == "json").collect();
    let files = Files::default();
    let read = |path: PathBuf| {
        let preset = Preset::parse(&Files::decode(&path, &files.bytes(&path, MAX_BYTES).ok()?))
            .ok()
            .filter(|preset| preset.effect == effect)?;
        Some(Known { name: preset.name.unwrap_or_else(|| paths::stem(&path)), path })
    };
    let mut found: Vec<Known> = candidates.into_iter().filter_map(read).collect();
    found.sort_by_key(|known| known.name.to_lowercase());
    found
}
