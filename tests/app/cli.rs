//! The command line, and the preset format.

use serde_json::{Value, json};

use crate::support::{Folder, effect};

fn tint(folder: &Folder) {
    let code = "uniform K { vec4 ink; float level; };\nvec4 shade () {\n#if HALF\nreturn vec4(ink.rgb * level * 0.5, ink.a);\n#endif\nreturn vec4(ink.rgb * level, ink.a); }";
    folder.write("fx/tint.effect", effect("ink: { value: [1, 0, 0, 1], editor: { type: color } }, level: { value: 1, editor: { range: [0, 2, 0.1], tooltip: 亮度 } }", code));
}

fn pixel(folder: &Folder, name: &str, x: u32, y: u32) -> [u8; 4] {
    image::open(folder.path(name)).unwrap().into_rgba8().get_pixel(x, y).0
}

#[test]
fn options_shape_the_picture() {
    let folder = Folder::new();
    tint(&folder);
    let options = [
        "--size",
        "4x2",
        "--canvas",
        "8x2",
        "--background",
        "#0000ff",
        "--set",
        "ink=0,1,0,1",
        "--set",
        "level=0.8",
        "--define",
        "HALF=true",
    ];
    assert_eq!(folder.run(&[&["render", "fx/tint.effect", "-o", "a.png"][..], &options].concat()).status, 0);
    assert_eq!(
        [1, 2, 5, 6].map(|x| pixel(&folder, "a.png", x, 0)),
        [[0, 0, 255, 255], [0, 102, 0, 255], [0, 102, 0, 255], [0, 0, 255, 255]]
    );
    assert_eq!(folder.run(&["render", "fx/tint.effect", "-o", "b.png", "--set", "ink=#ff800080"]).status, 0);
    assert_eq!(pixel(&folder, "b.png", 0, 0), [255, 128, 0, 128], "with no background, alpha is straight");
}

#[test]
fn faults_exit_1_and_wrong_usage_2_and_neither_writes() {
    let folder = Folder::new();
    tint(&folder);
    for (arguments, status, words) in [
        (&["fx/tint.effect", "--set", "levle=1"][..], 1, "did you mean \"level\"?"),
        (&["fx/tint.effect", "--set", "level=1,2"], 1, "takes 1 number"),
        (&["fx/tint.effect", "--define", "NOPE=1"], 1, "no macro \"NOPE\""),
        (&["fx/tint.effect", "--technique", "3"], 1, "no technique 3"),
        (&["fx/tint.effect", "--sprite", "gone.png"], 1, "gone.png"),
        (&["gone.effect"], 1, "cannot read"),
        (&["builtin:colour-rotate"], 1, "did you mean \"color-rotate\"?"),
        (&["fx/tint.effect", "--size", "0x4"], 2, "512x256"),
        (&["fx/tint.effect", "--color", "red"], 2, "#rrggbb"),
    ] {
        let run = folder.run(&[&["render", "-o", "a.png"], arguments].concat());
        assert!(
            run.status == status && run.stderr.contains(words),
            "{arguments:?} exited {}: {}",
            run.status,
            run.stderr
        );
    }
    assert!(!folder.path("a.png").exists());
}

#[test]
fn inspect_lists_the_dialect_techniques_and_controls() {
    let folder = Folder::new();
    tint(&folder);
    let found: Value = serde_json::from_str(&folder.run(&["inspect", "fx/tint.effect"]).stdout).unwrap();
    assert_eq!((&found["dialect"], &found["techniques"][0]["passes"]), (&json!("3.x"), &json!(1)));
    let kinds: Vec<_> = found["controls"]
        .as_array()
        .unwrap()
        .iter()
        .map(|control| (control["name"].as_str().unwrap(), control["kind"].as_str().unwrap()))
        .collect();
    assert_eq!(kinds, [("HALF", "macro"), ("ink", "color"), ("level", "number")]);
    assert_eq!(
        (&found["controls"][2]["range"], &found["controls"][2]["tooltip"]),
        (&json!([0.0, 2.0]), &json!("亮度"))
    );
}

