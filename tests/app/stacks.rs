//! A stack draws what its layers, composed by hand, would; and so does the one effect that it exports.

use std::path::PathBuf;

use egui::{Key, Modifiers};
use image::RgbaImage;
use serde_json::{Value, json};
use spritefx::check::texture_reads;

use crate::driver::Window;
use crate::support::{Folder, compare, draw_file, open};

const INVERT: &str = "vec4 c = texture(cc_spriteTexture, uv); return vec4(1.0 - c.rgb, c.a) * tint;";
const PLAIN_POSITION: &str = "return cc_matViewProj * vec4(a_position, 1.0);";

/// `top` comes before the fragment function, whose body is `body`.
fn source(properties: &str, top: &str, body: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      depthStencilState: {{ depthTest: false, depthWrite: false }}
      blendState: {{ targets: [{{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }}] }}
      properties: {{ {properties} }}
}}%
CCProgram vs %{{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;
  out vec2 uv;
  out vec4 tint;
  vec4 vert () {{
    uv = a_texCoord;
    tint = a_color;
    {PLAIN_POSITION}
  }}
}}%
CCProgram fs %{{
  precision highp float;
  in vec2 uv;
  in vec4 tint;
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  {top}
  vec4 frag () {{
    {body}
  }}
}}%
"
    )
}

fn stage() -> Value {
    json!({ "sprite": "builtin:character", "size": [64, 64], "margin": 8, "background": "#304860", "color": "#ffc080c0", "time": 0.3 })
}

fn preset(folder: &Folder, name: &str, layers: &[Value]) -> PathBuf {
    let mut preset = layers[0].clone();
    (preset["version"], preset["stage"], preset["layers"]) = (json!(1), stage(), json!(layers[1..]));
    folder.write(name, preset.to_string())
}

fn layer(folder: &Folder, name: &str, text: &str) -> Value {
    folder.write(name, text);
    json!({ "effect": name })
}

fn alone(folder: &Folder, text: &str) -> RgbaImage {
    draw_file(&preset(folder, "alone.json", &[layer(folder, "by-hand.effect", text)]))
}

