//! Globals whose initialisers are not constant. WebGL 1 let them pass; WebGL 2 refuses them.

use std::collections::HashSet;

use super::bodies::insert_first;
use super::code::{Code, FreeNames, Guard, Text};
use crate::glsl::Token;
use crate::glsl::macros::split_definition;
use crate::glsl::tree::Storage;
use crate::source::edit::{Edits, Overlap};

/// Moves a program's initialisers into its entries, after `calls`. A program with no entry gets a function for them,
/// and the call of that is returned.
pub fn assign(
    text: &mut Text,
    entries: &HashSet<&str>,
    calls: &str,
    varying: &HashSet<String>,
    free: &mut FreeNames,
) -> Result<String, Overlap> {
    let code = text.code();
    if entries.iter().any(|entry| !code.functions(entry).is_empty()) {
        *text = code.rewritten(|code, edits| into_entries(code, edits, entries, calls, varying))?;
        return Ok(String::new());
    }
    let function = free.take("setGlobals");
    let Some(moved) = into_function(&code, &function, varying)? else {
        free.0.remove(&function);
        return Ok(String::new());
    };
    *text = moved;
    Ok(format!("{function}();\n"))
}

/// For a program that is only included: moves them into a new function of this name, if there are any.
fn into_function(code: &Code<'_>, function: &str, varying: &HashSet<String>) -> Result<Option<Text>, Overlap> {
    let text = code.text.trim_end();
    let indent = Edits::new(text).indent(text.len());
    let empty = Text::new(format!("{text}\n\n{indent}void {function} () {{\n{indent}  }}\n"));
    let filled = empty.code().rewritten(|code, edits| into_entries(code, edits, &[function].into(), "", varying))?;
    let without_brace = filled.as_str().trim_end().trim_end_matches('}').trim_end();
    Ok((filled.as_str() != empty.as_str()).then(|| Text::new(format!("{without_brace}\n{indent}}}\n"))))
}

/// The names of a program's functions, and of its globals that are not constants.
pub fn not_constant(code: &Code<'_>) -> Vec<String> {
    let variables = code.tree.globals().filter(|global| global.storage() != Storage::Const).map(|global| global.name);
    variables.chain(code.tree.function_names()).map(|name| name.text.to_string()).collect()
}

fn varies(code: &Code<'_>, tokens: &[Token], varying: &HashSet<String>) -> bool {
    let mut names = tokens.iter().filter(|token| code.tree.is_global_word(code.tree.index_of(token)));
    names.any(|name| {
        varying.contains(name.text.as_str()) || name.text.starts_with("cc_") || name.text.starts_with("gl_")
    })
}

/// Moves them to the start of each entry, after `calls`. `varying` holds the names that are not constant.
fn into_entries(
    code: &Code<'_>,
    edits: &mut Edits<'_>,
    entries: &HashSet<&str>,
    calls: &str,
    varying: &HashSet<String>,
) {
    let entries: Vec<_> = entries.iter().flat_map(|entry| code.functions(entry)).collect();
    let mut varying = varying.clone();
    for (name, _, body) in code.tree.outline.directives().filter_map(|line| split_definition(line.definition()?)) {
        if varies(code, body, &varying) {
            varying.insert(name.text.to_string());
        }
    }
    let mut assignments: Vec<(Guard, String)> = Vec::new();
    for variable in code.tree.globals_with(Storage::Plain) {
        if let Some(value) = variable.initializer
            && varies(code, code.tree.tokens_of(value), &varying)
        {
            let bytes = code.bytes(&code.tree[value].range);
            let assignment = format!("{} = {};\n", variable.name.text, &code.text[bytes.clone()]);
            assignments.push((code.guard(code.tree[value].range.start), assignment));
            edits.replace(code.bytes(&variable.declarator).end..bytes.end, "");
        }
    }
    let mut statements = calls.to_owned();
    for run in assignments.chunk_by(|a, b| a.0 == b.0) {
        statements.extend(run[0].0.iter().flatten().map(|line| format!("{line}\n")));
        statements.extend(run.iter().map(|(_, assignment)| assignment.as_str()));
        statements += &"#endif\n".repeat(run[0].0.len());
    }
    if !statements.is_empty() {
        for (_, body) in entries {
            insert_first(code, body, &format!("{statements}\n"), edits);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::convert::code::assert_rewrites;

    #[test]
    fn what_is_not_constant_is_assigned_in_the_entry_under_its_guard() {
        assert_rewrites(
            |code, edits| into_entries(code, edits, &["frag"].into(), "", &["k".into()].into()),
            "#define K (k + 1.0)\nfloat a = s.k;\n#if A\n#else\nfloat b = K;\n#endif\nvec4 frag () {\n  f();\n}",
            "#define K (k + 1.0)\nfloat a = s.k;\n#if A\n#else\nfloat b;\n#endif\nvec4 frag () {\n  #if A\n  #else\n  b = K;\n  #endif\n\n  f();\n}",
        );
    }
}
