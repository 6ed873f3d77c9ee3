//! A chunk by itself. Any name that it lacks may come from its includer, so only its syntax is checked.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::{allowed, finished};
use crate::effect;
use crate::glsl::{Outline, Token, Tree, tokens_at};
use crate::shader::explain::errors_despite_missing_code;
use crate::source::{Diagnostic, Files, on_large_stack, paths};

/// What is wrong with it whoever includes it.
pub fn of_lone_chunk(path: &Path, files: &Files) -> Vec<Diagnostic> {
    let check = || {
        let partial = effect::load_lone_chunk(path, files)?;
        let mut found = allowed::unknown_codes(&files.text(path)?);
        for (_, unit) in &partial.programs {
            // An includer may have a program of that name, or lie in another folder.
            found.extend(unit.faults.iter().cloned().map(Diagnostic::into_warning));
            found.extend(syntax_errors(&unit.tokens));
        }
        let identity = paths::identity(path);
        found.retain(|fault| fault.path.as_ref().is_some_and(|place| paths::identity(place) == identity));
        allowed::silence(&mut found, &[], &[]);
        Ok(found)
    };
    let outcome: Result<_, Vec<Diagnostic>> = on_large_stack(check).unwrap_or_else(|bug| Err(vec![bug]));
    finished(outcome.unwrap_or_else(|faults| faults), path)
}

fn syntax_errors(tokens: &[Token]) -> Vec<Diagnostic> {
    let found = with_switches_off_and_on(tokens);
    let Some(first) = tokens.first().filter(|_| !found.is_empty()) else { return found };
    if Tree::parse_top_level(tokens).functions().next().is_some() {
        return found;
    }
    // It may be meant for the inside of a function.
    let body = [&tokens_at("void host () {\n", &first.span), tokens, &tokens_at("\n}\n", &first.span)].concat();
    if with_switches_off_and_on(&body).is_empty() { Vec::new() } else { found }
}

fn with_switches_off_and_on(tokens: &[Token]) -> Vec<Diagnostic> {
    let outline = Outline::of(tokens);
    let tested = outline.branches.iter().flat_map(|branch| branch.directive.arguments);
    let defined = outline.directives().filter_map(|directive| directive.definition()).flatten();
    let in_code: HashSet<_> =
        outline.code().map(|(at, _)| &tokens[at]).chain(defined).map(|token| &token.text).collect();
    let is_switch = |token: &&Token| token.is_word() && !token.is("defined") && !in_code.contains(&token.text);
    let on: BTreeSet<_> = tested.filter(is_switch).map(|token| (token.text.to_string(), "1".to_owned())).collect();
    let mut found = errors_despite_missing_code(tokens, &[]);
    if !on.is_empty() {
        found.extend(errors_despite_missing_code(tokens, &Vec::from_iter(on)));
    }
    found
}
