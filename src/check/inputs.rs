//! The files that a folder stands for.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::CheckProblem;
use crate::effect::{self, Dialect};
use crate::project::{self, AssetKind};
use crate::source::{Diagnostic, disk, paths};

/// What Creator generates.
const GENERATED: [&str; 3] = ["library", "temp", "build"];

/// The effects, chunks and materials under a folder, and the scripts that may hold shaders, in order of name.
pub fn assets_under(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    // Only 3.x loads a project's chunks, and an `.inc` may be in any language.
    let is_chunk = |path: &Path| effect::chunk_dialect(path) == Some(Dialect::V3);
    files_under(folder, |path| holds_effect(path) || is_chunk(path) || AssetKind::of(path) == Some(AssetKind::Material))
}

/// Teams link shared folders into projects, so links are followed, and each real folder is read once.
pub(super) fn files_under(folder: &Path, is_wanted: impl Fn(&Path) -> bool + Sync) -> Vec<Result<PathBuf, Diagnostic>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let as_file = |entry: Result<DirEntry, walkdir::Error>| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        // A link back to a folder above it hides nothing.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => {
            let link = error.path().filter(|link| !is_skipped(link, true))?;
            Some(Err(CheckProblem::DeadLink.note().in_file(link)))
        }
        Err(error) => Some(Err(CheckProblem::UnreadableFolder { reason: error.to_string() }.error().in_file(folder))),
    };
    let mut is_first_visit = paths::first_visits();
    let is_entered = |entry: &DirEntry| {
        (entry.depth() == 0 || !is_skipped(entry.path(), entry.file_type().is_dir())) && is_first_visit(entry)
    };
    let files: Vec<_> = walk.filter_entry(is_entered).filter_map(as_file).collect();
    files.into_par_iter().filter(|file| file.as_deref().map_or(true, &is_wanted)).collect()
}

fn is_skipped(path: &Path, is_folder: bool) -> bool {
    let name = paths::file_name(path).to_lowercase();
    let is_generated = || GENERATED.contains(&name.as_str()) && !is_in_assets(&paths::absolute(path));
    name.starts_with('.') || (is_folder && (name == "node_modules" || is_generated()))
}

/// There, a folder called `build` or `library` is the author's own. An `assets` above the project does not count.
fn is_in_assets(path: &Path) -> bool {
    let in_project = project::root_of(path).and_then(|root| path.strip_prefix(root).ok());
    in_project.unwrap_or(path).iter().any(|part| part == "assets")
}

/// A script that cannot be read may hold anything, and reading it again says why.
fn holds_effect(path: &Path) -> bool {
    let has_glsl =
        |text: &str| text.contains("main") && (text.contains("gl_FragColor") || text.contains("gl_FragData"));
    AssetKind::of(path) == Some(AssetKind::Effect)
        || (effect::is_script_path(path) && disk::text(path).map_or(true, |file| has_glsl(&file.text)))
}
