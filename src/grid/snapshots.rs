//! Values that are set aside as a look. Each is a preset in spritefx's own folder, so it outlives the window.

use std::path::{Path, PathBuf};

use crate::material::Preset;
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, paths};

fn folder(home: &Path) -> PathBuf {
    home.join("snapshots")
}

pub fn is_snapshot(home: &Path, path: &Path) -> bool {
    path.parent() == Some(&folder(home))
}

/// In the order in which they were taken.
pub fn list(home: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder(home)).into_iter().flatten().flatten();
    let mut found: Vec<(u64, PathBuf)> =
        entries.filter_map(|entry| Some((number_of(&entry.path())?, entry.path()))).collect();
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

pub fn take(home: &Path, preset: &Preset, name: &str) -> Result<PathBuf, Diagnostic> {
    let last = list(home).last().and_then(|path| number_of(path)).unwrap_or(0);
    let path = folder(home).join(format!("snapshot-{}.json", last.saturating_add(1)));
    let json = Preset { name: Some(name.to_owned()), ..preset.clone() }.to_json(&path);
    save::make_folder_for(&path)?;
    save::write(&path, Kind::New, json.as_bytes(), &Consent::NONE)?;
    Ok(path)
}

pub fn delete(path: &Path) -> Result<(), Diagnostic> {
    save::delete(path, Kind::Private, &Consent::NONE)
}

fn number_of(path: &Path) -> Option<u64> {
    paths::file_name(path).strip_prefix("snapshot-")?.strip_suffix(".json")?.parse().ok()
}
