//! Converting older effects.

use std::path::Path;

use spritefx::document::Document;
use spritefx::effect::Dialect;
use spritefx::export::conversion::Conversion;
use spritefx::source::save::Consent;
use spritefx::source::{Severity, Workspace};

use crate::driver::Window;
use crate::support::{self, Folder, compare, data, draw_file, gpu};

fn convert_shader(path: &Path, shader: Option<&str>) -> Conversion {
    let mut document = Document::open(path, &Workspace::default()).unwrap();
    document.preset.shader = shader.map(Into::into);
    document.preset.stage.size = Some([48, 32]);
    let workspace = Workspace::default();
    Conversion::new(&document.load(&workspace), &workspace, Ok(gpu()), Path::new("new.effect")).unwrap()
}

/// Converts, and holds the result to being accepted and drawing the same.
pub fn faithful(path: &Path, shader: Option<&str>) -> Conversion {
    let conversion = convert_shader(path, shader);
    let faults: Vec<_> = conversion.remarks.iter().filter(|remark| remark.severity != Severity::Note).collect();
    assert!(faults.is_empty(), "{faults:?}\n{}", conversion.text);
    let comparison = conversion.comparison.as_ref().unwrap();
    assert!(comparison.matches(), "{:?}\n{}", comparison.setting, conversion.text);
    let first = comparison.new.get_pixel(0, 0);
    assert!(comparison.new.pixels().any(|pixel| pixel != first), "a blank picture proves nothing");
    conversion
}

#[track_caller]
pub fn assert_has(text: &str, pieces: &[&str]) {
    let text = text.replace('\r', "");
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in\n{text}");
    }
}

/// A 2.4 effect around a fragment program.
fn old_effect(fragment: &str) -> String {
    let new = support::effect("", &format!("uniform sampler2D texture;\n{fragment}"));
    new.replace("a_texCoord", "a_uv0").replace("builtin/uniforms/", "")
}

#[test]
fn an_array_set_for_one_pass_is_compared_in_its_wider_type() {
    let folder = Folder::new();
    let fragment = "uniform Levels { float levels[3]; };
vec4 shade () { return vec4(levels[0] * uv.x, levels[1], levels[2], 1.0); }";
    folder.write("old.effect", old_effect(fragment));
    let preset =
        r#"{ "version": 1, "effect": "old.effect", "passes": [{ "properties": { "levels": [1, 0.5, 0.8] } }] }"#;
    faithful(&folder.write("look.json", preset), None);
}

#[test]
fn bool_uniforms_become_floats() {
    let folder = Folder::new();
    let fragment = "uniform Flags { bvec4 all4; bool list[2]; bvec3 three; bool on; bool off; };
bool both (bool on, bool other) { return on && other; }
vec4 shade () {
  bool sum = both(on, !off) && three.y && !all(three) && any(all4) && !list[1];
  return vec4(sum ? uv.x : 0.0, on == three[1], 0.0, 1.0);
}";
    let properties = "properties: { on: { value: true }, off: { value: false }, three: { value: [0, 1, 0] }, \
        all4: { value: [false, true, false, false] } }";
    let text = old_effect(fragment).replace("properties: {  }", properties);
    let text = faithful(&folder.write("old.effect", text), None).text;
    assert_has(
        &text,
        &[
            "on: { value: 1.0 }, off: { value: 0.0 }, three: { value: [0.0, 1.0, 0.0, 0.0] }",
            "all4: { value: [0.0, 1.0, 0.0, 0.0] }",
            "vec4 list[2];",
            "float on;",
            "{ return on && other; }",
            "both(bool(on), !bool(off)) && bvec3(three).y && !all(bvec3(three)) && any(bvec4(all4)) && !bool(list[1])",
        ],
    );
}

#[test]
fn a_2x_effect_keeps_its_comments_and_gets_the_old_defaults() {
    let conversion = faithful(&data("convert/glow-2x.effect"), None);
    assert_has(
        &conversion.text,
        &[
            "// Glow: 发光.",
            "frag: fs:frag # the glow itself\n      depthStencilState: { depthTest: false, depthWrite: false }\n",
            "- blend: true\n          blendSrc: src_alpha\n          blendDst: one_minus_src_alpha\n",
            "# 发光颜色\n        glowColor: {\n          value: [1.0, 0.6, 0.2, 0.0],\n          editor: {",
            "mask: { value: black }",
            "    vec4 glowColor; // added to the picture\n    // 强度\n    float strength;\n  };",
            "  float pulse;\n",
            "    pos = cc_matViewProj * pos;\n\n    v_uv0 = a_texCoord;\n    v_color = a_color;\n    return pos;\n",
            "vec4 mySample (sampler2D tex, vec2 uv) {\n    return texture(tex, uv);",
            "      return vec4(glowColor.xyz, 0.25);\n    }",
        ],
    );
    assert!(!["USE_TEXTURE", "cc-local", "gl_Frag"].iter().any(|gone| conversion.text.contains(gone)));
    assert!(conversion.comparison.unwrap().pairs > 3, "each switch is compared too");
}

