//! What is only spelt in a way that WebGL 1, or Creator on its behalf, does not read.

use super::source::{Piece, Source};
use super::{Step, layout};
use crate::glsl::{self, Directive, Kind, Token, ValueType};

pub fn lower(source: &Source) -> Step {
    let mut step = Step::new();
    for piece in &source.pieces {
        join_lines(piece, &mut step);
        part_comment_marks(piece, &mut step);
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

/// Creator strips `/* */` before `//`, so a `/*` in a line comment swallows the code below it.
fn part_comment_marks(piece: &Piece, step: &mut Step) {
    let file = &piece.span.file;
    let last_close = file.text.rfind("*/").unwrap_or(0);
    for pair in piece.tokens.windows(2).filter(|pair| pair[1].kind == Kind::Newline) {
        let gap = layout::between(&pair[0].span, &pair[1].span);
        let after_blocks = &gap.text()[line_comment_start(gap.text())..];
        for (at, _) in after_blocks.match_indices("/*") {
            let star = gap.range().end - after_blocks.len() + at + 1;
            // Taking the second slash of `//*` leaves the first as code, even if it is closed on the same line.
            if star < last_close && (at == 1 || !after_blocks[at + 2..].contains("*/")) {
                step.push((file.span(star..star), " ".to_owned()));
            }
        }
    }
}

/// In a text of comments and white space. Its length if it has no line comment.
fn line_comment_start(gap: &str) -> usize {
    let mut rest = gap.trim_start();
    while let Some(inside) = rest.strip_prefix("/*") {
        rest = inside.split_once("*/").map_or("", |(_, after)| after.trim_start());
    }
    gap.len() - rest.len()
}
