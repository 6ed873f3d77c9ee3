//! The files that a folder stands for.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::effect;
use crate::source::{Diagnostic, Files, paths};

/// What Creator and npm generate.
const GENERATED: [&str; 4] = ["library", "temp", "build", "node_modules"];

/// The effects under a folder, and the scripts that may hold shaders, in order of name.
pub fn effects_under(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        // Under `assets`, a folder called `build` or `library` is the author's own.
        let is_authors = name != "node_modules" && paths::absolute(entry.path()).iter().any(|part| part == "assets");
        name.starts_with('.') || entry.file_type().is_dir() && GENERATED.contains(&name.as_str()) && !is_authors
    };
    let entries = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry));
    let unreadable =
        |error: walkdir::Error| Diagnostic::error("file", format!("cannot read this folder: {error}")).in_file(folder);
    let is_wanted = |path: &Path| {
        // A script that says `glsl1` holds an effect that Creator has already compiled.
        let may_hold_shader = || {
            Files::default()
                .text(path)
                .is_ok_and(|file| file.text.contains("gl_FragColor") && !file.text.contains("glsl1"))
        };
        path.is_file() && (paths::extension(path) == "effect" || effect::is_script_path(path) && may_hold_shader())
    };
    let paths = entries.map(|entry| entry.map(DirEntry::into_path).map_err(unreadable));
    paths.filter(|path| path.as_ref().map_or(true, |path| is_wanted(path))).collect()
}
