//! Arrays of samplers become single samplers: wgpu has such arrays only on some hardware.

use std::collections::HashMap;

use crate::glsl::{Token, closing, evaluate};

pub fn element(array: &str, index: usize) -> String {
    format!("_{array}_{index}")
}

/// `maps[1]` becomes that sampler. `texture(maps[i], uv)` becomes a choice between one call for each.
pub fn apply(tokens: Vec<Token>, lengths: &HashMap<String, usize>) -> Vec<Token> {
    if lengths.is_empty() {
        return tokens;
    }
    let subscript = |at: usize| {
        let length = *lengths.get(tokens.get(at)?.text.as_str())?;
        let close = tokens.get(at + 1).filter(|open| open.is("[")).and_then(|_| closing(&tokens, at + 1))?;
        Some((length, close, evaluate(&tokens[at + 2..close], &|_| None)))
    };
    let mut output = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if let Some((_, close, Some(index))) = subscript(at) {
            output.push(token.raw(element(&token.text, index as usize)));
            at = close;
        } else if let Some((length, close, None)) = subscript(at + 2)
            && token.is_word()
            && tokens[at + 1].is("(")
            && let Some(end) = closing(&tokens, at + 1).filter(|end| *end > close)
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
