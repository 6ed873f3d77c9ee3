//! The window loses no work.

use egui::{Key, Modifiers};
use serde_json::json;
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::source::builtin;
use spritefx::ui::Command;

use super::{gbk, hidden_files};
use crate::driver::Window;
use crate::project::fixture::*;
use crate::support::Folder;
use crate::window::{open_levels, save_preset, value};

const CTRL: Modifiers = Modifiers::COMMAND;

#[test]
fn keyframes_saved_with_a_material_come_back() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&folder.path(EFFECT)));
    window.choose("Animate amount", "Keyframes");
    let drivers = window.session().document.preset.material.drivers.clone();
    window.will_pick(&folder.path("assets/new.mtl"));
    window.choose("File", "Save as preset or material…");
    window.drop_file(&builtin::path("grey.effect"));
    assert_eq!(window.session().document.path(), builtin::path("grey.effect"));
    window.drop_file(&folder.path("assets/new.mtl"));
    assert_eq!(window.session().document.preset.material.drivers, drivers);
}

#[test]
fn a_save_that_leaves_something_out_neither_says_saved_nor_quits() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&write_material(&folder, &material(Shape::Lists))));
    window.session().document.preset.material.set("gone", Some(Value::Number(1.0)));
    window.drop_file(&folder.path(EFFECT));
    window.click("Save");
    assert!(window.shows("are not saved: gone") && !window.shows("Saved tint.mtl"));
    assert_eq!(window.session().document.path(), folder.path(MATERIAL));
}

#[test]
fn recovered_work_does_not_overwrite_a_newer_file() {
    for is_changed in [true, false] {
        let folder = project(Shape::Lists);
        let mut window = Window::open(&folder, Some(&preset(&folder)));
        window.type_into("amount", "0.75");
        drop(window);
        if is_changed {
            folder.write("preset.json", folder.read("preset.json").replace("[0.25,0]", "[0.5,0.5]"));
        }
        let theirs = folder.read("preset.json");

        let mut window = Window::open(&folder, None);
        window.click("Recover");
        assert_eq!(window.shows("Changed by another program"), is_changed);
        if is_changed {
            window.click("Keep editing");
        }
        window.press(CTRL, Key::S);
        assert_eq!(window.shows("Changed by another program"), is_changed);
        assert_eq!(folder.read("preset.json") == theirs, is_changed);
    }
}

#[test]
fn an_export_asks_about_each_file_that_the_dialog_did_not() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.session().document.preset.stage.size = Some([4, 4]);
    window.session().document.preset.stage.loop_secs = Some([0.0, 0.1]);
    let mut export = |format: &str, name: &str, answer: Option<&str>| {
        window.press(CTRL, Key::E);
        window.click(format);
        window.will_pick(&folder.path(name));
        window.click("Export…");
        assert_eq!(window.shows("Replace the file?"), answer.is_some(), "{name}");
        if let Some(answer) = answer {
            window.click(answer);
        }
    };
    let earlier = builtin::file("icon").unwrap().contents();
    let is_spared = |name: &str| std::fs::read(folder.path(name)).unwrap() == earlier;
    for (format, typed, in_the_way) in
        [("PNG sequence", "walk.png", "walk_0001.png"), ("Sprite sheet", "fire.plist", "fire.png")]
    {
        folder.write(in_the_way, earlier);
        export(format, typed, Some("Cancel"));
        assert!(is_spared(in_the_way) && !folder.path(typed).exists());
        export(format, typed, Some("Replace"));
        assert!(!is_spared(in_the_way));
    }
    export("Sprite sheet", "fire.plist", None);
    folder.write("notes.png", "the dialog asked about this one");
    export("PNG", "notes.png", None);
    assert!(image::open(folder.path("notes.png")).is_ok());
}

#[test]
fn new_defaults_are_asked_about_and_undone() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    let before = folder.read("levels.effect");
    window.type_into("gain", "2");
    window.choose("Edit", "Make these the defaults");
    window.click("Cancel");
    assert_eq!(folder.read("levels.effect"), before);
    window.choose("Edit", "Make these the defaults");
    window.click("Write defaults");
    let after = folder.read("levels.effect");
    assert_ne!(after, before);
    window.press(CTRL, Key::Z);
    assert_eq!((folder.read("levels.effect"), value(&mut window, "gain")), (before, Some(Value::Number(2.0))));
    window.press(CTRL, Key::Y);
    assert_eq!((folder.read("levels.effect"), value(&mut window, "gain")), (after.clone(), None));

    folder.write("levels.effect", format!("{after}// mine\n"));
    window.press(CTRL, Key::Z);
    assert!(folder.read("levels.effect").ends_with("// mine\n") && window.shows("another program changed"));
}

