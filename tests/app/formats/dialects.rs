//! Creator 2.x, 2.1 and 2.0, and telling the generations apart.

use spritefx::document::Loaded;
use spritefx::effect::{Dialect, MacroValue};

use super::{GREEN, RED, color, open, open_saved, open_with, remark};
use crate::support::{self, Folder, effect};

fn effect_2x(pass: &str, fragment: &str) -> String {
    format!(
        "CCEffect %{{ techniques: [{{ passes: [{{ vert: vs, frag: fs, {pass} }}] }}] }}%
CCProgram vs %{{
  #include <cc-global>
  in vec3 a_position; in vec2 a_uv0; out vec2 uv;
  void main () {{ uv = a_uv0; gl_Position = cc_matViewProj * vec4(a_position, 1); }}
}}%
CCProgram fs %{{
  in vec2 uv;
{fragment}
}}%"
    )
}

const VERT_2_0: &str = "uniform mat4 viewProj; attribute vec3 a_position; attribute vec2 a_uv0; varying vec2 uv0;
    void main () { uv0 = a_uv0; gl_Position = viewProj * vec4(a_position, 1); }";

fn open_script(name: &str, script: &str, shader: Option<&str>) -> Loaded {
    let script = script.replace("VERT_CODE", &format!("`{VERT_2_0}`"));
    open_with(&[(name, script.as_bytes())], |request| request.preset.shader = shader.map(Into::into))
}

fn dialect(loaded: &Loaded) -> Dialect {
    loaded.effect.as_ref().unwrap().dialect
}

#[test]
fn the_text_tells_2x_from_3x() {
    let plain = effect_2x("", "void main () { gl_FragColor = vec4(1); }");
    assert_eq!(dialect(&open(&plain)), Dialect::V2);
    assert_eq!(dialect(&open(&plain.replace("in vec2 a_uv0;", "").replace("a_uv0", "vec2(0)"))), Dialect::V2);
    assert_eq!(dialect(&open(&plain.replace("in vec2 a_uv0;", "in vec2 a_uv0, a_texCoord;"))), Dialect::V3);
    assert_eq!(dialect(&open(&effect("", "uniform sampler2D texture;"))), Dialect::V2);
    assert_eq!(dialect(&open(&effect("", "// uniform sampler2D texture;"))), Dialect::V3);
}

