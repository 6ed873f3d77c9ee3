//! The header's keys and words.

use crate::effect::state::{Factor, Named};
use crate::words::{Text, text};

pub fn about_key(key: &str) -> Option<Text> {
    Some(match key {
        "techniques" => text!(glossary_key_techniques),
        "passes" => text!(glossary_key_passes),
        "name" => text!(glossary_key_name),
        "vert" | "frag" => text!(glossary_key_program),
        "properties" => text!(glossary_key_properties),
        "blendState" => text!(glossary_key_blend_state),
        "targets" => text!(glossary_key_targets),
        "blend" => text!(glossary_key_blend),
        "blendSrc" | "blendSrcAlpha" => text!(glossary_key_source),
        "blendDst" | "blendDstAlpha" => text!(glossary_key_destination),
        "blendEq" | "blendAlphaEq" => text!(glossary_key_equation),
        "blendColorMask" => text!(glossary_key_mask),
        "blendColor" => text!(glossary_key_blend_color),
        "depthStencilState" => text!(glossary_key_depth_state),
        "depthTest" => text!(glossary_key_depth_test),
        "depthWrite" => text!(glossary_key_depth_write),
        "depthFunc" => text!(glossary_key_depth_function),
        "rasterizerState" => text!(glossary_key_rasterizer),
        "cullMode" => text!(glossary_key_cull),
        "isFrontFaceCCW" => text!(glossary_key_winding),
        "priority" => text!(glossary_key_priority),
        "phase" | "stage" | "pass" | "subpass" => text!(glossary_key_phase),
        "switch" => text!(glossary_key_switch),
        "embeddedMacros" => text!(glossary_key_embedded),
        "propertyIndex" => text!(glossary_key_property_index),
        "migrations" => text!(glossary_key_migrations),
        "value" => text!(glossary_key_value),
        "target" => text!(glossary_key_target),
        "linear" => text!(glossary_key_linear),
        "sampler" => text!(glossary_key_sampler),
        "minFilter" | "magFilter" | "mipFilter" => text!(glossary_key_filter),
        "addressU" | "addressV" | "addressW" => text!(glossary_key_address),
        "editor" | "inspector" => text!(glossary_key_editor),
        "displayName" => text!(glossary_key_label),
        "tooltip" => text!(glossary_key_tooltip),
        "type" => text!(glossary_key_type),
        "range" | "min" | "max" => text!(glossary_key_range),
        "step" => text!(glossary_key_step),
        "slide" => text!(glossary_key_slide),
        "visible" => text!(glossary_key_visible),
        "parent" => text!(glossary_key_parent),
        "deprecated" => text!(glossary_key_deprecated),
        _ if key.starts_with("stencil") => text!(glossary_key_stencil),
        _ => return None,
    })
}

/// A word that is plain enough is described by its key.
pub fn about_value(key: &str, word: &str) -> Option<Text> {
    let is_factor = Factor::read(&word.into()).is_some();
    Some(match word.to_lowercase().as_str() {
        _ if key == "value" => text!(glossary_value_texture),
        _ if !is_factor || !key.starts_with("blend") => return about_key(key),
        "zero" => text!(glossary_value_zero),
        "one" => text!(glossary_value_one),
        "src_alpha" => text!(glossary_value_src_alpha),
        "one_minus_src_alpha" => text!(glossary_value_one_minus_src_alpha),
        _ => text!(glossary_value_factor),
    })
}
