//! What is only spelt in a way that WebGL 1, or Creator on its behalf, does not read.

use super::source::{Piece, Source};
use super::{Step, layout};
use crate::effect::part_comment_marks;
use crate::glsl::{self, Directive, Kind, Token, ValueType};

pub fn lower(source: &Source) -> Step {
    let mut step = Step::new();
    for piece in &source.pieces {
        join_lines(piece, &mut step);
        step.extend(part_comment_marks(&piece.span));
        step.extend(piece.tokens.iter().filter_map(|token| Some((token.span.clone(), older_spelling(token)?))));
    }
    step
}

/// `1.0` for `1.0f`, and `mat2` for `mat2x2`.
fn older_spelling(token: &Token) -> Option<String> {
    let text = token.text.as_str();
    if token.kind == Kind::Number && !text.starts_with("0x") && !text.starts_with("0X") {
        let number = text.strip_suffix(['f', 'F'])?;
        return Some(if number.contains(['.', 'e', 'E']) { number.to_owned() } else { format!("{number}.0") });
    }
    ValueType::parse(text).map(|ty| ty.to_string()).filter(|name| name != text)
}

/// Only a `#pragma define` may go on after a backslash.
fn join_lines(piece: &Piece, step: &mut Step) {
    for line in glsl::lines(&piece.tokens) {
        if Directive::parse(line).is_some_and(|directive| directive.name == "pragma") {
            continue;
        }
        for (at, token) in line.iter().enumerate().filter(|(_, token)| token.kind == Kind::Continuation) {
            let gap = line.get(at + 1).map_or(token.span.after(), |next| layout::between(&token.span, &next.span));
            let span = if gap.text().trim().is_empty() { token.span.to(&gap) } else { token.span.clone() };
            step.push((span, if token.spaced { "" } else { " " }.to_owned()));
        }
    }
}
