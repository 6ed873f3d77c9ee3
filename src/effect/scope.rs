//! The parts of the engine that we do not implement, and the kinds of effect that need them.

use std::collections::HashSet;

use super::{Dialect, EffectProblem, Pass, Unit};
use crate::glsl::Token;
use crate::source::Diagnostic;
use crate::words::text;

/// Folders of 3.x chunks that hold nothing but lighting, and the like.
const LIT_FOLDERS: [&str; 4] = ["surfaces/", "shading-entries/", "lighting-models/", "common/lighting/"];

#[rustfmt::skip]
const LIT_CHUNKS: &[&str] = &[
    "standard-surface-entry", "shading-standard", "shading-standard-base", "shading-standard-additive",
    "shading-cluster-additive", "shading-toon", "shading-phong", "lighting", "lightingmap-vs", "lightingmap-fs",
    "shadow-map-base", "shadow-map-fs", "shadow-map", "shadow", "sh-vs", "sh-fs", "cc-shadow",
    "cc-csm", "cc-forward-light", "cc-lights", "cc-environment", "cc-diffusemap", "cc-light-map",
    "cc-reflection-probe", "cc-sh", "phong-vs", "phong-fs", "outline-vs", "outline-fs", "rect-area-light",
    "cc-shadow-map-base", "cc-shadow-map-fs",
];

#[rustfmt::skip]
const OTHER_CHUNKS: &[&str] = &[
    "particle-common", "particle-trail", "particle-vs-gpu", "particle-vs-legacy", "skinning", "transform", "unpack",
    "shadow-map-vs", "unlit-vs", "unlit-fs",
];

#[rustfmt::skip]
const OTHER_3X_CHUNKS: &[&str] = &[
    "fog", "morph", "morph-animation", "probe", "sh", "skinning-animation-dqs", "skinning-animation-lbs",
    "cc-morph", "cc-skinning", "cc-world-bound", "tone-mapping", "debug-view-define", "special-effects", "base",
    "coordinates", "skinning-dqs", "skinning-lbs", "fxaa", "anti-aliasing",
    "octahedron-transform", "material", "vat-animation", "native-pcf", "cubemap",
    "texture-misc", "cc-shadow-map",
];

fn bare(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn is_lit_chunk(name: &str) -> bool {
    LIT_FOLDERS.iter().any(|folder| name.starts_with(folder)) || LIT_CHUNKS.contains(&bare(name))
}

/// Whether the engine has a chunk of this name that we lack.
pub(super) fn is_engine_chunk(name: &str, dialect: Dialect) -> bool {
    let in_3x = name.starts_with("post-process/") || OTHER_3X_CHUNKS.contains(&bare(name));
    !name.starts_with('.')
        && (is_lit_chunk(name) || OTHER_CHUNKS.contains(&bare(name)) || (dialect.rules().has_pipeline_chunks && in_3x))
}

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
        return None;
    };
    Some(EffectProblem::OutOfScope { kind }.note().at(&pass.span))
}

fn uses_camera(vert: &Unit) -> bool {
    let is_projection = |token: &Token| token.is_word() && token.text.to_lowercase().contains("proj");
    vert.tokens.windows(2).any(|pair| is_projection(&pair[0]) && (!pair[0].from_engine || pair[1].is("*")))
}
