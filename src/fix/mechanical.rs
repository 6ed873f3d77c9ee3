//! Applies the cures that `check` knows, in rounds, since one mistake hides others.

use std::collections::HashSet;
use std::path::PathBuf;

use super::draft::{Draft, Patch};
use super::{Cured, Outcome, Wanted};
use crate::source::{Diagnostic, Fix, Severity, Span, builtin};
use crate::words::Text;

/// A compiler may report one mistake at a time. A cure that is still offered after this many is going round in circles.
const MAX_ROUNDS: usize = 200;

/// A problem, wherever it is.
type Kind = (&'static str, Text);

/// A draft, and what `check` says of it.
struct Checked<'a> {
    draft: Draft<'a>,
    found: Vec<Diagnostic>,
}

pub fn cure<'a>(start: Draft<'a>, wanted: &Wanted, outcome: &mut Outcome) -> Draft<'a> {
    let mut failed = HashSet::new();
    loop {
        let (mut state, mut cured) = (Checked { found: start.verdict(), draft: start.clone() }, Vec::new());
        for _ in 0..MAX_ROUNDS {
            let batch = curable(&state.found, wanted, &failed);
            if batch.is_empty() {
                // In a file that cannot be read, the wanted codes were never looked for.
                let is_unread = !wanted.only.is_empty() && state.draft.effect().is_err();
                let is_left = |fault: &Diagnostic| {
                    (fault.severity != Severity::Note && wanted.has_code(fault.code()))
                        || (is_unread && fault.is_error())
                };
                outcome.left.extend(state.found.into_iter().filter(is_left));
                outcome.cured.extend(cured);
                return state.draft;
            }
            let (next, applied) = round(&state, batch, &mut failed);
            cured.extend(applied.iter().map(|(fault, fix)| Cured { code: fault.code(), title: fix.title.clone() }));
            state = next.unwrap_or(state);
        }
        let endless = curable(&state.found, wanted, &failed);
        if endless.is_empty() {
            outcome.cured.extend(cured);
            return state.draft;
        }
        failed.extend(endless.iter().map(|(fault, _)| kind(fault)));
    }
}

/// Takes the batch, or else as long a start of it as can be proved. A cure that fails by itself joins `failed`.
fn round<'a>(
    state: &Checked<'a>,
    mut batch: Vec<(Diagnostic, Fix)>,
    failed: &mut HashSet<Kind>,
) -> (Option<Checked<'a>>, Vec<(Diagnostic, Fix)>) {
    loop {
        if let Some(next) = proved(state, &batch) {
            return (Some(next), batch);
        }
        if let [(fault, _)] = &batch[..] {
            failed.insert(kind(fault));
            return (None, Vec::new());
        }
        batch.truncate(batch.len() / 2);
    }
}

fn proved<'a>(state: &Checked<'a>, batch: &[(Diagnostic, Fix)]) -> Option<Checked<'a>> {
    let edits: Vec<_> = batch.iter().flat_map(|(_, fix)| fix.edits.clone()).collect();
    let draft = state.draft.with(&Patch::from(edits)).ok()?;
    let found = draft.verdict();
    let remaining: HashSet<_> = found.iter().map(identity).collect();
    if batch.iter().any(|(fault, _)| remaining.contains(&identity(fault))) {
        return None;
    }
    // The cure of an error may bring the next one to light. That of a warning must bring none.
    let errors = |found: &[Diagnostic]| found.iter().filter(|fault| fault.is_error()).count();
    let does_harm = !batch[0].0.is_error() && errors(&found) > errors(&state.found);
    if does_harm { None } else { Some(Checked { draft, found }) }
}

/// The cures that can be made together: those of errors while there are any, and no two on one line.
fn curable(found: &[Diagnostic], wanted: &Wanted, failed: &HashSet<Kind>) -> Vec<(Diagnostic, Fix)> {
    let mut batch: Vec<(Diagnostic, Fix)> = Vec::new();
    let mut taken = HashSet::new();
    for fault in found {
        let Some(fix) = &fault.fix else { continue };
        let is_ours = fix.edits.iter().any(|(span, _)| builtin::name(&span.file.path).is_some());
        if is_ours || !wanted.has_code(fault.code()) || failed.contains(&kind(fault)) {
            continue;
        }
        if batch.first().is_some_and(|(first, _)| first.is_error() != fault.is_error()) {
            break;
        }
        let lines: Vec<_> = fix.edits.iter().flat_map(|(span, _)| lines_of(span)).collect();
        if !lines.iter().any(|line| taken.contains(line)) {
            taken.extend(lines);
            batch.push((fault.clone(), fix.clone()));
        }
    }
    batch
}

fn lines_of(span: &Span) -> impl Iterator<Item = (&PathBuf, usize)> {
    (span.line()..=span.after().line()).map(|line| (&span.file.path, line))
}

fn kind(fault: &Diagnostic) -> Kind {
    (fault.code(), fault.message())
}

/// The same for a problem that a cure left where it was, even if lines have come or gone above it.
fn identity(fault: &Diagnostic) -> (Kind, Option<(&str, usize)>) {
    (kind(fault), fault.span.as_ref().map(|span| (span.file.line_text(span.line()), span.column())))
}
