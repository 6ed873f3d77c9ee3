//! The files that a folder stands for.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::CheckProblem;
use crate::source::{Diagnostic, disk, paths};
use crate::{effect, project};

/// What Creator generates.
const GENERATED: [&str; 3] = ["library", "temp", "build"];

/// The effects under a folder, and the scripts that may hold shaders, in order of name.
/// Teams link shared folders into projects, so links are followed, and each real folder is read once.
pub fn effects_under(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let wanted = |entry: Result<DirEntry, walkdir::Error>| match entry {
        Ok(entry) => is_wanted(&entry).then(|| Ok(entry.into_path())),
        Err(error) if is_dead_link(&error) => None,
        Err(error) => Some(Err(CheckProblem::UnreadableFolder { reason: error.to_string() }.error().in_file(folder))),
    };
    let mut is_first_visit = paths::first_visits();
    let is_entered = |entry: &DirEntry| (entry.depth() == 0 || !is_skipped(entry)) && is_first_visit(entry);
    walk.filter_entry(is_entered).filter_map(wanted).collect()
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    let is_generated = || GENERATED.contains(&name.as_str()) && !is_in_assets(&paths::absolute(entry.path()));
    name.starts_with('.') || (entry.file_type().is_dir() && (name == "node_modules" || is_generated()))
}

/// There, a folder called `build` or `library` is the author's own. An `assets` above the project does not count.
fn is_in_assets(path: &Path) -> bool {
    let in_project = project::root_of(path).and_then(|root| path.strip_prefix(root).ok());
    in_project.unwrap_or(path).iter().any(|part| part == "assets")
}

fn is_wanted(entry: &DirEntry) -> bool {
    let path = entry.path();
    // A script that says `glsl1` holds an effect that Creator has already compiled.
    let may_hold_shader =
        || disk::text(path).is_ok_and(|file| file.text.contains("gl_FragColor") && !file.text.contains("glsl1"));
    entry.file_type().is_file()
        && (paths::extension(path) == "effect" || (effect::is_script_path(path) && may_hold_shader()))
}

/// A link that leads nowhere, or back to a folder above it, hides no effect.
fn is_dead_link(error: &walkdir::Error) -> bool {
    error.loop_ancestor().is_some() || error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound)
}
