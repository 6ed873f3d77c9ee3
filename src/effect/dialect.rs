//! How the generations of Creator differ, as data.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::importer::{self, Importer};
use super::state::{Blend, Cull, PassState};
use crate::words::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Dialect {
    #[serde(rename = "3.x")]
    V3,
    /// 2.2 to 2.4.
    #[serde(rename = "2.x")]
    V2,
    #[serde(rename = "2.1")]
    V21,
    /// Shader objects in scripts.
    #[serde(rename = "2.0")]
    V20,
}

#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    /// The one whose verdict we know, if any ever sees such an effect.
    pub importer: Option<&'static Importer>,
    /// The sampler that gets the Sprite's picture.
    pub sprite_sampler: &'static str,
    /// Whether that sampler gets it only under `#pragma builtin`, as the engine's chunk declares it.
    pub marks_sprite_sampler: bool,
    pub uv_attribute: &'static str,
    /// Whether sources are written in the style of GLSL ES 3.00, with its keywords.
    pub es300_syntax: bool,
    /// `__VERSION__` on the WebGL that this engine prefers.
    pub glsl_version: u32,
    /// The folder of our chunks, under `shaders/chunks/`.
    pub chunks: &'static str,
    pub chunk_extension: &'static str,
    /// Old name and new.
    pub renamed_chunks: &'static [(&'static str, &'static str)],
    /// Whether the engine also has chunks for post-processing, morphing and the like.
    pub has_pipeline_chunks: bool,
    /// Whether a macro's range is written in the program, and not in a script.
    pub annotates_macros: bool,
    /// Whether it is usual for a uniform to have no default, and get its value from a script.
    pub scripts_set_uniforms: bool,
    /// The word after `#pragma` that gives a macro its range or options.
    pub macro_annotation: &'static str,
    /// Whether the effect compiler expands plain `#define`s itself, with no regard for `#if`.
    pub expands_plain_defines: bool,
    /// Whether a range or options macro starts at its first value rather than at 0.
    pub macros_start_at_first: bool,
    /// Whether a macro that is off is defined as 0 rather than left undefined.
    pub defines_false_macros: bool,
    /// A macro that the Sprite turns on if the material leaves it off.
    pub forced_macro: Option<&'static str>,
    /// The engine's own macros that are not 0 in a new scene.
    pub engine_macros: &'static [(&'static str, i64)],
    /// The macros that the engine sets or reads by name although they lack the `CC_` prefix.
    pub unprefixed_macros: &'static [&'static str],
    /// Whether names such as `white` choose an unassigned sampler's texture. Otherwise it is black.
    pub named_default_textures: bool,
    /// Whether a texture with no `.meta` repeats.
    pub textures_repeat: bool,
    pub unset_mat4_is_identity: bool,
    /// Whether `linear: true` squares a colour set on the material.
    pub linear_colors: bool,
    /// Whether `cc_time.w` and the screen sizes are filled in.
    pub fills_screen_values: bool,
    /// Whether every pass takes the first pass's depth state.
    pub shares_first_depth_state: bool,
    pub has_color_mask: bool,
    /// Whether an effect has a header. With none, no uniform has a default, and no sampler's name is the engine's.
    pub has_header: bool,
    /// The uniforms that the engine fills although they lack the `cc_` prefix.
    pub unprefixed_uniforms: &'static [&'static str],
    /// Whether the default of an array's element goes to every element, and not only the first.
    pub repeats_array_default: bool,
    /// Whether a pass takes macros and values from the one that its `propertyIndex` names.
    pub heeds_property_index: bool,
    /// Whether a pass is left out while the macro in its `switch` is off.
    pub heeds_pass_switch: bool,
    pub default_state: PassState,
}

/// Names from Creator 3.0 to 3.5, and what they became.
const RENAMED_CHUNKS: &[(&str, &str)] = &[
    ("common", "common/common-define"),
    ("cc-sprite-texture", "builtin/internal/sprite-texture"),
    ("cc-sprite-common", "builtin/internal/sprite-common"),
    ("cc-fog-base", "legacy/fog-base"),
    ("cc-local-batch", "legacy/local-batch"),
    ("cc-fog-vs", "legacy/fog-vs"),
    ("cc-fog-fs", "legacy/fog-fs"),
    ("cc-shadow-map-vs", "legacy/shadow-map-vs"),
];

