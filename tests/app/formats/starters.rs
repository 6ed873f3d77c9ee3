//! What a bare effect starts with, and a saved material does not.

use serde_json::{Value, json};
use spritefx::document::Loaded;
use spritefx::effect::MacroValue;
use spritefx::material::Material;

use super::{GREEN, RED, color, open, open_saved, open_with};
use crate::support::effect;

/// The values, as a preset stores them.
fn saved(loaded: &Loaded) -> Value {
    assert_eq!(loaded.faults, []);
    serde_json::from_str(&loaded.request.preset.to_json("a.json".as_ref())).unwrap()
}

const NEEDY: &str = "uniform Values { vec2 imageSize; vec2 iResolution; vec2 uvTiling; float run_time; float cells; };
    uniform sampler2D mainTexture, noiseTex;
    vec4 shade () {
      #if USE_TEXTURE
        return texture(mainTexture, uv * uvTiling / cells + imageSize + iResolution) + texture(noiseTex, uv) * sin(run_time);
      #endif
      return vec4(1);
    }";

#[test]
fn clocks_sizes_divisors_and_textures_get_starters() {
    let preset = saved(&open(&effect("", NEEDY)));
    assert_eq!(preset["defines"], json!({ "USE_TEXTURE": true }));
    assert_eq!(preset["properties"], json!({ "uvTiling": [1.0, 1.0], "cells": 1.0, "noiseTex": "builtin:noise" }));
    let driver = |name: &str, key: &str| preset["drivers"][name][key].as_str().unwrap().to_owned();
    assert_eq!([driver("run_time", "kind"), driver("mainTexture", "kind")], ["clock", "sprite"]);
    assert_eq!([driver("imageSize", "of"), driver("iResolution", "of")], ["sprite", "canvas"]);
}

#[test]
fn a_sampler_named_as_the_input_shows_the_sprite_even_beside_the_sprites_own() {
    let code = "uniform sampler2D cc_spriteTexture;\nuniform sampler2D u_inputTexture;\nuniform sampler2D detail;
vec4 shade () { return texture(cc_spriteTexture, uv) * texture(u_inputTexture, uv) * texture(detail, uv); }";
    let preset = saved(&open(&effect("u_inputTexture: { value: white }, detail: { value: white }", code)));
    assert_eq!(preset["drivers"], json!({ "u_inputTexture": { "kind": "sprite" } }));
}

#[test]
fn a_saved_material_gets_none() {
    assert_eq!(open_saved(&effect("", NEEDY), |_| {}).request.preset.material, Material::default());
}

#[test]
fn a_switch_that_the_effect_cannot_compile_without_is_turned_on() {
    let code =
        "#if UNRELATED\n#endif\n#if HAS_TONE\nvec4 tone = vec4(0, 1, 0, 1);\n#endif\nvec4 shade () { return tone; }";
    assert_eq!(saved(&open(&effect("", code)))["defines"], json!({ "HAS_TONE": true }));
}

fn switched(when_on: &str, otherwise: &str) -> String {
    let code = format!(
        "uniform Values {{ vec4 tone; }};
        vec4 shade () {{\n#if USE_WASH\nreturn {when_on};\n#endif\n#if DEBUG\ndiscard;\n#endif\nreturn {otherwise}; }}"
    );
    effect("tone: { value: [0, 1, 0, 1] }", &code)
}

#[test]
fn the_switch_around_the_whole_effect_is_turned_on_unless_the_user_says_otherwise() {
    let text = switched("tone", "vec4(1, 0, 0, 1)");
    assert_eq!(saved(&open(&text))["defines"], json!({ "USE_WASH": true }));
    let off = open_with(&[("a.effect", text.as_bytes())], |request| {
        request.preset.material.set_define("USE_WASH", Some(MacroValue::Bool(false)));
    });
    assert_eq!(color(&off), RED);
}

#[test]
fn a_switch_that_only_varies_the_effect_stays_off() {
    let text = switched("tone.grba", "tone");
    assert_eq!(color(&open_with(&[("wash.effect", text.as_bytes())], |_| {})), GREEN);
}

#[test]
fn with_nothing_to_tune_the_switch_named_after_the_file_is_turned_on() {
    let text =
        effect("", "vec4 shade () {\n#if USE_OLD_FILM\nreturn vec4(0, 1, 0, 1);\n#endif\nreturn vec4(1, 0, 0, 1); }");
    assert_eq!(color(&open_with(&[("old-film.effect", text.as_bytes())], |_| {})), GREEN);
    assert_eq!(color(&open(&text)), RED);
}

#[test]
fn a_transition_at_rest_sweeps_from_its_default() {
    let code = "uniform Values { float progress; };\nvec4 shade () { return vec4(progress); }";
    let driver = &saved(&open(&effect("progress: { value: 1 }", code)))["drivers"]["progress"];
    assert_eq!([&driver["kind"], &driver["from"], &driver["to"]], [&json!("wave"), &json!(1.0), &json!(0.0)]);
    assert_eq!(saved(&open(&effect("progress: { value: 0.3 }", code))).get("drivers"), None);
}

#[test]
fn a_stated_zero_is_replaced_only_where_the_code_scales_by_it() {
    let starters = |place: &str| {
        let code = format!("uniform P {{ vec2 tilingOffset; }};\nvec4 shade () {{ return vec4({place}, 0, 1); }}");
        saved(&open(&effect("tilingOffset: { value: [0, 0] }", &code)))["properties"].clone()
    };
    assert_eq!(starters("uv + tilingOffset"), json!({}));
    assert_eq!(starters("tilingOffset.xy * uv"), json!({ "tilingOffset": [1.0, 1.0] }));
}
