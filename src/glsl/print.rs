//! Tokens back into text.

use super::Token;

/// The tokens on one line, spaced as they were written.
pub fn join(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && token.spaced {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

/// Preprocessed code for people to read: a statement a line, indented by its braces.
pub fn print(tokens: &[Token]) -> String {
    let mut text = String::new();
    let (mut depth, mut parentheses, mut start) = (0_usize, 0_usize, 0);
    for (index, token) in tokens.iter().enumerate() {
        match token.text.as_str() {
            "(" => parentheses += 1,
            ")" => parentheses = parentheses.saturating_sub(1),
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        let next = tokens.get(index + 1);
        let runs_on = token.is("}") && next.is_some_and(|next| next.is(";") || next.is("else"));
        if next.is_none() || (parentheses == 0 && matches!(token.text.as_str(), ";" | "{" | "}") && !runs_on) {
            text.push_str(&"  ".repeat(depth.min(32)));
            text.push_str(&join(&tokens[start..=index]));
            text.push_str(if token.is("}") && depth == 0 { "\n\n" } else { "\n" });
            start = index + 1;
        }
        depth += usize::from(token.is("{"));
    }
    text
}
