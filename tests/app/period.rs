//! The default loop of an animation.

use std::f64::consts::{PI, TAU};

use serde_json::{Value, json};
use spritefx::export::pictures::Timing;
use spritefx::period::Period;

use crate::driver::Window;
use crate::support::{Folder, effect, gpu, open};

/// `level` is a grey, from `t`, `uv` and the property `speed`.
fn write(folder: &Folder, level: &str, keys: Value) -> std::path::PathBuf {
    let code = format!(
        "#include <builtin/uniforms/cc-global>\nuniform Values {{ float speed; }};
        vec4 shade () {{ float t = cc_time.x; float held[1]; held[0] = t; return vec4(vec3({level}), 1.0); }}"
    );
    folder.write("a.effect", effect("speed: { value: 0.4 }", &code));
    let mut preset = json!({ "version": 1, "effect": "a.effect", "stage": { "size": [16, 16] } });
    preset.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    folder.write("a.json", preset.to_string())
}

fn period_of(level: &str, keys: Value) -> Period {
    let folder = Folder::new();
    let (document, loaded) = open(&write(&folder, level, keys));
    Period::find(gpu(), loaded.shot(0.0).unwrap().scene, &document.preset).unwrap()
}

#[track_caller]
fn assert_period(level: &str, keys: Value, expected: f64) {
    let found = period_of(level, keys);
    assert!(matches!(found, Period::Secs(secs) if (secs - expected).abs() < 0.003), "{level}: {found:?}");
}

#[test]
fn the_period_follows_the_code_and_the_present_values() {
    assert_period("0.5 + 0.5 * sin(t + uv.x)", json!({}), TAU);
    assert_period("abs(sin(t + uv.x))", json!({}), PI);
    assert_period("fract(t * speed + uv.x)", json!({}), 2.5);
    assert_period("fract(t * speed + uv.x)", json!({ "properties": { "speed": 0.08 } }), 12.5);
    assert_period("0.5 * fract(t / 2.0 + uv.x) + 0.5 * fract(t / 3.0 + uv.y)", json!({}), 6.0);
    assert_period("mod(floor(t * 8.0), 6.0) / 6.0", json!({}), 0.75);
    assert_period("fract(uv.x - fract(t / 6.2831853) - fract(t * 0.25))", json!({}), 1.0 / (1.0 / TAU + 0.25));
    // A cycle that does not show does not count, and one that shows only briefly does.
    assert_period("fract(t + uv.x) + speed * sin(t)", json!({ "properties": { "speed": 0 } }), 1.0);
    assert_period("step(0.96, fract(t / 5.0))", json!({}), 5.0);
}

#[test]
fn drivers_count_too() {
    let wave = json!({ "drivers": { "speed": { "kind": "wave", "from": 0, "to": 1, "period": 1.5 } } });
    assert_period("0.5 * speed + 0.5 * fract(t + uv.x)", wave, 3.0);
    let clock = json!({ "drivers": { "speed": { "kind": "clock", "scale": 2, "wrap": 3600 } } });
    assert_period("0.5 + 0.5 * cos(speed + uv.x)", clock, PI);
    let keys = json!([{ "time": 0, "value": 0 }, { "time": 1, "value": 1 }]);
    let once = json!({ "drivers": { "speed": { "kind": "keyframes", "keys": keys } } });
    assert_eq!(period_of("speed * fract(t)", once), Period::Needless);
}

#[test]
fn so_do_the_frames_of_an_atlas() {
    let folder = Folder::new();
    let frame = |index: u32| {
        format!("<key>f{index}</key><dict><key>frame</key><string>{{{{{},0}},{{8,8}}}}</string></dict>", 8 * index)
    };
    let metadata = "<dict><key>format</key><integer>2</integer><key>textureFileName</key><string>a.png</string></dict>";
    let frames: String = (0..3).map(frame).collect();
    folder.write(
        "a.plist",
        format!("<plist><dict><key>frames</key><dict>{frames}</dict><key>metadata</key>{metadata}</dict></plist>"),
    );
    image::RgbaImage::new(24, 8).save(folder.path("a.png")).unwrap();
    let stage = json!({ "stage": { "sprite": folder.path("a.plist"), "play": { "fps": 4 } } });
    assert_period("uv.x", stage.clone(), 0.75);
    assert_period("0.5 * uv.x + 0.5 * fract(t)", stage, 3.0);
}

#[test]
fn frames_are_searched_where_the_code_cannot_be_followed() {
    assert_period("0.5 + 0.5 * sin(held[0] * 2.3 + uv.x * 3.0)", json!({}), TAU / 2.3);
}

#[test]
fn a_picture_that_does_not_come_round_has_no_period() {
    for level in
        ["0.5 + 0.25 * (sin(t + uv.x) + sin(t * 1.414 + uv.y))", "t / 50.0 + 0.2 * fract(t * 4.0)", "sin(t * t)"]
    {
        assert_eq!(period_of(level, json!({})), Period::Absent, "{level}");
    }
    assert_eq!(period_of("uv.x + speed * sin(t)", json!({ "properties": { "speed": 0 } })), Period::Needless);
}

#[test]
fn frames_divide_a_period_evenly() {
    for (period, fps, frames, turns) in [(1.5, 20.0, 30, 1.0), (TAU, 30.0, 188, 1.0), (0.25, 30.0, 15, 2.0)] {
        let timing = Timing::of_period(period, fps);
        assert_eq!(timing.frames, frames);
        assert!((timing.time_secs(frames) - turns * period).abs() < 1e-9);
    }
}

#[test]
fn render_takes_the_period_unless_a_length_is_stated() {
    let run = |level: &str, keys: Value, options: &[&str]| {
        let folder = Folder::new();
        write(&folder, level, keys);
        let run = folder.run(&[&["render", "a.json", "--fps", "10", "-o", "f%d.png"], options].concat());
        ((0..).take_while(|frame| folder.path(&format!("f{frame}.png")).exists()).count(), run.stderr_but_blank())
    };
    assert_eq!(run("fract(t * speed)", json!({}), &[]), (25, String::new()));
    assert_eq!(run("sin(t * t)", json!({}), &["--frames", "3"]), (3, String::new()));
    assert_eq!(run("sin(t * t)", json!({ "stage": { "loop": [1, 1.5] } }), &[]), (5, String::new()));
    let (frames, said) = run("sin(t * t)", json!({}), &[]);
    assert!(frames == 40 && said.contains("no-period"), "{frames}: {said}");
}

#[test]
fn the_timeline_and_the_export_dialog_take_the_period() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&write(&folder, "fract(t * speed)", json!({}))));
    window.choose("File", "Export picture or animation…");
    assert!(window.shows("Seamless") && window.shows("75 frames, 2.5 s"));
    window.type_into("Range end", "1");
    assert!(!window.shows("Seamless") && window.shows("30 frames, 1 s"));
    window.click("Cancel");
    window.click("Loop");
    assert_eq!(window.session().document.preset.stage.loop_secs, Some([0.0, 2.5]));
    window.click("Loop");

    write(&folder, "sin(t * t)", json!({}));
    window.choose("File", "Reload");
    window.choose("File", "Export picture or animation…");
    assert!(window.shows("Does not repeat"));
    window.click("Cancel");
    window.click("Loop");
    assert!(window.shows("not found to repeat"));
}
