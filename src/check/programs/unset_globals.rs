//! In Unity a global is a material's value. Here it is a plain variable, which reads zero until the code sets it.

use std::collections::HashMap;

use super::resources::Stage;
use crate::check::ProgramProblem;
use crate::glsl::tree::{Meaning, Storage, SymbolKind};
use crate::glsl::{Token, closing, words};
use crate::source::Diagnostic;
use crate::words::text;

const WRITING: [&str; 7] = ["=", "+=", "-=", "*=", "/=", "++", "--"];

/// A warning for each global that is read, and that certainly nothing writes.
pub fn check((reading, tree): Stage<'_>) -> Vec<Diagnostic> {
    let mut suspects: HashMap<&str, (&Token, bool)> = HashMap::new();
    for global in tree.globals_with(Storage::Plain) {
        if global.initializer.is_none() && !global.name.from_engine && !words::is_sampler(&global.ty.text) {
            suspects.insert(&global.name.text, (global.name, false));
        }
    }
    if suspects.is_empty() || !reading.is_whole {
        return Vec::new();
    }
    let is_output = |kind: &SymbolKind| matches!(kind, SymbolKind::Parameter(Storage::Out | Storage::InOut));
    let mut calls_may_write = tree.symbols.iter().any(|symbol| is_output(&symbol.kind));
    for definition in reading.directives().filter_map(|(_, directive)| directive.definition()) {
        calls_may_write |= definition.iter().any(|token| WRITING.contains(&token.text.as_str()));
        for token in definition {
            suspects.remove(token.text.as_str());
        }
    }
    for at in tree.global_words() {
        let name = tree.tokens[at].text.as_str();
        let Some((_, is_read)) = suspects.get_mut(name) else { continue };
        if may_be_written(tree.tokens, at, calls_may_write) {
            suspects.remove(name);
        } else {
            *is_read |= !matches!(tree.meaning(at), Meaning::Declares(_));
        }
    }
    let warning = |(name, _): (&Token, bool)| {
        let problem = ProgramProblem::UnsetGlobal { name: name.text.to_string() };
        problem.warning().at(&name.span).with_help(text!(check_unset_global_help))
    };
    suspects.into_values().filter(|(_, is_read)| *is_read).map(warning).collect()
}

fn may_be_written(tokens: &[Token], name: usize, calls_may_write: bool) -> bool {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let mut end = name + 1;
    loop {
        match text(end) {
            "." => end += 2,
            "[" => end = closing(tokens, end).map_or(tokens.len(), |close| close + 1),
            _ => break,
        }
    }
    let before = text(name.wrapping_sub(1));
    let is_argument = matches!(before, "(" | ",") && matches!(text(end), ")" | ",");
    WRITING.contains(&text(end)) || matches!(before, "++" | "--") || (is_argument && calls_may_write)
}
