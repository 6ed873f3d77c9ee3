//! The engine's names, and those of the code that tells an effect its frame.

use crate::words::{Text, text};

pub fn about(name: &str) -> Option<Text> {
    Some(match name {
        "cc_time" => text!(glossary_engine_time),
        "cc_screenSize" | "cc_nativeSize" => text!(glossary_engine_screen_size),
        "cc_screenScale" => text!(glossary_engine_screen_scale),
        "cc_matViewProj" => text!(glossary_engine_view_projection),
        "cc_matView" => text!(glossary_engine_view),
        "cc_matProj" => text!(glossary_engine_projection),
        "cc_matViewInv" | "cc_matProjInv" | "cc_matViewProjInv" => text!(glossary_engine_inverse),
        "cc_cameraPos" => text!(glossary_engine_camera),
        "cc_matWorld" | "cc_matWorldIT" => text!(glossary_engine_world),
        "cc_spriteTexture" => text!(glossary_engine_sprite),
        "a_position" => text!(glossary_engine_position),
        "a_texCoord" | "a_uv0" => text!(glossary_engine_uv),
        "a_color" => text!(glossary_engine_color),
        "ALPHA_TEST" => text!(glossary_engine_alpha_test),
        "CCSampleWithAlphaSeparated" => text!(glossary_engine_separated),
        "CCTexture" | "CCTextureRGB" => text!(glossary_engine_texture),
        "SRGBToLinear" => text!(glossary_engine_to_linear),
        "LinearToSRGB" => text!(glossary_engine_to_srgb),
        "CCFragOutput" => text!(glossary_engine_output),
        "fxReadFrame" => text!(glossary_engine_read_frame),
        "fxPosition" => text!(glossary_engine_frame_position),
        "fxPlace" => text!(glossary_engine_place),
        "fxReadImage" => text!(glossary_engine_read_image),
        "fxReadSprite" => text!(glossary_engine_read_sprite),
        "fxSize" => text!(glossary_engine_size),
        "fxSpriteValues" => text!(glossary_engine_sprite_values),
        _ => return None,
    })
}