#[test]
fn defaults_and_settings_in_another_encoding_are_left_alone() {
    let folder = Folder::new();
    let settings = gbk(r#"{ "language": "english", "editor": "D:/编辑器/edit {file}" }"#);
    folder.write("home/settings.json", &settings);
    drop(open_levels(&folder));
    let effect = gbk(&format!("// 溶解效果\n{}", folder.read("levels.effect")));
    let mut window = Window::open(&folder, Some(&folder.write("levels.effect", &effect)));
    window.type_into("gain", "2");
    window.choose("Edit", "Make these the defaults");
    window.click("Write defaults");
    window.harness.state_mut().save_settings();
    window.settle();
    assert!(window.shows("levels.effect: this file is not UTF-8") && window.shows("save settings.json as UTF-8"));
    assert_eq!(std::fs::read(folder.path("levels.effect")).unwrap(), effect);
    assert_eq!(std::fs::read(folder.path("home/settings.json")).unwrap(), settings);
}

#[test]
fn damaged_settings_are_copied_aside_each_time() {
    let folder = Folder::new();
    for (text, aside) in [("{ first", "settings.damaged.json"), ("{ second", "settings.damaged-2.json")] {
        folder.write("home/settings.json", text);
        open_levels(&folder).harness.state_mut().save_settings();
        assert_eq!(folder.read(&format!("home/{aside}")), text);
    }
}

#[test]
fn two_windows_keep_each_others_preferences() {
    let folder = project(Shape::Lists);
    let (mut first, mut second) = (open_levels(&folder), Window::open(&folder, Some(&folder.path(EFFECT))));
    first.choose("Edit", "Preferences…");
    first.choose("Theme", "Light");
    first.click("Done");
    second.choose("Edit", "Preferences…");
    second.type_into("Editor command", "vi");
    second.harness.state_mut().save_settings();
    let stored = read_json(&folder, "home/settings.json");
    assert_eq!((&stored["theme"], &stored["editor"]), (&json!("light"), &json!("vi")));
    assert_eq!(stored["recent"], json!([folder.path(EFFECT), folder.path("levels.effect")]));
}

#[test]
fn presets_of_a_library_effect_stay_listed_for_its_copy() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&builtin::path("grey")));
    let names = ["Ash", "Slate", "Smoke"];
    for name in names {
        save_preset(&mut window, name);
    }
    window.will_pick(&folder.path("assets/new.mtl"));
    window.choose("File", "Save as preset or material…");
    assert_eq!(window.session().document.preset.effect, folder.path("assets/grey.effect"));
    assert!(names.iter().all(|name| window.shows(name)));
}

#[test]
fn a_materials_sprite_and_project_come_back_after_a_restart() {
    for saves in [true, false] {
        let folder = project(Shape::Lists);
        let path = write_material(&folder, &material(Shape::Lists));
        let mut window = Window::open(&folder, Some(&folder.path("")));
        window.drop_file(&path);
        window.drop_file(&folder.path(TEXTURE));
        if saves {
            window.press(CTRL, Key::S);
        }
        window.harness.state_mut().save_settings();
        drop(window);

        let mut window = Window::open(&folder, None);
        assert_eq!(window.session().document.preset.stage.sprite, Some(folder.path(TEXTURE)));
        window.wait_for("the project", |window| window.shows("Sprites"));
        assert_eq!(crate::support::open(&path).0.preset.stage.sprite.is_some(), saves);
    }
}

#[test]
fn the_next_start_clears_what_a_killed_export_left() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.will_pick(&folder.path("a.png"));
    window.session().send(Command::Export);
    window.settle();
    window.click("Export…");
    drop(window);
    folder.write(".spritefx-0123.7.tmp", "a frame");
    folder.write(".spritefx-0123.lock", "");
    drop(Window::open(&folder, None));
    assert_eq!((hidden_files(&folder), folder.path("a.png").exists()), (0, true));
}

#[test]
fn a_save_is_made_while_a_slow_frame_is_still_being_drawn() {
    let folder = Folder::new();
    let code = "uniform K { float turns; };
      vec4 shade () { float x = uv.x; for (int i = 0; i < int(turns); i++) x = sin(x + uv.y); return vec4(x, uv, 1.0); }";
    folder.write("a.effect", crate::support::effect("turns: { value: 1 }", code));
    let mut window = Window::open(&folder, Some(&folder.write("a.json", r#"{"version": 1, "effect": "a.effect"}"#)));
    let quick = window.picture_pixel();
    window.session().document.preset.material.set("turns", Some(Value::Number(20_000.0)));
    window.session().send(Command::Save);
    window.step();
    assert!(folder.read("a.json").contains("20000"));
    if crate::support::gpu().is_software() {
        assert_eq!(window.picture_pixel(), quick, "the window waited for the whole frame");
    }
}

#[test]
fn bands_add_up_to_the_whole_frame() {
    let gpu = crate::support::gpu();
    let mut loaded = crate::support::open(&builtin::path("outer-glow")).1;
    loaded.request.preset.stage.size = Some([90, 131]);
    let shot = loaded.shot(0.5).unwrap();
    assert!(shot.scene.programs[0].1.fragment.reports_overrun);
    let whole = gpu.read(&gpu.draw(&shot, None).unwrap()).unwrap().wait().unwrap();
    assert!(gpu.picture(&shot).unwrap().pixels == whole.pixels);
}
