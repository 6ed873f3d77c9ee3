//! Cures for WebGL 1's errors that take knowledge of Creator.

use super::reading::Reading;
use super::text::first_precision;
use crate::check::fixes;
use crate::glsl::tree::{Storage, SymbolKind};
use crate::glsl::{Token, Tree, lex_str, words};
use crate::shader::explain::{is_syntax_error, is_unknown_name};
use crate::source::{Diagnostic, builtin};

/// `tree` is that of the reading's code.
pub fn cure(mut fault: Diagnostic, reading: &Reading<'_>, tree: &Tree<'_>) -> Diagnostic {
    let Some(span) = fault.span.clone() else { return fault.at(&reading.unit.span) };
    let name = span.text();
    let is_unknown_type = || reading.code.windows(2).any(|pair| pair[0].span == span && pair[1].is_word());
    if is_syntax_error(&fault) || is_unknown_name(&fault) && is_unknown_type() {
        fault.code = reading.importer.syntax_error_code.into();
    }
    if let Some(entry) = &reading.unit.entry
        && span == reading.unit.span
        && !is_syntax_error(&fault)
    {
        let function = reading.functions.iter().find(|function| function.is(entry));
        return Diagnostic::error("EFX2406", format!("Creator cannot call \"{entry}\" from the `main` that it adds"))
            .at(function.map_or(&span, |function| &function.span))
            .with_help(format!("an entry is `vec4 {entry} ()`, in a program that has no `main` of its own"));
    }
    if words::DERIVATIVES.contains(&name) && fault.message.contains("extension") {
        let line = "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])";
        return match reading.importer.has_extension_pragma {
            true => adding_line(fault.with_help(format!("add `{line}`")), reading, line),
            false => fault.with_help("add `#extension GL_OES_standard_derivatives : enable` above the precision line"),
        };
    }
    if !is_unknown_name(&fault) {
        return fault;
    }
    let is_dropped = |name: &str| {
        reading.functions.iter().any(|function| function.is(name))
            && !tree.symbols.iter().any(|symbol| symbol.name.is(name))
    };
    if let Some(function) = fault.message.split('"').nth(1).filter(|function| is_dropped(function)) {
        let message = format!("Creator drops \"{function}\", because no function that it keeps calls it by name");
        let help = "it does not look inside a plain #define; write `#pragma define`, or call the function directly";
        return Diagnostic::error("EFX2406", message).at(&span).with_help(help);
    }
    let chunk = if fault.fix.is_none() || name.starts_with("cc_") { chunk_that_declares(name, reading) } else { None };
    // Our chunks for models are stand-ins, and declare far less than the engine's.
    let has_stand_ins = reading.unit.includes.iter().any(|include| include.name.starts_with("legacy/"));
    if has_stand_ins && fault.fix.is_none() && (chunk.is_some() || name.starts_with("cc_") || name.starts_with("CC")) {
        let message = format!("\"{name}\" is not in spritefx's chunks, but may be in the engine's");
        return Diagnostic::warning("unsupported", message)
            .at(&span)
            .with_help("to be sure, give --chunks the chunk folder of your Creator install");
    }
    match chunk {
        Some(chunk) => {
            let line = format!("#include <{chunk}>");
            adding_line(fault.with_help(format!("it is the engine's; add `{line}` to this program")), reading, &line)
        }
        None => fault,
    }
}

/// Offers to add a line just after the program's precision line.
pub fn adding_line(fault: Diagnostic, reading: &Reading<'_>, line: &str) -> Diagnostic {
    let ends_its_line = |token: &&Token| token.span.file.line_text(token.span.line()).trim_end().ends_with(';');
    match first_precision(&reading.code).filter(|precision| !precision.from_engine).filter(ends_its_line) {
        Some(precision) => fault.with_fix(format!("Add \"{line}\""), vec![fixes::line_below(&precision.span, line)]),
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
