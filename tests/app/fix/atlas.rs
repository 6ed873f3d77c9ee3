//! The frame, and values that travel in the vertices.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use spritefx::check::runtime::Hazard;
use spritefx::fix::{FixProblem, Reason};

use super::{VERTEX, cure, has, old_source, outcome, source};
use crate::support::{Folder, compare, draw_file};

const SHIFTED: &str = "return texture(cc_spriteTexture, uv * 1.2 - 0.1) * vec4(uv, 1.0, 1.0) * tint;";

/// `a.effect` on a lone picture, and on the same one turned in a sheet.
fn pictures(folder: &Folder, material: &Value) -> [RgbaImage; 2] {
    let lone = RgbaImage::from_fn(48, 32, |x, y| Rgba([x as u8 * 5, y as u8 * 8, (x * y / 6) as u8, 255]));
    let mut sheet = RgbaImage::from_pixel(128, 128, Rgba([255, 0, 255, 255]));
    imageops::replace(&mut sheet, &imageops::rotate90(&lone), 64, 16);
    lone.save(folder.path("lone.png")).unwrap();
    sheet.save(folder.path("sheet.png")).unwrap();
    let turned = json!({ "sprite": "sheet.png", "frame": { "rect": [64, 16, 48, 32], "rotated": true } });
    [json!({ "sprite": "lone.png" }), turned].map(|stage| {
        let mut preset = json!({ "version": 1, "effect": "a.effect", "stage": stage });
        preset.as_object_mut().unwrap().extend(material.as_object().unwrap().clone());
        draw_file(&folder.write("drawn.json", preset.to_string()))
    })
}

/// Cures the effect under its defaults, and then holds it to the lone picture under `material`.
#[track_caller]
fn packs_well(folder: &Folder, text: &str, material: &Value) -> String {
    let path = folder.write("a.effect", text);
    let [expected, broken] = pictures(folder, material);
    assert!(compare(&broken, &expected).is_err(), "there is nothing to cure");
    let cured = cure(&path, "atlas");
    for picture in pictures(folder, material) {
        compare(&picture, &expected).unwrap_or_else(|fault| panic!("{fault}\n{cured}"));
    }
    assert_eq!(folder.run(&["check", "a.effect"]).status, 0, "{cured}");
    cured
}

#[track_caller]
fn cured(text: &str) -> String {
    packs_well(&Folder::new(), text, &json!({}))
}

#[test]
fn the_cure_reads_as_a_person_would_write_it() {
    let folder = Folder::new();
    let after = packs_well(&folder, &source("", SHIFTED), &json!({}));
    let expected = source("", &SHIFTED.replace("texture(", "fxReadImage("))
        .replacen("cc-global>\n", "cc-global>\n  #include <fx-frame-vs>\n", 1)
        .replace("embedded-alpha>\n", "embedded-alpha>\n  #include <fx-frame-fs>\n")
        .replace("    uv = a_texCoord;", "    fxReadFrame(a_position, a_texCoord);\n    uv = fxPlace;")
        .replace("vec4(a_position", "vec4(fxPosition");
    assert_eq!(after, format!("{expected}\n{}", spritefx::frame::programs(spritefx::effect::Dialect::V3)));
    assert!(!has(&folder.path("a.effect"), Hazard::Atlas));
    let said = folder.run(&["check", "a.effect", "--runtime"]).stdout;
    assert!(said.contains("0 errors, 0 warnings"), "{said}");
}

#[test]
fn an_effect_that_only_reads_at_its_uv_is_left_alone() {
    let top = "vec4 at (sampler2D picture, vec2 where) { return texture(picture, where); }
  vec4 unused () { return texture(cc_spriteTexture, uv * 2.0); }";
    for text in [
        source(top, "vec2 same = uv; return at(cc_spriteTexture, same).bgra * tint;"),
        old_source("CCTexture(texture, uv, pixel);"),
    ] {
        let found = outcome(&Folder::new().write("a.effect", text), "atlas");
        assert!(found.changes.is_empty() && found.left.is_empty(), "{found:?}");
    }
}

