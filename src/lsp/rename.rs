//! Renames everywhere at once, and only if `check` finds no more errors afterwards.

use std::collections::HashMap;
use std::path::Path;

use gen_lsp_types::{TextEdit, Uri, WorkspaceEdit};
use indexmap::IndexMap;

use super::ServerProblem;
use super::buffers::Buffers;
use super::names::Usage;
use super::positions;
use super::setters::Setters;
use super::view::View;
use crate::effect::LoadOptions;
use crate::glsl::words;
use crate::source::edit::Edits;
use crate::source::{Diagnostic, Files, paths};
use crate::words::Text;
use crate::{check, frame};

pub struct Renamed {
    pub edit: WorkspaceEdit,
    /// Of the files that still have the old name.
    pub warning: Option<Text>,
}

/// Refuses a name that something other than the author's code depends on.
pub fn own_name(view: &View, usage: Option<Usage>, buffers: &Buffers) -> Result<Usage, Diagnostic> {
    let usage = usage.ok_or_else(|| ServerProblem::NothingToRename.error())?;
    let (name, rules) = (usage.here.text(), view.rules());
    let is_declared = usage.occurrences.iter().any(|occurrence| occurrence.is_declaration);
    let is_ours = [frame::VERTEX_PROGRAM, frame::FRAGMENT_PROGRAM, frame::PER_SPRITE_BLOCK].contains(&name)
        || frame::is_own_name(name)
        || frame::is_in_own_code(name);
    let is_engines = ["main", rules.sprite_sampler].contains(&name)
        || rules.unprefixed_macros.contains(&name)
        || rules.sprite_attributes().contains(&name)
        || has_engine_prefix(name)
        || usage.occurrences.iter().any(|occurrence| buffers.is_engines(&occurrence.span.file.path));
    if is_ours || is_engines || !(is_declared || usage.is_settable) {
        return Err(ServerProblem::NotOwnName { name: name.into() }.error());
    }
    if usage.is_unsure {
        return Err(ServerProblem::UnsureInMacro { name: name.into() }.error());
    }
    Ok(usage)
}

fn has_engine_prefix(name: &str) -> bool {
    ["gl_", "GL_", "cc_", "CC_"].iter().any(|prefix| name.starts_with(prefix))
}

pub fn rename(view: &View, offset: usize, new: &str, buffers: &Buffers) -> Result<Renamed, Diagnostic> {
    let usage = own_name(view, Usage::everywhere(view, offset, buffers), buffers)?;
    let old = usage.here.text();
    if new == old {
        return Ok(Renamed { edit: WorkspaceEdit::default(), warning: None });
    }
    if !is_usable(new, usage.is_program) {
        return Err(ServerProblem::UnusableName { name: new.into() }.error());
    }
    if usage.neighbours.contains(new) {
        return Err(ServerProblem::NameTaken { name: new.into() }.error());
    }
    let mut by_file: IndexMap<&Path, (Edits<'_>, Vec<TextEdit>)> = IndexMap::new();
    for span in usage.occurrences.iter().map(|occurrence| &occurrence.span) {
        let file = &*span.file;
        let (edits, sent) = by_file.entry(&file.path).or_insert_with(|| (Edits::new(&file.text), Vec::new()));
        edits.replace(span.range(), new);
        sent.push(positions::edit(span, new));
    }
    let (before, mut after) = (buffers.workspace.files(), buffers.workspace.files());
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for (path, (edits, sent)) in by_file {
        buffers.check_editable(path)?;
        after = after.with(path, edits.apply()?);
        changes.extend(buffers.uri_of(path).map(|uri| (uri, sent)));
    }
    for effect in &usage.effects {
        prove(effect, &before, &after)?;
    }
    let setters = if usage.is_settable { Setters::of(old, new, &usage.effects, buffers) } else { Setters::default() };
    for key in &setters.keys {
        buffers.check_editable(&key.file.path)?;
        if let Some(uri) = buffers.uri_of(&key.file.path) {
            changes.entry(uri).or_default().push(positions::edit(key, new));
        }
    }
    let warning = setters.warning(old, new);
    Ok(Renamed { edit: WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() }, warning })
}

fn is_usable(name: &str, is_program: bool) -> bool {
    let is_spelt_well =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || (is_program && c == '-'));
    let is_reserved = words::is_keyword(name, true)
        || words::is_builtin_function(name)
        || has_engine_prefix(name)
        || name.contains("__");
    is_spelt_well && (is_program || !(is_reserved || name.starts_with(|c: char| c.is_ascii_digit())))
}

fn prove(effect: &Path, before: &Files, after: &Files) -> Result<(), Diagnostic> {
    let (options, file) = (LoadOptions::default(), paths::file_name(effect));
    // The part of a header that cannot be read may hold the name too.
    if crate::effect::load(effect, &options, before).is_err() {
        return Err(ServerProblem::HeaderUnread { file }.error());
    }
    let errors = |files: &Files| -> Vec<Diagnostic> {
        check::verdict(effect, &options, files).into_iter().filter(Diagnostic::is_error).collect()
    };
    let (mut known, found) = (errors(before), errors(after));
    for fault in found {
        match known.iter().position(|old| (old.code(), old.line()) == (fault.code(), fault.line())) {
            Some(same) => drop(known.swap_remove(same)),
            None => return Err(ServerProblem::RenameBreaks { file, reason: fault.message() }.error()),
        }
    }
    Ok(())
}
