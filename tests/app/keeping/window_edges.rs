//! The window shows things where they are, and stays as the user left it.

use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use spritefx::material::mtl::Shape;
use spritefx::source::builtin;

use crate::driver::Window;
use crate::project::fixture::*;
use crate::support::{Folder, effect};
use crate::window::{open_levels, picture, save_preset, value};

#[test]
fn the_ring_is_where_the_effect_has_its_center() {
    let folder = Folder::new();
    let dot =
        "uniform K { vec2 center; };\nvec4 shade () { return vec4(step(distance(uv, center), 0.03), 0.0, 0.0, 1.0); }";
    folder.write("a.effect", effect("center: { value: [0.4, 0.3] }", dot));
    for (rotated, trim) in [(false, true), (false, false), (true, true)] {
        let frame = json!({"rect": [120, 60, 300, 200], "rotated": rotated});
        let preset = json!({"version": 1, "effect": "a.effect", "stage": {"frame": frame, "trim": trim}});
        let mut window = Window::open(&folder, Some(&folder.write("a.json", preset.to_string())));
        let ring = window.widget("Drag center").rect().center();
        assert_eq!(window.pixel(ring), [255, 0, 0], "{preset}");
        window.drag(ring, ring + vec2(50.0, 60.0));
        assert_eq!([window.pixel(ring), window.pixel(ring + vec2(50.0, 60.0))], [[0; 3], [255, 0, 0]], "{preset}");
        window.press(Modifiers::COMMAND, Key::Z);
    }
}

#[test]
fn a_ramp_has_a_thumbnail() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&builtin::path("color-rotate-lookup")));
    let slot = window.widget("Ramp").rect();
    let pixel = window.pixel(slot.left_center() + vec2(12.0, 2.0));
    assert!(pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 100, "{pixel:?}");
}

#[test]
fn six_hex_digits_leave_alpha_alone() {
    let folder = Folder::new();
    let code = "uniform K { vec4 ink; };\nvec4 shade () { return ink; }";
    let path = folder.write("a.effect", effect("ink: { value: [1, 1, 1, 0.5], editor: { type: color } }", code));
    let mut window = Window::open(&folder, Some(&path));
    for (typed, numbers) in [("#ff0000", [1.0, 0.0, 0.0, 0.5]), ("00ff00ff", [0.0, 1.0, 0.0, 1.0])] {
        window.type_into("ink", typed);
        assert_eq!(value(&mut window, "ink").unwrap().numbers().unwrap(), numbers);
    }
}

#[test]
fn a_sprite_that_cannot_be_read_is_not_chosen_or_passed_on() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    let hero = picture(&folder, "hero.png", 8, [9, 9, 9, 255]);
    window.drop_file(&hero);
    window.drop_file(&folder.write("bad.png", "no picture"));
    assert!(window.shows("bad.png: cannot read this picture"));
    assert_eq!(window.session().document.preset.stage.sprite, Some(hero));

    folder.write("hero.png", "no longer a picture");
    window.wait_for("the fault", |window| !window.session().preview.faults().is_empty());
    assert_eq!(window.session().stage_to_share().sprite, None);
    window.drop_file(&builtin::path("grey.effect"));
    assert!(window.session().document.preset.stage.sprite.is_none() && window.session().preview.faults().is_empty());
}

#[test]
fn the_left_panel_comes_back_when_there_is_room() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    for (width, is_shown) in [(880.0, false), (1280.0, true), (880.0, false)] {
        window.harness.set_size(vec2(width, 800.0));
        window.settle();
        assert_eq!(window.shows("Library"), is_shown);
    }
    window.harness.state_mut().save_settings();
    assert!(open_levels(&folder).shows("Library"));
}

#[test]
fn an_error_is_beside_the_picture_and_goes_with_its_cause() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    let broken = folder.write("p.json", "{ nothing");
    window.drop_file(&broken);
    assert!(window.harness.get_by_label_contains("cannot be read").rect().top() >= window.viewport().bottom());
    folder.write("p.json", r#"{"version": 1, "effect": "levels.effect"}"#);
    window.drop_file(&broken);
    assert!(!window.shows("cannot be read"));

    window.will_pick(&folder.path("no/such/folder.json"));
    window.choose("File", "Save as preset or material…");
    assert!(window.shows("cannot write"));
    window.press(Modifiers::COMMAND, Key::S);
    assert!(!window.shows("cannot write"));
}

