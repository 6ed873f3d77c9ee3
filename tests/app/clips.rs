//! Named animations: in a preset, from the command line and in the window.

mod window;

use serde_json::{Value, json};
use spritefx::material::{ClipEnd, Preset};
use spritefx::source::SourceFile;

use crate::support::{Folder, effect};

/// Its red is `amount` and its green is `other`.
fn preset_with(folder: &Folder, clips: Value) {
    let code =
        "uniform Values { float amount; float other; };\nvec4 shade () { return vec4(amount, other, 0.0, 1.0); }";
    folder.write("a.effect", effect("amount: { value: 0.2 }, other: { value: 0.4 }", code));
    let preset = json!({ "version": 1, "effect": "a.effect", "clips": clips, "stage": { "size": [4, 4] } });
    folder.write("a.json", format!("{preset:#}"));
}

fn hit() -> Value {
    json!({ "keys": { "amount": [{ "time": 0, "value": 1 }, { "time": 0.5, "value": 0 }] } })
}

#[test]
fn a_clip_is_read_as_typed_and_keeps_unknown_keys() {
    let keys = json!([{ "time": "1", "value": "#ff0000", "note": 1 }, { "time": 0, "value": "0.5", "ease": "OUT" }]);
    let clips = json!({ "受击": { "keys": { "tint": keys }, "end": "Ping-Pong", "sound": "ouch" } });
    let text = json!({ "version": 1, "effect": "builtin:grey", "clips": clips }).to_string();
    let (preset, remarks) = Preset::parse_with_remarks(&SourceFile::new("a.json", text)).unwrap();
    assert_eq!((preset.material.clips["受击"].end, remarks.len()), (ClipEnd::PingPong, 2));
    let saved: Value = serde_json::from_str(&preset.to_json("a.json".as_ref())).unwrap();
    let keys = json!([
        { "time": 0.0, "value": 0.5, "ease": "out" },
        { "time": 1.0, "value": [1.0, 0.0, 0.0, 1.0], "ease": "linear", "note": 1 },
    ]);
    assert_eq!(saved["clips"], json!({ "受击": { "keys": { "tint": keys }, "end": "ping-pong", "sound": "ouch" } }));
    assert_eq!(saved["version"], 1);
}

#[test]
fn render_draws_a_clip_for_as_long_as_it_lasts() {
    let folder = Folder::new();
    preset_with(&folder, json!({ "hit": hit() }));
    let run = folder.run(&["render", "a.json", "--clip", "hit", "--fps", "10", "-o", "f%d.png"]);
    assert_eq!((run.status, run.stderr_but_blank().as_str()), (0, ""));
    let color = |name: &str| image::open(folder.path(name)).unwrap().into_rgba8().get_pixel(1, 1).0;
    assert_eq!([color("f0.png"), color("f4.png")], [[255, 102, 0, 255], [51, 102, 0, 255]]);
    assert!(!folder.path("f5.png").exists());

    folder.run(&["render", "a.json", "--clip", "hit", "--time", "0.6", "-o", "after.png"]);
    folder.run(&["render", "a.json", "-o", "without.png"]);
    assert_eq!([color("after.png"), color("without.png")], [[51, 102, 0, 255]; 2]);
}

#[test]
fn a_wrong_name_or_value_is_pointed_out() {
    let folder = Folder::new();
    let keys = json!({ "amount": [{ "time": 0, "value": [1, 2] }], "amuont": [] });
    preset_with(&folder, json!({ "flash": { "keys": keys } }));
    let run = folder.run(&["render", "a.json", "--clip", "flsah", "-o", "a.png"]);
    assert_eq!(run.status, 1);
    for words in ["no clip \"flsah\"", "did you mean \"flash\"", "has no \"amuont\"", "warning"] {
        assert!(run.stderr.contains(words), "{words}: {}", run.stderr);
    }
}
