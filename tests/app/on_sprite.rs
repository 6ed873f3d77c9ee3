//! Why a Sprite will be white, black or missing, and the cures.

mod drawn;
mod window;

use serde_json::{Value, json};
use spritefx::check::on_sprite;
use spritefx::document::{Document, library};
use spritefx::source::{Workspace, builtin};

use crate::support::{Folder, effect};

const SPRITE: &str = "#pragma builtin(local)\n  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;";
const BLENDING: &str =
    "      blendState: { targets: [{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }] }\n";
const GUARDED: &str = "c = vec4(1.0);\n#if USE_TEXTURE\nc = texture(cc_spriteTexture, uv);\n#endif\n";
const BRANCHED: &str = "\n#if USE_TINT\nc.r = 1.0;\n#else\nc.r = nope;\n#endif\n";
const UUID: &str = "0f0f0f0f-1111-4222-8333-444444444444";

/// `body` works on `c`, which starts as the sprite's texel.
fn v3(properties: &str, top: &str, body: &str) -> String {
    let shade = format!("vec4 shade () {{\nvec4 c = texture(cc_spriteTexture, uv);\n{body}\nreturn c;\n}}");
    effect(properties, &format!("#include <builtin/uniforms/cc-global>\n{SPRITE}\n{top}\n{shade}"))
}

fn v2(properties: &str, top: &str, body: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: vs
      frag: fs
      blendState: {{ targets: [{{ blend: true }}] }}
      properties:
        {properties}
}}%
CCProgram vs %{{
  precision highp float;
  #include <cc-global>
  in vec3 a_position;
  in vec2 a_uv0;
  out vec2 uv;
  void main () {{
    uv = a_uv0;
    gl_Position = cc_matViewProj * vec4(a_position, 1.0);
  }}
}}%
CCProgram fs %{{
  precision highp float;
  in vec2 uv;
  {top}
  void main () {{
    {body}
    gl_FragColor = c;
  }}
}}%
"
    )
}

/// The rows of one code that `check` prints.
fn rows(folder: &Folder, code: &str, arguments: &[&str]) -> Vec<Value> {
    let run = folder.run(&[&["check", "--format", "json"], arguments].concat());
    let rows = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.filter(|row| row["code"] == code).collect()
}

/// Each finding's code, and the text of its line.
fn found(text: &str) -> Vec<(&'static str, String)> {
    let (folder, workspace) = (Folder::new(), Workspace::default());
    let document = Document::of_effect(&folder.write("a.effect", text));
    let line = |span: &spritefx::source::Span| span.file.line_text(span.line()).trim().to_owned();
    on_sprite(&document, &workspace.files()).iter().map(|one| (one.code(), line(one.span.as_ref().unwrap()))).collect()
}

/// Holds the effect to one finding, on the line that has `at`, and gives its text after `fix`.
#[track_caller]
fn cured(text: &str, code: &str, at: &str) -> String {
    let before = found(text);
    assert!(matches!(&before[..], [(found, line)] if *found == code && line.contains(at)), "{before:?}");
    let folder = Folder::new();
    folder.write("a.effect", text.replace('\n', "\r\n"));
    assert_eq!(folder.run(&["fix", "a.effect"]).status, 0);
    let after = folder.read("a.effect").replace("\r\n", "\n");
    assert_eq!(found(&after), [], "{after}");
    assert_eq!(folder.run(&["check", "a.effect"]).status, 0, "{after}");
    after
}

