//! The values inside a fragment program, and its undefined results.

mod undefined;
mod window;

use std::sync::Arc;

use serde_json::{Value, json};
use spritefx::check::runtime::LineCosts;
use spritefx::document::Loaded;
use spritefx::source::builtin;
use spritefx::trace::{Code, Listing, Number, Outcome, Reader, Sequence, SiteKind, Spot, Steps, Surveyor};

use crate::support::{Folder, effect, gpu, open};

/// On a node of 100 by 100 pixels.
pub fn load(code: &str) -> Loaded {
    let folder = Folder::new();
    let (_, mut loaded) = open(&folder.write("a.effect", effect("", code)));
    assert_eq!(loaded.faults, []);
    loaded.request.preset.stage.size = Some([100, 100]);
    loaded
}

/// Each as `name=numbers`, to three decimals.
fn assignments(code: &str, pixel: [u32; 2]) -> String {
    let sequence = Sequence::at(gpu(), &load(code).shot(0.0).unwrap(), pixel).unwrap();
    let rows = sequence.values.iter().map(|row| format!("{}={}", row.name, rounded(&row.value)));
    rows.collect::<Vec<_>>().join(" ")
}

fn rounded(numbers: &[Number]) -> String {
    let text = |number: &Number| match number {
        Number::Float(float) => Number::Float((float * 1000.0).round() / 1000.0 + 0.0).to_string(),
        other => other.to_string(),
    };
    numbers.iter().map(text).collect::<Vec<_>>().join(",")
}

fn reader_of(loaded: &Loaded) -> Reader {
    Reader::new(Arc::new(Code::of(loaded.scene.as_ref().unwrap()))).unwrap()
}

fn spots_of(loaded: &Loaded) -> Vec<Spot> {
    Listing::new(&reader_of(loaded), []).spots
}