#[test]
fn a_tried_sprite_is_no_change_and_stays_from_preset_to_preset() {
    let folder = Folder::new();
    let [own, tried] = ["own.png", "tried.png"].map(|name| picture(&folder, name, 8, [9, 9, 9, 255]));
    let mut window = open_levels(&folder);
    window.drop_file(&own);
    window.session().document.preset.stage.size = Some([30, 20]);
    save_preset(&mut window, "One");
    save_preset(&mut window, "Two");
    window.drop_file(&tried);
    assert!(!window.session().document.has_unsaved_changes());
    window.click("One");
    let document = &window.session().document;
    assert_eq!((document.preset.name.as_deref(), &document.preset.stage.sprite), (Some("One"), &Some(tried.clone())));
    window.drop_file(&own);
    assert_eq!(window.session().document.preset.stage.size, Some([30, 20]));
    window.drop_file(&tried);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(folder.read("levels.one.json").contains("tried.png") && folder.read("levels.two.json").contains("own.png"));

    // Once saved it is that preset's own, after a restart too.
    window.harness.state_mut().save_settings();
    let mut window = Window::open(&folder, None);
    window.click("Two");
    assert_eq!(window.session().document.preset.stage.sprite, Some(own));
}

#[test]
fn presets_and_dialogs_go_where_the_user_works() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&builtin::path("grey")));
    window.press(Modifiers::COMMAND, Key::N);
    window.will_pick(&folder.path("looks"));
    window.click("Change the folder…");
    window.type_into("Preset name", "Ash");
    assert!(folder.path("looks/grey.ash.json").exists());

    window.drop_file(&folder.path(""));
    assert_eq!(window.session().start_folder(), Some(folder.path("assets")));
    save_preset(&mut window, "Slate");
    assert!(folder.path("presets/grey.slate.json").exists() && window.shows("Ash"));
    window.drop_file(&folder.path(EFFECT));
    assert_eq!(window.session().start_folder(), Some(folder.path("assets/效果")));
}

#[test]
fn a_copy_of_a_library_effect_keeps_its_chinese_labels() {
    let folder = Folder::new();
    folder.write("home/settings.json", r#"{ "language": "chinese" }"#);
    let text = builtin::file("dissolve").unwrap().contents_utf8().unwrap();
    let copy = text.replace('\n', "\r\n").replace("Edge width", "My edge") + "// mine";
    let mut window = Window::open(&folder, Some(&folder.write("burn.effect", copy)));
    assert!(window.harness.query_by_role_and_label(Role::Slider, "My edge").is_some());
    window.harness.get_by_role_and_label(Role::Label, "进度").hover();
    window.wait_for("the tooltip", |window| window.shows("0 表示完整"));
}

#[test]
fn color_has_creators_spelling_everywhere() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.click("Stage");
    window.click("Solid");
    window.press(Modifiers::COMMAND, Key::E);
    assert!(window.shows("Color") && !window.shows("olour"));
    for name in builtin::effects() {
        let lines = builtin::file(name).unwrap().contents_utf8().unwrap().lines();
        let shown = lines.clone().take(2).chain(lines.filter(|line| line.contains("tooltip") || line.contains("Name")));
        assert!(!shown.collect::<String>().contains("olour"), "{name}");
    }
}

#[test]
fn a_dark_outline_shows_on_the_dark_checker() {
    let folder = Folder::new();
    let clear = folder.write("a.effect", effect("", "vec4 shade () { return vec4(0.0); }"));
    let mut window = Window::open(&folder, Some(&clear));
    let middle = window.viewport().center();
    // Grey from this level up has a contrast of 3 to 1 with black.
    const LEAST_LEVEL: u8 = 90;
    for square in [middle, middle + vec2(8.0, 0.0)] {
        assert!(window.pixel(square).iter().all(|level| *level >= LEAST_LEVEL));
    }
}
