//! Code actions: the cure of each problem in a range, all cures at once, and the preview.

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionDisabled, CodeActionKind, CodeActionParams, CodeActionTriggerKind, Command, Range, TextEdit,
    WorkspaceEdit,
};
use similar::{DiffTag, TextDiff};

use super::buffers::{Buffer, Buffers};
use super::{positions, preview, publisher};
use crate::effect::chunk_dialect;
use crate::fix::{self, Change, Patch, Wanted};
use crate::game::GameProblem;
use crate::material::Preset;
use crate::source::Diagnostic;
use crate::words::tr;

pub const ADD_SCRIPT: &str = "spritefx.addScript";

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
        actions.extend(add_script(asked.range, buffer, found));
    }
    if is_wanted("source.fixAll") && chunk_dialect(&buffer.file.path).is_none() {
        let cures =
            fix::cures(&Preset::of_effect(&buffer.file.path).into(), &buffers.workspace, &Wanted::default(), None);
        if !cures.changes.is_empty() {
            let (title, kind) = (tr!(lsp_fix_all).into(), Some(CodeActionKind::SourceFixAll));
            actions.push(CodeAction { title, kind, ..making(&cures.changes, buffers) });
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
        ..making(&changes, buffers)
    })
}

/// The cure of `no-script`, which is a new file and no edit. A problem with no place is shown on the first line.
fn add_script(asked: Range, buffer: &Buffer, found: &[Diagnostic]) -> Option<CodeAction> {
    let is_it = |fault: &&Diagnostic| {
        matches!(fault.problem(), Some(GameProblem::NoScript)) && fault.path.as_ref() == Some(&buffer.file.path)
    };
    let fault = found.iter().find(is_it).filter(|_| asked.start.line == 0)?;
    let title: String = tr!(lsp_add_script).into();
    Some(CodeAction {
        command: Some(Command::new(title.clone(), None, ADD_SCRIPT.into(), Some(vec![buffer.uri.0.as_str().into()]))),
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![publisher::shown(fault, Range::default())]),
        ..CodeAction::default()
    })
}

/// An action with the edit, or with the reason why it cannot be made.
fn making(changes: &[Change], buffers: &Buffers) -> CodeAction {
    match changes.iter().try_for_each(|change| buffers.check_editable(&change.before.path)) {
        Ok(()) => CodeAction { edit: edit_of(changes, buffers), ..CodeAction::default() },
        Err(fault) => CodeAction {
            disabled: Some(CodeActionDisabled { reason: fault.message().to_string() }),
            ..CodeAction::default()
        },
    }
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
