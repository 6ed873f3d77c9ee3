//! Effects of Creator 3.0 to 3.5, and mixtures of versions.

use super::*;
use crate::support;

const SPRITE: &str = "#pragma builtin(local)\nlayout(set = 2, binding = 10) uniform sampler2D cc_spriteTexture;";

fn project(version: &str) -> Folder {
    let folder = Folder::new();
    folder.write("old/package.json", json!({"creator": {"version": version}}).to_string());
    folder
}

/// Converts one effect of the project, and returns the exit status, what was said and the new text.
fn upgrade(folder: &Folder, text: &str) -> (i32, String, String) {
    folder.write("old/assets/a.effect", text);
    let run = folder.run(&["convert", "old/assets/a.effect", "-o", "old/assets/b.effect", "--size", "16x16"]);
    let check = folder.run(&["check", "old/assets/b.effect"]);
    assert_eq!(check.status, 0, "{}{}{}", run.stderr, check.stdout, check.stderr);
    (run.status, run.stdout + &run.stderr, folder.read("old/assets/b.effect"))
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in\n{text}");
    }
}

#[test]
fn paths_pragmas_and_the_sprites_binding_are_brought_up_to_date() {
    let fragment = format!(
        "#include <common>\n#include <embedded-alpha>\n{SPRITE}\n#pragma define TAPS range([2, 4])
#define SHARE 0.5\n#define DIM(c) \\\n  (c * SHARE)\n#define HALVED(c) (c * 0.5)
vec4 shade () {{ return HALVED(DIM(texture(cc_spriteTexture, uv))) * PI * float(TAPS); }}"
    );
    let old = support::effect("", &fragment).replace("builtin/uniforms/", "");
    let (status, said, text) = upgrade(&project("3.3.0"), &old);
    assert_eq!(status, 0, "{said}");
    assert_has(&text, &["<builtin/uniforms/cc-global>", "<common/common-define>", "<builtin/internal/embedded-alpha>"]);
    assert_has(&text, &["binding = 12", "#pragma define-meta TAPS range([2, 4])", "\n#define SHARE 0.5"]);
    assert_has(&text, &["#pragma define DIM(c) \\\n", "#pragma define HALVED(c)"]);
    assert_has(&upgrade(&project("3.8.5"), &old).2, &["#pragma define DIM(c)", "\n#define HALVED(c)"]);
}

#[test]
fn a_name_that_the_common_chunk_has_since_taken_is_changed() {
    let fragment = "#include <common>\nconst float HALF_PI = 1.57;
float lerp (float a, float b, float t) { return a + (b - a) * t; }
vec4 shade () { float clip = lerp(0.0, HALF_PI, uv.x); return vec4(clip); }";
    let (_, said, text) = upgrade(&project("3.8.5"), &support::effect("", fragment));
    assert_has(&text, &["float clip = myLerp(0.0, MY_HALF_PI, uv.x);"]);
    assert_has(&said, &["unchecked"]);
}

#[test]
fn only_a_sprite_loses_its_local_block() {
    let with_local = |fragment: &str| {
        let text = support::effect("", fragment).replace("  in vec3", "  #include <cc-local>\n  in vec3");
        upgrade(&project("3.8.5"), &text.replace("* vec4(a_position", "* cc_matWorld * vec4(a_position")).2
    };
    let sprite = with_local("#include <cc-sprite-texture>\nvec4 shade () { return texture(cc_spriteTexture, uv); }");
    assert!(!sprite.contains("cc-local") && !sprite.contains("cc_matWorld"), "{sprite}");
    assert_has(&with_local("vec4 shade () { return vec4(uv, 0, 1); }"), &["uniforms/cc-local", "cc_matWorld"]);
}

#[test]
fn a_2x_effect_in_a_3_8_project_converts_whichever_paths_it_has() {
    let fragment = "#include <texture>\nvec4 shade () { return texture(texture, uv) * 0.5; }";
    let with_new_words = support::effect("", fragment);
    for old in [with_new_words.replace("a_texCoord", "a_uv0").replace("builtin/uniforms/", ""), with_new_words] {
        let (status, said, text) = upgrade(&project("3.8.5"), &old);
        assert!(status == 0 && said.contains("Old and new match"), "{said}");
        assert_has(&text, &["texture(cc_spriteTexture, uv)", "uv = a_texCoord;"]);
    }
}

#[test]
fn words_of_2x_in_a_3x_effect_are_mended_and_a_changed_picture_explained() {
    let fragment = format!("{SPRITE}\nvoid main () {{ gl_FragColor = texture2D(cc_spriteTexture, uv); }}");
    let old = support::effect("", &fragment).replace("paint:shade", "paint").replace("a_texCoord", "a_uv0");
    let (status, said, text) = upgrade(&project("3.8.5"), &old);
    assert_has(&text, &["layout(location = 0) out vec4 fragColor;", "fragColor = texture(cc_spriteTexture, uv);"]);
    assert!(status == 1 && said.contains("a_uv0 reads zero"), "{said}");
}

#[test]
fn an_early_project_keeps_its_chunks_and_its_materials_bytes() {
    let folder = project("3.3.0");
    let meta = |name: &str, id: usize| {
        let json = json!({"ver": "1.0.1", "uuid": uuid(id), "userData": {"combinations": [{}]}});
        folder.write(&format!("old/assets/{name}.meta"), json.to_string());
    };
    folder.write("old/assets/lib.chunk", "#include <common>\n#define TURNS(a) \\\n  (a / PI2)\n");
    let text = support::effect("", "#include \"./lib.chunk\"\nvec4 shade () { return vec4(TURNS(uv.x), 0, 0, 0.5); }");
    folder.write("old/assets/a.effect", &text);
    let states = json!([{"blendState": {"targets": [{"blendDst": 1}]}}]);
    let json =
        json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": uuid(2)}, "_techIdx": 0, "_states": states});
    folder.write("old/assets/a.mtl", json.to_string());
    for (id, name) in ["lib.chunk", "a.effect", "a.mtl"].into_iter().enumerate() {
        meta(name, id + 1);
    }
    assert_outcome(&convert(&folder), "a.mtl", Outcome::Matches);
    assert_has(&folder.read("new/assets/lib.chunk"), &["<common/common-define>", "#pragma define TURNS(a)"]);
    assert_eq!((folder.read("new/assets/a.effect"), new_json(&folder, "a.mtl")), (text, json));
    let meta = new_json(&folder, "a.effect.meta");
    assert_eq!((&meta["ver"], &meta["userData"]["combinations"]), (&json!("1.7.1"), &json!([{}])));

    // Converted alone, it cannot count on the chunk being upgraded.
    assert_eq!(folder.run(&["convert", "old/assets/a.effect", "-o", "alone.effect", "--size", "8x8"]).status, 0);
    assert_has(&folder.read("alone.effect"), &["CCProgram own-lib", "#pragma define TURNS(a)"]);
}
