//! Arrays of samplers become single samplers: wgpu has such arrays only on some hardware.

use std::collections::HashMap;

use super::uniforms::Scope;
use crate::glsl::{Token, closing};

pub fn element(array: &str, index: usize) -> String {
    format!("_{array}_{index}")
}

/// `maps[1]` becomes that sampler. `texture(maps[i], uv)` becomes a choice between one call for each.
pub fn apply(tokens: Vec<Token>, lengths: &HashMap<String, usize>, scope: &Scope<'_>) -> Vec<Token> {
    if lengths.is_empty() {
        return tokens;
    }
    // Constants first, so that those inside the arguments of a choice are replaced too.
    rewrite(&rewrite(&tokens, lengths, scope, false), lengths, scope, true)
}

fn rewrite(tokens: &[Token], lengths: &HashMap<String, usize>, scope: &Scope<'_>, choices: bool) -> Vec<Token> {
    let subscript = |at: usize| {
        let length = *lengths.get(tokens.get(at)?.text.as_str())?;
        let close = tokens.get(at + 1).filter(|open| open.is("[")).and_then(|_| closing(tokens, at + 1))?;
        Some((length, close, scope.evaluate(&tokens[at + 2..close])))
    };
    let mut output = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if let Some((length, close, Some(index))) = subscript(at) {
            // An index out of range stays, for the compiler to report.
            let index = usize::try_from(index).ok().filter(|index| *index < length);
            output.push(index.map_or_else(|| token.clone(), |index| token.raw(element(&token.text, index))));
            at = close;
        } else if let Some((length, close, None)) = subscript(at + 2).filter(|_| choices)
            && token.is_word()
            && tokens[at + 1].is("(")
            && let Some(end) = closing(tokens, at + 1).filter(|end| *end > close)
        {
            output.push(token.raw("("));
            for index in 0..length {
                if index + 1 < length {
                    output.push(token.raw("("));
                    output.extend_from_slice(&tokens[at + 4..close]);
                    output.push(token.raw(format!(") == {index} ?")));
                }
                output.push(token.raw(format!("{}({}", token.text, element(&tokens[at + 2].text, index))));
                output.extend_from_slice(&tokens[close + 1..=end]);
                output.push(token.raw(if index + 1 < length { ":" } else { ")" }));
            }
            at = end;
        } else {
            output.push(token.clone());
        }
        at += 1;
    }
    output
}
