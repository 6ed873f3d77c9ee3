//! The engine's chunks that we have no stand-in for.

use super::Dialect;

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

/// Those of the lit chunks that no 3.x has.
const ONLY_2X_CHUNKS: [&str; 5] = ["shadow", "shading-phong", "phong-vs", "phong-fs", "cc-lights"];

fn bare(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

pub fn is_lit_chunk(name: &str) -> bool {
    LIT_FOLDERS.iter().any(|folder| name.starts_with(folder)) || LIT_CHUNKS.contains(&bare(name))
}

/// Whether the engine has a chunk of this name that we lack.
pub fn is_engine_chunk(name: &str, dialect: Dialect) -> bool {
    let in_3x = name.starts_with("post-process/") || OTHER_3X_CHUNKS.contains(&bare(name));
    // The engine's advanced effects reach a chunk beside them from its chunk folder, and so do copies of them.
    if dialect.rules().has_pipeline_chunks && name.starts_with("../effects/advanced/") {
        return true;
    }
    if dialect.rules().has_pipeline_chunks && ONLY_2X_CHUNKS.contains(&name) {
        return false;
    }
    !name.starts_with('.')
        && (is_lit_chunk(name) || OTHER_CHUNKS.contains(&bare(name)) || (dialect.rules().has_pipeline_chunks && in_3x))
}