#[test]
fn the_user_outranks_the_meta_which_outranks_the_project_which_outranks_the_text() {
    let folder = Folder::new();
    let path = folder.write("assets/a.effect", effect("", "vec4 shade () { return vec4(1); }"));
    folder.write("project.json", r#"{ "version": "2.4.3" }"#);
    assert_eq!(dialect(&support::open(&path).1), Dialect::V2);
    folder.write("assets/a.effect.meta", r#"{ "importer": "effect", "userData": {} }"#);
    let (mut document, loaded) = support::open(&path);
    assert_eq!(dialect(&loaded), Dialect::V3);
    document.preset.dialect = Some(Dialect::V2);
    assert_eq!(dialect(&document.load(&Default::default())), Dialect::V2);
}

#[test]
fn blend_true_means_alpha_blending_only_in_2x() {
    let text =
        effect_2x("blendState: { targets: [{ blend: true }] }", "void main () { gl_FragColor = vec4(0, 1, 0, 0); }");
    let in_dialect =
        |dialect| open_with(&[("a.effect", text.as_bytes())], |request| request.preset.dialect = Some(dialect));
    assert_eq!(color(&in_dialect(Dialect::V2))[3], 0);
    assert_eq!(color(&in_dialect(Dialect::V3)), GREEN);
}

#[test]
fn a_2x_sprite_forces_use_texture_and_leaves_other_samplers_black() {
    let code = "#include <texture>\nuniform sampler2D texture, other;
        void main () {
          vec4 c = vec4(1);
          #if USE_TEXTURE
            CCTexture(texture, uv, c);
            gl_FragColor = vec4(texture(other, uv).r, texture_tmp.a, 0, 1);
          #endif
        }";
    assert_eq!(color(&open_saved(&effect_2x("properties: { other: { value: white } }", code), |_| {})), GREEN);
}

#[test]
fn a_2x_effect_that_never_declares_texture_is_drawn_with_creators_error() {
    let loaded = open(&effect_2x("", "void main () { gl_FragColor = vec4(0, texture(texture, uv).a, 0, 1); }"));
    assert_eq!(color(&loaded), GREEN);
    assert!(remark(&loaded, "EFX2300").is_error());
}

#[test]
fn the_syntax_of_2_1_is_read() {
    let text = format!(
        "// 注释\n%{{
          techniques: [ {{ passes: [ {{ vert: vs
            frag: fs
            cullMode: none, blend: true }} ] layer: 0 }} ]
          properties: {{ tone: {{ type: color4, value: [0, 1, 0, 1], displayName: \"色调\" }} /* done */ }}
        %}}
        %% vs {{ {} }}
        %% fs {{ uniform vec4 tone;
          void main () {{ gl_FragColor = tone;
          #if SWAP
            gl_FragColor = tone.grba;
          #endif
        }} }}",
        VERT_2_0.replace("viewProj", "cc_matViewProj")
    );
    let loaded = open(&text);
    assert_eq!((dialect(&loaded), color(&loaded)), (Dialect::V21, GREEN));
    assert_eq!(loaded.controls.properties["tone"].label(), "色调");
    assert_eq!(color(&open_saved(&text, |values| values.set_define("SWAP", Some(MacroValue::Bool(true))))), RED);
}

#[test]
fn a_script_holds_several_shaders_that_share_constants() {
    let script = "const VERT: string = VERT_CODE; const LEVEL = 1;
        export const shaders = {
          Red: { vert: VERT, frag: ['void main () {', 'gl_FragColor = vec4(1, 0, 0, 1); }'].join('\\n') },
          Green: { vert: VERT, frag: 'void main () {\\n' + `gl_FragColor = vec4(0, ${LEVEL}, 0, 1); }` },
        };";
    let first = open_script("all.TS", script, None);
    assert_eq!((dialect(&first), color(&first)), (Dialect::V20, RED));
    assert_eq!(first.effect.unwrap().shaders, ["Red", "Green"]);
    assert_eq!(color(&open_script("all.ts", script, Some("Green"))), GREEN);
    assert_eq!(open_script("all.ts", script, Some("Blue")).faults[0].help().unwrap().to_string(), "it has: Red, Green");
}

#[test]
fn a_scripts_params_and_defines_become_controls() {
    let script = "module.exports = { name: 'lit', vert: VERT_CODE,
        params: [{ name: 'level', type: renderer.PARAM_FLOAT, defaultValue: 1 }, { name: 'rest' }],
        defines: [{ name: 'ON', value: true }, { name: 'OFF' }],
        start(sprite, material) { material.setParamValue('rest', cc.v2(0, 1)); throw 'never run'; },
        frag: `uniform float level; uniform vec2 rest;
          void main () {
          #if defined(ON) && !defined(OFF)
            gl_FragColor = vec4(0, level, rest);
          #endif
          }` };";
    let loaded = open_script("a.js", script, None);
    assert_eq!(color(&loaded), GREEN);
    assert_eq!(loaded.controls.macros.keys().collect::<Vec<_>>(), ["ON", "OFF"]);
}

#[test]
fn a_script_may_keep_sources_in_a_class_or_import_its_vertex_source() {
    let script = "import { MVP } from './common';
        class Lib { static code = `varying vec2 uv0; void main () { gl_FragColor = vec4(0, sign(uv0.x), 0, 1); }`; }
        register({ name: 'a', vert: MVP, frag: Lib.code });";
    let loaded = open_script("a.ts", script, None);
    assert_eq!(color(&loaded), GREEN);
    assert!(remark(&loaded, "script").message().to_string().contains("usual one"));
}

#[test]
fn an_error_in_a_script_is_at_its_line() {
    let script = "let a = {\r\n vert: other,\r\n frag: `\r\n void main () {\r\n  gl_FragColor = oops;\r\n }` };";
    assert_eq!(open_script("a.js", script, None).faults[0].line(), Some(5));
}

#[test]
fn a_shader_for_creator_1_is_named_as_such() {
    let script = "exports.frag = `void main () { gl_FragColor = texture2D(CC_Texture0, v_texCoord); }`;";
    assert!(open_script("a.js", script, None).faults[0].message().to_string().contains("Creator 1.x"));
}