#[test]
fn code_that_the_present_values_do_not_reach_is_cured_too() {
    let body = "vec2 at = uv;\n#if USE_ZOOM\nat *= 0.5;\n#endif\nreturn texture(cc_spriteTexture, at) * tint;";
    packs_well(&Folder::new(), &source("", body), &json!({ "defines": { "USE_ZOOM": true } }));
    let text = source("uniform Shift { float by; };", "return texture(cc_spriteTexture, uv + by) * tint;");
    let text = text.replace("properties: {}", "properties: { by: { value: 0.0 } }");
    packs_well(&Folder::new(), &text, &json!({ "properties": { "by": 0.25 } }));
}

#[test]
fn every_way_of_reading_the_sprite_is_followed() {
    for (top, read) in [
        ("", "CCSampleWithAlphaSeparated(cc_spriteTexture, uv * 1.2)"),
        ("", "texture(cc_spriteTexture, uv * 0.5 + 0.2 * texture(cc_spriteTexture, uv, 0.0).xy, 0.0).bgra"),
        ("#define channel cc_spriteTexture\n  #define AT(p) texture(cc_spriteTexture, p)", "AT(uv * 0.5)"),
        ("#pragma define READ(from, p) texture(from, p)", "READ(cc_spriteTexture, uv.yx)"),
        (
            "vec4 inner (sampler2D s, vec2 p) { return texture(s, p); }
  vec4 outer (vec2 p, sampler2D t) { return inner(t, p * 1.3); }",
            "outer(uv, cc_spriteTexture)",
        ),
    ] {
        cured(&source(top, &format!("return {read} * tint;")));
    }
}

#[test]
fn a_function_that_also_reads_another_texture_gets_a_twin() {
    let top = "uniform sampler2D mask;\n  vec4 at (sampler2D picture, vec2 p) {\n    return texture(picture, p);\n  }";
    let text = source(top, "return at(cc_spriteTexture, uv * 0.8) * at(mask, uv) * tint;")
        .replace("properties: {}", "properties: { mask: { value: white } }");
    let after = packs_well(&Folder::new(), &text, &json!({ "properties": { "mask": "lone.png" } }));
    assert!(after.contains("atOfSprite(cc_spriteTexture, uv * 0.8) * at(mask, uv)"), "{after}");
}

#[test]
fn a_2x_effect_is_cured_with_its_macros_and_its_conditional_attribute() {
    for body in [
        "CCTexture(texture, uv * vec2(1.2, 0.7), pixel); pixel.r *= texture_tmp.g;",
        "CCTextureRGB(texture, uv.yx, pixel);",
        "pixel = texture2D(texture, 1.0 - uv);",
    ] {
        assert!(cured(&old_source(body)).contains("  in vec2 a_uv0;\n  #if USE_TEXTURE\n    out vec2 uv;"));
    }
}

#[test]
fn every_pass_and_technique_is_cured() {
    let other = "  - passes:\n    - { vert: 'wide:place', frag: 'paint:shade' }\n}%";
    let wide =
        VERTEX.replace("in vec3 a_position", "in vec4 a_position").replace("vec4(a_position, 1.0)", "a_position");
    let text = source("", SHIFTED).replacen("}%", other, 1) + &format!("CCProgram wide %{{ {wide} }}%");
    packs_well(&Folder::new(), &text, &json!({ "technique": 1 }));
}

#[test]
fn a_shared_chunk_is_copied_in_and_stays_as_it_was() {
    let folder = Folder::new();
    let chunks =
        [("lib/quad.chunk", format!("#include <./half>\n{VERTEX}")), ("lib/half.chunk", "#define HALF 0.5".into())];
    for (name, text) in &chunks {
        folder.write(name, text);
    }
    let after = packs_well(&folder, &source("", SHIFTED).replace(VERTEX, "#include <./lib/quad>"), &json!({}));
    assert!(after.contains("#include <own-quad>") && after.contains("#include <./lib/half.chunk>"), "{after}");
    assert_eq!(folder.read(chunks[0].0), chunks[0].1);
}

#[test]
fn an_entry_from_the_engine_is_called_and_not_copied() {
    let text = source("", "return texture(cc_spriteTexture, v_uv * 0.5);")
        .replace("quad:place", "legacy/main-functions/general-vs:vert")
        .replace("  in vec2 uv;\n  in vec4 tint;", "  in vec2 v_uv;");
    let after = cured(&text);
    assert!(after.contains("vec4 position = vert();\n    v_uv = fxPlace;"), "{after}");
    assert!(after.contains("#define USE_INSTANCING 0\n  #include <legacy/"), "{after}");

    let for_models = text
        .replace("#include <builtin/internal/sprite-texture>", "uniform sampler2D skin;")
        .replace("cc_spriteTexture", "skin");
    let found = outcome(&Folder::new().write("a.effect", for_models), "atlas");
    assert!(found.changes.is_empty() && found.left[0].is(&FixProblem::NotForSprites), "{found:?}");
}