/// Every key of version 1 is here. Files like this one must open whole in every later release.
#[test]
fn a_version_1_preset_survives_a_load_and_save_whole() {
    let folder = Folder::new();
    tint(&folder);
    image::RgbaImage::new(8, 8).save(folder.path("hero.png")).unwrap();
    let stored = |up: &str| {
        json!({
            "version": 1, "name": "暖色", "about": "All of it.", "effect": format!("{up}fx/tint.effect"), "dialect": "3.x", "technique": 0,
            "defines": { "HALF": true, "GONE": 4, "WORD": "b" },
            "properties": { "level": 0.4, "ink": [1.0, 0.5, 0.0, 1.0], "old": format!("{up}hero.png"), "flag": false },
            "passes": [{ "properties": { "level": 0.5 }, "later": 1 }],
            "drivers": {
                "level": { "kind": "clock", "scale": 1.0, "offset": 0.0, "wrap": 3.35, "later": 2 },
                "ink": { "kind": "keyframes", "keys": [{ "time": 0.0, "value": [0.0, 0.0, 0.0, 1.0], "ease": "in-out", "later": 3 }], "repeat": "ping-pong" },
                "a": { "kind": "wave", "shape": "saw", "from": 0.0, "to": 1.0, "period": 2.0, "phase": 0.25 },
                "b": { "kind": "size", "of": "canvas", "axis": 1, "inverse": true },
                "c": { "kind": "node-color" },
                "d": { "kind": "sprite" },
            },
            "stage": {
                "sprite": format!("{up}hero.png"), "size": [96, 64], "time": 1.25, "background": "#304860", "color": "#ffffff80", "canvas": [100, 80], "margin": 2,
                "backdrop": "builtin:uv-test", "position": [1.0, -2.0], "filter": "nearest", "wrap": "mirror", "premultiply": true, "blend": "screen", "loop": [0.0, 2.0],
                "later": 4,
            },
            "later": { "anything": [5] },
        })
    };
    folder.write("a.json", stored("").to_string());
    folder.write("deeper/.keep", "");
    let run = folder.run(&["export", "a.json", "-o", "deeper/b.json"]);
    assert!(run.status == 0 && run.stderr.contains("no \"GONE\""), "{}", run.stderr);
    assert_eq!(serde_json::from_str::<Value>(&folder.read("deeper/b.json")).unwrap(), stored("../"));
}

#[test]
fn set_replaces_a_driver() {
    let folder = Folder::new();
    tint(&folder);
    folder.write(
        "a.json",
        json!({ "version": 1, "effect": "fx/tint.effect", "drivers": { "level": { "kind": "clock" } } }).to_string(),
    );
    folder.run(&["render", "a.json", "--time", "0.2", "-o", "driven.png"]);
    folder.run(&["render", "a.json", "--time", "0.2", "--set", "level=0.6", "-o", "set.png"]);
    assert_eq!([pixel(&folder, "driven.png", 0, 0)[0], pixel(&folder, "set.png", 0, 0)[0]], [51, 153]);
}

#[test]
fn version_and_completions_print() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["--version"]).stdout.trim(), concat!("spritefx ", env!("CARGO_PKG_VERSION")));
    assert!(folder.run(&["completions", "powershell"]).stdout.contains("--background"));
}

#[test]
fn with_no_adapter_it_says_what_to_install() {
    let folder = Folder::new();
    let mut command = crate::support::program();
    let output = command
        .args(["render", "builtin:grey", "-o"])
        .arg(folder.path("a.png"))
        .env("WGPU_BACKEND", "noop")
        .output()
        .unwrap();
    let cure = if cfg!(target_os = "linux") { "mesa-vulkan-drivers" } else { "update your graphics driver" };
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(cure));
}

#[test]
fn a_render_with_no_desktop_prints_nothing() {
    let folder = Folder::new();
    let mut command = crate::support::program();
    command.args(["render", "builtin:grey", "-o"]).arg(folder.path("a.png"));
    let output = command.env_remove("XDG_RUNTIME_DIR").env_remove("DISPLAY").output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn the_wrap_mode_and_the_sprite_type_have_options() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&["export", "builtin:grey", "--wrap", "mirror", "--type", "tiled", "-o", "a.json"]).status,
        0
    );
    let preset: serde_json::Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    assert_eq!(preset["stage"], serde_json::json!({ "type": "tiled", "wrap": "mirror" }));
    assert_eq!(folder.run(&["export", "builtin:grey", "--wrap", "tile", "-o", "a.json"]).status, 2);
}

#[cfg(unix)]
#[test]
fn a_folder_or_file_with_many_links_to_it_is_checked_once() {
    let folder = Folder::new();
    let effect = folder.write("d40/a.effect", crate::support::effect("", "vec4 shade () { return nope; }"));
    std::os::unix::fs::symlink(effect, folder.path("b.effect")).unwrap();
    for level in 0..40 {
        std::fs::create_dir(folder.path(&format!("d{level}"))).unwrap();
        for link in ["x", "y"] {
            std::os::unix::fs::symlink(format!("../d{}", level + 1), folder.path(&format!("d{level}/{link}"))).unwrap();
        }
    }
    let report = folder.run(&["check", ".", "--format", "json"]).stdout;
    assert_eq!(report.lines().filter(|row| row.contains("nope")).count(), 1, "{report}");
}
