//! Converting whole projects, and upgrading early 3.x effects.

mod early;
mod keeping;
mod old_project;
mod window;

use image::{Rgba, RgbaImage};
use serde_json::{Value as Json, json};
use spritefx::export::conversion::project::{Entry, Migration, MigrationProblem, Options, Outcome, Report};
use spritefx::export::pictures::Progress;
use spritefx::render::RenderProblem;
use spritefx::source::Workspace;
use spritefx::source::save::Consent;
use spritefx::stage::Stage;
use spritefx::words::Language;

use self::old_project::{effect, effect_text, material, start, uuid};
use crate::support::{Folder, gpu};

const PLAIN: &str = "vec4 shade () { return texture(texture, uv); }";

fn options(consent: Consent) -> Options {
    Options { stage: Stage { size: Some([24, 24]), ..Stage::default() }, consent, language: Language::English }
}

fn plan(folder: &Folder) -> Migration {
    Migration::plan(&folder.path("old"), &folder.path("new"), &Workspace::default()).unwrap()
}

fn convert(folder: &Folder) -> Report {
    plan(folder).run(Ok(gpu()), &options(Consent::Renew), &Progress::default()).unwrap()
}

#[track_caller]
fn entry<'a>(report: &'a Report, name: &str) -> &'a Entry {
    report.entries.iter().find(|entry| entry.label == format!("assets/{name}")).expect(name)
}

#[track_caller]
fn assert_outcome(report: &Report, name: &str, outcome: Outcome) {
    let entry = entry(report, name);
    assert_eq!(entry.outcome(), outcome, "{name}: {:#?}", entry.findings);
}

fn says(report: &Report, name: &str, problem: &MigrationProblem) -> bool {
    entry(report, name).findings.iter().any(|finding| finding.is(problem))
}

fn new_json(folder: &Folder, name: &str) -> Json {
    serde_json::from_str(&folder.read(&format!("new/assets/{name}"))).unwrap()
}

fn picture(folder: &Folder, name: &str, id: usize, side_px: u32, settings: Json) {
    let mut meta = json!({
        "uuid": uuid(id), "type": "sprite", "wrapMode": "clamp", "filterMode": "bilinear", "packable": true,
        "subMetas": {"frame": {"uuid": uuid(id + 1000), "trimType": "none", "trimX": 0, "borderTop": 2}},
    });
    meta.as_object_mut().unwrap().extend(settings.as_object().cloned().unwrap());
    folder.write(&format!("old/assets/{name}.meta"), meta.to_string());
    let pixels = RgbaImage::from_fn(side_px, side_px, |x, y| Rgba([(x * 60) as u8, (y * 60) as u8, 90, 255]));
    pixels.save(folder.path(&format!("old/assets/{name}"))).unwrap();
}

#[test]
fn a_material_keeps_its_uuid_its_macros_and_its_values_in_their_new_types() {
    let folder = Folder::new();
    start(&folder);
    let fragment = "uniform Tuning { vec3 glow; bool on; int steps; float filter; };
vec4 shade () {
#if HALF
  if (uv.x > 0.5) discard;
#endif
  return vec4(glow * filter + (on ? 0.1 * float(steps) : 0.0), texture(texture, uv).a);
}";
    let properties = "glow: { value: [1, 1, 1] }, on: { value: false }, steps: { value: 1 }";
    effect(&folder, "特效/glow.effect", 1, &effect_text(properties, fragment));
    let props = json!({
        "glow": {"__type__": "cc.Vec3", "x": 0.2, "y": 0.4, "z": 0.6}, "on": true, "steps": 3, "filter": 0.5,
        "gone": 1, "texture": {"__uuid__": uuid(9)},
    });
    material(
        &folder,
        "glow.mtl",
        2,
        &uuid(1),
        json!({"0": {"props": props, "defines": {"HALF": true, "USE_TEXTURE": true}}}),
    );
    let report = convert(&folder);
    assert_outcome(&report, "glow.mtl", Outcome::Matches);
    assert!(says(&report, "glow.mtl", &MigrationProblem::ValuesLeftOut { names: vec!["gone".into()] }));
    let new = new_json(&folder, "glow.mtl");
    let glow = json!({"__type__": "cc.Vec4", "x": 0.2, "y": 0.4, "z": 0.6, "w": 0});
    assert_eq!(new["_props"], json!([{"glow": glow, "on": 1, "steps": 3, "filter": 0.5}]));
    assert_eq!(new["_defines"], json!([{"HALF": true}]));
    assert_eq!(new["_effectAsset"]["__uuid__"], uuid(1));
    for (name, id, importer) in [("特效/glow.effect.meta", 1, "effect"), ("glow.mtl.meta", 2, "material")] {
        let meta = new_json(&folder, name);
        assert_eq!((&meta["uuid"], &meta["importer"]), (&json!(uuid(id)), &json!(importer)));
    }
    let text = folder.read("new/assets/特效/glow.effect");
    assert!(text.contains("float steps;") && text.contains("filter: { value: 0.0, target: myFilter }"), "{text}");
}

