//! Codes that a team has chosen not to hear of: `// spritefx-allow CODE` in a file, and `--allow`.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use super::{CheckProblem, code_named, verdict};
use crate::source::{Diagnostic, SourceFile, Span};
use crate::words::text;

const MARK: &str = "spritefx-allow";
/// Those of GLSL and scripts, and that of a header.
const COMMENT_STARTS: [&str; 4] = ["//", "/*", "/**", "#"];
const SPACES: [char; 4] = [' ', '\t', '\u{a0}', '\u{3000}'];
const COMMAS: [char; 3] = [',', '，', '、'];

/// Drops the findings whose code is in `codes`, or is allowed by one of `effects` or by the file that they are in.
/// One that bears on the verdict leaves a note, so that silence is never taken for Creator's acceptance.
pub fn silence(found: &mut Vec<Diagnostic>, effects: &[&Arc<SourceFile>], codes: &[&str]) {
    let everywhere: Vec<&str> = effects.iter().flat_map(|file| allowed_by(file)).chain(codes.iter().copied()).collect();
    let mut by_file: HashMap<PathBuf, Vec<&str>> = HashMap::new();
    let mut doubts = BTreeSet::new();
    found.retain(|fault| {
        let in_own_file = fault.span.as_ref().is_some_and(|span| {
            by_file.entry(span.file.path.clone()).or_insert_with(|| allowed_by(&span.file)).contains(&fault.code())
        });
        let is_allowed = (in_own_file || everywhere.contains(&fault.code())) && !stands_for_allowed(fault);
        if is_allowed && verdict::depends_on(fault) {
            doubts.insert((fault.path.clone(), fault.code()));
        }
        !is_allowed
    });
    for (path, code) in doubts {
        let mut note = CheckProblem::Allowed { code }.note();
        note.path = path;
        found.push(note);
    }
}

/// Whether this is the note that [`silence`] leaves.
pub fn stands_for_allowed(fault: &Diagnostic) -> bool {
    matches!(fault.problem(), Some(CheckProblem::Allowed { .. }))
}

/// A warning for each code that a file allows and nothing has, and for each mark that names none.
pub fn unknown_codes(file: &Arc<SourceFile>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for span in named_in(file) {
        if span.text() == MARK {
            found.push(CheckProblem::NoCode.warning().at(&span).with_help(text!(check_unknown_code_help)));
            continue;
        }
        let Err(near) = code_named(span.text()) else { continue };
        let fault = CheckProblem::UnknownCode { code: span.text().to_owned() }.warning().at(&span);
        found.push(match near {
            Some(name) => fault
                .with_help(text!(did_you_mean, name))
                .with_fix(text!(effect_change_to_name, name), vec![(span, name.into())]),
            None => fault.with_help(text!(check_unknown_code_help)),
        });
    }
    found
}

/// The codes that a file's comments allow.
pub fn allowed_by(file: &Arc<SourceFile>) -> Vec<&'static str> {
    named_in(file).iter().filter_map(|span| code_named(span.text()).ok()).collect()
}

/// The words that follow each mark, up to the first that is no code and has no comma before it: a reason may follow.
/// A mark with no such word stands for itself.
fn named_in(file: &Arc<SourceFile>) -> Vec<Span> {
    let is_in_code = |character: char| character.is_ascii_alphanumeric() || character == '-';
    let mut spans = Vec::new();
    for (at, _) in file.text.match_indices(MARK) {
        let before = file.text[..at].trim_end_matches(SPACES);
        let goes_on_comment =
            before.strip_suffix('*').is_some_and(|lead| lead.trim_end_matches(SPACES).ends_with('\n'));
        if !goes_on_comment && !COMMENT_STARTS.iter().any(|start| before.ends_with(start)) {
            continue;
        }
        let (mut rest, mut is_first) =
            (file.text[at + MARK.len()..].trim_start_matches(SPACES).trim_start_matches([':', '：']), true);
        loop {
            let word = rest.trim_start_matches(|c| SPACES.contains(&c) || COMMAS.contains(&c));
            let has_comma = rest[..rest.len() - word.len()].contains(COMMAS);
            let (start, length) = (file.text.len() - word.len(), word.find(|c| !is_in_code(c)).unwrap_or(word.len()));
            if length == 0 || !(is_first || has_comma || code_named(&word[..length]).is_ok()) {
                break;
            }
            spans.push(file.span(start..start + length));
            (rest, is_first) = (&word[length..], false);
        }
        if is_first {
            spans.push(file.span(at..at + MARK.len()));
        }
    }
    spans
}
