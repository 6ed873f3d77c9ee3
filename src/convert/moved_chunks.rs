//! Where the engine's chunks of Creator 3.0 to 3.5 are now.

use crate::effect::Dialect;

/// By folder, the chunks that kept their names.
#[rustfmt::skip]
const MOVED: &[(&str, &[&str])] = &[
    ("builtin/uniforms", &[
        "cc-global", "cc-local", "cc-forward-light", "cc-environment", "cc-diffusemap", "cc-shadow", "cc-world-bound",
    ]),
    ("builtin/internal", &[
        "alpha-test", "embedded-alpha", "particle-common", "particle-trail", "particle-vs-gpu", "particle-vs-legacy",
    ]),
    ("common/color", &["aces", "gamma"]),
    ("common/data", &["packing", "unpack"]),
    ("common/lighting", &["rect-area-light"]),
    ("common/math", &["transform", "octahedron-transform"]),
    ("common/texture", &["texture-lod"]),
    ("legacy", &[
        "decode", "decode-base", "decode-standard", "input", "input-standard", "output", "output-standard", "morph",
        "lighting", "lightingmap-vs", "lightingmap-fs", "shading-standard", "shading-standard-base",
        "shading-standard-additive", "shading-cluster-additive", "shading-toon", "standard-surface-entry",
    ]),
    ("legacy/main-functions", &["general-vs", "outline-vs", "outline-fs"]),
    ("post-process", &["anti-aliasing", "fxaa"]),
];

/// Besides the renamed ones that the loader follows.
const RENAMED: &[(&str, &str)] = &[
    ("cc-shadow-map-base", "legacy/shadow-map-base"),
    ("cc-shadow-map-fs", "legacy/shadow-map-fs"),
    ("cc-skinning", "legacy/skinning"),
    ("builtin/uniforms/cc-skinning-uniforms", "builtin/uniforms/cc-skinning"),
    ("skinning-dqs", "builtin/functionalities/skinning-animation-dqs"),
    ("skinning-lbs", "builtin/functionalities/skinning-animation-lbs"),
];

/// Nothing for a name that was never the engine's, or is still right.
pub fn new_path(name: &str) -> Option<String> {
    let mut renamed = RENAMED.iter().chain(Dialect::V3.rules().renamed_chunks);
    if let Some((_, new)) = renamed.find(|(old, _)| *old == name) {
        return Some((*new).to_owned());
    }
    if let Some(rest) = name.strip_prefix("builtin/internal-functions/") {
        return Some(format!("builtin/functionalities/{rest}"));
    }
    let (folder, _) = MOVED.iter().find(|(_, names)| names.contains(&name))?;
    Some(format!("{folder}/{name}"))
}
