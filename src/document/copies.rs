//! Finds the copy that a project already has of an effect or a picture from outside it.

use std::path::{Path, PathBuf};

use crate::material::mtl::Shape;
use crate::project::{AssetKind, Meta, Scope};
use crate::source::{disk, paths};
use crate::stage::Image;

/// A file with a `.meta` needs no search, since its copy keeps its UUID.
pub(super) fn copy_in_project(asset: &Path, kind: AssetKind, material: &Path) -> Option<PathBuf> {
    let scope = Scope::around(material);
    if !scope.is_project || scope.imports(asset) || Shape::is_sprite_effect(asset) || Meta::path_for(asset).exists() {
        return None;
    }
    let stem = paths::stem(asset);
    let contents = |path: &Path| {
        let mut bytes = disk::bytes(path, Image::MAX_FILE_BYTES).ok()?.into_owned();
        // Git may have changed the copy's line ends.
        if kind == AssetKind::Effect {
            bytes.retain(|byte| *byte != b'\r');
        }
        Some(bytes)
    };
    let original = contents(asset)?;
    // Copies are named after their original, which spares reading every picture of the project.
    let is_copy = |path: &PathBuf| paths::stem(path).starts_with(&stem) && contents(path).as_ref() == Some(&original);
    scope.list().assets.into_iter().filter(|found| found.kind == kind).map(|found| found.path).find(is_copy)
}