const V2: Rules = Rules {
    name: "2.x",
    importer: Some(&importer::CREATOR_2_4),
    sprite_sampler: "texture",
    marks_sprite_sampler: false,
    uv_attribute: "a_uv0",
    es300_syntax: true,
    glsl_version: 100,
    chunks: "2.x",
    chunk_extension: "inc",
    renamed_chunks: &[],
    has_pipeline_chunks: false,
    annotates_macros: true,
    scripts_set_uniforms: false,
    macro_annotation: "define",
    expands_plain_defines: true,
    macros_start_at_first: false,
    defines_false_macros: true,
    forced_macro: Some("USE_TEXTURE"),
    engine_macros: &[],
    unprefixed_macros: &[
        "USE_TEXTURE",
        "USE_ALPHA_TEST",
        "USE_SDF",
        "USE_SDF_EXTEND",
        "USE_TEXTURE_ALPHAONLY",
        "USE_TINT",
    ],
    named_default_textures: false,
    textures_repeat: false,
    unset_mat4_is_identity: false,
    linear_colors: false,
    fills_screen_values: false,
    shares_first_depth_state: false,
    has_color_mask: false,
    has_header: true,
    unprefixed_uniforms: &[],
    repeats_array_default: false,
    heeds_property_index: false,
    heeds_pass_switch: false,
    default_state: PassState::new(Blend { enabled: false, ..Blend::NORMAL }, Cull::Back, false),
};

const V3: Rules = Rules {
    name: "3.x",
    importer: Some(&importer::CREATOR_3_8),
    sprite_sampler: "cc_spriteTexture",
    marks_sprite_sampler: true,
    uv_attribute: "a_texCoord",
    es300_syntax: true,
    glsl_version: 300,
    chunks: "3.x",
    chunk_extension: "chunk",
    renamed_chunks: RENAMED_CHUNKS,
    has_pipeline_chunks: true,
    annotates_macros: true,
    scripts_set_uniforms: false,
    macro_annotation: "define-meta",
    expands_plain_defines: false,
    macros_start_at_first: true,
    defines_false_macros: true,
    forced_macro: None,
    // 4 means no fog.
    engine_macros: &[("CC_USE_HDR", 1), ("CC_USE_FOG", 4)],
    unprefixed_macros: &[
        "USE_TEXTURE",
        "SAMPLE_FROM_RT",
        "USE_LOCAL",
        "USE_ALPHA_TEST",
        "TWO_COLORED",
        "USE_INSTANCING",
        "USE_RGBE_CUBEMAP",
        "USE_VK_SHADER",
        "COLOR_OVER_TIME_MODULE_ENABLE",
        "FORCE_OVER_TIME_MODULE_ENABLE",
        "ROTATION_OVER_TIME_MODULE_ENABLE",
        "SIZE_OVER_TIME_MODULE_ENABLE",
        "TEXTURE_ANIMATION_MODULE_ENABLE",
        "VELOCITY_OVER_TIME_MODULE_ENABLE",
    ],
    named_default_textures: true,
    textures_repeat: true,
    unset_mat4_is_identity: true,
    linear_colors: true,
    fills_screen_values: true,
    shares_first_depth_state: true,
    has_color_mask: true,
    has_header: true,
    unprefixed_uniforms: &[],
    repeats_array_default: true,
    heeds_property_index: true,
    heeds_pass_switch: true,
    default_state: PassState::new(Blend::OFF, Cull::Back, true),
};

const V21: Rules = Rules {
    name: "2.1",
    repeats_array_default: true,
    scripts_set_uniforms: true,
    importer: None,
    es300_syntax: false,
    expands_plain_defines: false,
    forced_macro: None,
    ..V2
};

const V20: Rules = Rules {
    name: "2.0",
    has_header: false,
    unprefixed_uniforms: &["viewProj", "view", "proj", "model"],
    annotates_macros: false,
    defines_false_macros: false,
    default_state: PassState::new(Blend::NORMAL, Cull::None, false),
    ..V21
};

impl Rules {
    pub fn prefers_webgl2(&self) -> bool {
        self.glsl_version >= 300
    }

    /// How a macro is written that the effect compiler expands itself.
    pub fn compile_time_define(&self) -> &'static str {
        if self.expands_plain_defines { "#define" } else { "#pragma define" }
    }
}

impl Rules {
    /// Those of a Sprite's vertices: position, texture coordinate and colour.
    pub fn sprite_attributes(&self) -> [&'static str; 3] {
        ["a_position", self.uv_attribute, "a_color"]
    }
}

impl Dialect {
    pub const ALL: [Self; 4] = [Self::V3, Self::V2, Self::V21, Self::V20];
    /// Those that have chunks of their own.
    pub const WITH_CHUNKS: [Self; 2] = [Self::V3, Self::V2];

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::V3 => &V3,
            Self::V2 => &V2,
            Self::V21 => &V21,
            Self::V20 => &V20,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rules().name)
    }
}

impl FromStr for Dialect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|dialect| dialect.rules().name == text).ok_or_else(|| tr!(effect_dialects))
    }
}
