//! Run-time hazards and cost.

mod window;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use spritefx::check::runtime::{Condition, Finding, Hazard, Search, Symptom, Work, detect};
use spritefx::document::{Loaded, library};
use spritefx::render::SecondDevice;
use spritefx::scene::Shot;
use spritefx::source::builtin;

use crate::support::{Folder, compare, data, draw, gpu, open};

const NORMAL: &str = "blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha";
const PREMULTIPLIED: &str = "blend: true, blendSrc: one, blendDst: one_minus_src_alpha";

/// `body` works on `c`, which starts as the sprite's texel at `st`. `at(uv)` reads the sprite, and `t` is the time.
fn source(precision: &str, blend: &str, functions: &str, body: &str) -> String {
    format!(
        "CCEffect %{{
  techniques:
  - passes:
    - vert: quad:place
      frag: paint:shade
      depthStencilState: {{ depthTest: false, depthWrite: false }}
      blendState: {{ targets: [{{ {blend} }}] }}
}}%
CCProgram quad %{{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  in vec2 a_texCoord;
  in vec4 a_color;
  out vec2 st;
  out vec4 tint;
  vec4 place () {{ st = a_texCoord; tint = a_color; return cc_matViewProj * vec4(a_position, 1.0); }}
}}%
CCProgram paint %{{
  precision {precision} float;
  #include <builtin/uniforms/cc-global>
  #define t cc_time.x
  in vec2 st;
  in vec4 tint;
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  vec4 at (vec2 uv) {{ return texture(cc_spriteTexture, uv); }}
  float hash (vec2 p) {{ return fract(sin(dot(p, vec2(12.9898, 78.233))) * 43758.5453); }}
  {functions}
  vec4 shade () {{ vec4 c = at(st); {body} return c * tint; }}
}}%
"
    )
}

fn load(source: &str) -> Loaded {
    let loaded = open(&Folder::new().write("test.effect", source)).1;
    assert_eq!(loaded.faults, [], "{source}");
    loaded
}

fn finding(loaded: &Loaded, hazard: Hazard) -> Option<Finding> {
    detect(gpu(), &loaded.shot(0.0).unwrap(), hazard).unwrap()
}

fn raised(path: &Path) -> Vec<&'static str> {
    raised_by(&open(path).1)
}

fn raised_by(loaded: &Loaded) -> Vec<&'static str> {
    Hazard::ALL.into_iter().filter(|hazard| finding(loaded, *hazard).is_some()).map(Hazard::code).collect()
}

