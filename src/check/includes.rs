//! Includes that our loader follows and Creator does not, and the reverse.

use std::collections::HashSet;
use std::path::Path;

use super::CheckProblem;
use crate::effect::{self, Effect, EffectProblem, Importer, Include, Unit};
use crate::glsl::tree::{Symbol, SymbolKind};
use crate::glsl::{Outline, Token, Tree, lex};
use crate::source::{Diagnostic, Severity, paths};
use crate::words::text;

pub fn check(effect: &Effect, importer: &Importer, found: &mut Vec<Diagnostic>) {
    let mut includes: Vec<&Include> = effect.units().flat_map(|unit| &unit.includes).collect();
    includes.sort_by_key(|include| (&include.span.file.path, include.span.range().start));
    includes.dedup_by_key(|include| (&include.span, &include.name));
    for include in includes {
        let chunk = include.own.as_ref().map(|own| &own.file.path).filter(|path| **path != effect.file.path);
        let name = include.name.trim_end_matches(".chunk");
        if importer.has_retired_names && include.name == "cc-fog" && !include.found {
            found.retain(|fault| fault.span.as_ref() != Some(&include.span));
            let fault = CheckProblem::RetiredChunk.error().at(&include.span);
            found.push(fault.with_help(text!(check_retired_chunk_help)));
        } else if chunk.is_some() && !importer.loads_project_chunks {
            let fault = CheckProblem::ProjectChunk.error().at(&include.span);
            found.push(fault.with_help(text!(check_project_chunk_help)));
        } else if chunk.is_some() && effect::is_engine_chunk_name(name, effect.dialect) {
            let fault = CheckProblem::NamedAsEngineChunk { name: name.into() }.warning().at(&include.span);
            found.push(fault.with_help(text!(check_named_as_engine_chunk_help)));
        } else if let Some(chunk) = chunk {
            found.extend(unreached(include, chunk, effect));
        }
    }
    for unit in effect.units().filter(|_| importer.loads_project_chunks) {
        let doubles = unit.includes.iter().filter(|include| include.is_doubled);
        found.extend(doubles.filter_map(|include| doubled(include, unit, effect)));
    }
}

/// One finding stands for all the chunks that we lack. It is a note in an effect that is not for sprites anyway.
pub fn sum_up_lacked(found: &mut Vec<Diagnostic>) {
    fn lacked(fault: &Diagnostic) -> Option<&str> {
        if let Some(EffectProblem::LackedChunk { name }) = fault.problem() { Some(name) } else { None }
    }
    let all: Vec<_> = found.extract_if(.., |fault| lacked(fault).is_some()).collect();
    let Some(mut first) = all.first().cloned() else { return };
    let count = all.iter().filter_map(lacked).collect::<HashSet<_>>().len() - 1;
    if count > 0 {
        first = first.with_help(text!(check_more_lacked_chunks_help, count));
    }
    if found.iter().any(|fault| matches!(fault.problem(), Some(EffectProblem::OutOfScope { .. }))) {
        first.severity = Severity::Note;
    }
    found.push(first);
}

/// An error if the second copy of a chunk declares something again. Creator drops the functions that nothing calls.
fn doubled(include: &Include, unit: &Unit, effect: &Effect) -> Option<Diagnostic> {
    let chunk = include.own.as_ref()?;
    if unreached(include, &chunk.file.path, effect).is_some() {
        return None;
    }
    let tokens = lex(chunk);
    let outline = Outline::of(&tokens);
    let lines = outline.lines.iter().filter(|line| line.inside.is_none() && line.directive.is_none());
    let unguarded: Vec<Token> = lines.flat_map(|line| line.tokens).cloned().collect();
    let tree = Tree::parse_top_level(&unguarded);
    let is_called =
        |name: &str| unit.tokens.iter().any(|token| token.is(name) && token.span.file.path != chunk.file.path);
    let is_kept = |symbol: &&Symbol<'_>| match symbol.kind {
        SymbolKind::Function(_) => is_called(&symbol.name.text),
        _ => symbol.is_global,
    };
    let twice = tree.symbols.iter().find(is_kept)?.name;
    let fault = CheckProblem::IncludedTwice { name: twice.text.to_string() }.error().at(&include.span);
    let Some(folder) = effect::chunk_folder(&effect.file.path) else {
        return Some(fault.with_help(text!(check_included_twice_help)));
    };
    Some(renaming(fault, include, name_in(&folder, &chunk.file.path)))
}

/// An error if Creator would not find the chunk under the name that it is included by.
fn unreached(include: &Include, chunk: &Path, effect: &Effect) -> Option<Diagnostic> {
    let from = &effect.file.path;
    let places = effect::places_of_chunk(&include.name, from, effect.dialect);
    if places.iter().any(|place| paths::real(place) == paths::real(chunk)) {
        return None;
    }
    let is_url = include.name.starts_with("db://");
    let problem = if is_url { CheckProblem::DatabaseInclude } else { CheckProblem::IncludeFromChunk };
    let fault = problem.error().at(&include.span);
    // The name from the chunk folder holds for every effect, wherever it is included.
    let name = match (effect::chunk_folder(from), from.parent()) {
        (Some(folder), _) => name_in(&folder, chunk),
        (None, folder) => name_in(folder?, chunk),
    };
    Some(renaming(fault, include, name))
}

fn name_in(folder: &Path, chunk: &Path) -> String {
    paths::link(&folder.join(paths::file_name(chunk)), chunk).with_extension("").to_string_lossy().into_owned()
}

fn renaming(fault: Diagnostic, include: &Include, name: String) -> Diagnostic {
    let fault = fault.with_help(text!(check_write_code_help, cure = name));
    fault.with_fix(text!(effect_change_to_name, name), vec![(include.span.clone(), name)])
}