#[test]
fn a_2_1_effect_gets_a_yaml_header() {
    let text = faithful(&data("convert/tiles-2.1.effect"), None).text;
    assert_has(
        &text,
        &[
            "// Tiles, in the syntax of Creator 2.1.\nCCEffect %{",
            "# 格子大小\n        # across, down, shade\n",
            "grid: { value: [8.0, 6.0, 0.5, 0.0], editor: { displayName: \"Grid \\x231\" } }",
            "editor: { type: color }",
            "float shade (vec3 grid) { return grid.z; }",
            "shade(grid.xyz)",
        ],
    );
}

#[test]
fn a_script_shader_gets_blocks_and_properties() {
    let conversion = faithful(&data("convert/shaders-2.0.js"), Some("Ripple"));
    assert_has(
        &conversion.text,
        &[
            "// Two shaders for Creator 2.0.",
            "depth: { value: 0.05 }",
            "target: myFilter",
            "vec4 imageSize; // 图片大小",
            "// How far the picture is pushed.\n    float depth;",
            "#if GREY",
            "#pragma define-meta RINGS range([4, 4])",
        ],
    );
    assert_eq!(conversion.text.matches("uniform SharedParams {").count(), 2);
    let warnings: Vec<_> = conversion.notes.iter().filter(|note| note.severity == Severity::Warning).collect();
    assert_eq!(warnings.iter().map(|note| note.span.as_ref().unwrap().text()).collect::<Vec<_>>(), ["turn"]);
}

#[test]
fn a_source_built_from_pieces_keeps_its_comments_and_its_picture() {
    let text = faithful(&data("convert/shaders-2.0.js"), Some("Joined")).text;
    assert_has(&text, &["// Swaps red and blue.", "{ return texture(cc_spriteTexture, uv0).bgra; }"]);
}

