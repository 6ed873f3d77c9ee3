//! The state that the old engine took for granted, in words. Creator 3.8's defaults are different.

use crate::effect::PassState;
use crate::effect::state::{Blend, Compare, Equation, Named};

pub type Keys = Vec<(&'static str, String)>;

/// With `blend: true` alone, 3.8 ignores alpha.
pub fn blend(state: &PassState) -> Keys {
    let Blend { source, destination, equation, .. } = state.blend;
    let mut keys = vec![
        ("blendSrc", source.name()),
        ("blendDst", destination.name()),
        ("blendSrcAlpha", Blend::NORMAL.source.name()),
        ("blendDstAlpha", Blend::NORMAL.destination.name()),
    ];
    keys.extend((equation != Equation::Add).then(|| ("blendEq", equation.name())));
    keys.into_iter().map(|(key, value)| (key, value.to_owned())).collect()
}

/// With nothing said, 3.8 tests and writes depth.
pub fn depth(state: &PassState) -> Keys {
    let depth = state.depth;
    let mut keys = vec![("depthTest", depth.test.to_string()), ("depthWrite", depth.write.to_string())];
    keys.extend((depth.compare != Compare::Less).then(|| ("depthFunc", depth.compare.name().to_owned())));
    keys
}

pub fn pairs(keys: &[(&str, String)]) -> Vec<String> {
    keys.iter().map(|(key, value)| format!("{key}: {value}")).collect()
}

/// As a YAML map on one line.
pub fn flow(keys: &[(&str, String)]) -> String {
    format!("{{ {} }}", pairs(keys).join(", "))
}
