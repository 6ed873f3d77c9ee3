//! Makes every loop end, so that half-written code cannot hang the GPU.
//!
//! All loops of a pixel share one budget. The first pixel to spend it sets a flag, which tells the program that
//! the picture is wrong and lets the remaining pixels skip their loops.

use super::{ShaderStage, bindings};
use crate::glsl::{Token, closing, split_on};

/// Loop turns for one pixel or vertex. Just under 65,535, where Mesa's software renderer cuts loops off silently.
pub const MAX_TURNS: u32 = 60_000;

/// Whether pixels learn of the flag only between the bands of a frame, through a uniform copy of it. Windows' compiler
/// refuses any texture read that follows from reading a writable buffer (X3662).
pub const DRAWS_IN_BANDS: bool = cfg!(windows);

/// Also returns whether the stage now needs the flag's buffer.
pub fn apply(tokens: Vec<Token>, stage: ShaderStage) -> (Vec<Token>, bool) {
    let mut output = Vec::with_capacity(tokens.len());
    let mut copied = 0;
    for at in 0..tokens.len() {
        let Some(condition) = condition_of_loop(&tokens, at).filter(|condition| condition.start >= copied) else {
            continue;
        };
        output.extend_from_slice(&tokens[copied..condition.start]);
        if condition.is_empty() {
            output.push(tokens[at].raw("_turn()"));
        } else {
            output.push(tokens[at].raw("("));
            output.extend_from_slice(&tokens[condition.clone()]);
            output.push(tokens[at].raw(") && _turn()"));
        }
        copied = condition.end;
    }
    if output.is_empty() {
        return (tokens, false);
    }
    output.extend_from_slice(&tokens[copied..]);
    let budget = match stage {
        ShaderStage::Vertex => format!("int _turns = {MAX_TURNS}; bool _turn() {{ return --_turns >= 0; }}"),
        ShaderStage::Fragment => fragment_budget(),
    };
    output.insert(0, tokens[0].raw(budget));
    (output, stage == ShaderStage::Fragment)
}

fn fragment_budget() -> String {
    let flag = format!("layout(std430, binding = {}) buffer _Overrun {{ int _overran; }};", bindings::OVERRUN);
    let (copy, seen) = if DRAWS_IN_BANDS {
        let binding = bindings::EARLIER_OVERRUN;
        (format!("layout(std140, binding = {binding}) uniform _Earlier {{ int _overranEarlier; }};"), "_overranEarlier")
    } else {
        (String::new(), "_overran")
    };
    format!(
        "{flag} {copy} int _turns = {seen} == 0 ? {MAX_TURNS} : 0; \
         bool _turn() {{ if (--_turns >= 0) return true; _overran = 1; return false; }}"
    )
}

fn condition_of_loop(tokens: &[Token], at: usize) -> Option<std::ops::Range<usize>> {
    let is_loop = (tokens[at].is("for") || tokens[at].is("while")) && tokens.get(at + 1)?.is("(");
    let inside = at + 2..is_loop.then(|| closing(tokens, at + 1))??;
    match split_on(&tokens[inside.clone()], ";")[..] {
        [first, condition, _] => Some(inside.start + first.len() + 1).map(|start| start..start + condition.len()),
        [[_, ..]] if tokens[at].is("while") => Some(inside),
        _ => None,
    }
}