#[test]
fn the_result_draws_with_a_fresh_material() {
    let folder = Folder::new();
    let original = data("convert/glow-2x.effect");
    let run = folder.run(&["convert", original.to_str().unwrap(), "-o", "new.effect", "--size", "16x16"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_has(&run.stdout, &["Wrote new.effect. Old and new match"]);
    folder.write("old.effect", std::fs::read(original).unwrap());
    let [old, new] = ["old", "new"].map(|name| {
        let preset = format!(r#"{{"version":1,"effect":"{name}.effect","stage":{{"size":[32,32],"time":1}}}}"#);
        draw_file(&folder.write(&format!("{name}.json"), preset))
    });
    compare(&new, &old).unwrap();
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing_else() {
    for name in ["glow-2x.effect", "tiles-2.1.effect", "shaders-2.0.js", "ripple.glsl"] {
        let clean = std::fs::read_to_string(data("convert").join(name)).unwrap().replace('\r', "");
        let [plain, windows] = [clean.clone(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))].map(|text| {
            let folder = Folder::new();
            let effect =
                spritefx::effect::load(&folder.write(name, text), &Default::default(), &Workspace::default().files());
            spritefx::convert::convert(&effect.unwrap(), &Default::default()).unwrap().text
        });
        assert_eq!(windows, plain.replace('\n', "\r\n"), "{name}");
    }
}

#[test]
fn a_changed_picture_is_reported_with_its_cause() {
    let folder = Folder::new();
    let fragment = "#include <cc-global>\nvec4 shade () {\n#if WIDE\nreturn vec4(cc_screenSize.zw * 16.0, 0, 1);\n#endif\nreturn texture(texture, uv); }";
    folder.write("old.effect", old_effect(fragment));
    let run = folder.run(&["convert", "old.effect", "-o", "new.effect", "--size", "16x16"]);
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert_has(&run.stdout, &["differ in 100.0% of their pixels", "with WIDE = true"]);
    assert_has(&run.stderr, &["cc_screenSize was always zero", "old.effect:25:13"]);
}

#[test]
fn what_creator_would_refuse_is_written_and_named() {
    let folder = Folder::new();
    folder.write("toy.glsl", "void mainImage(out vec4 c, vec2 at) {\n  c = vec4(uint(at.x) % 2u);\n}\n");
    let run = folder.run(&["convert", "toy.glsl", "-o", "new.effect", "--size", "16x16"]);
    assert_eq!(run.status, 1);
    assert_has(&run.stderr, &["WebGL 1 has no unsigned", "c = vec4(uint(at.x) % 2u);", "Creator 3.8 will refuse"]);
    assert_eq!(run.stdout.trim(), "Wrote new.effect. It has errors to fix by hand.");
    assert_has(&folder.read("new.effect"), &["uint(at.x) % 2u"]);
}

#[test]
fn the_original_is_never_overwritten() {
    let folder = Folder::new();
    let text = old_effect("vec4 shade () { return texture(texture, uv); }");
    let original = folder.write("fx/old.effect", &text);
    let names = ["fx/old.effect", "./fx/../fx/old.effect"].as_slice();
    #[cfg(unix)]
    let names = {
        std::os::unix::fs::symlink(&original, folder.path("link.effect")).unwrap();
        std::os::unix::fs::symlink(folder.path("fx"), folder.path("linked")).unwrap();
        std::fs::hard_link(&original, folder.path("hard.effect")).unwrap();
        [names, &["link.effect", "linked/old.effect", "hard.effect"]].concat()
    };
    let conversion = convert_shader(&original, None);
    for name in names {
        assert_has(
            &conversion.save(&folder.path(name), &Consent::Force).unwrap_err().message().to_string(),
            &["this is the original"],
        );
    }
    folder.write("preset.json", r#"{"version":1,"effect":"fx/old.effect","stage":{"size":[8,8]}}"#);
    assert_eq!(folder.run(&["convert", "preset.json", "-o", "fx/old.effect"]).status, 1);
    assert_eq!(folder.read("fx/old.effect"), text);
}

#[test]
fn nothing_is_written_for_a_new_or_broken_effect() {
    let folder = Folder::new();
    folder.write("new.effect", support::effect("", "vec4 shade () { return vec4(uv, 0, 1); }"));
    folder.write("broken.effect", old_effect("vec4 shade () { return missing; }"));
    for (name, message) in [("new.effect", "already a Creator 3.x effect"), ("broken.effect", "broken.effect:22:")] {
        let run = folder.run(&["convert", name, "-o", "out.effect"]);
        assert_eq!(run.status, 1);
        assert_has(&run.stderr, &[message]);
    }
    assert_eq!(folder.run(&["convert", "broken.effect", "-o", "out.txt"]).status, 2);
    assert!(!folder.path("out.effect").exists());
}

#[test]
fn the_window_converts_saves_and_opens_the_result() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(data("convert/tiles-2.1.effect")).unwrap();
    let original = folder.write("tiles.effect", &text);
    let mut window = Window::open(&folder, Some(&original));
    window.choose("File", "Convert to Creator 3.8…");
    for words in ["Original (Creator 2.1)", "The pictures match.", "imports the new effect", "is now a vec4"] {
        assert!(window.shows(words), "{words}");
    }
    window.will_pick(&original);
    window.click("Save as…");
    assert!(window.shows("this is the original"));
    assert_eq!(folder.read("tiles.effect"), text);

    window.will_pick(&folder.path("新的"));
    window.click("Save as…");
    assert!(window.shows("Saved as 新的.effect."));
    window.click("Open the new effect");
    let effect = window.session().effect().unwrap();
    assert_eq!((&effect.file.path, effect.dialect), (&folder.path("新的.effect"), Dialect::V3));
    assert!(!window.shows("The pictures match."));
}

#[test]
fn the_window_says_why_it_cannot_convert() {
    let folder = Folder::new();
    let path = folder.write("broken.effect", old_effect("vec4 shade () { return missing; }"));
    let mut window = Window::open(&folder, Some(&path));
    window.choose("File", "Convert to Creator 3.8…");
    assert!(window.shows("has to draw before") && window.shows("broken.effect:22"));
    window.click("Close");
    assert!(!window.shows("has to draw before"));
}

#[test]
fn a_result_saved_in_the_old_project_is_flagged_and_opens_as_3x() {
    let folder = Folder::new();
    folder.write("project.json", r#"{ "engine": "cocos-creator-js", "version": "2.4.15" }"#);
    let original = folder.write("assets/old.effect", old_effect("vec4 shade () { return texture(texture, uv); }"));
    let run = folder.run(&["convert", "assets/old.effect", "-o", "assets/other.effect", "--size", "8x8"]);
    assert_has(&run.stderr, &["inside a Creator 2.x project"]);

    let mut window = Window::open(&folder, Some(&original));
    window.choose("File", "Convert to Creator 3.8…");
    window.will_pick(&folder.path("assets/new.effect"));
    window.click("Save as…");
    assert!(window.shows("inside a Creator 2.x project"));
    window.click("Open the new effect");
    assert_eq!(window.session().snapshot().unwrap().effect.unwrap().dialect, Dialect::V3);
}

#[test]
fn included_programs_and_yaml_aliases_convert() {
    let conversion = faithful(&data("convert/includes-2x.effect"), None);
    assert_has(
        &conversion.text,
        &[
            "  - vert: vs:vert\n",
            "noise: { value: black }",
            "  float g;\n",
            "  void setGlobals () {\n    g = k * 2.0;\n  }\n",
            "vec4 frag() {\n    setGlobals();\n",
        ],
    );
    assert_eq!(conversion.text.matches("setGlobals();").count(), 2, "each entry sets them");
    assert!(conversion.notes.iter().any(|note| note.message().to_string().contains("last definition of N")));
}
