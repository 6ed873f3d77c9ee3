//! Effects that mix versions, as articles print them. One that reads the sprite the way of 2.x is a 2.x effect.

use super::engine;
use crate::effect::{self, Dialect, Effect};
use crate::glsl::{self, Token};
use crate::source::edit::Edits;

/// Whether an effect that is taken for 3.x reads the sprite as only 2.x can.
pub fn is_2x_within(effect: &Effect) -> bool {
    let tokens: Vec<Token> = effect.programs.iter().flat_map(|program| glsl::lex(&program.body)).collect();
    let mentions = |word: &str| tokens.iter().any(|token| token.is(word));
    let reads_texture = tokens.windows(3).any(|run| run[0].is("(") && run[1].is("texture") && run[2].is(","));
    reads_texture && !mentions("cc_spriteTexture")
}

/// The text of a mixture in the words of 2.x alone, line for line. Nothing for any other effect.
pub fn as_2x(effect: &Effect) -> Option<String> {
    let lacks_chunk = || effect.units().flat_map(|unit| &unit.includes).any(|include| !include.found);
    let is_mixture = match effect.dialect {
        _ if effect::is_shadertoy_path(&effect.file.path) => false,
        Dialect::V3 => is_2x_within(effect),
        Dialect::V2 => lacks_chunk(),
        _ => false,
    };
    if !is_mixture {
        return None;
    }
    let mut edits = Edits::new(&effect.file.text);
    for include in effect.units().flat_map(|unit| &unit.includes) {
        if let Some(old) = engine::old_chunk_name(&include.name)
            && include.span.text() == include.name
        {
            edits.replace(include.span.range(), old);
        }
    }
    let tokens: Vec<Token> = effect.programs.iter().flat_map(|program| glsl::lex(&program.body)).collect();
    if !tokens.iter().any(|token| token.is("a_uv0")) {
        for token in tokens.iter().filter(|token| token.is("a_texCoord")) {
            edits.replace(token.span.range(), "a_uv0");
        }
    }
    edits.apply().ok()
}
