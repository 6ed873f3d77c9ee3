//! Adds statements to a function, laid out like those that it has.

use super::code::{Code, end, start};
use crate::glsl::tree::Statement;
use crate::source::edit::{Edits, indented};

/// Where the first token inside a body's braces is, or else the closing one.
fn first_inside(code: &Code<'_>, body: &Statement<'_>) -> usize {
    let first = code.tree.block_statements(body).first().map_or(body.range.end - 1, |first| first.range.start);
    start(&code.tokens[first])
}

pub fn insert_first(code: &Code<'_>, body: &Statement<'_>, statements: &str, edits: &mut Edits<'_>) {
    let (brace, first) = (&code.tokens[body.range.start], first_inside(code, body));
    let line_end = edits.lines(&brace.span.range()).end;
    let text = indented(statements, edits.indent(first));
    if first >= line_end && !code.text[end(brace)..line_end].contains("/*") {
        edits.insert(line_end, text);
    } else {
        edits.insert(end(brace), format!("\n{text}"));
    }
}

pub fn insert_last(code: &Code<'_>, body: &Statement<'_>, statement: &str, edits: &mut Edits<'_>) {
    let brace = start(&code.tokens[body.range.end - 1]);
    let line = edits.lines(&(brace..brace)).start;
    if code.text[line..brace].trim().is_empty() {
        edits.insert(line, indented(statement, edits.indent(first_inside(code, body))));
    } else {
        edits.insert(brace, format!("{statement} "));
    }
}
