//! A preset's pass states in the only form that the 3.x engine reads from a material or a script.

use serde_json::{Map, Value as Json, json};

use crate::effect::state::{self, Compare, Cull, Equation, Factor, Named};

const FLAGS: [&str; 11] = [
    "blend",
    "isA2C",
    "isIndepend",
    "isDiscard",
    "isFrontFaceCCW",
    "isDepthClip",
    "isMultisample",
    "depthTest",
    "depthWrite",
    "stencilTestFront",
    "stencilTestBack",
];
/// The words of states that the preview does not draw, each in the order of the engine's enum.
const STENCIL_OPERATIONS: [&str; 8] = ["zero", "keep", "replace", "incr", "decr", "invert", "incr_wrap", "decr_wrap"];
const POLYGON_MODES: [&str; 3] = ["fill", "point", "line"];
const SHADE_MODELS: [&str; 2] = ["gourand", "flat"];

/// A preset may write a state as a header does, but the engine takes only its own numbers. What has no meaning is left
/// out, as it is from the preview.
pub fn engine_states(states: &Json) -> Json {
    match states {
        Json::Object(group) => {
            let known = group.iter().filter_map(|(key, value)| Some((key.clone(), engine_state(key, value)?)));
            Json::Object(known.collect())
        }
        Json::Array(targets) => targets.iter().map(engine_states).collect(),
        other => other.clone(),
    }
}

fn engine_state(key: &str, value: &Json) -> Option<Json> {
    let position = |words: &[&str]| match value.as_str() {
        Some(word) => words.iter().position(|known| word.eq_ignore_ascii_case(known)).map(Json::from),
        None => Some(value.clone()),
    };
    match key {
        "blendSrc" | "blendDst" | "blendSrcAlpha" | "blendDstAlpha" => number_of::<Factor>(value),
        "blendEq" | "blendAlphaEq" => number_of::<Equation>(value),
        "cullMode" => number_of::<Cull>(value),
        "depthFunc" | "stencilFuncFront" | "stencilFuncBack" => number_of::<Compare>(value),
        "blendColorMask" => state::color_mask_bits(value).map(Json::from),
        "blendColor" if value.is_array() => {
            let channels = ["x", "y", "z", "w"].into_iter().enumerate();
            let levels = channels.map(|(index, name)| (name.into(), json!(value[index].as_f64().unwrap_or(0.0))));
            Some(Json::Object(levels.collect::<Map<_, _>>()))
        }
        "polygonMode" => position(&POLYGON_MODES),
        "shadeModel" => position(&SHADE_MODELS),
        "phase" | "__type__" => Some(value.clone()),
        _ if FLAGS.contains(&key) => state::flag(value).map(Json::from),
        _ if key.ends_with("OpFront") || key.ends_with("OpBack") => position(&STENCIL_OPERATIONS),
        _ if value.is_string() => None,
        _ => Some(engine_states(value)),
    }
}

fn number_of<T: Named>(value: &Json) -> Option<Json> {
    let wanted = T::read(value)?;
    T::NAMES.iter().position(|(known, ..)| *known == wanted).map(Json::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_webgl_constants_become_the_engines_numbers() {
        let target = json!({"blend": 1, "blendSrc": "Dst_Color", "blendDst": 0x303, "blendEq": "rev_sub", "blendSrcAlpha": "onne", "blendColorMask": "rba"});
        let written = json!({
            "blendState": {"targets": [target], "blendColor": [1, 0.5, 0, 1]},
            "rasterizerState": {"cullMode": "none", "polygonMode": "line", "lineWidth": 2},
            "depthStencilState": {"depthFunc": "always", "stencilPassOpFront": "replace", "stencilFailOpBack": 1},
        });
        let target = json!({"blend": true, "blendSrc": 7, "blendDst": 4, "blendEq": 2, "blendColorMask": 13});
        let expected = json!({
            "blendState": {"targets": [target], "blendColor": {"x": 1.0, "y": 0.5, "z": 0.0, "w": 1.0}},
            "rasterizerState": {"cullMode": 0, "polygonMode": 2, "lineWidth": 2},
            "depthStencilState": {"depthFunc": 7, "stencilPassOpFront": 2, "stencilFailOpBack": 1},
        });
        assert_eq!(engine_states(&written), expected);
    }
}