/// Each case is a fragment body, and the condition that it should first fail under.
fn assert_conditions(hazard: Hazard, precision: &str, cases: &[(&str, Option<Condition>)]) {
    let found = |body: &str| finding(&load(&source(precision, NORMAL, "", body)), hazard);
    let wrong: Vec<_> = cases
        .iter()
        .map(|(body, expected)| (body, expected, found(body)))
        .filter(|(_, expected, found)| **expected != found.map(|found| found.condition))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn reference_effects_raise_what_is_listed() {
    let listed: BTreeMap<String, BTreeMap<String, Vec<String>>> =
        serde_json::from_slice(&std::fs::read(data("hazards/hazards.json")).unwrap()).unwrap();
    assert_eq!(listed.len(), 7);
    for (name, codes) in listed {
        let raised = raised(&data("hazards").join(&name));
        assert!(codes["raises"].iter().all(|code| raised.contains(&code.as_str())), "{name} raises {raised:?}");
        assert!(!codes["quiet"].iter().any(|code| raised.contains(&code.as_str())), "{name} raises {raised:?}");
    }
}

#[test]
fn the_library_raises_nothing() {
    // Every hazard is tried at every moment, as `check` tries it, but on a node that is quick to draw.
    let mut found = Vec::new();
    for entry in library::entries() {
        let mut loaded = open(&builtin::path(entry.name)).1;
        loaded.request.preset.stage.size = Some([60, 60]);
        found.extend(raised_by(&loaded).into_iter().map(|code| (entry.name, code)));
    }
    assert_eq!(found, []);
}

#[test]
fn the_atlas_hazard_names_the_slot_that_does_most_harm() {
    let cases = [
        ("c.rgb = vec3(step(0.75, 1.0 - st.x));", Some(Condition::Packed)),
        ("c.rgb = vec3(step(0.75, st.x));", Some(Condition::PackedRotated)),
    ];
    assert_conditions(Hazard::Atlas, "highp", &cases);
}

#[test]
fn atlas_is_raised_by_effects_that_depend_on_the_uv() {
    let packed = Some(Condition::Packed);
    assert_conditions(
        Hazard::Atlas,
        "highp",
        &[
            ("c.rgb *= 1.0 - 0.2 * st.y;", packed),
            ("c = at(vec2(1.0 - st.x, st.y));", packed),
            ("c = (c + at(st + 0.002) + at(st - 0.002)) / 3.0;", packed),
            ("c.a = max(c.a, at(st + vec2(0.01, 0.0)).a);", packed),
            ("c.rgb *= step(abs(dFdy(st.x)), abs(dFdx(st.x)));", Some(Condition::PackedRotated)),
            ("c.rgb = floor(c.rgb * 4.0) / 4.0;", None),
            ("c.rgb *= 0.5 + 0.5 * sin(gl_FragCoord.y + t);", None),
            ("if (c.a < 0.5) discard;", None),
        ],
    );
}

#[test]
fn uptime_is_raised_by_effects_that_wear_out() {
    let (hour, day) = (Some(Condition::AfterHour), Some(Condition::AfterDay));
    assert_conditions(
        Hazard::Uptime,
        "highp",
        &[
            ("c = at(fract(st + vec2(0.0, t)));", day),
            ("c = at(fract(st + vec2(cc_time.z * 10.01, 0.0)));", hour),
            ("c = at(st + vec2(sin(st.y * 10.0 + t * 60.0) * 0.03, 0.0));", day),
            ("c.rgb = mix(c.rgb, vec3(hash(st + t * 50.0)), 0.5);", hour),
            ("c.rgb *= fract(st.x * 2.0 - t * 25.0);", day),
            ("c.rgb *= 0.5 + 0.5 * sin(t * sin(t * 0.1) * 0.1);", hour),
        ],
    );
}

#[test]
fn uptime_is_quiet_on_effects_that_last() {
    let lasting = [
        "c = at(fract(st + fract(t * 20.0)));",
        "c = at(fract(st + t * 0.5));",
        "c = at(st + vec2(sin(st.y * 10.0 + t * 3.0) * 0.02, 0.0));",
        "c.rgb = 0.5 + 0.5 * cos(t * 2.0 + st.xyx * 6.0 + vec3(0.0, 2.0, 4.0));",
        "c.a *= step(0.5, fract(t * 10.0));",
        "c = at(vec2((st.x + mod(floor(t * 12.0), 4.0)) / 4.0, st.y));",
        "float n = 34.0 + 30.0 * sin(t); c = at(floor(st * n) / n);",
        "c.a *= clamp(1.0 - t, 0.0, 1.0);",
        "c.a *= smoothstep(0.0, 3.0, t);",
        "c.rgb *= 0.5 + 0.5 * sin(t * 0.01);",
        "c.rgb *= 0.5 + 0.5 * sin(t * 30.0);",
        "c.rgb = mix(c.rgb, vec3(hash(st + fract(t))), 0.5);",
        "float s = sin(t), k = cos(t); c = at(mat2(k, s, -s, k) * (st - 0.5) + 0.5);",
    ];
    assert_conditions(Hazard::Uptime, "highp", &lasting.map(|body| (body, None)));
}

#[test]
fn precision_is_raised_where_sixteen_bits_show() {
    let (now, later) = (Some(Condition::Phone), Some(Condition::PhoneAfterMinutes));
    assert_conditions(
        Hazard::Precision,
        "mediump",
        &[
            ("c.rgb = vec3(hash(st));", now),
            ("vec2 p = st * 600.0; c.rgb *= sqrt(dot(p, p)) / 850.0;", now),
            ("float x = t * 0.2; c = at(fract(st + x));", later),
            ("float x = fract(t * 0.2); c = at(fract(st + x));", None),
            ("highp float x = t; c.rgb *= 0.5 + 0.5 * sin(x * 3.0);", None),
            ("c.rgb *= 1.0 - smoothstep(0.1, 0.5, distance(st, vec2(0.5)));", None),
            ("c.a *= step(length(st - 0.5), 0.4);", None),
            ("c = (c + at(st + 0.004) + at(st - 0.004)) / 3.0;", None),
            ("c.rgb = pow(c.rgb, vec3(2.2));", None),
        ],
    );
    assert_conditions(
        Hazard::Precision,
        "highp",
        &[("c.rgb = vec3(hash(st));", None), ("lowp float x = t; c.rgb *= fract(x);", later)],
    );
}

#[test]
fn half_precision_rounds_as_a_sixteen_bit_float_does() {
    let cases = [
        ("2049.0", "x == 2048.0"),
        ("2051.0", "x == 2052.0"),
        ("-2049.5", "x == -2050.0"),
        ("0.1", "x == 0.0999755859375"),
        ("65519.0", "x == 65504.0"),
        ("65520.0", "x > 1e38"),
        ("-1e9", "x < -1e38"),
        ("1e-7", "x * 16777216.0 == 2.0"),
        ("2e-8", "x == 0.0"),
    ];
    let checks = cases
        .map(|(value, check)| format!("{{ mediump vec3 m = vec3({value} + t); float x = m.y; ok = ok && {check}; }}"));
    let body = format!("bool ok = true; {} c = vec4(ok);", checks.concat());
    let loaded = load(&source("highp", NORMAL, "", &body));
    let shot = loaded.shot(0.0).unwrap();
    let scene = Condition::Phone.scene(shot.scene, shot.material).unwrap();
    assert_eq!(gpu().picture(&Shot { scene: &scene, ..shot }).unwrap().pixels[(9, 9)].0, [255; 4]);
    assert_eq!(draw(&loaded)[(9, 9)].0, [0; 4]);

    for stage in scene.programs[0].1.stages() {
        let module = &stage.module.ir;
        let capabilities = naga::valid::Capabilities::empty();
        let info =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), capabilities).validate(module).unwrap();
        // Metal 1.0, the default, has no instance number.
        let metal = naga::back::msl::Options { lang_version: (2, 0), ..Default::default() };
        naga::back::msl::write_string(module, &info, &metal, &Default::default()).unwrap();
        naga::back::hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
            .write(module, &info, None)
            .unwrap();
    }
}

