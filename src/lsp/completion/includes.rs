//! What an `#include` can name.

use std::path::Path;

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind};

use super::item;
use crate::effect::chunk_folder;
use crate::lsp::describe::code_block;
use crate::lsp::view::{Cursor, View};
use crate::source::{Files, Span, builtin, paths};

/// How deep, and at how many files, a folder is looked into between two keys.
const MAX_DEPTH: usize = 6;
const MAX_FILES: usize = 5000;

/// What stands between an include's opening bracket and the cursor.
pub fn typed_name(cursor: &Cursor<'_>) -> Option<Span> {
    let directive = cursor.line_before().trim_start().strip_prefix('#')?.trim_start();
    let typed = directive.strip_prefix("include")?.trim_start().strip_prefix(['<', '"'])?;
    if typed.contains(['>', '"']) {
        None
    } else {
        Some(cursor.body.file.span(cursor.offset - typed.len()..cursor.offset))
    }
}

pub fn complete(view: &View, cursor: &Cursor<'_>, typed: &str, files: &Files) -> Vec<CompletionItem> {
    let (effect, rules) = (&view.partial.effect, view.rules());
    let programs = effect.programs.iter().filter(|program| program.body != cursor.body && !view.is_alone);
    let mut items: Vec<_> = programs.map(|program| item(&program.name, Kind::Module, None)).collect();
    let mut names = files.chunks().map(|install| chunks_in(install, rules.chunk_extension)).unwrap_or_default();
    for (name, code) in builtin::chunks(rules.chunks) {
        names.retain(|installed| installed != name);
        items.push(item(name, Kind::Reference, Some(code_block("glsl", code.trim_end()))));
    }
    if rules.importer.is_some_and(|importer| importer.loads_project_chunks) {
        if let Some(folder) = chunk_folder(&effect.file.path) {
            names.extend(chunks_in(&folder, rules.chunk_extension));
        }
        // Creator starts a relative path from the effect's folder, even inside a chunk.
        let climb = "../".repeat(typed.split('/').take_while(|part| *part == "..").count());
        let start = if climb.is_empty() { "./" } else { &climb };
        let folder = paths::absolute(&effect.file.path.with_file_name(start));
        names.extend(chunks_in(&folder, rules.chunk_extension).iter().map(|name| format!("{start}{name}")));
    }
    items.extend(names.iter().map(|name| item(name, Kind::File, None)));
    items
}

/// By path, without the extension.
fn chunks_in(folder: &Path, extension: &str) -> Vec<String> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let walk = walkdir::WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_key(|entry| entry.file_type().is_dir());
    let mut names = Vec::new();
    for entry in walk.into_iter().filter_entry(is_shown).flatten().take(MAX_FILES) {
        if paths::extension(entry.path()) == extension
            && let Ok(inside) = entry.path().strip_prefix(folder)
        {
            names.push(inside.with_extension("").to_string_lossy().replace('\\', "/"));
        }
    }
    names
}