#[test]
fn what_2_4_passed_over_stays_without_effect() {
    let folder = Folder::new();
    start(&folder);
    let fragment = "uniform Tuning { mat4 turn; vec4 tints[2]; float level; };
vec4 shade () { return vec4((uv.x < 0.5 ? tints[0] : tints[1]).rg + 0.25 * turn[0].x, level, 0.5); }";
    let text = effect_text("tints: { value: [0.5, 0.25, 0, 1] }, level: { value: 0.0 }", fragment);
    let second = "    - <<: *first\n      switch: SECOND\n      propertyIndex: 0\n}%\nCCProgram quad";
    let text = text.replace("- vert:", "- &first\n      vert:").replace("}%\nCCProgram quad", second);
    effect(&folder, "two.effect", 1, &text);
    material(&folder, "two.mtl", 2, &uuid(1), json!({"0": {"props": {"level": 0.2}}, "1": {"props": {"level": 0.9}}}));
    let report = convert(&folder);
    assert_outcome(&report, "two.mtl", Outcome::Matches);
    let text = folder.read("new/assets/two.effect");
    assert!(!text.contains("switch") && !text.contains("propertyIndex"), "{text}");
    assert_eq!(new_json(&folder, "two.mtl")["_props"][1]["tints"][1]["x"], 0);
    // No header can give one element a default, so a fresh material differs, and that is said.
    assert_outcome(&report, "two.effect", Outcome::Differs);
    assert!(entry(&report, "two.effect").findings[0].message().to_string().contains("first element only"));
}

#[test]
fn textures_keep_their_sampling_and_stay_out_of_the_atlas_if_they_did() {
    let folder = Folder::new();
    start(&folder);
    let fragment = "uniform sampler2D a;\nuniform sampler2D b;
vec4 shade () { return texture(a, uv * 3.0) * texture(b, uv * 3.0); }";
    effect(&folder, "tiles.effect", 1, &effect_text("a: { value: white }, b: { value: white }", fragment));
    picture(&folder, "a.png", 3, 4, json!({"wrapMode": "repeat", "filterMode": "point"}));
    picture(&folder, "odd.png", 4, 3, json!({"wrapMode": "repeat"}));
    picture(&folder, "scrolling.png", 5, 4, json!({"wrapMode": "mirrored-repeat", "genMipmaps": true}));
    picture(&folder, "unused.png", 6, 4, json!({}));
    let props = json!({"a": {"__uuid__": uuid(3)}, "b": {"__uuid__": uuid(4)}});
    material(&folder, "tiles.mtl", 2, &uuid(1), json!({"0": {"props": props}}));
    let report = convert(&folder);
    assert_outcome(&report, "tiles.mtl", Outcome::Matches);
    assert_eq!(new_json(&folder, "tiles.mtl")["_props"][0]["a"]["__uuid__"], format!("{}@6c48a", uuid(3)));
    for (name, wanted) in [
        ("a", ["repeat", "nearest", "none"]),
        ("odd", ["clamp-to-edge", "linear", "none"]),
        ("scrolling", ["mirrored-repeat", "linear", "linear"]),
    ] {
        let inner = &new_json(&folder, &format!("{name}.png.meta"))["subMetas"];
        assert_eq!(["wrapModeT", "magfilter", "mipfilter"].map(|key| inner["6c48a"]["userData"][key].clone()), wanted);
        let frame = &inner["f9941"]["userData"];
        assert_eq!((&frame["packable"], &frame["borderTop"]), (&json!(false), &json!(2)));
    }
    assert!(says(&report, "odd.png", &MigrationProblem::NeverRepeated));
    assert_eq!((report.others, folder.path("new/assets/unused.png").exists()), (1, false));
}

#[test]
fn materials_on_the_engines_effects_are_repointed() {
    let folder = Folder::new();
    start(&folder);
    material(&folder, "plain.mtl", 1, "2874f8dd-416c-4440-81b7-555975426e93", json!({}));
    material(&folder, "mesh.mtl", 2, "6d91e591-4ce0-465c-809f-610ec95019c6", json!({}));
    let report = convert(&folder);
    assert_outcome(&report, "plain.mtl", Outcome::Matches);
    assert_outcome(&report, "mesh.mtl", Outcome::Unchecked);
    assert!(says(&report, "mesh.mtl", &MigrationProblem::EngineEffect { name: "builtin-unlit" }));
    assert_eq!(new_json(&folder, "mesh.mtl")["_effectAsset"]["__uuid__"], "a3cd009f-0ab0-420d-9278-b9fdab939bbc");
}

#[test]
fn an_old_effects_chunks_go_into_it() {
    let folder = Folder::new();
    start(&folder);
    folder.write(
        "old/assets/lib/read.inc",
        "#include \"./half.inc\"\nvec4 read () { return texture2D(texture, uv) * HALF; }",
    );
    folder.write("old/assets/lib/half.inc", "const float HALF = 0.5;");
    effect(&folder, "a.effect", 1, &effect_text("", "#include \"./lib/read.inc\"\nvec4 shade () { return read(); }"));
    let report = convert(&folder);
    assert_outcome(&report, "a.effect", Outcome::Matches);
    assert!(says(&report, "lib/read.inc", &MigrationProblem::OldChunk));
}

