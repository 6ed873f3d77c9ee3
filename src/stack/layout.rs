//! Lays preprocessed code out for people to read, with the author's line breaks and line comments.

use std::ops::Range;

use crate::glsl::{Origin, Token};

const INDENT: &str = "  ";
/// Deeper code is not indented further, so that the text grows only with its tokens.
const MAX_INDENT: usize = 16;

/// `spelling` gives the text for the token at an index. Every line ends in a line end.
pub fn lay_out(tokens: &[Token], range: Range<usize>, spelling: &dyn Fn(usize) -> String) -> String {
    let (mut text, mut depth, mut parentheses) = (String::new(), 0_usize, 0_usize);
    for at in range.clone() {
        let (token, previous) = (&tokens[at], tokens[range.start..at].last());
        depth = depth.saturating_sub(usize::from(token.is("}")));
        let follows_statement = previous.is_none_or(|previous| {
            parentheses == 0 && matches!(previous.text.as_str(), ";" | "{" | "}") && !token.is(";") && !token.is("else")
        });
        let is_on_new_line = previous.is_some_and(|previous| previous.span.line() != token.span.line());
        if follows_statement || (is_on_new_line && token.spaced) {
            if let Some(previous) = previous {
                text += &comment_after(previous);
                text += "\n";
            }
            let runs_on = !follows_statement && !token.is("{") && !token.is("else");
            let indent = INDENT.repeat((depth + usize::from(runs_on)).min(MAX_INDENT));
            for line in lines_above(token, previous.is_some() && is_on_new_line, previous.is_none() || is_on_new_line) {
                text += &if line.is_empty() { "\n".to_owned() } else { format!("{indent}{line}\n") };
            }
            text += &indent;
        } else if token.spaced {
            text += " ";
        }
        text += &spelling(at);
        match token.text.as_str() {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            "{" => depth += 1,
            _ => {}
        }
    }
    match tokens[range].last() {
        Some(last) => text + &comment_after(last) + "\n",
        None => text,
    }
}

pub fn indented(code: &str) -> String {
    code.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("  {line}\n") }).collect()
}

/// The comment lines directly above a token that starts its line, and an empty one if a gap comes before them.
fn lines_above(token: &Token, keeps_gap: bool, keeps_comments: bool) -> Vec<&str> {
    let (file, line) = (&token.span.file, token.span.line());
    let starts_line = || file.text[file.line_range(line).start..token.span.range().start].trim_end().is_empty();
    let mut lines = Vec::new();
    if !keeps_comments || token.from_engine || !starts_line() {
        return lines;
    }
    for above in (1..line).rev().map(|above| file.line_text(above).trim()) {
        if !is_safe_comment(above) {
            lines.extend((above.is_empty() && keeps_gap).then_some(""));
            break;
        }
        lines.push(above);
    }
    lines.reverse();
    lines
}

fn comment_after(token: &Token) -> String {
    let file = &token.span.file;
    let rest = file.text.get(token.span.range().end..file.line_range(token.span.line()).end).unwrap_or_default().trim();
    if token.origin == Origin::InPlace && is_safe_comment(rest) { format!(" {rest}") } else { String::new() }
}

/// Not one that could not be decoded, or that would reach past its line.
fn is_safe_comment(line: &str) -> bool {
    line.starts_with("//")
        && !line.ends_with('\\')
        && !["\u{fffd}", "/*", "*/", "}%", "%}"].iter().any(|bad| line.contains(bad))
}