#[test]
fn opacity_is_raised_by_effects_that_fade_badly() {
    let cases = [
        (NORMAL, "return c;", Some(Symptom::StaysSolid)),
        (NORMAL, "return vec4(c.rgb * tint.rgb, c.a);", Some(Symptom::StaysSolid)),
        ("blend: false", "", Some(Symptom::StaysSolid)),
        (NORMAL, "return mix(vec4(1.0, 0.8, 0.0, 1.0), c * tint, c.a);", Some(Symptom::StillShows)),
        (NORMAL, "if (tint.a < 0.9) discard;", Some(Symptom::Vanishes)),
        (PREMULTIPLIED, "c.rgb *= c.a;", Some(Symptom::StaysSolid)),
        (PREMULTIPLIED, "c.rgb *= c.a * tint.a;", None),
        ("blend: true, blendSrc: src_alpha, blendDst: one", "c.rgb *= 2.0;", None),
        (NORMAL, "c.a *= 0.2;", None),
        (NORMAL, "discard;", None),
    ];
    for (blend, body, expected) in cases {
        let found = finding(&load(&source("highp", blend, "", body)), Hazard::Opacity);
        assert_eq!(found.map(|found| found.symptom), expected, "{blend}: {body}");
    }
}

#[test]
fn packing_leaves_a_plain_sprite_as_it_was() {
    let folder = Folder::new();
    for stage in [
        r#"{ "sprite": "builtin:button" }"#,
        r#"{ "frame": { "rect": [30, 50, 200, 120] } }"#,
        r#"{ "frame": { "rect": [30, 50, 200, 120], "rotated": true } }"#,
        r#"{ "frame": { "rect": [30, 50, 200, 120] }, "trim": false }"#,
        r#"{ "frame": { "borders": [20, 30, 40, 50] }, "type": "sliced", "size": [300, 200] }"#,
    ] {
        let preset = format!(
            r#"{{ "version": 1, "effect": "builtin:sprite", "defines": {{ "USE_TEXTURE": true }}, "stage": {stage} }}"#
        );
        let loaded = open(&folder.write("plain.json", preset)).1;
        let shot = loaded.shot(0.0).unwrap();
        for condition in Hazard::Atlas.conditions() {
            let scene = condition.scene(shot.scene, shot.material).unwrap();
            assert_eq!(scene.sprite.texture.image.size_px(), [2048; 2]);
            let packed = gpu().picture(&Shot { scene: &scene, ..shot }).unwrap().pixels;
            assert_eq!(compare(&packed, &draw(&loaded)), Ok(()), "{stage} {condition:?}");
        }
    }
}

