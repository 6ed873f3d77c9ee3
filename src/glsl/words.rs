//! The words that GLSL ES gives a meaning.

use super::ValueType;

#[rustfmt::skip]
const ES100_KEYWORDS: &[&str] = &[
    "attribute", "const", "uniform", "varying", "break", "continue", "do", "for", "while", "if", "else", "in", "out",
    "inout", "void", "true", "false", "lowp", "mediump", "highp", "precision", "invariant", "discard", "return",
    "sampler2D", "samplerCube", "struct",
];

#[rustfmt::skip]
const ES300_KEYWORDS: &[&str] = &[
    "layout", "centroid", "flat", "smooth", "switch", "case", "default", "sampler3D", "sampler2DShadow",
    "samplerCubeShadow", "sampler2DArray", "sampler2DArrayShadow", "isampler2D", "usampler2D",
];

#[rustfmt::skip]
pub const ES100_FUNCTIONS: &[&str] = &[
    "radians", "degrees", "sin", "cos", "tan", "asin", "acos", "atan", "pow", "exp", "log", "exp2", "log2", "sqrt",
    "inversesqrt", "abs", "sign", "floor", "ceil", "fract", "mod", "min", "max", "clamp", "mix", "step", "smoothstep",
    "length", "distance", "dot", "cross", "normalize", "faceforward", "reflect", "refract", "matrixCompMult",
    "lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal", "notEqual", "any", "all", "not",
];

#[rustfmt::skip]
pub const ES300_FUNCTIONS: &[&str] = &[
    "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "trunc", "round", "roundEven", "modf", "isnan", "isinf",
    "floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat", "packSnorm2x16", "unpackSnorm2x16",
    "packUnorm2x16", "unpackUnorm2x16", "packHalf2x16", "unpackHalf2x16", "outerProduct", "transpose", "determinant",
    "inverse", "textureSize", "texture", "textureProj", "textureLod", "textureOffset", "texelFetch",
    "texelFetchOffset", "textureProjOffset", "textureLodOffset", "textureProjLod", "textureProjLodOffset",
    "textureGrad", "textureGradOffset", "textureProjGrad", "textureProjGradOffset", "dFdx", "dFdy", "fwidth",
];

/// In GLSL ES 1.00 these need an extension.
pub const DERIVATIVES: [&str; 3] = ["dFdx", "dFdy", "fwidth"];

/// Whether a word is a keyword or a type in GLSL ES 3.00, or with `es300` off, in 1.00.
pub fn is_keyword(word: &str, es300: bool) -> bool {
    let is_old_type = || !word.starts_with('u') && !word.contains('x');
    ES100_KEYWORDS.contains(&word)
        || (es300 && ES300_KEYWORDS.contains(&word))
        || (ValueType::parse(word).is_some() && (es300 || is_old_type()))
}

/// Whether a word in an `#if` belongs to the language, and so is not a macro of the author's.
pub fn is_predefined(word: &str) -> bool {
    matches!(word, "defined" | "VULKAN" | "true" | "false") || word.starts_with("__") || word.starts_with("GL_")
}

pub fn is_precision(word: &str) -> bool {
    matches!(word, "lowp" | "mediump" | "highp")
}

pub fn is_sampler(word: &str) -> bool {
    word.contains("sampler") && is_keyword(word, true)
}

/// The ES 3.00 name of an ES 1.00 texture function: `textureLod` for `texture2DLodEXT`.
pub fn modern_texture_function(word: &str) -> Option<String> {
    let rest = word.strip_prefix("texture2D").or_else(|| word.strip_prefix("textureCube"))?;
    let name = format!("texture{}", rest.strip_suffix("EXT").unwrap_or(rest));
    ES300_FUNCTIONS.contains(&name.as_str()).then_some(name)
}

pub fn is_builtin_function(word: &str) -> bool {
    ES100_FUNCTIONS.contains(&word) || ES300_FUNCTIONS.contains(&word) || modern_texture_function(word).is_some()
}
