//! Effects of every generation open, and draw what the engine draws.

mod dialects;
mod glsl;
mod starters;

use std::path::{Path, PathBuf};

use image::RgbaImage;
use spritefx::document::{Document, Loaded, Request};
use spritefx::effect::MacroValue;
use spritefx::material::{Material, Value};
use spritefx::source::{Diagnostic, Workspace, builtin, paths};

use crate::support::{self, Folder, effect};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];

/// Opens the first of these files alone, from memory, on an 8x8 node.
pub fn open_with(sources: &[(&str, &[u8])], edit: impl FnOnce(&mut Request)) -> Loaded {
    let path = |name: &str| paths::absolute(&Path::new("/in memory").join(name));
    let files = sources.iter().fold(Workspace::default().files(), |files, (name, text)| files.with(path(name), *text));
    let mut request = Document::of_effect(&path(sources[0].0)).request();
    request.preset.stage.size = Some([8, 8]);
    edit(&mut request);
    request.load(&files)
}

pub fn open(text: &str) -> Loaded {
    open_with(&[("a.effect", text.as_bytes())], |_| {})
}

/// As a saved material would: with these values, and no starters.
fn open_saved(text: &str, edit: impl FnOnce(&mut Material)) -> Loaded {
    open_with(&[("a.effect", text.as_bytes())], |request| {
        request.starters = None;
        edit(&mut request.preset.material);
    })
}

/// The colour near the middle. Every program that is drawn must also be fit for Direct3D and Metal.
pub fn color(loaded: &Loaded) -> [u8; 4] {
    draw(loaded).get_pixel(4, 4).0
}

fn draw(loaded: &Loaded) -> RgbaImage {
    assert_eq!(loaded.faults.iter().map(|fault| fault.render(false)).collect::<String>(), "");
    for (_, program) in &loaded.scene.as_ref().unwrap().programs {
        emit_for_every_platform(program);
    }
    support::draw(loaded)
}

fn emit_for_every_platform(program: &spritefx::shader::Program) {
    for stage in program.stages() {
        emit_hlsl_and_msl(&stage.module.ir);
        emit_hlsl_and_msl(&stage.module.for_direct3d(false).unwrap());
    }
}

/// Returns the HLSL.
fn emit_hlsl_and_msl(module: &naga::Module) -> String {
    use naga::back::{hlsl, msl};
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    let capabilities = Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32;
    let info = Validator::new(ValidationFlags::all(), capabilities).validate(module).unwrap();
    let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
    let mut hlsl = String::new();
    let written = hlsl::Writer::new(&mut hlsl, &options, &pipeline).write(module, &info, None).unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok));
    let options = msl::Options { lang_version: (2, 0), ..msl::Options::default() };
    let (_, written) = msl::write_string(module, &info, &options, &msl::PipelineOptions::default()).unwrap();
    assert!(written.entry_point_names.iter().all(Result::is_ok));
    hlsl
}

/// The line that a diagnostic points at, trimmed.
pub fn quoted(diagnostic: &Diagnostic) -> &str {
    let span = diagnostic.span.as_ref().unwrap();
    span.file.line_text(span.line()).trim()
}

fn remark<'a>(loaded: &'a Loaded, code: &str) -> &'a Diagnostic {
    let found = loaded.remarks.iter().find(|remark| remark.code() == code);
    found.unwrap_or_else(|| panic!("no {code} in {:#?}", loaded.remarks))
}

#[test]
fn every_case_matches_the_engines_picture() {
    let cases: Vec<PathBuf> = support::data("cases").read_dir().unwrap().map(|case| case.unwrap().path()).collect();
    let check = |case: &PathBuf| {
        support::compare_with_file(&draw(&support::open(&case.join("preset.json")).1), &case.join("expected.png")).err()
    };
    assert_eq!(cases.len(), 74);
    assert_eq!(cases.iter().filter_map(check).collect::<Vec<_>>(), Vec::<String>::new());
}

#[test]
fn every_library_effect_has_hlsl_and_msl_under_each_switch() {
    for name in builtin::effects() {
        let (document, loaded) = support::open(&builtin::path(name));
        let own_switches = loaded.controls.macros.values().filter(|own| own.default == MacroValue::Bool(false));
        let mut all_on = document.request();
        all_on.preset.material.defines.extend(own_switches.map(|own| (own.name.clone(), MacroValue::Bool(true))));
        for loaded in [loaded, all_on.load(&Workspace::default().files())] {
            for (_, program) in &loaded.scene.unwrap_or_else(|| panic!("{name}: {:?}", loaded.faults)).programs {
                emit_for_every_platform(program);
            }
        }
    }
}

#[test]
fn every_chunk_of_ours_compiles() {
    for (name, _) in builtin::chunks("3.x").into_iter().filter(|(name, _)| !name.ends_with("general-vs")) {
        let text = effect("", "vec4 shade () { return vec4(0, 1, 0, 1); }")
            .replace("  in vec3 a_position;", &format!("  #include <{name}>\n  in vec3 a_position;"));
        assert_eq!(open(&text).faults, [], "{name}");
    }
}

#[test]
fn a_render_texture_is_flipped_as_on_webgl() {
    let code = "#include <builtin/uniforms/cc-global>\n#include <common/common-define>
        vec4 shade () { vec2 at = vec2(0); at = CC_HANDLE_RT_SAMPLE_FLIP(at); return vec4(at, 0, 1); }";
    assert_eq!(color(&open(&effect("", code))), GREEN);
}