fn probe(folder: &Folder, arguments: &[&str]) -> Value {
    let run = folder.run(&[&["probe", "--size", "100x100"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn every_way_of_writing_a_variable_is_listed_in_the_order_run() {
    let code = "struct Pair { float weight; ivec2 at; };
        void halve (inout vec2 whole, out bool done) { whole *= 0.5; done = true; }
        vec4 shade () {
          vec2 p = uv * 200.0 - 100.0, q = p.yx;
          bool ok; halve(q, ok);
          int n = -70000; float k = float(n++);
          Pair pair = Pair(0.5, ivec2(16777217, 2)); pair.at.y--;
          float list[2]; for (int i = 0; i < 2; i++) list[i] = float(i) + 1.0;
          mat2 m = mat2(1.0, 2.0, 3.0, 4.0);
          if (p.x > 0.0) k = 9.0;
          return vec4(k);
        }";
    assert_eq!(
        assignments(code, [24, 74]),
        "p=-51,49 q=49,-51 whole=24.5,-25.5 done=true q=24.5,-25.5 ok=true n=-70000 n=-69999 k=-70000 \
         pair=0.5,16777217,2 pair=0.5,16777217,1 i=0 list=1,0 i=1 list=1,2 i=2 m=1,2,3,4"
    );
}

#[test]
fn derivatives_and_the_pixels_place_are_those_of_the_picture() {
    let code = "vec4 shade () { vec2 at = gl_FragCoord.xy; vec2 slope = vec2(dFdx(uv.x), dFdy(uv.y)); return vec4(at, slope); }";
    assert_eq!(assignments(code, [7, 10]), "at=7.5,89.5 slope=0.01,-0.01");
    assert_eq!(assignments(code, [98, 99]), "at=98.5,0.5 slope=0.01,-0.01");
}

#[test]
fn constants_stay_where_they_must_and_infinite_ones_are_not_hidden() {
    let code = "const float SIDE = 4.0 / 2.0; const int COUNT = int(SIDE); const float FAR = 1.0 / 0.0, BACK = -FAR;
        float first = SIDE, both[] = float[](first, uv.x);
        vec4 shade () { float list[COUNT]; float far = BACK; float odd = sqrt(-1.0); return vec4(list[1]); }";
    assert_eq!(assignments(code, [0, 0]), "first=2 far=-Infinity odd=NaN");
}

#[test]
fn the_command_prints_each_pass_and_follows_includes_and_macros() {
    let folder = Folder::new();
    folder.write("parts.chunk", "// 辅助\r\nfloat twice (float x) { float y = x * 2.0; return y; }\r\n");
    let code = "#include \"./parts\"\n#define SET(to) to = twice(0.1)\nvec4 shade () {\nfloat d;\nSET(d);\nif (uv.x > 0.5) discard;\nd = 0.0 / (uv.x - uv.x);\nreturn vec4(0.2, d, 0.0, 1.0); }";
    let second = "    - { vert: 'quad:place', frag: 'paint:shade', depthStencilState: { depthTest: false } }\n}%";
    folder.write("a.effect", effect("", code).replacen("}%", second, 1));
    let found = probe(&folder, &["a.effect", "--at", "90,5"]);
    let rows = |pass: usize| {
        [
            json!({ "name": "y", "file": "parts.chunk", "line": 2, "pass": pass, "value": [0.2] }),
            json!({ "name": "d", "file": "a.effect", "line": 26, "pass": pass, "value": [0.2] }),
        ]
    };
    assert_eq!(found, json!({ "result": null, "values": ([rows(0), rows(1)].concat()) }));
    assert_eq!(probe(&folder, &["a.effect", "--at", "5,5"])["result"], json!([0.2, "NaN", 0.0, 1.0]));
}

#[test]
fn a_stacks_values_are_at_the_lines_of_its_layers() {
    let folder = Folder::new();
    let layer = |name: &str, code: &str| {
        let code = format!(
            "#include <builtin/internal/sprite-texture>\nfloat gain = 2.0;\nvec4 shade () {{\n{code}\nreturn c; }}"
        );
        folder.write(name, effect("", &code));
    };
    layer("below.effect", "vec4 c = vec4(0.125 * gain);");
    layer("above.effect", "\nvec4 c = texture(cc_spriteTexture, uv) * gain;");
    let found = probe(&folder, &["below.effect", "--layer", "above.effect", "--at", "50,50"]);
    let rows = found["values"].as_array().unwrap().iter().filter(|row| row["name"] == "c");
    let rows: Vec<_> = rows.map(|row| json!([row["file"], row["line"], row["value"][0]])).collect();
    assert_eq!(rows, [json!(["below.effect", 24, 0.25]), json!(["above.effect", 25, 0.5])]);
}

#[test]
fn what_merging_adds_to_a_stack_is_not_listed_as_a_layers() {
    let found = probe(&Folder::new(), &["builtin:frozen-enemy", "--at", "50,50"]);
    let source = std::str::from_utf8(builtin::file("sparkle").unwrap().contents()).unwrap();
    let rows =
        Vec::from_iter(found["values"].as_array().unwrap().iter().filter(|row| row["file"] == "builtin:sparkle"));
    assert!(!rows.is_empty());
    for row in rows {
        let line = source.lines().nth(row["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(line.contains(row["name"].as_str().unwrap()), "{row}: {line}");
    }
}

#[test]
fn show_draws_a_variable_as_it_is_at_a_line_and_says_what_it_cannot() {
    let folder = Folder::new();
    let code = "vec4 shade () {\nfloat mask = 0.2;\nmask += 0.4;\nmat2 turn = mat2(mask);\nif (uv.x > 0.5) { vec2 side = vec2(1.0, 0.4); }\nreturn vec4(0.0); }";
    folder.write("a.effect", effect("", code));
    let show = |wanted: &str| folder.run(&["render", "a.effect", "--size", "10x10", "--show", wanted, "-o", "a.png"]);
    let pixels = |wanted: &str| {
        assert_eq!(show(wanted).stderr, "");
        let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
        [0, 9].map(|x| picture.get_pixel(x, 0).0)
    };
    assert_eq!(pixels("mask"), [[153, 153, 153, 255]; 2]);
    assert_eq!(pixels("mask@22"), [[51, 51, 51, 255]; 2]);
    assert_eq!(pixels("side"), [[0; 4], [255, 102, 0, 255]]);
    assert_eq!(pixels("uv"), [[13, 13, 0, 255], [242, 13, 0, 255]]);
    for (wanted, status, said) in [
        ("maks", 1, "did you mean"),
        ("mask@3", 1, "22, 23, 24"),
        ("turn", 1, "not a scalar"),
        ("mask@x", 2, "mask@31"),
    ] {
        let run = show(wanted);
        assert!(run.status == status && run.stderr.contains(said), "{wanted}: {}", run.stderr);
    }
    let outside = folder.run(&["probe", "a.effect", "--size", "10x10", "--at", "10,0"]);
    assert!(outside.status == 1 && outside.stderr.contains("10×10"), "{}", outside.stderr);
}

const LOOPING: &str = "float square (float x) { return x * x; }
vec4 shade () {
  float sum = 0.0;
  for (int i = 1; i < 5; i++) {
    if (i == 2)
      continue;
    sum += square(float(i));
  }
#if UNUSED
  sum = 0.0;
#endif
  return vec4(sum, uv, 0.25);
}";

#[test]
fn a_chosen_turn_has_its_own_values_and_idle_lines_also_in_what_it_calls() {
    let loaded = load(LOOPING);
    let shot = loaded.shot(0.0).unwrap();
    let reader = Reader::new(Arc::new(Code::of(shot.scene))).unwrap();
    let (listing, path) = (Listing::new(&reader, [&*shot.scene.effect]), &shot.scene.effect.file.path);
    let turns = reader.sites[0].iter().find(|site| site.kind == SiteKind::Turns).unwrap();
    let lines = |turn: Option<u32>| {
        let mut steps = Steps::default();
        steps.choose(&turns.span, turn);
        let readings = reader.read(gpu(), &shot, [50, 50], &steps).unwrap();
        let describe = |line: usize| match listing.line(path, line, 0).unwrap() {
            line if line.is_idle(&readings) => "idle".to_owned(),
            line => rounded(&readings[0].seen[*line.sites.last().unwrap()].value.as_ref().unwrap()[..1]),
        };
        [21, 26, 27, 30, 32].map(describe)
    };
    assert_eq!(lines(None), ["16", "0", "26", "idle", "26"]);
    assert_eq!(lines(Some(3)), ["9", "idle", "10", "idle", "26"]);
    assert_eq!(lines(Some(2)), ["idle", "0", "idle", "idle", "26"]);
}

#[test]
fn an_expression_is_surveyed_over_the_picture_with_its_range() {
    let loaded = load(LOOPING);
    let shot = loaded.shot(0.0).unwrap();
    let code = Arc::new(Code::of(shot.scene));
    let spots = spots_of(&loaded);
    let spot = spots.iter().find(|spot| spot.span.text() == "vec4(sum, uv, 0.25)").unwrap();
    let survey = Surveyor::new(code, spot, &spots).unwrap().survey(gpu(), &shot, &Steps::default(), [0, 0]).unwrap();
    let text = |floats: &[f32]| rounded(&Vec::from_iter(floats.iter().copied().map(Number::Float)));
    assert_eq!(text(survey.at([10, 20]).unwrap()), "26,0.105,0.205,0.25");
    assert_eq!(text(&survey.ranges[1].unwrap()), "0.005,0.995");
}

#[test]
fn a_spot_is_found_again_after_edits_and_never_taken_for_another() {
    let folder = Folder::new();
    let spots = |body: &str| {
        let code = format!("vec4 shade () {{\nfloat k = uv.x;\n{body}\nreturn vec4(k); }}");
        spots_of(&open(&folder.write("a.effect", effect("", &code))).1)
    };
    let before = spots("k *= 2.0;\nk += 0.1;\nk -= uv.y;");
    let pinned = before.iter().find(|spot| spot.is_write() && spot.handle.line() == 24).unwrap();
    let line_after = |body: &str| pinned.successor(&spots(body)).map(|spot| spot.handle.line());
    assert_eq!(line_after("// 注释\n\nk *= 2.0;\n    k += 0.1;\nk -= uv.y;"), Some(26));
    assert_eq!(line_after("\nk *= 2.0;\nk = k + 0.25;\nk -= uv.y;"), Some(25));
    assert_eq!(line_after("k *= 2.0;\nk -= uv.y;\nk /= 3.0;\nk += 0.1;"), Some(26));
    assert_eq!(line_after("k *= 2.0;\nk -= uv.y;"), None);
}

#[test]
fn a_lines_share_of_the_cost_counts_the_turns_that_ran_and_repeated_work_is_named() {
    let loaded = load(
        "#include <builtin/uniforms/cc-global>
        #include <builtin/internal/sprite-texture>
        vec4 shade () {
          float pulse = sin(cc_time.x) * uv.x;
          for (int i = 0; i < 3; i++)
            if (uv.x > 0.5) pulse += texture(cc_spriteTexture, uv * cos(float(i))).r;
          return vec4(pulse);
        }",
    );
    let (reader, path) = (reader_of(&loaded), &loaded.effect.as_ref().unwrap().file.path);
    let costs = LineCosts::new(&reader);
    let shares = |x: u32| {
        let shares = costs.shares(&reader.read(gpu(), &loaded.shot(0.0).unwrap(), [x, 0], &Steps::default()).unwrap());
        [24, 25, 26].map(|line| costs.share(&shares, path, line))
    };
    // A sine and a product, against three turns of a read, two products and a sum.
    assert_eq!(shares(90), [5.0 / 62.0, 0.0, 57.0 / 62.0]);
    assert_eq!(shares(10), [1.0, 0.0, 0.0]);
    assert_eq!([24, 26].map(|line| costs.repeated(path, line).map(|span| span.text())), [Some("sin(cc_time.x)"), None]);
}

#[test]
fn reading_the_values_does_not_change_the_result_in_any_dialect() {
    let old = ["glow-2x.effect", "tiles-2.1.effect", "shaders-2.0.js", "ripple.glsl"];
    let old = old.map(|name| crate::support::data(&format!("convert/{name}")));
    for path in old.into_iter().chain([builtin::path("outline")]) {
        let (_, mut loaded) = open(&path);
        let stage = &mut loaded.request.preset.stage;
        (stage.size, stage.margin) = (Some([64, 64]), Some(0));
        stage.blend = Some(spritefx::stage::BlendMode::Normal);
        stage.background = Some(spritefx::stage::Color([0, 0, 0, 255]));
        let shot = loaded.shot(0.5).unwrap();
        let readings =
            Reader::new(Arc::new(Code::of(shot.scene))).unwrap().read(gpu(), &shot, [21, 30], &Steps::default());
        let mut blended = [0.0; 3];
        for reading in readings.unwrap() {
            let Outcome::Color(color) = reading.outcome else { continue };
            let color = color.map(|level| level.clamp(0.0, 1.0));
            blended = [0, 1, 2].map(|channel| color[channel] * color[3] * 255.0 + blended[channel] * (1.0 - color[3]));
        }
        let drawn = gpu().picture(&shot).unwrap().pixels.get_pixel(21, 30).0;
        let is_near = |channel: usize| (blended[channel] - f32::from(drawn[channel])).abs() < 3.0;
        assert!((0..3).all(is_near) && blended != [0.0; 3], "{path:?}: {blended:?}, drawn {drawn:?}");
    }
}
