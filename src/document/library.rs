//! The effect library: what each effect calls itself, and making a copy of one for the user to edit.

use std::path::{Path, PathBuf};

use super::{Document, Origin};
use crate::material::Preset;
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, Files, SourceFile, Workspace, builtin, paths};

/// In the order shown. An effect names its own on its third line.
pub const CATEGORIES: [&str; 9] =
    ["Color", "Light", "Outline and shadow", "Status", "Transition", "Motion", "Screen and lens", "Rainbow", STACKS];
pub const STACKS: &str = "Ready stacks";
const CATEGORY_MARK: &str = "// Category: ";

/// Something in the library, in English.
pub struct Entry {
    pub name: &'static str,
    pub title: String,
    pub description: String,
    pub category: &'static str,
}

/// By category, then by title.
pub fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    for name in builtin::effects() {
        let text = text_of(name);
        let Heading { title, description } = Heading::of(text);
        let category = text.lines().find_map(|line| line.strip_prefix(CATEGORY_MARK)).unwrap_or_default();
        entries.push(Entry { name, title: title.into(), description: description.into(), category });
    }
    for name in builtin::stacks() {
        let Ok(preset) = Preset::parse(&SourceFile::decode(&builtin::path(name), text_of(name).as_bytes())) else {
            continue;
        };
        let (title, description) = (preset.name.unwrap_or_default(), preset.about.unwrap_or_default());
        entries.push(Entry { name, title, description, category: STACKS });
    }
    entries.sort_by_cached_key(|entry| {
        (CATEGORIES.iter().position(|known| *known == entry.category), entry.title.clone())
    });
    entries
}

fn text_of(name: &str) -> &'static str {
    builtin::file(name).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// The first two lines of an effect's file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading<'a> {
    pub title: &'a str,
    pub description: &'a str,
}

impl<'a> Heading<'a> {
    fn of(text: &'a str) -> Self {
        let mut lines = text.lines().map(|line| line.trim_start_matches('/').trim());
        Self { title: lines.next().unwrap_or_default(), description: lines.next().unwrap_or_default() }
    }

    pub fn of_builtin(name: &str) -> Self {
        Self::of(text_of(name))
    }
}

/// The library effect that a text is, or began as a copy of: it still opens with that one's title and description.
pub fn original_of(text: &str) -> Option<PathBuf> {
    let heading = Heading::of(text);
    builtin::effects().find(|name| Heading::of_builtin(name) == heading).map(builtin::path)
}

/// Copies a preset's effect and its built-in textures. Returns what to open: the copy or, if there are textures or
/// tuned values, a preset of it that holds them.
pub fn copy(
    values: Preset,
    is_tuned: bool,
    chosen: &Path,
    consent: &Consent,
    workspace: &Workspace,
) -> Result<PathBuf, Diagnostic> {
    let effect = &values.effect.clone();
    let (files, destination) = (workspace.files(), chosen.to_owned());
    save::write(&destination, Kind::New, &files.bytes(effect, Files::MAX_TEXT_BYTES)?, consent)?;
    let mut document = Document::new(
        Preset { effect: destination.clone(), name: Some(paths::stem(&destination)), ..values },
        Origin::Effect,
    );
    document.load(workspace);
    if !is_tuned && document.preset.material.textures().next().is_none() {
        return Ok(destination);
    }
    for texture in document.preset.material.textures_mut().filter(|texture| builtin::name(texture).is_some()) {
        let bytes = files.bytes(texture, Files::MAX_TEXT_BYTES)?;
        *texture = destination.with_file_name(format!("{}.{}", paths::stem(texture), paths::extension(texture)));
        if std::fs::read(&texture).ok().as_deref() != Some(&*bytes) {
            *texture = paths::unused(texture);
            save::write(texture, Kind::New, &bytes, &Consent::NONE)?;
        }
    }
    let preset = paths::unused(&destination.with_extension("json"));
    document.save_as(&preset, &Consent::NONE, workspace)?;
    Ok(preset)
}