#[test]
fn a_bad_file_costs_only_itself_and_the_page_puts_the_worst_first() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    effect(&folder, "unreadable.effect", 10, "CCEffect %{ <script>: [ }%");
    material(&folder, "orphan.mtl", 11, &uuid(10), json!({"0": {"props": {"level": 0.25}}}));
    folder.write("old/assets/cut.mtl", "{ \"__type__\": ");
    let sized = "#include <cc-global>\nvec4 shade () { return vec4(cc_screenSize.zw * 16.0, 0, 1); }";
    effect(&folder, "a&b.effect", 12, &effect_text("", sized));
    folder.write("old/assets/shaders.js", "const frag = `void main () { gl_FragColor = vec4(1); }`;");
    folder.write("old/assets/no-meta.effect", effect_text("", PLAIN));
    let run = folder.run(&["convert", "old", "-o", "new", "--size", "16x16"]);
    assert_eq!(run.status, 1, "{}", run.stderr);
    assert!(run.stdout.contains("To mend by hand: 3") && run.stdout.contains("Matching: 2"), "{}", run.stdout);
    assert_eq!(new_json(&folder, "orphan.mtl")["_props"], json!([{"level": 0.25}]));

    let page = folder.read("new/conversion.html");
    let order = ["cut.mtl", "unreadable.effect", "a&amp;b.effect", "no-meta.effect", "shaders.js", "look0.mtl"];
    assert!(order.map(|name| page.find(&format!("{name}</h3>")).expect(name)).is_sorted());
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(page.contains("Drawn differently: 1") && page.contains("画面不同：1"));
    assert_eq!(page.matches("<img alt=\"\" src=\"data:image/png").count(), 8);
}

#[test]
fn with_no_device_the_pictures_are_unchecked() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    let lost = RenderProblem::DeviceLost { reason: String::new() }.error();
    let report = plan(&folder).run(Err(lost), &options(Consent::Renew), &Progress::default()).unwrap();
    assert_outcome(&report, "fx0/look0.mtl", Outcome::Unchecked);
    assert!(folder.read("new/conversion.html").contains("every picture is unchecked"));
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let [plain, windows] = [false, true].map(|is_windows| {
        let folder = Folder::new();
        old_project::with_materials(&folder, 1);
        for name in ["effect", "effect.meta", "mtl", "mtl.meta"].map(|end| format!("old/assets/fx0/look0.{end}")) {
            if is_windows {
                folder.write(&name, format!("\u{feff}{}", folder.read(&name).replace('\n', "\r\n")));
            }
        }
        assert!(convert(&folder).is_faithful());
        ["effect", "effect.meta", "mtl", "mtl.meta"]
            .map(|end| folder.read(&format!("new/assets/fx0/look0.{end}")).replace('\r', ""))
    });
    assert_eq!(plain, windows);
}

#[test]
fn what_is_no_project_and_options_for_one_effect_are_refused() {
    let folder = Folder::new();
    old_project::with_materials(&folder, 1);
    let run = folder.run(&["convert", "old/assets", "-o", "new"]);
    assert!(run.status == 1 && run.stderr.contains("a part of the project old"), "{}", run.stderr);
    assert_eq!(folder.run(&["convert", "old", "-o", "new", "--set", "level=1"]).status, 2);
    assert_eq!(folder.run(&["convert", "old", "-o", "new.effect"]).status, 2);
    assert!(!folder.path("new").exists());
}

#[test]
fn a_second_pass_that_was_a_white_box_in_2_4_is_named() {
    let folder = Folder::new();
    start(&folder);
    let fragment = "vec4 shade () {\n#if USE_TEXTURE\n  return texture(texture, uv);\n#endif\n  return vec4(1.0);\n}";
    let second = "    - *first\n}%\nCCProgram quad";
    let text = effect_text("", fragment).replace("- vert:", "- &first\n      vert:");
    effect(&folder, "two.effect", 1, &text.replace("}%\nCCProgram quad", second));
    let on = json!({"defines": {"USE_TEXTURE": true}});
    material(&folder, "first.mtl", 2, &uuid(1), json!({"0": on}));
    material(&folder, "both.mtl", 3, &uuid(1), json!({"0": on, "1": on}));
    material(&folder, "neither.mtl", 4, &uuid(1), json!({}));
    let is_white = |name: &str| {
        let picture = crate::support::draw_file(&folder.path(&format!("old/assets/{name}.mtl")));
        picture.pixels().all(|pixel| pixel.0 == [255; 4])
    };
    assert_eq!(["first", "both", "neither"].map(is_white), [true, false, false]);
    let report = convert(&folder);
    assert_outcome(&report, "first.mtl", Outcome::Differs);
    assert_outcome(&report, "neither.mtl", Outcome::Matches);
}