#[test]
fn older_frame_programs_are_renewed_and_a_new_read_is_cured() {
    let folder = Folder::new();
    let today = packs_well(&folder, &source("", SHIFTED), &json!({}));
    let older = today.replace("void fxReadFrame (", "void fxOld () {}\n  void fxReadFrame (");
    for text in [older, today.replacen("fxReadImage(", "texture(", 1)] {
        assert_ne!(text, today);
        assert_eq!(cure(&folder.write("a.effect", text), "atlas"), today);
    }
}

fn with_clip(folder: &Folder, names: &[&str]) -> std::path::PathBuf {
    let keys: serde_json::Map<_, _> =
        names.iter().map(|name| (name.to_string(), json!([{ "time": 0, "value": 1 }]))).collect();
    folder.write(
        "p.json",
        json!({ "version": 1, "effect": "a.effect", "clips": { "hit": { "keys": keys } } }).to_string(),
    )
}

#[test]
fn what_clips_move_goes_into_the_vertices_while_there_is_room() {
    let folder = Folder::new();
    let top = "uniform Look {\n    vec4 glow;\n    float gain;\n    float fade;\n    vec2 shift;\n  };";
    let text = source(top, "return (texture(cc_spriteTexture, uv + shift) * gain + glow) * fade * tint;")
        .replace("properties: {}", "properties: { glow: { value: [0, 0, 0, 0] }, shift: { value: [0, 0] }, gain: { value: 1 }, fade: { value: 1 } }");
    let material = json!({ "properties": { "shift": [0.1, 0.3], "gain": 0.7, "fade": 0.9 } });
    packs_well(&folder, &text, &material);
    let expected = pictures(&folder, &material);

    let after = cure(&with_clip(&folder, &["gain", "shift"]), "batching");
    assert!(after.contains("uniform PerSprite { vec2 shift; float gain; };"), "{after}");
    let after = cure(&with_clip(&folder, &["gain", "fade"]), "batching");
    assert!(after.contains("v_fade = fxSpriteValues(vec4(0.0, 0.0, 0.0, fade)).w;"), "{after}");
    assert_eq!(pictures(&folder, &material), expected);

    let full = outcome(&with_clip(&folder, &["glow"]), "batching");
    let reason = Reason::TooManyValues(vec!["glow".into()]);
    assert!(full.changes.is_empty() && full.left[0].is(&FixProblem::NotCured { code: "batching", reason }));
}

#[test]
fn a_block_that_loses_a_uniform_closes_the_gap_or_goes() {
    let folder = Folder::new();
    let body = "return texture(cc_spriteTexture, uv + shift) * gain * fade;";
    let text = source("uniform Look { float gain; float fade; vec2 shift; };", body);
    cure(&folder.write("a.effect", text), "atlas");
    let after = cure(&with_clip(&folder, &["gain"]), "batching");
    assert!(after.contains("uniform Look { vec2 shift; float fade; };"), "{after}");

    cure(&folder.write("a.effect", source("uniform Look { float gain; };", "return vec4(uv, gain, 1.0);")), "atlas");
    let after = cure(&with_clip(&folder, &["gain"]), "batching");
    assert!(after.contains("  in vec4 tint;\n  in float v_gain;\n\n  vec4 shade"), "{after}");
}

#[test]
fn a_whole_texture_is_still_asked_for_its_own_size() {
    let size = "textureSize(cc_spriteTexture, 0)";
    let body = format!(
        "vec2 size = vec2(64.0);\n#if __VERSION__ >= 300\nsize = vec2({size});\n#endif
    return texture(cc_spriteTexture, uv + 4.0 / size) * tint;"
    );
    let folder = Folder::new();
    let after = packs_well(&folder, &source("", &body), &json!({}));
    assert!(after.contains(&format!("vec2((v_fxMode.z < 0.5 ? {size} : ivec2(fxSize())))")), "{after}");
    let outdated = after.replace("return v_fxSize.xy;", "return v_fxSize.xy * 1.0;");
    assert_eq!(cure(&folder.write("a.effect", outdated), "atlas"), after);
}