#[test]
fn a_pass_is_drawn_only_while_its_switch_is_on() {
    let text = effect("", "vec4 shade () { return vec4(0, 1, 0, 1); }")
        .replace("      frag:", "      switch: USE_PASS\n      frag:");
    let off = open_saved(&text, |_| {});
    assert_eq!((color(&off), remark(&off, "no-pass").code()), ([0; 4], "no-pass"));
    assert_eq!(color(&open_saved(&text, |values| values.set_define("USE_PASS", Some(MacroValue::Bool(true))))), GREEN);
}

#[test]
fn chunk_names_and_annotations_of_3_0_are_read_and_reported() {
    let code = "#include <common>\n#pragma define LEVEL range([1, 3])
        vec4 shade () { return vec4(0, saturate(PI) * float(LEVEL), 0, 1); }";
    let loaded = open(&effect("", code));
    assert_eq!(color(&loaded), GREEN);
    assert_eq!(remark(&loaded, "EFX2001").fix.as_ref().unwrap().edits[0].1, "common/common-define");
    assert_eq!(remark(&loaded, "old-pragma").fix.as_ref().unwrap().edits[0].1, "define-meta");
}

#[test]
fn an_unlit_mesh_effect_is_drawn_on_the_quad() {
    let code = "#include <legacy/output>\n#include <legacy/fog-fs>\nin vec3 v_normal;
        vec4 shade () { vec4 c = vec4(v_normal.xzy, 1); CC_APPLY_FOG(c); return CCFragOutput(c); }";
    let loaded = open(&effect("", code).replace("quad:place", "legacy/main-functions/general-vs:vert"));
    assert_eq!((color(&loaded), loaded.remarks), (GREEN, Vec::new()));
}

#[test]
fn a_lit_effect_is_named_as_such_in_one_error() {
    let code = "#include <legacy/standard-surface-entry>\n#include <cc-shadow>\nvec4 shade () { return lit(); }";
    let loaded = open(&effect("", code));
    assert_eq!((loaded.faults.len(), loaded.remarks.len()), (1, 0));
    assert!(loaded.faults[0].message().to_string().starts_with("this is a lit 3D effect"));
}

#[test]
fn a_note_on_the_kind_of_effect_hides_no_mistake() {
    let text =
        effect("", "vec4 shade () { return oops; }").replace("in vec3 a_position;", "in vec3 a_position, a_color2;");
    let loaded = open(&text);
    assert_eq!(quoted(&loaded.faults[0]), "vec4 shade () { return oops; }");
    assert!(remark(&loaded, "scope").message().to_string().contains("Spine"));
}

#[test]
fn an_effect_that_ignores_the_camera_is_named_a_post_process() {
    let text = effect("", "vec4 shade () { return vec4(1); }").replace("cc_matViewProj * ", "");
    assert!(remark(&open(&text), "scope").message().to_string().contains("post-process"));
}

#[test]
fn the_chunks_of_an_install_replace_ours() {
    let folder = Folder::new();
    folder.write("chunks/common/color/gamma.chunk", "vec4 theirs () { return vec4(0, 1, 0, 1); }");
    let path = folder.write("a.effect", effect("", "#include <gamma>\nvec4 shade () { return theirs(); }"));
    let mut document = Document::of_effect(&path);
    assert_eq!(document.load(&Workspace::default()).faults.len(), 1);
    assert_eq!(color(&document.load(&Workspace::with_chunks(Some(folder.path("chunks"))))), GREEN);
    let elsewhere = document.load(&Workspace::with_chunks(Some(folder.path("nothing"))));
    assert!(remark(&elsewhere, "chunks").message().to_string().contains("no .chunk files"));
}

#[test]
fn an_error_in_a_chunk_is_at_the_chunks_own_line() {
    let text = effect("", "#include \"../lib/颜色\"\nvec4 shade () { return tone(); }");
    let chunk = "// 色调\r\nvec4 tone () {\r\n  /* 亮度 */ float level = 1;\r\n  return vec4(level);\r\n}";
    let loaded = open_with(&[("fx/a.effect", text.as_bytes()), ("lib/颜色.chunk", chunk.as_bytes())], |_| {});
    let fault = &loaded.faults[0];
    assert_eq!((paths::file_name(fault.path.as_ref().unwrap()), fault.line()), ("颜色.chunk".into(), Some(3)));
    assert!(fault.help().unwrap().to_string().contains("1.0"));
}

#[test]
fn editor_keys_shape_the_controls() {
    let properties = "level: {value: 2, editor:{range:[1, 5, 0.5], displayName: 强度, tooltip: 'a:[b', parent: FANCY}},
        low: { value: 0.5, target: packed.y, editor: { min: -1, max: 1, visible: false } }";
    let code = "uniform Values { vec4 packed; float level; };\nvec4 shade () { return packed * level; }";
    let loaded = open(&effect(properties, code));
    let [level, low] = ["level", "low"].map(|name| &loaded.controls.properties[name]);
    let range = level.numbers().unwrap().range;
    assert_eq!((range.min, range.max, range.step, level.label()), (1.0, 5.0, Some(0.5), "强度"));
    assert_eq!((level.editor.tooltip.as_deref(), level.editor.parent.as_deref()), (Some("a:[b"), Some("FANCY")));
    assert_eq!((low.editor.hidden, low.numbers().unwrap().range.min), (true, -1.0));
}

fn numbers(values: &[f64]) -> Option<Value> {
    Some(Value::from_numbers(values))
}

#[test]
fn lines_that_end_in_a_lone_return_are_named_as_the_cause() {
    let folder = Folder::new();
    folder.write("old-mac.effect", effect("", "vec4 shade () { return vec4(1.0); }").replace('\n', "\r") + "\n");
    let run = folder.run(&["inspect", "old-mac.effect"]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("lone carriage return"), "{}", run.stderr);
}
