//! Tells a 3.x effect from a 2.x one, which share a file format.

use std::path::Path;

use super::container::ProgramSource;
use super::{Dialect, EffectProblem};
use crate::glsl::{Token, lex};
use crate::project;
use crate::source::{Diagnostic, Files, builtin};
use crate::words::{Text, text};

/// Asks the `.meta`, then the project, then the code. Where the code leaves a doubt, a note says what decided.
pub fn dialect(path: &Path, programs: &[ProgramSource], files: &Files, notes: &mut Vec<Diagnostic>) -> Dialect {
    let of_project = || Some(project::version_of_project(project::root_of(path)?, files)?.major);
    match project::version_in_meta(path, files).or_else(of_project) {
        Some(2) => Dialect::V2,
        Some(3) => Dialect::V3,
        _ => {
            let (dialect, note) = from_code(&programs.iter().map(|program| lex(&program.body)).collect::<Vec<_>>());
            if builtin::name(path).is_none() {
                notes.extend(note.map(|note| note.in_file(path)));
            }
            dialect
        }
    }
}

fn from_code(programs: &[Vec<Token>]) -> (Dialect, Option<Diagnostic>) {
    let mention = |words: &[&str]| programs.iter().flatten().find(|token| words.contains(&token.text.as_str()));
    let guess = |dialect: Dialect, reason: Text, other: Dialect| {
        let note = EffectProblem::GuessedDialect { dialect, reason }.note();
        note.with_help(text!(effect_guessed_dialect_help, other = other.to_string()))
    };
    let old = |reason: Text, at: &Token| (Dialect::V2, Some(guess(Dialect::V2, reason, Dialect::V3).at(&at.span)));
    // Only 3.x has this name, so old names beside it are slips in a 3.x effect.
    if mention(&["cc_spriteTexture"]).is_some() {
        return (Dialect::V3, None);
    }
    let mut runs = programs.iter().flat_map(|tokens| tokens.windows(3));
    if let Some(run) = runs.find(|run| run[0].is("uniform") && run[1].is("sampler2D") && run[2].is("texture")) {
        return old(text!(effect_guess_old_sampler), &run[2]);
    }
    if mention(&["a_texCoord"]).is_some() {
        return (Dialect::V3, None);
    }
    let has_new_chunks = mention(&["builtin", "legacy"]).is_some();
    // With no UV attribute to go by, what only 2.x can draw on its own WebGL decides.
    let old_output = if has_new_chunks { None } else { mention(&["gl_FragColor"]) };
    match mention(&["a_uv0", "CCTexture", "CC_USE_MODEL"]).or(old_output) {
        Some(name) => old(text!(effect_guess_old_name, name = name.text), name),
        None if has_new_chunks => (Dialect::V3, None),
        None => (Dialect::V3, Some(guess(Dialect::V3, text!(effect_guess_no_old_names), Dialect::V2))),
    }
}
