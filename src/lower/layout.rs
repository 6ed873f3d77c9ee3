//! Lays new code out like the code round it.

use super::Edit;
use crate::glsl::{self, Kind};
use crate::source::Span;
use crate::source::edit::{indent_of, indented};

/// One level of indentation.
pub const LEVEL: &str = "  ";

pub fn indent(span: &Span) -> &str {
    indent_of(span.file.line_text(span.line()))
}

pub fn start_of(span: &Span) -> Span {
    span.file.span(span.range().start..span.range().start)
}

/// What lies between two spans.
pub fn between(first: &Span, second: &Span) -> Span {
    first.file.span(first.range().end..second.range().start.max(first.range().end))
}

/// A paragraph above a span's line and that line's comment. It splits a line on which the span is not first.
pub fn paragraph_above(span: &Span, code: &str) -> Edit {
    let (file, mut line, indent) = (&span.file, span.line(), indent(span));
    if file.line_range(line).start + indent.len() < span.range().start {
        return (start_of(span), format!("\n{}\n{indent}", indented(code, indent)));
    }
    while line > 1
        && file.line_text(line - 1).trim_start().starts_with("//")
        && !file.line_text(line - 1).contains("*/")
    {
        line -= 1;
    }
    (start_of(&file.span(file.line_range(line))), indented(code, indent) + "\n")
}

/// Statements in braces, for a line with this indentation. A part of several lines keeps their relative places.
pub fn block(parts: &[String], indent: &str) -> String {
    let inner = format!("{indent}{LEVEL}");
    let lines: String = parts.iter().map(|part| indented(&outdented(part), &inner)).collect();
    format!("{{\n{lines}{indent}}}")
}

/// Statements in the place of one: on lines of their own, and in braces unless they can do without.
pub fn statements(parts: &[String], indent: &str, needs_braces: bool) -> String {
    if needs_braces { block(parts, indent) } else { parts.join(&format!("\n{indent}")) }
}

/// With no blank ends, or the margin that its lines share. The first counts only if it starts a line.
fn outdented(text: &str) -> String {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let margin = text.lines().skip(1).filter(is_code).map(|line| indent_of(line).len()).min().unwrap_or(0);
    let lines: Vec<&str> = text.lines().map(|line| &line[margin.min(indent_of(line).len())..]).collect();
    lines.join("\n").trim().to_owned()
}

/// A body with statements added at its start and its end. One that has no braces gains them.
pub fn body_with(body: &str, first: &[String], last: &[String], indent: &str) -> String {
    let inside = body.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    let opens_line = |(head, _): &(&str, &str)| head.trim().is_empty() || head.trim_start().starts_with("//");
    let Some((head, rest)) = inside.and_then(|inside| inside.split_once('\n')).filter(opens_line) else {
        let own = inside.unwrap_or(if body == ";" { "" } else { body }).to_owned();
        return block(&[first, &[own], last].concat(), indent);
    };
    let code = rest.lines().find(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let inner = code.map_or(format!("{indent}{LEVEL}"), |line| indent_of(line).to_owned());
    let first = indented(&first.join("\n"), &inner);
    if last.is_empty() {
        return format!("{{{head}\n{first}{rest}}}");
    }
    format!("{{{head}\n{first}{}\n{}{indent}}}", rest.trim_end(), indented(&last.join("\n"), &inner))
}

/// New text for a span, with a space wherever it would otherwise run into the text beside it.
fn apart(span: &Span, mut text: String) -> String {
    let is_wordy = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let merge = |left: Option<char>, right: Option<char>| {
        left.zip(right).is_some_and(|(a, b)| is_wordy(a) && is_wordy(b) || a == b && "+-".contains(a))
    };
    let (before, after) = (&span.file.text[..span.range().start], &span.file.text[span.range().end..]);
    if merge(before.chars().next_back(), text.chars().next()) {
        text.insert(0, ' ');
    }
    if merge(text.chars().next_back(), after.chars().next()) {
        text.push(' ');
    }
    text
}

/// The edits, with any comment that they would drop put first. Nothing if they would drop a directive.
pub fn keeping_comments(mut edits: Vec<Edit>) -> Option<Vec<Edit>> {
    let new: String = edits.iter().map(|(_, text)| text.as_str()).collect();
    let mut directives = 0;
    for (span, text) in &mut edits {
        let mut tokens = glsl::lex(span);
        directives += tokens.iter().filter(|token| token.is("#")).count();
        tokens.retain(|token| token.kind != Kind::Newline);
        let mut lost = String::new();
        for pair in tokens.windows(2) {
            let gap = between(&pair[0].span, &pair[1].span);
            let comment = gap.text().trim();
            if !comment.lines().all(|line| new.contains(line.trim())) {
                lost += comment;
                lost += &if comment.contains("//") { format!("\n{}", indent(span)) } else { " ".to_owned() };
            }
        }
        *text = apart(span, lost + text);
    }
    (new.matches('#').count() >= directives).then_some(edits)
}
