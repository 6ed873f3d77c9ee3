//! What a preset can hold and a material cannot, in words.

use crate::glsl::ValueType;
use crate::words::{Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    Driver {
        name: String,
    },
    SpriteDriver {
        name: String,
    },
    ClipKeys {
        clip: String,
        name: String,
    },
    Attribute {
        name: String,
    },
    Cube {
        name: String,
    },
    SamplerArray {
        name: String,
    },
    Type {
        name: String,
        ty: ValueType,
    },
    Array {
        name: String,
    },
    /// It is left out of the file.
    WithoutDefault {
        name: String,
    },
    /// It is written, and the game does not take it.
    InGame {
        name: String,
    },
    ByPass {
        name: String,
    },
    Technique,
    States,
    Blend,
}

impl Loss {
    pub fn text(&self) -> Text {
        match self {
            Self::Driver { name } | Self::SpriteDriver { name } => text!(material_lost_driver, name),
            Self::ClipKeys { clip, name } => text!(material_lost_clip_keys, clip, name),
            Self::Attribute { name } => text!(material_lost_attribute, name),
            Self::Cube { name } => text!(material_lost_cube, name),
            Self::SamplerArray { name } => text!(material_lost_sampler_array, name),
            Self::Type { name, ty } => text!(material_lost_type, name, ty = ty.to_string()),
            Self::Array { name } => text!(material_lost_array, name),
            Self::WithoutDefault { name } => text!(material_lost_without_default, name),
            Self::InGame { name } => text!(material_lost_in_game, name),
            Self::ByPass { name } => text!(material_lost_by_pass, name),
            Self::Technique => text!(material_lost_technique),
            Self::States => text!(material_lost_states),
            Self::Blend => text!(material_lost_blend),
        }
    }

    pub fn help(&self) -> Text {
        match self {
            Self::Driver { .. } => text!(material_lost_driver_help),
            Self::SpriteDriver { .. } => text!(material_lost_sprite_driver_help),
            Self::ClipKeys { .. } => text!(material_lost_clip_keys_help),
            Self::Attribute { .. } => text!(material_lost_attribute_help),
            Self::Cube { .. } => text!(material_lost_cube_help),
            Self::SamplerArray { .. } => text!(material_lost_sampler_array_help),
            Self::Type { .. } => text!(material_lost_type_help),
            Self::Array { .. } => text!(material_lost_array_help),
            Self::WithoutDefault { .. } | Self::InGame { .. } => text!(material_lost_without_default_help),
            Self::ByPass { .. } => text!(material_lost_by_pass_help),
            Self::Technique => text!(material_lost_technique_help),
            Self::States => text!(material_lost_states_help),
            Self::Blend => text!(material_lost_blend_help),
        }
    }
}
