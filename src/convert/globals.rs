//! Globals whose initialisers are not constant. WebGL 1 let them pass; WebGL 2 refuses them.

use std::collections::HashSet;

use super::code::{Code, end, range};
use super::entry::insert_first;
use crate::glsl::declarations::Storage;
use crate::glsl::macros::Definition;
use crate::glsl::{Token, functions};

/// For a program that is only included: moves them into a new function of this name, if there are any.
pub fn into_function(code: &Code, function: &str, varying: &HashSet<String>) -> Option<String> {
    let text = code.text().trim_end();
    let indent = code.edits().indent(text.len());
    let with_function = format!("{text}\n\n{indent}void {function} () {{\n{indent}  }}\n");
    let moved = into_entries(&Code::new(&with_function), &[function].into(), "", varying);
    (moved != with_function).then(|| format!("{}\n{indent}}}\n", moved.trim_end().trim_end_matches('}').trim_end()))
}

/// The names of a program's functions, and of its globals that are not constants.
pub fn not_constant(code: &Code) -> Vec<String> {
    let items = code.items();
    let variables = items.iter().flat_map(|item| item.variables());
    let variables = variables.filter(|own| own.qualifiers.storage != Storage::Const).map(|own| own.name);
    variables.chain(functions::defined(&items)).map(|name| name.text.to_string()).collect()
}

/// Moves them to the start of each entry, after `calls`. `varying` holds the names that are not constant.
pub fn into_entries(code: &Code, entries: &HashSet<&str>, calls: &str, varying: &HashSet<String>) -> String {
    let (mut edits, items) = (code.edits(), code.items());
    let entries: Vec<_> = entries.iter().flat_map(|entry| code.functions(entry)).collect();
    let variables = || items.iter().flat_map(|item| item.variables());
    let mut varying = varying.clone();
    let varies = |tokens: &[Token], varying: &HashSet<String>| {
        tokens.iter().enumerate().filter(|(at, _)| *at == 0 || !tokens[at - 1].is(".")).any(|(_, token)| {
            varying.contains(token.text.as_str()) || token.text.starts_with("cc_") || token.text.starts_with("gl_")
        })
    };
    for (directive, _) in code.directives() {
        let words = directive.arguments;
        let words = if directive.name == "pragma" { words.get(1..).unwrap_or_default() } else { words };
        let definition = Definition::parse(words).filter(|_| matches!(directive.name, "define" | "pragma"));
        if let Some(definition) = definition.filter(|own| varies(&own.body, &varying)) {
            varying.insert(definition.name.text.into());
        }
    }
    let mut assignments: Vec<(&[Vec<String>], String)> = Vec::new();
    for variable in variables().filter(|own| own.qualifiers.storage == Storage::Plain && !entries.is_empty()) {
        let Some(value) = variable.initializer.filter(|value| varies(value, &varying)).map(range) else { continue };
        let assignment = format!("{} = {};\n", variable.name.text, &code.text()[value.clone()]);
        assignments.push((code.guard(value.start), assignment));
        edits.replace(end(variable.name)..value.end, "");
    }
    let mut statements = calls.to_owned();
    for run in assignments.chunk_by(|a, b| a.0 == b.0) {
        statements.extend(run[0].0.iter().flatten().map(|line| format!("{line}\n")));
        statements.extend(run.iter().map(|(_, assignment)| assignment.as_str()));
        statements += &"#endif\n".repeat(run[0].0.len());
    }
    for (_, body) in entries.into_iter().filter(|_| !statements.is_empty()) {
        insert_first(code, &code.tokens[body], &format!("{statements}\n"), &mut edits);
    }
    edits.apply()
}