#[test]
fn a_searchs_atlases_last_while_the_second_device_is_open() {
    let loaded = load(&source("highp", NORMAL, "", ""));
    let shot = loaded.shot(0.0).unwrap();
    let atlas = |condition: Condition| condition.scene(shot.scene, shot.material).unwrap().sprite.texture.image;
    let second = SecondDevice::beside(gpu());
    let opened = second.gpu();
    second.keep_while_open(Search::packed_sprites(&opened, &shot));
    let atlases = Hazard::Atlas.conditions().map(|condition| Arc::downgrade(&atlas(condition)));
    let is_open = opened.device != gpu().device;
    assert_eq!(atlases.each_ref().map(|atlas| atlas.strong_count() > 0), [is_open; 2]);
    drop(second);
    assert_eq!(atlases.map(|atlas| atlas.strong_count()), [0; 2]);
}

/// What `body` adds to the work of a plain textured sprite.
fn added_work(functions: &str, body: &str) -> (u64, u64, u64, bool) {
    let work = Work::count(&load(&source("highp", NORMAL, functions, body)).scene.unwrap()).unwrap();
    (work.texture_reads - 1, work.transcendentals, work.arithmetic - 4, work.is_open_ended)
}

#[test]
fn work_is_counted_for_each_component() {
    assert_eq!(added_work("", ""), (0, 0, 0, false));
    assert_eq!(added_work("", "c.rgb = pow(c.rgb, c.bgr) + sin(t);"), (0, 4, 3, false));
    assert_eq!(added_work("", "c.a = length(st);"), (0, 1, 3, false));
    assert_eq!(added_work("", "c.rg = mat2(c) * st;"), (0, 0, 6, false));
    assert_eq!(added_work("", "if (st.x > 0.5) c = at(st.yx); else c = at(st.xx) + at(st.yy);"), (2, 0, 4, false));
}

#[test]
fn loops_and_calls_are_multiplied_out() {
    let reads = |functions: &str, body: &str| {
        let (reads, _, _, is_open_ended) = added_work(functions, body);
        (reads, is_open_ended)
    };
    assert_eq!(added_work("", "for (int i = 0; i < 5; i++) c += at(st);"), (5, 0, 20, false));
    assert_eq!(
        reads("", "for (int x = -2; x <= 2; x++) for (float y = 0.; y < 1.; y += .25) c += at(st);"),
        (20, false)
    );
    assert_eq!(reads("", "for (int x = 0; x < 4; x++) for (int y = 0; y < x; y++) c += at(st);"), (6, false));
    assert_eq!(reads("", "for (int i = 0; i < 9; i++) { if (i == 4) continue; c += at(st); }"), (8, false));
    assert_eq!(reads("", "for (int i = 0; i < 9; i++) { if (c.a > 3.0) break; c += at(st); }"), (9, false));
    assert_eq!(reads("", "int i = 0; do { c += at(st); } while (++i < 3);"), (3, false));
    let sum = "vec4 sum (int n) { vec4 s = vec4(0.0); for (int i = 0; i < n; i++) s += at(st); return s; }";
    assert_eq!(reads(sum, "c = sum(3) + sum(4);"), (7, false));
    assert_eq!(reads(sum, "c = sum(int(t));"), (1, true));
    assert_eq!(reads("", "while (true) { c += at(st); if (c.a > 3.0) break; }"), (1, true));
}

