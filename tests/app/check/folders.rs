//! The check of a whole project: its materials, scripts and chunks, and the options that make it a gate.

use serde_json::{Value, json};
use spritefx::effect::Dialect;

use super::effect;
use crate::support::Folder;

const EFFECT: &str = "11111111-2222-4333-8444-555555555555";
const UNLIT: &str = "a3cd009f-0ab0-420d-9278-b9fdab939bbc";
const BLENDS: &str =
    "@pass blendState: { targets: [{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }] }";

/// A 3.8 project with `assets/fx/a.effect`.
fn project(parts: &str) -> Folder {
    let folder = Folder::new();
    folder.write("package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    asset(&folder, "assets/fx/a.effect", EFFECT, &effect(Dialect::V3, &format!("{BLENDS} {parts}")));
    folder
}

fn asset(folder: &Folder, name: &str, uuid: &str, contents: &str) {
    folder.write(name, contents);
    folder.write(&format!("{name}.meta"), json!({"uuid": uuid, "userData": {}}).to_string());
}

fn material(folder: &Folder, name: &str, effect: &str, defines: Value, props: Value) {
    let json = json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": effect}, "_defines": [defines], "_props": [props]});
    folder.write(&format!("assets/{name}.mtl"), format!("\u{feff}{json:#}").replace('\n', "\r\n"));
}

fn rows(folder: &Folder, path: &str) -> Vec<Value> {
    let run = folder.run(&["check", path, "--format", "json"]);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each finding as `file severity code`.
fn findings(folder: &Folder, path: &str) -> Vec<String> {
    let brief = |row: &Value| {
        let [file, severity, code] = ["file", "severity", "code"].map(|key| row[key].as_str().unwrap());
        format!("{} {severity} {code}", file.rsplit(['/', '\\']).next().unwrap())
    };
    rows(folder, path).iter().filter(|row| row["code"] != "summary").map(brief).collect()
}

#[test]
fn a_preset_is_told_of_a_misspelt_property() {
    let folder = project("");
    for (name, properties) in [("wrong", json!({"gian": 1})), ("right", json!({"gain": 1}))] {
        let preset = json!({"version": 1, "effect": "assets/fx/a.effect", "properties": properties});
        folder.write(&format!("{name}.json"), preset.to_string());
    }
    assert_eq!(findings(&folder, "wrong.json"), ["wrong.json warning unused-value"]);
    assert_eq!(findings(&folder, "right.json"), [""; 0]);
}

#[test]
fn a_value_that_another_technique_takes_is_not_stale() {
    let folder = project("");
    let second =
        "  - passes: [{ vert: quad:place, frag: paint:shade, properties: { gains: { value: 1, target: gain } } }]\n}%";
    folder.write("assets/fx/a.effect", folder.read("assets/fx/a.effect").replacen("}%", second, 1));
    folder
        .write("a.json", json!({"version": 1, "effect": "assets/fx/a.effect", "properties": {"gains": 2}}).to_string());
    assert_eq!(findings(&folder, "a.json"), [""; 0]);
}

#[test]
fn materials_are_read_for_lost_assets_and_stale_names() {
    let folder = project("@property noise: { value: white } @global uniform sampler2D noise;");
    let lost = "0f0f0f0f-1111-4222-8333-444444444444";
    material(&folder, "1 丢失", lost, json!({}), json!({}));
    material(&folder, "2", EFFECT, json!({}), json!({"noise": {"__uuid__": format!("{lost}@6c48a")}}));
    material(&folder, "3", EFFECT, json!({}), json!({"gian": 1}));
    material(
        &folder,
        "4",
        EFFECT,
        json!({"OLD": true, "OFF": false, "USE_TEXTURE": true}),
        json!({"gain": 1, "gian": 1}),
    );
    material(&folder, "5", UNLIT, json!({}), json!({"mainTexture": {"__uuid__": lost}}));
    folder.write("assets/6.mtl", "<<<<<<< HEAD");
    let wanted = [
        "1 丢失.mtl error missing-asset",
        "2.mtl warning missing-asset",
        "3.mtl warning unused-value",
        "4.mtl note unused-value",
        "5.mtl warning missing-asset",
        "5.mtl note built-in",
        "6.mtl error material",
    ];
    assert_eq!(findings(&folder, "assets"), wanted);
    let run = folder.run(&["check", "."]);
    assert!(run.status == 1 && run.stdout.contains("1 丢失.mtl: this material will not draw"), "{}", run.stdout);
    assert!(run.stdout.contains("a.effect has no gian, OLD, so"), "{}", run.stdout);
}

#[test]
fn what_the_game_has_is_not_called_lost() {
    let folder = project("@property noise: { value: white } @global uniform sampler2D noise;");
    let (target, model) = ("22222222-2222-4333-8444-555555555555", "33333333-2222-4333-8444-555555555555");
    asset(&folder, "assets/view.rt", target, "");
    asset(&folder, "assets/hero.FBX", model, "");
    let textures = ["7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@6c48a", target, &format!("{model}@05da8")];
    for (index, uuid) in textures.iter().enumerate() {
        material(&folder, &index.to_string(), EFFECT, json!({}), json!({"noise": {"__uuid__": uuid}}));
    }
    material(&folder, "unlit", UNLIT, json!({}), json!({"mainColor": 1}));
    material(&folder, "unlit-2x", "6d91e591-4ce0-465c-809f-610ec95019c6", json!({}), json!({}));
    let run = folder.run(&["check", "assets", "--deny", "warnings"]);
    assert!(run.status == 0 && !run.stdout.contains("note["), "{}", run.stdout);
    assert!(run.stdout.contains("2 materials use effects of Creator's own"), "{}", run.stdout);
    assert!(folder.run(&["check", "assets/unlit.mtl"]).stdout.contains("its effect is Creator's own builtin-unlit"));
    let drawn = folder.run(&["render", "assets/1.mtl", "--size", "4x4", "-o", "a.png"]);
    assert!(drawn.status == 0 && drawn.stderr.contains("render texture view.rt"), "{}", drawn.stderr);
}

#[test]
fn each_material_has_a_summary_and_its_effects_faults_are_told_once() {
    let folder = project("@vertex #include <cc-local> @body #if SOFT\nc += texture(PICTURE, -st);\n#endif");
    for (name, soft) in [("a", true), ("b", false), ("c", true)] {
        material(&folder, name, EFFECT, json!({"SOFT": soft}), json!({}));
    }
    assert_eq!(findings(&folder, "assets"), ["a.effect warning cc-local"]);
    assert_eq!(findings(&folder, "assets/b.mtl"), ["a.effect warning cc-local"]);
    let summaries: Vec<_> = rows(&folder, "assets").into_iter().filter(|row| row["code"] == "summary").collect();
    let figures: Vec<_> =
        summaries.iter().map(|row| json!([row["variant"]["macros"], row["cost"]["texture_reads"]])).collect();
    assert_eq!(figures, [json!([["SOFT"], 2]), json!([[], 1]), json!([["SOFT"], 2])]);
    let text = folder.run(&["check", "assets"]).stdout;
    for wanted in [
        "a.effect with SOFT: each pixel takes 2 texture reads",
        "a.mtl\n  assets",
        "3 materials use 2 variants of 1 effect",
        "4 files checked: 0 errors, 1 warning",
    ] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
}

#[test]
fn no_script_with_glsl_is_passed_over_in_silence() {
    let folder = project("");
    let code = |more: &str| format!("varying vec2 own; void main () {{ gl_FragColor = vec4(own, 0, {more}); }}");
    folder.write("assets/1.js", format!("module.exports = {{ vert: require('v'), frag: `{}` }};", code("1")));
    folder.write("assets/2.js", format!("module.exports = {{ vert: require('v'), frag: `{}` }};", code("nope")));
    folder.write("assets/3.js", format!("module.exports = `{}`;", code("1")));
    folder.write("assets/4.js", format!("module.exports = `{}`;", code("CC_Texture0")));
    folder.write("assets/5.js", format!("let built = {{ glsl3: {{ frag: `{}` }} }};", code("nope")));
    folder.write("assets/6.js", format!("// {}\n{}", code("1"), " ".repeat(1 << 20)));
    folder.write("assets/7.mtl", "newmtl stone");
    let wanted = ["1.js note script", "2.js error glsl", "2.js note script"].map(String::from);
    let unchecked = ["3.js", "4.js", "5.js", "6.js", "7.mtl"].map(|name| format!("{name} note unchecked"));
    assert_eq!(findings(&folder, "assets"), [&wanted[..], &unchecked].concat());
    assert!(folder.run(&["check", "assets"]).stdout.contains("5 files are unchecked"));
    assert_eq!(findings(&folder, "assets/3.js"), ["3.js error no-shader"]);
}

#[test]
fn a_script_that_sets_a_name_which_no_effect_has_is_told() {
    let folder = project("");
    let code = "material.setProperty('gain', 1); this.mat.setProperty(\"mainColor\", red);\r\n\
                // material.setProperty('old', 1);\r\n/* 旧\r\nmaterial.setProperty('old', 1); */\r\n\
                style.setProperty('width', 1); material.setProperty('tap' + i, 1);\r\n\
                sprite.getMaterial(0)!\r\n  .setProperty(`gian`, 1);";
    folder.write("assets/Hero.ts", code);
    let found = rows(&folder, "assets");
    let told = Vec::from_iter(found.iter().map(|row| json!([row["code"], row["line"], row["help"]])));
    assert_eq!(told, [json!(["unused-value", 7, "did you mean \"gain\"?"])]);
    folder.write("assets/Hero.ts", format!("// spritefx-allow unused-value\n{code}"));
    assert_eq!(rows(&folder, "assets"), [] as [Value; 0]);
}

#[test]
fn a_script_that_cannot_be_searched_for_what_it_sets_is_called_unchecked() {
    let folder = project("");
    folder.write("assets/Hero.ts", "material.setProperty('gian', 1); class {{{ `");
    assert_eq!(findings(&folder, "assets"), ["Hero.ts note unchecked"]);
}

#[test]
fn includes_resolve_as_creators_do_and_draw_where_it_refuses() {
    let tone = "vec4 tone (vec4 c) { return c.bgra; }\n";
    for (included, chunks, mended) in [
        ("<tone>", vec![("chunks/tone", tone)], None),
        ("<tone>", vec![("chunks/tone", tone), ("fx/tone", "not the one that Creator finds")], None),
        ("\"../lib/all\"", vec![("lib/all", "#include \"../lib/tone.chunk\"\n"), ("lib/tone", tone)], None),
        ("<tone>\n#include <tone>", vec![("chunks/tone", tone)], None),
        ("\"./tone\"\n#include \"./tone\"", vec![("fx/tone", &format!("#ifndef T\n#define T\n{tone}#endif\n"))], None),
        ("<cc-global>\n#if A\n#include \"./tone\"\n#else\n#include \"./tone\"\n#endif", vec![("fx/tone", tone)], None),
        ("\"db://assets/lib/tone\"", vec![("lib/tone", tone)], Some("../lib/tone")),
        ("\"db://assets/fx/tone\"", vec![("fx/tone", tone)], Some("../fx/tone")),
        ("<lib/all>", vec![("chunks/lib/all", "#include \"./tone\"\n"), ("chunks/lib/tone", tone)], Some("lib/tone")),
    ] {
        let folder = project(&format!("@global #include {included} @body c = tone(c);"));
        for (name, code) in chunks {
            folder.write(&format!("assets/{name}.chunk"), code);
        }
        // A chunk that another one hides is included by nothing.
        let judged = || Vec::from_iter(rows(&folder, "assets").into_iter().filter(|row| row["code"] != "unchecked"));
        let found = judged();
        let fixes: Vec<_> = found.iter().map(|row| json!([row["code"], row["fix"]["edits"][0]["text"]])).collect();
        assert_eq!(fixes, Vec::from_iter(mended.map(|name| json!(["EFX2001", name]))), "{included}");
        assert_eq!(folder.run(&["inspect", "assets/fx/a.effect"]).status, 0, "{included}");
        folder.run(&["fix", "assets"]);
        assert_eq!(judged(), [] as [Value; 0], "{included}");
    }
}

#[test]
fn a_chunk_that_creator_adds_twice_is_an_error_and_still_draws() {
    let folder = project("@global #include \"./tone\"\n#include \"./all\" @body c = tone(c);");
    folder.write("assets/fx/tone.chunk", "vec4 tone (vec4 c) { return c.bgra; }\n");
    folder.write("assets/fx/all.chunk", "#include \"./tone\"\n");
    assert_eq!(findings(&folder, "assets"), ["all.chunk error EFX2406"]);
    assert_eq!(folder.run(&["inspect", "assets/fx/a.effect"]).status, 0);
    folder.run(&["fix", "assets"]);
    assert_eq!(folder.read("assets/fx/all.chunk"), "#include \"../fx/tone\"\n");
    assert_eq!(rows(&folder, "assets"), [] as [Value; 0]);
}

#[test]
fn a_chunk_with_the_name_of_an_engines_draws_and_is_not_promised() {
    for (name, place) in [("common", "chunks"), ("gamma", "chunks"), ("transform", "fx"), ("shadow", "fx")] {
        let folder = project(&format!("@global #include <{name}> @body c = tone(c);"));
        folder.write(&format!("assets/{place}/{name}.chunk"), "vec4 tone (vec4 c) { return c.bgra; }\n");
        let is_only_in_2x = name == "shadow";
        let wanted = if is_only_in_2x { vec![] } else { vec!["a.effect warning engine-name"] };
        assert_eq!(findings(&folder, "assets"), wanted, "{name}");
        assert_eq!(folder.run(&["check", "assets/fx/a.effect"]).stdout.contains("accepts"), is_only_in_2x, "{name}");
    }
}

#[test]
fn chunks_that_include_each_other_are_refused_unless_named_from_the_chunk_folder() {
    for (start, wanted) in [("./", "b.chunk error include-cycle"), ("../fx/", "b.chunk warning include-cycle")] {
        let folder = project(&format!("@global #include \"{start}a\""));
        folder.write("assets/fx/a.chunk", format!("#include \"{start}b\"\n"));
        folder.write("assets/fx/b.chunk", format!("#include \"{start}a\"\n"));
        assert_eq!(findings(&folder, "assets"), [wanted]);
        assert_eq!(folder.run(&["inspect", "assets/fx/a.effect"]).status, 0);
    }
}

#[test]
fn a_3x_material_whose_technique_is_gone_does_not_draw() {
    let folder = project("");
    let json = json!({"__type__": "cc.Material", "_effectAsset": {"__uuid__": EFFECT}, "_techIdx": 1, "_props": []});
    folder.write("assets/a.mtl", json.to_string());
    assert_eq!(findings(&folder, "assets"), ["a.mtl error technique"]);
    assert!(folder.run(&["check", "assets"]).stdout.contains("a.mtl: this material will not draw"));
}

#[test]
fn warnings_can_be_denied_and_codes_allowed() {
    let folder = project("@vertex #include <cc-local>");
    material(&folder, "a", EFFECT, json!({}), json!({"gian": 1}));
    let status = |more: &[&str]| folder.run(&[&["check", "assets", "--deny", "warnings"], more].concat()).status;
    assert_eq!(folder.run(&["check", "assets"]).status, 0);
    assert_eq!(
        [status(&[]), status(&["--allow", "cc-local"]), status(&["--allow", "CC-LOCAL,unused-value"])],
        [1, 1, 0]
    );
    let misspelt = folder.run(&["check", "assets", "--allow", "cc-locl"]);
    assert!(misspelt.status == 2 && misspelt.stderr.contains("\"cc-local\""), "{}", misspelt.stderr);
    let allowing = format!("// spritefx-allow cc-local, unused-value\n{}", folder.read("assets/fx/a.effect"));
    folder.write("assets/fx/a.effect", allowing);
    assert_eq!(status(&[]), 0);
    assert_eq!(folder.run(&["check", "nowhere", "--deny", "warnings"]).status, 1);
}

#[test]
fn editors_get_lines_and_ranges() {
    let folder = Folder::new();
    folder.write("a.effect", effect(Dialect::V3, &format!("{BLENDS} @body /* 色 */ c.r = lenght(st);")));
    let run = folder.run(&["check", "a.effect", "--format", "short"]);
    let row = rows(&folder, "a.effect").remove(0);
    let (line, message) = (&row["line"], row["message"].as_str().unwrap());
    assert_eq!(run.stdout, format!("a.effect:{line}:19: error: {message} [EFX2406]\n"));
    assert_eq!([&row["end_line"], &row["end_column"]], [line, &json!(25)]);
    let edit =
        json!({"file": "a.effect", "line": line, "column": 19, "end_line": line, "end_column": 25, "text": "length"});
    assert_eq!(row["fix"]["edits"], json!([edit]));
}

#[test]
fn every_code_in_the_manual_can_be_allowed() {
    let mut count = 0;
    let manual = include_str!("../../../docs/check.md");
    for table in manual.split("| Code |").skip(1) {
        for row in table.lines().skip(2).take_while(|line| line.starts_with('|')) {
            for code in row.split('|').nth(1).unwrap().split(',') {
                assert!(spritefx::check::code_named(code.trim_matches([' ', '`'])).is_ok(), "{code}");
                count += 1;
            }
        }
    }
    assert!(count > 80, "{count}");
}

#[test]
fn a_script_is_parsed_and_only_properties_and_uniforms_count() {
    let folder = project("@global uniform More { float bare; }; @body // was strength\nfloat level = bare;");
    let lines = [
        "this.format.el.style.setProperty('fade', '1'); mat.setProperty('bare', 1);",
        "const m = sp?.getMaterial(0)",
        "document.body.style.setProperty('background', 'red')",
        "const glob = 'fx/*'; m.setProperty('strength', 1);",
        "const url = 'http://x'; sp.customMaterial?.setProperty('level', 1);",
        "(this.mats[0] as Material).setProperty('gian', 1);",
    ];
    folder.write("assets/Hero.ts", lines.join("\n"));
    let told = || {
        let rows = rows(&folder, "assets").into_iter().filter(|row| row["code"] == "unused-value");
        Vec::from_iter(rows.map(|row| row["line"].clone()))
    };
    assert_eq!(told(), [4, 5, 6]);
    std::fs::remove_file(folder.path("package.json")).unwrap();
    assert_eq!(told(), [4, 5, 6]);
}

#[test]
fn a_chunk_that_nothing_includes_has_its_syntax_checked() {
    let folder = project("@global #include <used>");
    folder.write("assets/chunks/used.chunk", "float used (float x) { return x; }\n");
    for (code, is_broken) in [
        ("float f (float x) { return x }", true),
        ("#if SOFT\nfloat f (float x) { return (x + ; }\n#endif\n", true),
        ("#if SOFT\nfloat f (float x) { return x; }\n#else\nfloat f (float x) { return 1 1; }\n#endif\n", true),
        ("Surface f (float x) { CC_APPLY(x)\n return theirs; }", false),
        ("if (c.a < 0.5) { discard; }\nc.r = 1.0;", false),
    ] {
        folder.write("assets/chunks/lib.chunk", code);
        let wanted = &["lib.chunk error EFX2406", "lib.chunk note unchecked"][usize::from(!is_broken)..];
        for path in ["assets", "assets/chunks/lib.chunk"] {
            assert_eq!(findings(&folder, path), wanted, "{code}");
        }
    }
    assert_eq!(folder.run(&["fix", "assets"]).status, 0);
}

#[test]
fn a_driver_or_a_clip_on_a_property_that_is_gone_is_told() {
    let folder = project("@body float old = 1.0;");
    material(&folder, "a", EFFECT, json!({}), json!({}));
    let keys = json!([{"time": 0, "value": 0}, {"time": 1, "value": 1}]);
    let driver = json!({"kind": "keyframes", "keys": keys});
    let preset = |effect: &str| {
        let (drivers, clips) = (json!({"gain": driver, "old": driver}), json!({"hit": {"keys": {"gone": keys}}}));
        json!({"version": 1, "effect": effect, "drivers": drivers, "clips": clips}).to_string()
    };
    folder.write("assets/.spritefx/a.mtl.json", preset("../fx/a.effect"));
    folder.write("p.json", preset("assets/fx/a.effect"));
    assert_eq!(findings(&folder, "assets"), ["a.mtl.json warning unused-value"; 2]);
    assert_eq!(findings(&folder, "p.json"), ["p.json warning unused-value"; 2]);
}