/// Gives the exported text.
#[track_caller]
fn assert_draws(folder: &Folder, layers: &[Value], wanted: &RgbaImage) -> String {
    compare(&draw_file(&preset(folder, "stack.json", layers)), wanted).unwrap();
    for command in [&["export", "stack.json", "-o", "merged.effect"][..], &["check", "merged.effect"]] {
        let run = folder.run(command);
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
    compare(&draw_file(&preset(folder, "merged.json", &[json!({ "effect": "merged.effect" })])), wanted).unwrap();
    folder.read("merged.effect")
}

#[test]
fn one_effect_twice_keeps_its_names_until_they_clash_and_its_values_as_defaults() {
    let folder = Folder::new();
    let top = "uniform P { float gain; };\n  // Halves by default.\n  vec3 shape (vec3 c) { return c * gain; }";
    let body = "vec4 c = texture(cc_spriteTexture, uv); return vec4(shape(c.rgb), c.a) * tint;";
    folder.write("增益.effect", source("gain: { value: 0.5 }", top, body).replace('\n', "\r\n"));
    let layers =
        [json!({ "effect": "增益.effect", "properties": { "gain": 0.8 } }), json!({ "effect": "增益.effect" })];
    let wanted =
        alone(&folder, &source("", "", "return texture(cc_spriteTexture, uv) * vec4(0.4, 0.4, 0.4, 1.0) * tint;"));
    let text = assert_draws(&folder, &layers, &wanted);
    for part in ["gain: { value: 0.8 }", "layer2_gain: { value: 0.5 }", "// Halves by default.", "#if TURN_OFF_LAYER2"]
    {
        assert!(text.contains(part), "no {part} in {text}");
    }
    let off = json!({ "effect": "merged.effect", "defines": { "TURN_OFF_LAYER2": true } });
    let bottom = draw_file(&preset(&folder, "bottom.json", &layers[..1]));
    compare(&draw_file(&preset(&folder, "off.json", &[off])), &bottom).unwrap();
}

#[test]
fn a_warp_moves_what_is_below_through_helpers_and_the_vertex_program() {
    let folder = Folder::new();
    let ramp = source(
        "",
        "float sum = 0.25;",
        "sum += 0.25; return texture(cc_spriteTexture, uv) * vec4(uv, sum, 1.0) * tint;",
    );
    let helpers = "vec4 inner (vec2 p, sampler2D s) { return texture(s, p, 0.0); }
  vec4 outer (sampler2D s, vec2 p) { return 0.5 * (inner(p, s) + inner(p, s)); }";
    let mirror = source("", helpers, "return outer(cc_spriteTexture, uv) * tint;")
        .replace("uv = a_texCoord;", "float x = 1.0 - a_texCoord.x; uv = vec2(x, a_texCoord.y);");
    let body = "vec2 p = vec2(1.0 - uv.x, uv.y); return texture(cc_spriteTexture, p) * vec4(p, 0.5, 1.0) * tint;";
    let layers = [layer(&folder, "ramp.effect", &ramp), layer(&folder, "mirror.effect", &mirror)];
    assert_draws(&folder, &layers, &alone(&folder, &source("", "", body)));
}

#[test]
fn a_discard_below_is_clear_and_a_layer_may_move_the_quad() {
    let folder = Folder::new();
    let moved = |text: String| {
        text.replace(PLAIN_POSITION, "return cc_matViewProj * vec4(a_position + vec3(5.0, 0.0, 0.0), 1.0);")
    };
    let cut =
        source("", "void cut () { if (uv.x > 0.5) discard; }", "cut(); return texture(cc_spriteTexture, uv) * tint;");
    let fill = "return vec4(mix(vec3(0.0, 1.0, 0.0), c.rgb, c.a), 1.0) * tint;";
    let layers = [
        layer(&folder, "cut.effect", &moved(cut)),
        layer(&folder, "fill.effect", &source("", "", &format!("vec4 c = texture(cc_spriteTexture, uv); {fill}"))),
    ];
    let by_hand = source("", "", &format!("vec4 c = texture(cc_spriteTexture, uv) * step(uv.x, 0.5); {fill}"));
    assert_draws(&folder, &layers, &alone(&folder, &moved(by_hand)));
}

#[test]
fn layers_that_grow_or_are_for_2x_draw_as_they_do_alone_between_two_that_cancel_out() {
    let folder = Folder::new();
    let invert = layer(&folder, "invert.effect", &source("", "", INVERT));
    for name in ["outline", "color-rotate-2x"] {
        let own = json!({ "effect": format!("builtin:{name}") });
        let wanted = draw_file(&preset(&folder, "own.json", std::slice::from_ref(&own)));
        let hidden = json!({ "effect": "builtin:grey", "hidden": true });
        assert_draws(&folder, &[invert.clone(), invert.clone(), own, hidden, invert.clone(), invert.clone()], &wanted);
    }
}

#[test]
fn a_plain_layer_on_top_changes_nothing() {
    let folder = Folder::new();
    let twice = "return 0.5 * (texture(cc_spriteTexture, uv) + texture(cc_spriteTexture, uv)) * tint;";
    let plain = layer(&folder, "plain.effect", &source("", "", twice));
    let texel = "texture(cc_spriteTexture, uv)";
    let summing = source("", "float sum;", &format!("sum += 0.5; return {texel} * vec4(vec3(sum), 1.0) * tint;"));
    let premultiplied = source("", "", &format!("vec4 c = {texel} * tint; return vec4(c.rgb, 1.0) * c.a * 0.5;"))
        .replace("blendSrc: src_alpha", "blendSrc: one");
    let body = format!("return {texel} * vec4(isOn ? 1.0 : 0.0, float(steps / 2), 1.0 / float(steps), 1.0) * tint;");
    let switched = source("isOn: { value: 0 }, steps: { value: 1 }", "uniform P { bool isOn; int steps; };", &body);
    let driven = source("", "uniform P { vec4 node; };", &format!("return {texel} * node;"));
    let attribute = source("", "", &format!("return {texel} * tint;"))
        .replace("in vec4 a_color;", "in vec4 a_color; in vec4 a_extra;")
        .replace("tint = a_color;", "tint = a_color * a_extra;");
    assert_eq!(folder.run(&["export", "builtin:grey", "--layer", "builtin:outline", "-o", "both.effect"]).status, 0);
    for (text, mut own) in [
        (summing, json!({})),
        (switched, json!({ "properties": { "isOn": true, "steps": 3 } })),
        (premultiplied, json!({})),
        (driven, json!({ "drivers": { "node": { "kind": "node-color" } } })),
        (attribute, json!({ "properties": { "a_extra": [1, 0.5, 0.5, 1] } })),
        (folder.read("both.effect"), json!({})),
    ] {
        own["effect"] = layer(&folder, "own.effect", &text)["effect"].clone();
        let wanted = draw_file(&preset(&folder, "own.json", std::slice::from_ref(&own)));
        assert_draws(&folder, &[own, plain.clone()], &wanted);
    }
}

#[test]
fn the_top_layer_brings_its_states_and_a_linear_colour_is_the_same_in_2x() {
    let folder = Folder::new();
    let plain = layer(&folder, "plain.effect", &source("", "", "return texture(cc_spriteTexture, uv) * tint;"));
    let inked =
        source("ink: { value: [0.5, 0.5, 0.5, 1], linear: true }", "uniform P { vec4 ink; };", "return ink * tint;");
    folder.write("ink.effect", inked);
    let states = json!({ "blendState": { "targets": [{ "blendDst": 1, "blendColorMask": 3 }] } });
    let own = json!({ "effect": "ink.effect", "passes": [{ "states": states }] });
    let wanted = draw_file(&preset(&folder, "own.json", &[own]));
    assert_draws(&folder, &[plain, json!({ "effect": "ink.effect", "states": states })], &wanted);
    for values in [json!({}), json!({ "ink": [0.6, 0.4, 0.2, 1] })] {
        let own = json!({ "effect": "ink.effect", "properties": values });
        let wanted = draw_file(&preset(&folder, "own.json", std::slice::from_ref(&own)));
        assert_draws(&folder, &[json!({ "effect": "builtin:sprite-2x" }), own], &wanted);
    }
}

#[test]
fn a_refused_save_leaves_the_merged_effect_as_it_was() {
    let folder = Folder::new();
    folder.write("package.json", r#"{ "name": "game", "creator": { "version": "3.8.5" } }"#);
    folder.write("assets/keep.txt", "");
    assert_eq!(folder.run(&["export", "builtin:enemy", "-o", "assets/a.mtl"]).status, 0);
    let before = folder.read("assets/a-stack.effect");
    assert_eq!(folder.run(&["export", "builtin:grey", "--layer", "builtin:blur", "-o", "assets/a.mtl"]).status, 1);
    assert_eq!(folder.read("assets/a-stack.effect"), before);
}

#[test]
fn colour_layers_share_a_read_and_a_costly_order_is_named_with_the_cheaper() {
    let folder = Folder::new();
    let [grey, dissolve, outline] =
        ["grey", "dissolve", "outline"].map(|name| json!({ "effect": format!("builtin:{name}") }));
    let reads = |layers: &[Value]| texture_reads(&open(&preset(&folder, "stack.json", layers)).1).unwrap();
    assert_eq!(reads(&[grey.clone(), grey.clone(), grey.clone()]), 1);
    let blur = json!({ "effect": "builtin:blur" });
    assert_eq!(reads(&[blur.clone(), blur.clone(), blur.clone()]), reads(&[blur]).pow(3));
    let cheap = reads(&[outline.clone(), dissolve.clone()]);
    assert!(!folder.run(&["check", "stack.json"]).stdout.contains("warning[reads]"));
    assert_eq!(reads(&[dissolve, grey, outline]), 2 * (cheap - 1));
    let said = folder.run(&["check", "stack.json"]).stdout;
    assert!(said.contains(&format!("in the order grey, outline, dissolve they would read {cheap}")), "{said}");
}

#[test]
fn faults_and_refusals_point_into_the_layer() {
    let folder = Folder::new();
    let two_passes = source("", "", INVERT)
        .replace("}%\nCCProgram vs", "    - { vert: 'vs:vert', frag: 'fs:frag' }\n}%\nCCProgram vs");
    for (text, said) in [
        (source("", "", "return nothing;"), "top.effect:32"),
        (source("", "", "return textureProj(cc_spriteTexture, vec3(uv, 1.0));"), "for more than reading a colour"),
        (two_passes, "it draws 2 passes"),
    ] {
        folder.write("top.effect", text);
        let run = folder.run(&["render", "builtin:grey", "--layer", "top.effect", "-o", "a.png"]);
        assert!(run.status == 1 && run.stderr.contains(said) && run.stderr.contains("top.effect"), "{}", run.stderr);
    }
}

#[test]
fn saving_a_material_writes_the_merged_effect_and_what_it_needs() {
    let folder = Folder::new();
    folder.write("package.json", r#"{ "name": "game", "creator": { "version": "3.8.5" } }"#);
    let keys = json!([{ "time": 0, "value": 0 }, { "time": 1, "value": 1 }]);
    let layers = [
        json!({ "effect": "builtin:cooldown", "clips": { "die": { "keys": { "2.progress": keys } } } }),
        json!({ "effect": "builtin:dissolve", "properties": { "progress": 0.3, "noiseTexture": "builtin:noise" } }),
    ];
    let stack = preset(&folder, "assets/enemy.json", &layers);
    for _ in 0..2 {
        let run = folder.run(&["export", "assets/enemy.json", "-o", "assets/enemy.mtl"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
    let (saved, loaded) = open(&folder.path("assets/enemy.mtl"));
    assert_eq!(saved.preset.effect, folder.path("assets/enemy-stack.effect"));
    assert_eq!(Vec::from_iter(saved.preset.material.clips["die"].keys.keys()), ["dissolve_progress"]);
    assert!(folder.read("assets/enemy-stack.effect").contains("uniform PerSprite {\n    float dissolve_progress;"));
    compare(&crate::support::draw(&loaded), &draw_file(&stack)).unwrap();
}

#[test]
fn the_window_adds_tunes_reorders_hides_and_removes_layers_with_undo() {
    let folder = Folder::new();
    let paint = folder.write("paint.effect", source("", "", "return vec4(0.8, 0.4, 0.0, 1.0) * tint;"));
    let body = "return texture(cc_spriteTexture, uv) * vec4(vec3(gain), 1.0) * tint;";
    let gain = source("gain: { value: 0.5, editor: { displayName: Gain } }", "uniform P { float gain; };", body);
    let mut window = Window::open(&folder, Some(&paint));
    window.will_pick(&folder.write("gain.effect", gain));
    window.click("Add a layer");
    window.click("From a file…");
    assert_eq!(window.picture_pixel(), [102, 51, 0]);
    window.type_into("Gain", "0.25");
    window.click("Duplicate 2  gain");
    assert_eq!(window.picture_pixel(), [13, 6, 0]);
    window.click("Remove 2  gain");
    assert_eq!(window.picture_pixel(), [51, 26, 0]);
    window.click("Show only 1  paint");
    assert_eq!(window.picture_pixel(), [204, 102, 0]);
    window.click("Show 2  gain");

    let [from, to] =
        ["Drag 1  paint to reorder", "Drag 2  gain to reorder"].map(|row| window.widget(row).rect().left_center());
    window.drag(from + egui::vec2(40.0, 0.0), to + egui::vec2(40.0, 0.0));
    assert_eq!(window.picture_pixel(), [204, 102, 0]);
    assert_eq!(window.session().document.preset.material.properties["gain"].numbers(), Some(vec![0.25]));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.picture_pixel(), [51, 26, 0]);
}
