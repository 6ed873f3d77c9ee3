//! The kinds of effect that need parts of the engine which we do not implement.

use std::collections::HashSet;

use super::lacked_chunks::is_lit_chunk;
use super::{EffectProblem, Pass, Unit};
use crate::glsl::Token;
use crate::source::Diagnostic;
use crate::words::{Text, text};

/// Says so when a pass belongs to a kind of effect that is not for sprites.
pub fn out_of_scope(pass: &Pass) -> Option<Diagnostic> {
    let units = [&pass.vert, &pass.frag];
    let lacks = |test: &dyn Fn(&str) -> bool| {
        units.iter().flat_map(|unit| &unit.includes).any(|include| !include.found && test(&include.name))
    };
    let words = units.iter().flat_map(|unit| &unit.tokens).filter(|token| token.is_word() && !token.from_engine);
    let words: HashSet<&str> = words.map(|token| token.text.as_str()).collect();
    let mentions = |any: &[&str]| any.iter().any(|word| words.contains(word));
    let kind = if lacks(&|name| name.starts_with("post-process/"))
        || (mentions(&["outputResultMap", "inputTexture"]) && mentions(&["rate"]))
    {
        text!(effect_kind_post_process)
    } else if lacks(&is_lit_chunk) || mentions(&["cc_mainLitDir", "cc_mainLitColor", "cc_ambientSky"]) {
        text!(effect_kind_lit)
    } else if lacks(&|name| name.contains("particle-")) {
        text!(effect_kind_particle)
    } else if mentions(&["a_color2"]) || (mentions(&["a_color0"]) && mentions(&["USE_TINT"])) {
        text!(effect_kind_skeleton)
    } else if mentions(&["a_position", "CCDecode", "CCVertInput"]) && !uses_camera(&pass.vert) {
        text!(effect_kind_without_camera)
    } else {
        other_renderer(pass)?
    };
    Some(EffectProblem::OutOfScope { kind }.note().at(&pass.span))
}

/// Graphics and SpriteRenderer keep their vertices in the node's space, so their effects need the matrix that a Sprite
/// lacks. They are told by what Creator's own effects for them have, and a Sprite's has not.
pub fn other_renderer(pass: &Pass) -> Option<Text> {
    let has = |unit: &Unit, word: &str| unit.tokens.iter().any(|token| token.is(word) && !token.from_engine);
    if !has(&pass.vert, "cc_matWorld") {
        return None;
    }
    let only_tests_depth = pass.state.depth.test && !pass.state.depth.write;
    if has(&pass.vert, "a_dist") {
        Some(text!(effect_kind_graphics))
    } else if only_tests_depth && has(&pass.frag, "cc_spriteTexture") && !has(&pass.vert, "a_color") {
        Some(text!(effect_kind_sprite_renderer))
    } else {
        None
    }
}

fn uses_camera(vert: &Unit) -> bool {
    let is_projection = |token: &Token| token.is_word() && token.text.to_lowercase().contains("proj");
    vert.tokens.windows(2).any(|pair| is_projection(&pair[0]) && (!pair[0].from_engine || pair[1].is("*")))
}
