//! Cures for WebGL 1's errors that take knowledge of Creator.

use super::reading::{Reading, as_syntax_error};
use super::text::first_precision;
use crate::check::{ProgramProblem, fixes};
use crate::effect::Dialect;
use crate::glsl::tree::{Storage, SymbolKind};
use crate::glsl::{Outline, Token, Tree, lex_str, words};
use crate::shader::CompileProblem;
use crate::shader::explain::{is_syntax_error, unknown_name};
use crate::source::{Diagnostic, builtin};
use crate::words::text;

/// `tree` is that of the reading's code.
pub fn cure(fault: Diagnostic, reading: &Reading<'_>, tree: &Tree<'_>) -> Diagnostic {
    let Some(span) = fault.span.clone() else { return fault.at(&reading.unit.span) };
    let name = span.text();
    let is_unknown_type = || reading.code.windows(2).any(|pair| pair[0].span == span && pair[1].is_word());
    let is_unparsed = is_syntax_error(&fault) || unknown_name(&fault).is_some() && is_unknown_type();
    let coded = |fault: Diagnostic| if is_unparsed { as_syntax_error(fault, reading.importer) } else { fault };
    if let Some(entry) = &reading.unit.entry
        && span == reading.unit.span
        && !is_syntax_error(&fault)
    {
        let function = reading.functions.iter().find(|function| function.is(entry));
        return ProgramProblem::UncallableEntry { entry: entry.to_string() }
            .error()
            .at(function.map_or(&span, |function| &function.span))
            .with_help(text!(check_uncallable_entry_help, entry));
    }
    if words::DERIVATIVES.contains(&name) && matches!(fault.problem(), Some(CompileProblem::NeedsExtension { .. })) {
        let line = "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])";
        return match reading.importer.has_extension_pragma {
            true => adding_line(fault.with_help(text!(check_add_pragma_help, line)), reading, line),
            false => fault.with_help(text!(check_add_extension_help)),
        };
    }
    let Some(function) = unknown_name(&fault) else { return coded(fault) };
    let is_dropped = |name: &str| {
        reading.functions.iter().any(|function| function.is(name))
            && !tree.symbols.iter().any(|symbol| symbol.name.is(name))
    };
    if is_dropped(function) {
        let problem = ProgramProblem::DroppedFunction { function: function.to_string() };
        let help = text!(check_dropped_function_help);
        return problem.error().at(&span).with_help(help);
    }
    let chunk = if fault.fix.is_none() || name.starts_with("cc_") { chunk_that_declares(name, reading) } else { None };
    let starts_with = |starts: [&str; 2]| starts.iter().any(|start| name.starts_with(start));
    let is_like_engines = starts_with(["cc_", "CC"]) || (fault.fix.is_none() && starts_with(["a_", "v_"]));
    if has_stand_ins(reading) && (chunk.is_some() || is_like_engines) {
        let problem = ProgramProblem::MayBeTheEngines { name: name.to_string() };
        return problem.warning().at(&span).with_help(text!(check_may_be_the_engines_help));
    }
    let fault = if is_only_for_models(name, reading) {
        fault.restated(ProgramProblem::UndeclaredModelMatrix { name: name.into() }).into_warning()
    } else {
        fault
    };
    coded(match chunk {
        Some(chunk) => {
            let line = format!("#include <{chunk}>");
            adding_line(fault.with_help(text!(check_add_include_help, line)), reading, &line)
        }
        None => fault,
    })
}

/// Our chunks for models declare far less than the engine's.
fn has_stand_ins(reading: &Reading<'_>) -> bool {
    let mut chunks = reading.unit.includes.iter().filter_map(|include| include.of_engine.as_ref());
    chunks.any(|chunk| builtin::name(&chunk.file.path).is_some_and(|name| name.starts_with("legacy/")))
}

/// Whether a 2.x effect uses a model's matrix under `#if CC_USE_MODEL` alone. The 2.4.5 compiler refuses it undeclared,
/// yet the `.meta` files of public projects show that their editors imported it.
fn is_only_for_models(name: &str, reading: &Reading<'_>) -> bool {
    if !name.starts_with("cc_matWorld") || reading.dialect != Dialect::V2 {
        return false;
    }
    let outline = Outline::of(&reading.tokens);
    let outer = |branch: &usize| outline.conditionals[outline.branches[*branch].conditional].inside;
    let tests_model = |branch: usize| {
        let directive = outline.branches[branch].directive;
        matches!((directive.name, directive.arguments), ("if" | "elif", [tested]) if tested.is("CC_USE_MODEL"))
    };
    let mut uses = outline.lines.iter().filter(|line| line.tokens.iter().any(|token| token.is(name)));
    uses.all(|line| std::iter::successors(line.inside, outer).any(tests_model))
}

/// Offers to add a line just after the program's precision line.
pub fn adding_line(fault: Diagnostic, reading: &Reading<'_>, line: &str) -> Diagnostic {
    let ends_its_line = |token: &&Token| token.span.file.line_text(token.span.line()).trim_end().ends_with(';');
    match first_precision(&reading.code).filter(|precision| !precision.from_engine).filter(ends_its_line) {
        Some(precision) => fault.with_fix(text!(check_add_line, line), vec![fixes::line_below(&precision.span, line)]),
        None => fault,
    }
}

/// One of the engine's chunks that declares a name at its top level, if the program does not include it yet.
fn chunk_that_declares(name: &str, reading: &Reading<'_>) -> Option<&'static str> {
    let declares = |code: &str| {
        Tree::parse(&lex_str(code)).symbols.iter().any(|symbol| {
            symbol.name.is(name)
                && matches!(
                    symbol.kind,
                    SymbolKind::Macro | SymbolKind::Function(_) | SymbolKind::Variable(Storage::Uniform)
                )
        })
    };
    let mut chunks = builtin::chunks(reading.dialect.rules().chunks);
    chunks.sort_unstable();
    let is_included = |id: &str| reading.unit.includes.iter().any(|include| id.ends_with(&include.name));
    chunks
        .into_iter()
        .find(|(_, code)| code.contains(name) && declares(code))
        .map(|(id, _)| id)
        .filter(|id| !is_included(id))
}
