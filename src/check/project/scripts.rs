//! Properties that a project's scripts set on a material, and that none of its effects has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::set_calls::{SETTER, names_set_by};
use super::settable::settable_names;
use crate::check::CheckProblem;
use crate::check::inputs::files_under;
use crate::effect::{self, LoadOptions, is_script_path};
use crate::project::{AssetKind, Scope, is_engine_property};
use crate::source::{Diagnostic, SourceFile, Span, Workspace, disk, nearest_name, on_large_stack};
use crate::words::text;

/// Each is compared with every name of the project's effects.
const MAX_SUGGESTIONS: usize = 100;
const UNIFORM: &str = "uniform";

/// For the scripts under a folder. Which material a script holds is not followed, so any effect of its project will do.
pub fn stale_names_in_scripts(folder: &Path, workspace: &Workspace) -> Vec<Diagnostic> {
    on_large_stack(|| stale_names(folder, workspace)).unwrap_or_else(|bug| vec![bug.in_file(folder)])
}

fn stale_names(folder: &Path, workspace: &Workspace) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut by_project: BTreeMap<PathBuf, Vec<Span>> = BTreeMap::new();
    for script in texts_under(folder, |path| is_script_path(path) && holds(path, SETTER)) {
        let scope = Scope::around(&script.path);
        // Elsewhere, its effects may lie anywhere.
        if !scope.is_project && !scope.folder.ends_with("assets") {
            continue;
        }
        match names_set_by(&script) {
            Ok(names) => {
                let own = names.into_iter().filter(|name| !is_engine_property(name.text()));
                by_project.entry(scope.folder).or_default().extend(own);
            }
            Err(fault) => {
                let note = CheckProblem::ScriptUnread { reason: fault.message() }.note();
                found.push(match &fault.span {
                    Some(span) => note.at(span),
                    None => note.in_file(&script.path),
                });
            }
        }
    }
    for (root, names) in by_project.into_iter().filter(|(_, names)| !names.is_empty()) {
        let shaders = texts_under(&root, may_declare_uniforms);
        let known: BTreeSet<String> = shaders.iter().flat_map(|file| names_in(file, workspace)).collect();
        for span in names.iter().filter(|name| !known.contains(name.text())) {
            let candidates = known.iter().map(String::as_str);
            let near = if found.len() < MAX_SUGGESTIONS { nearest_name(span.text(), candidates) } else { None };
            let help = near.map_or(text!(check_set_in_vain_help), |name| text!(did_you_mean, name));
            found.push(CheckProblem::SetInVain { name: span.text().into() }.warning().at(span).with_help(help));
        }
    }
    found
}

/// A file that cannot be read is reported by the search for effects.
fn texts_under(folder: &Path, is_wanted: fn(&Path) -> bool) -> Vec<Arc<SourceFile>> {
    files_under(folder, is_wanted).into_iter().flatten().filter_map(|path| disk::text(&path).ok()).collect()
}

fn holds(path: &Path, word: &str) -> bool {
    disk::text(path).is_ok_and(|file| file.text.contains(word))
}

fn may_declare_uniforms(path: &Path) -> bool {
    AssetKind::of(path) == Some(AssetKind::Effect) || (is_script_path(path) && holds(path, UNIFORM))
}

/// The properties and uniforms. Where those cannot be told, any word that may be one.
fn names_in(file: &SourceFile, workspace: &Workspace) -> Vec<String> {
    let words = |text: &str| Vec::from_iter(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
    if is_script_path(&file.path) {
        // A script may put its GLSL together in any way.
        let end = |rest: &str| match rest.find([';', '{']) {
            Some(at) if rest[at..].starts_with('{') => rest.find('}'),
            end => end,
        };
        return file
            .text
            .split(UNIFORM)
            .skip(1)
            .flat_map(|rest| words(&rest[..end(rest).unwrap_or(rest.len())]))
            .collect();
    }
    match effect::load(&file.path, &LoadOptions::default(), &workspace.files()) {
        Ok(effect) => settable_names(&effect),
        Err(_) => words(&file.text),
    }
}
