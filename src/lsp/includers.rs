//! Finds the effects that may include a chunk, by the names that their text holds.

use std::path::{Path, PathBuf};

use super::buffers::Buffers;
use crate::effect::chunk_dialect;
use crate::project::Scope;
use crate::source::paths;

/// The file's project, or else the editor's folder that holds it, or else its own surroundings.
pub fn scope_of(file: &Path, buffers: &Buffers) -> Scope {
    let scope = Scope::around(file);
    match buffers.roots.iter().find(|root| file.starts_with(root)) {
        Some(root) if !scope.is_project => Scope::whole(root),
        _ => scope,
    }
}

/// Those that name the chunk, or a chunk that leads to it.
pub fn on_disk(chunk: &Path, buffers: &Buffers) -> Vec<PathBuf> {
    let files = buffers.workspace.files();
    let paths = scope_of(chunk, buffers).files_ending(&["effect", "chunk", "inc"]);
    let mut unmatched: Vec<_> = paths.iter().filter_map(|path| files.text(path).ok()).collect();
    let (mut names, mut effects) = (vec![paths::stem(chunk)], Vec::new());
    while let Some(name) = names.pop() {
        let includes = |line: &str| line.contains("include") && line.contains(&name);
        let found: Vec<_> = unmatched.extract_if(.., |file| file.text.lines().any(includes)).collect();
        for file in found {
            match chunk_dialect(&file.path) {
                Some(_) => names.push(paths::stem(&file.path)),
                None => effects.push(file.path.clone()),
            }
        }
    }
    effects
}

/// The open effects, and then those of `on_disk` that are not open.
pub fn with_open(on_disk: &[PathBuf], buffers: &Buffers) -> Vec<PathBuf> {
    let open = buffers.open.iter().map(|buffer| &buffer.file.path).filter(|path| chunk_dialect(path).is_none());
    open.chain(on_disk.iter().filter(|path| buffers.at(path).is_none())).cloned().collect()
}
