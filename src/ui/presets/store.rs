//! Where an effect's presets are kept, and finding them again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::document::{Origin, library, through_link};
use crate::material::Preset;
use crate::source::{builtin, disk, paths};
use crate::ui::Session;

/// Larger JSON files beside an effect are game data, not presets.
const MAX_BYTES: u64 = 1 << 20;
const PRESETS: &str = "presets";

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub name: String,
    pub path: PathBuf,
}

/// Beside the effect. That of a library effect goes in the open project, outside what Creator imports, or else
/// beside the open preset. Nothing means the user's [own folder](personal_folder).
pub fn natural_folder(session: &Session) -> Option<PathBuf> {
    let document = &session.document;
    if builtin::name(&document.preset.effect).is_none() {
        return document.preset.effect.parent().map(Path::to_owned);
    }
    match (&session.project, &document.origin) {
        (Some(project), _) => Some(project.join(PRESETS)),
        (None, Origin::Preset { path, .. }) if !path.starts_with(&session.home) => path.parent().map(Path::to_owned),
        _ => None,
    }
}

pub fn personal_folder(session: &Session) -> PathBuf {
    let usual = || Some(dirs::document_dir().or_else(dirs::home_dir)?.join("spritefx"));
    session.settings.preset_folder.clone().or_else(usual).unwrap_or_else(|| session.home.join(PRESETS))
}

/// Every folder that the open effect's presets may be in.
pub fn folders(session: &Session) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::from([personal_folder(session), session.home.join(PRESETS)]);
    folders.extend(session.project.iter().map(|project| project.join(PRESETS)));
    let recent = session.settings.recent.iter().map(PathBuf::as_path).filter(|path| paths::extension(path) == "json");
    for file in recent.chain([session.document.path(), &session.document.preset.effect]) {
        if let Some(folder) = file.parent().filter(|folder| folder.is_absolute()) {
            folders.extend([folder.to_owned(), folder.join(PRESETS)]);
        }
    }
    folders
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

/// The presets in some folders, by name, that are of an effect or of the one that it was copied from.
pub fn find(effect: &Path, folders: &BTreeSet<PathBuf>) -> Vec<Known> {
    let own_text = disk::text(effect).ok();
    let original = own_text.as_ref().and_then(|file| library::original_of(&file.text));
    let is_same_effect = |other: &Path| {
        other == effect
            || Some(other) == original.as_deref()
            || own_text.as_ref().is_some_and(|own| {
                builtin::name(effect).is_none() && disk::text(other).is_ok_and(|other| other.text == own.text)
            })
    };
    let mut found = Vec::new();
    for entry in folders.iter().filter_map(|folder| std::fs::read_dir(folder).ok()).flatten().flatten() {
        let path = through_link(entry.path());
        if paths::extension(&path) == "json"
            && let Ok(file) = disk::text_within(&path, MAX_BYTES)
            && let Ok(preset) = Preset::parse(&file)
            && is_same_effect(&preset.effect)
        {
            found.push(Known { name: preset.name.unwrap_or_else(|| paths::stem(&path)), path });
        }
    }
    found.sort_by_key(|known| (known.name.to_lowercase(), known.path.clone()));
    found.dedup();
    found
}