fn project(effect: &str) -> Folder {
    let folder = Folder::new();
    folder.write("package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    folder.write("assets/a.effect", effect);
    folder.write("assets/a.effect.meta", json!({ "ver": "1.7.1", "importer": "effect", "uuid": UUID }).to_string());
    folder
}

fn material(defines: Value, props: Value) -> String {
    let link = json!({ "__uuid__": UUID });
    let material = json!({ "__type__": "cc.Material", "_effectAsset": link, "_techIdx": 0, "_defines": [defines],
        "_states": [{}], "_props": [props] });
    serde_json::to_string_pretty(&material).unwrap()
}

#[test]
fn the_library_is_quiet() {
    let workspace = Workspace::default();
    for entry in library::entries() {
        let document = Document::open(&builtin::path(entry.name), &workspace).unwrap();
        assert_eq!(on_sprite(&document, &workspace.files()), [], "{}", entry.name);
    }
}

#[test]
fn a_sampler_that_no_sprite_fills_becomes_the_sprites() {
    let code = "  uniform sampler2D mainTexture;\nvec4 shade () { return texture(mainTexture, uv * 0.9); }";
    let after = cured(&effect("mainTexture: { value: white }", code), "no-sprite", "sampler2D mainTexture");
    assert!(after.contains(SPRITE) && !after.contains("mainTexture"), "{after}");
    let old = v2("picture: { value: white }", "uniform sampler2D picture;", "vec4 c = texture2D(picture, uv);");
    assert!(cured(&old, "no-sprite", "picture;").contains("texture2D(texture, uv)"));
}

#[test]
fn the_sprites_declaration_moves_above_a_stand_ins_first_read() {
    let early = "uniform sampler2D mainTexture;\nvec4 read () { return texture(mainTexture, uv); }";
    for early in [early.to_owned(), format!("#if 1\n{early}\n#endif")] {
        let code = format!("\n{early}\n  {SPRITE}\nvec4 shade () {{ return read(); }}");
        let after = cured(&effect("mainTexture: { value: white }", &code), "no-sprite", "sampler2D mainTexture");
        assert_eq!(["#pragma builtin", "sampler2D"].map(|part| after.matches(part).count()), [1, 1], "{after}");
        assert!(after.find("#if 1").is_none_or(|at| after.find("sampler2D") < Some(at)), "{after}");
    }
}

#[test]
fn a_warning_that_fix_leaves_is_listed_and_counted() {
    let folder = Folder::new();
    folder.write("a.effect", effect("", "uniform sampler2D map, other;\nvec4 shade () { return texture(map, uv); }"));
    let run = folder.run(&["fix", "a.effect"]);
    let said = run.stdout + &run.stderr;
    assert!(run.status == 0 && said.contains("[no-sprite]") && said.contains("Problems left: 1"), "{said}");
}

#[test]
fn a_texture_that_helps_or_is_assigned_is_no_stand_in() {
    assert_eq!(found(&effect("", "uniform sampler2D noiseTex;\nvec4 shade () { return texture(noiseTex, uv); }")), []);
    assert_eq!(found(&v3("", "uniform sampler2D mainTexture;", "c *= texture(mainTexture, uv);")), []);
    let folder = project(&effect("", "uniform sampler2D map;\nvec4 shade () { return texture(map, uv); }"));
    assert_eq!(rows(&folder, "no-sprite", &["assets/a.effect"]).len(), 1);
    folder.write("assets/a.mtl", material(json!({}), json!({ "map": { "__uuid__": "1234" } })));
    assert_eq!(rows(&folder, "no-sprite", &["assets/a.effect"]).len(), 0);
}

#[test]
fn a_material_that_leaves_the_texture_off_gains_one_line() {
    let folder = project(&v3("", "", GUARDED));
    folder.write("assets/a.mtl", material(json!({ "OTHER": 1 }), json!({})));
    assert_eq!(rows(&folder, "no-sprite", &["assets/a.effect"]).len(), 0);
    let row = &rows(&folder, "no-sprite", &["assets/a.mtl"])[0];
    assert!(row["file"].as_str().unwrap().ends_with("a.mtl") && row["line"].as_u64() > Some(1), "{row}");
    folder.run(&["fix", "assets/a.mtl"]);
    assert_eq!(folder.read("assets/a.mtl"), material(json!({ "USE_TEXTURE": true, "OTHER": 1 }), json!({})));
    assert_eq!(folder.read("assets/a.effect"), v3("", "", GUARDED));
}

#[test]
fn a_preset_is_cured_without_what_the_command_line_overrides() {
    let folder = project(&v3("", "", GUARDED));
    folder.write("a.json", r#"{"version": 1, "effect": "assets/a.effect"}"#);
    folder.run(&["fix", "a.json", "--size", "30x20"]);
    let preset: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    assert_eq!(preset["defines"], json!({ "USE_TEXTURE": true }));
    assert!(!folder.read("a.json").contains("size"));
}

#[test]
fn a_zero_that_breaks_the_picture_gets_a_default() {
    let bodies = [
        "c *= clamp(1.0 - length(uv - 0.5) / k, 0.0, 1.0);",
        "c = texture(cc_spriteTexture, floor(uv * k) / k);",
        "c = texture(cc_spriteTexture, uv * k);",
        "if (distance(uv, vec2(0.5)) > k) discard;",
        "float sum = 0.0; for (int i = 0; i < 4; i++) { sum += k * c.r; } c.a *= sum;",
        "float t = k / k; if (t > 1.0) return c; c = texture(cc_spriteTexture, uv + t);",
    ];
    for body in bodies {
        let after = cured(&v3("", "uniform P { float k; float spare; };", body), "unset-uniform", "float k");
        assert!(after.contains("properties: { k: { value: 1.0 } }"), "{after}");
    }
    let top = "uniform sampler2D texture;\n  uniform P { vec4 tone; };";
    let old = v2("texture: { value: white }", top, "vec4 c = texture2D(texture, uv) * tone;");
    assert!(
        cured(&old, "unset-uniform", "tone").contains("        tone: { value: [1.0, 1.0, 1.0, 1.0] }\n        texture")
    );
    cured(&v3("k: { value: 0 }", "uniform P { float k; };", bodies[1]), "unset-uniform", "k: { value: 0 }");
}

#[test]
fn a_clock_that_only_the_preview_runs_is_named_and_gets_no_default() {
    for body in ["c = texture(cc_spriteTexture, fract(uv + iTime));", "c *= sin(iTime);"] {
        let folder = project(&v3("", "uniform P { float iTime; };", body));
        let told = rows(&folder, "unset-uniform", &["assets"]);
        assert!(
            matches!(&told[..], [row] if row["fix"].is_null() && row.to_string().contains("cc_time.x")),
            "{told:?}"
        );
        folder.write("assets/Clock.ts", "material.setProperty('iTime', now);");
        assert_eq!(rows(&folder, "unset-uniform", &["assets"]).len(), 0);
    }
}

#[test]
fn a_harmless_zero_is_quiet() {
    let bodies = [
        "c = texture(cc_spriteTexture, uv + k);",
        "c.rgb = mix(c.rgb, vec3(1.0), k);",
        "if (k > 0.0) c = texture(cc_spriteTexture, floor(uv * k) / k);",
        "c.a *= clamp((0.4 - length(uv - 0.5)) / k, 0.0, 1.0);",
        "c.a *= smoothstep(0.0, k, uv.x - 0.5);",
        "c.rgb *= sin(k + uv.x);",
        "vec2 p = uv + k / k; c = texture(cc_spriteTexture, p.x > 0.0 && p.x < 1.0 ? p : uv);",
        "vec2 p = (uv - 0.5) / k; if (abs(p.x) < 1.0) c = texture(cc_spriteTexture, p);",
    ];
    for body in bodies {
        assert_eq!(found(&v3("", "uniform P { float k; };", body)), [], "{body}");
    }
    assert_eq!(found(&v3("k: { value: 0 }", "uniform P { float k; };", "c.a *= k;")), []);
}

#[test]
fn a_zero_that_a_material_or_a_script_sets_is_quiet() {
    let folder = project(&v3("", "uniform P { float k; };", "c *= k;"));
    folder.write("assets/set.mtl", material(json!({}), json!({ "k": 0.5 })));
    folder.write("assets/unset.mtl", material(json!({}), json!({})));
    let counts = || ["assets/set.mtl", "assets/unset.mtl"].map(|path| rows(&folder, "unset-uniform", &[path]).len());
    assert_eq!(counts(), [0, 1]);
    folder.write("assets/Fade.ts", "material.setProperty('k', 1);");
    assert_eq!(counts(), [0, 0]);
}

#[test]
fn bools_and_integers_become_floats_in_3_x_alone() {
    let text = v3("flip: { value: true }", "uniform P { bool flip; };", "if (flip) c = c.bgra;");
    let after = cured(&text, "uniform-type", "bool flip");
    assert!(["value: 1.0", "float flip;", "if (bool(flip))"].iter().all(|part| after.contains(part)), "{after}");
    let text = v3("n: { value: [1, 2] }", "uniform P { ivec2 n; };", "if (n.x == 1) c = c.bgra;");
    assert!(cured(&text, "uniform-type", "ivec2 n").contains("ivec2(n).x == 1"));
    let top = "uniform sampler2D texture;\n  uniform P { int n; };";
    assert_eq!(found(&v2("n: { value: 1 }", top, "vec4 c = texture2D(texture, uv) * float(n);")), []);
}

#[test]
fn a_folders_materials_are_cured_with_their_effect() {
    let body = format!("{GUARDED}if (flip) c = c.bgra;");
    let folder = project(&v3("flip: { value: true }", "uniform P { bool flip; };", &body));
    folder.write("assets/a.mtl", material(json!({}), json!({ "flip": false })));
    assert_eq!(rows(&folder, "uniform-type", &["assets"]).len(), 2);
    assert_eq!(folder.run(&["fix", "assets"]).status, 0);
    assert_eq!(folder.read("assets/a.mtl"), material(json!({ "USE_TEXTURE": true }), json!({ "flip": 0 })));
    assert_eq!(folder.run(&["check", "assets", "--deny", "warnings"]).status, 0);
}

#[test]
fn transparency_needs_blending_unless_it_is_discarded() {
    let unblended = |body: &str| v3("", "", body).replace(BLENDING, "");
    assert!(cured(&unblended(""), "no-blend", "frag:").contains("blendSrc: src_alpha"));
    cured(&v3("", "", "c.a = 0.5;").replace("blend: true", "blend: false"), "no-blend", "blendState");
    for body in ["c.a = 1.0;", "c = vec4(c.rgb, 0.0);", "if (c.a < 0.5) discard;", "c.a = max(c.a, 1.0);"] {
        assert_eq!(found(&unblended(body)), [], "{body}");
    }
    let backdrop = v3("", "uniform sampler2D back;", "c = vec4(c.rgb, 1.0) * texture(back, uv);");
    assert_eq!(found(&backdrop.replace(BLENDING, "")), []);
    let old = v2("texture: { value: white }", "uniform sampler2D texture;", "vec4 c = texture2D(texture, uv);");
    cured(&old.replace("      blendState: { targets: [{ blend: true }] }\n", ""), "no-blend", "frag:");
}

#[test]
fn only_a_discard_that_tests_the_alpha_stands_for_blending() {
    let top = "uniform sampler2D noise;\nvoid drop () { discard; }";
    let unblended = |body: &str| v3("", top, body).replace(BLENDING, "");
    for body in [
        "if (texture(noise, uv).r < 0.2) discard;",
        "if (uv.x > 0.9) discard;",
        "if (c.a > 0.5) c.r = 1.0; if (uv.x > 0.9) discard;",
        "c.a = 0.5; if (uv.x > 0.9) discard;",
    ] {
        cured(&unblended(body), "no-blend", "frag:");
    }
    for body in ["if (c.a < 0.5) drop();", "if (c.a > 0.5) return c; discard;", "c.a = uv.x; if (uv.x < 0.5) discard;"]
    {
        assert_eq!(found(&unblended(body)), [], "{body}");
    }
}

#[test]
fn factors_that_replace_what_is_behind_are_no_blending() {
    let with = |factors: &str| v3("", "", "").replace("blendSrc: src_alpha, blendDst: one_minus_src_alpha", factors);
    for factors in
        ["blendSrc: one, blendDst: zero", "blendSrc: src_alpha", "blendSrc: one, blendDst: zero, blendDstAlpha: one"]
    {
        assert!(cured(&with(factors), "no-blend", "blendState").contains("blendDst: one_minus_src_alpha"));
    }
    assert_eq!(found(&with("blendSrc: dst_color, blendDst: zero")), []);
}

#[test]
fn a_switch_that_nothing_compiles_without_is_kept_on() {
    assert!(cured(&v3("", "", BRANCHED), "variant", "nope").contains("embeddedMacros: { USE_TINT: true }"));
    let body = format!("vec4 c = texture2D(texture, uv);{BRANCHED}");
    let old = v2("texture: { value: white }", "uniform sampler2D texture;", &body);
    assert!(cured(&old, "variant", "nope").contains("#if 1"));
}

#[test]
fn a_materials_variant_is_an_error_that_its_macros_cure() {
    let folder = project(&v3("", "", BRANCHED));
    folder.write("assets/a.mtl", material(json!({}), json!({})));
    assert_eq!(rows(&folder, "variant", &["assets/a.mtl"])[0]["severity"], "error");
    assert_eq!(rows(&folder, "variant", &["assets/a.effect"])[0]["severity"], "note");
    assert_eq!(rows(&folder, "variant", &["assets"]).len(), 1);
    assert_eq!(folder.run(&["fix", "assets/a.mtl"]).status, 0);
    assert_eq!(folder.run(&["check", "assets/a.mtl"]).status, 0);
    assert_eq!(folder.read("assets/a.effect"), v3("", "", BRANCHED));
}

#[test]
fn what_a_comment_allows_is_not_cured() {
    let (folder, text) =
        (Folder::new(), format!("// spritefx-allow no-blend\n{}", v3("", "", "").replace(BLENDING, "")));
    folder.write("a.effect", &text);
    folder.run(&["fix", "a.effect"]);
    assert_eq!(folder.read("a.effect"), text);
}

#[test]
fn code_that_is_too_long_to_follow_is_let_be() {
    let mut top = "uniform P { float k; };\nfloat f0 (float x) { return x * k; }".to_owned();
    for level in 1..=8 {
        let call = format!("for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) x += f{}(x);", level - 1);
        top += &format!("\nfloat f{level} (float x) {{ {call} return x; }}");
    }
    assert_eq!(found(&v3("", &top, "c *= f8(uv.x) * k;")), []);
}