#[test]
fn counting_gives_up_on_an_enormous_program() {
    let (reads, _, _, is_open_ended) =
        added_work("", "for (int x = 0; x < 9000; x++) for (int y = 0; y < 9000; y++) c += at(st);");
    assert!(is_open_ended && reads > 9000, "{reads}");
}

#[test]
fn the_lookup_texture_trades_arithmetic_for_a_read() {
    let [computed, lookup] = ["color-rotate", "color-rotate-lookup"]
        .map(|name| Work::count(&open(&builtin::path(name)).1.scene.unwrap()).unwrap());
    assert_eq!((computed.texture_reads, lookup.texture_reads), (1, 2));
    assert!(lookup.arithmetic < computed.arithmetic);
}

#[test]
fn atlas_is_quiet_when_the_image_is_not_packable() {
    for (packable, expected) in [(true, &["atlas"][..]), (false, &[])] {
        let folder = Folder::new();
        folder.write("hero.png", builtin::asset("sprites/character.png").unwrap());
        let meta = format!(r#"{{ "ver": "2.3.7", "uuid": "0", "type": "sprite", "packable": {packable} }}"#);
        folder.write("hero.png.meta", meta);
        folder.write("ramp.effect", source("highp", NORMAL, "", "c.rg = st;"));
        let preset = r#"{ "version": 1, "effect": "ramp.effect", "stage": { "sprite": "hero.png" } }"#;
        assert_eq!(raised(&folder.write("hero.json", preset)), expected);
    }
}

#[test]
fn motion_that_stalls_between_steps_is_jerky() {
    let body = "c.rgb *= 0.5 + 0.5 * sin(fract(t + floor(t / 1000.0) * 8192.0) * 6.2832);";
    let found = finding(&load(&source("highp", NORMAL, "", body)), Hazard::Uptime);
    assert_eq!(found.map(|found| found.symptom), Some(Symptom::Jerky));
}

#[test]
fn check_reports_hazards_as_warnings_and_cost_as_a_note() {
    let folder = Folder::new();
    let source = source("mediump", NORMAL, "", "float x = t; c.rgb *= fract(x);");
    folder.write("pulse.effect", &source);
    assert_eq!(folder.run(&["check", "pulse.effect", "--format", "json"]).stdout, "");
    let run = folder.run(&["check", "pulse.effect", "--runtime", "--format", "json"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let lines: Vec<serde_json::Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let kinds: Vec<_> = lines.iter().map(|line| [&line["severity"], &line["code"]]).collect();
    assert_eq!(kinds, [["warning", "precision"], ["note", "cost"]]);
    assert_eq!(lines[0]["line"], source.lines().position(|line| line.contains("mediump")).unwrap() + 1);
    assert!(
        run.stdout.contains("1 texture read, 0 transcendental calls and 8 arithmetic operations"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_loop_that_only_a_condition_makes_endless_is_a_hazard() {
    let symptom = |precision: &str, body: &str, hazard: Hazard| {
        let mut loaded = load(&source(precision, NORMAL, "", body));
        loaded.request.preset.stage.size = Some([8, 8]);
        finding(&loaded, hazard).map(|found| found.symptom)
    };
    let stuck_at_2048 = "for (float i = 0.0; i < 2100.0; i++) c.r *= 0.999;";
    assert_eq!(symptom("mediump", stuck_at_2048, Hazard::Precision), Some(Symptom::Hangs));
    let wraps_by_hand = "float x = t; while (x > 1.0) x -= 1.0; c.r = x;";
    assert_eq!(symptom("highp", wraps_by_hand, Hazard::Uptime), Some(Symptom::Hangs));
}
