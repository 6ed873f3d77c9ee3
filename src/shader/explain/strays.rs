//! Characters that GLSL does not have, such as the full-width punctuation of a Chinese keyboard.

use super::MAX_ERRORS;
use crate::glsl::{Kind, Token, tokens_at};
use crate::shader::CompileProblem;
use crate::source::Diagnostic;
use crate::words::text;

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
    let (quoted, number) = (format!("{character:?}"), format!("{:04X}", u32::from(character)));
    let fault = CompileProblem::StrayCharacter { quoted, number }.error().at(&token.span);
    match lookalike(token) {
        Some(ascii) => {
            let quoted = format!("{ascii:?}");
            fault
                .with_help(text!(shader_lookalike_help, quoted))
                .with_fix(text!(shader_change_to_code, code = quoted), vec![(token.span.clone(), ascii.into())])
        }
        None => fault.with_help(text!(shader_stray_character_help)),
    }
}

/// The code with each stray character reported, and replaced by the one that it passes for, if any.
pub fn without_strays(source: Vec<Token>, found: &mut Vec<Diagnostic>) -> Vec<Token> {
    if source.iter().all(|token| token.kind != Kind::Stray) {
        return source;
    }
    let (mut tokens, mut strays, mut last_line) = (Vec::with_capacity(source.len()), Vec::new(), None);
    for token in &source {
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
