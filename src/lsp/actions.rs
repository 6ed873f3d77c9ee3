//! Code actions: the cure of each problem in a range, all cures at once, and the preview.

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionTriggerKind, Command, Range, TextEdit, WorkspaceEdit,
};
use similar::{DiffTag, TextDiff};

use super::buffers::{Buffer, Buffers, chunk_dialect};
use super::{positions, preview, publisher};
use crate::fix::{self, Change, Patch, Wanted};
use crate::material::Preset;
use crate::source::Diagnostic;
use crate::words::tr;

/// `found` is what the checkers last found, in any file.
pub fn offer(asked: &CodeActionParams, found: &[Diagnostic], buffers: &Buffers) -> Vec<CodeAction> {
    let Some(buffer) = buffers.get(&asked.text_document.uri) else { return Vec::new() };
    let is_wanted = |kind: &str| match &asked.context.only {
        Some(kinds) => kinds.iter().any(|wanted| kind.starts_with(&String::from(wanted.clone()))),
        // An editor asks by itself each time the cursor moves, to show its light bulb.
        None => kind == "quickfix" || asked.context.trigger_kind != Some(CodeActionTriggerKind::Automatic),
    };
    let mut actions = Vec::new();
    if is_wanted("quickfix") {
        actions.extend(quick_fixes(asked.range, buffer, found, buffers));
    }
    if is_wanted("source.fixAll") && chunk_dialect(&buffer.file.path).is_none() {
        let cures =
            fix::cures(&Preset::of_effect(&buffer.file.path).into(), &buffers.workspace, &Wanted::default(), None);
        if !cures.changes.is_empty() {
            let edit = edit_of(&cures.changes, buffers);
            actions.push(CodeAction {
                title: tr!(lsp_fix_all).into(),
                kind: Some(CodeActionKind::SourceFixAll),
                edit,
                ..CodeAction::default()
            });
        }
    }
    if is_wanted("source") {
        let title: String = tr!(lsp_open_preview).into();
        let command =
            Command::new(title.clone(), None, preview::COMMAND.into(), Some(vec![buffer.uri.0.as_str().into()]));
        actions.push(CodeAction {
            title,
            kind: Some(CodeActionKind::Source),
            command: Some(command),
            ..CodeAction::default()
        });
    }
    actions
}

/// Of the problems in the range, or if none of those has a cure, on its lines.
fn quick_fixes(asked: Range, buffer: &Buffer, found: &[Diagnostic], buffers: &Buffers) -> Vec<CodeAction> {
    let (mut inside, mut beside) = (Vec::new(), Vec::new());
    for fault in found {
        let Some(span) = &fault.span else { continue };
        let Range { start, end } = positions::range(span);
        if start.line <= asked.end.line
            && end.line >= asked.start.line
            && buffers.at(&span.file.path).is_some_and(|holder| holder.uri == buffer.uri)
            && let Some(action) = quick_fix(fault, buffers)
        {
            let list = if start <= asked.end && end >= asked.start { &mut inside } else { &mut beside };
            // Effects that share a chunk find the same problem in it.
            if !list.contains(&action) {
                list.push(action);
            }
        }
    }
    if inside.is_empty() { beside } else { inside }
}

/// Nothing if a file has changed since the problem was found. The editor asks again when it hears of the new ones.
fn quick_fix(fault: &Diagnostic, buffers: &Buffers) -> Option<CodeAction> {
    let cure = fault.fix.as_ref()?;
    let changes = Patch::from(cure.edits.clone()).changes().ok()?;
    let files = buffers.workspace.files();
    let is_current = |change: &Change| files.text(&change.before.path).is_ok_and(|now| now.text == change.before.text);
    if !changes.iter().all(|change| is_current(change) && !buffers.is_engines(&change.before.path)) {
        return None;
    }
    Some(CodeAction {
        title: cure.title.to_string(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![publisher::shown(fault, positions::range(fault.span.as_ref()?))]),
        is_preferred: Some(true),
        edit: Some(edit_of(&changes, buffers)?),
        ..CodeAction::default()
    })
}

/// Line by line, so that the cursor and the folds stay where they are.
fn edit_of(changes: &[Change], buffers: &Buffers) -> Option<WorkspaceEdit> {
    let mut by_file = HashMap::new();
    for Change { before, after } in changes {
        let (old, new): (Vec<&str>, Vec<&str>) =
            (before.text.split_inclusive('\n').collect(), after.split_inclusive('\n').collect());
        let start_of = |line: usize| before.line_range(line + 1).start;
        let mut edits: Vec<TextEdit> = Vec::new();
        for step in TextDiff::from_slices(&old, &new).ops().iter().filter(|step| step.tag() != DiffTag::Equal) {
            let replaced = before.span(start_of(step.old_range().start)..start_of(step.old_range().end));
            edits.push(positions::edit(&replaced, &new[step.new_range()].concat()));
        }
        by_file.insert(buffers.uri_of(&before.path)?, edits);
    }
    Some(WorkspaceEdit { changes: Some(by_file), ..WorkspaceEdit::default() })
}
