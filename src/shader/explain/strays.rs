//! Characters that GLSL does not have, such as the full-width punctuation of a Chinese keyboard.

use super::{CODE, MAX_ERRORS, STRAY};
use crate::glsl::{Kind, Token, tokens_at};
use crate::source::Diagnostic;

/// The ASCII character that a full-width one, or an unusual space, passes for.
fn lookalike(token: &Token) -> Option<char> {
    match token.text.chars().next()? {
        character @ '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        '\u{2212}' | '\u{2013}' => Some('-'),
        character => (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')).then_some(' '),
    }
}

pub fn stray_character(token: &Token) -> Diagnostic {
    let character = token.text.chars().next().unwrap_or_default();
    let fault =
        Diagnostic::error(CODE, format!("the character {character:?} (U+{:04X}) {STRAY}", u32::from(character)))
            .at(&token.span);
    match lookalike(token) {
        Some(ascii) => fault
            .with_help(format!("it only looks like {ascii:?}; type that instead"))
            .with_fix(format!("Change to {ascii:?}"), vec![(token.span.clone(), ascii.into())]),
        None => fault.with_help("remove it, or start a comment with `//`"),
    }
}

/// The code with each stray character reported, and replaced by the one that it passes for, if any.
pub fn without_strays(source: &[Token], found: &mut Vec<Diagnostic>) -> Vec<Token> {
    let (mut tokens, mut strays, mut last_line) = (Vec::with_capacity(source.len()), Vec::new(), None);
    for token in source {
        if token.kind != Kind::Stray {
            tokens.push(token.clone());
            continue;
        }
        let ascii = lookalike(token).map(String::from).unwrap_or_default();
        // A sentence that lost its `//` is one mistake.
        if !ascii.is_empty() || last_line.replace(token.span.line()) != Some(token.span.line()) {
            strays.push(token);
        }
        tokens.extend(tokens_at(&ascii, &token.span));
    }
    found.extend(strays.into_iter().take(MAX_ERRORS).map(stray_character));
    tokens
}
