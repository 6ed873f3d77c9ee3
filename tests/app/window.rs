//! The window, driven by label.

use std::path::PathBuf;

use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use spritefx::document::Overrides;
use spritefx::material::Value;
use spritefx::words::Language;

use crate::driver::Window;
use crate::support::{Folder, effect};

const CTRL: Modifiers = Modifiers::COMMAND;

/// Red is `level`, green is `center.x`, and blue is on with the macro BLUE.
fn levels(folder: &Folder) -> PathBuf {
    let properties = "level: { value: 0.2, editor: { displayName: Level, range: [0, 1] } }, center: { value: [0.4, 0.5] }, gain: { value: 1.0 }";
    let code = "uniform Knobs { vec2 center; float level; float gain; };
  vec4 shade () {
    float blue = 0.0;
    #if BLUE
      blue = 1.0;
    #endif
    return vec4(level * gain, center.x, blue, 1.0);
  }";
    folder.write("levels.effect", effect(properties, code))
}

pub fn open_levels(folder: &Folder) -> Window {
    Window::open(folder, Some(&levels(folder)))
}

pub fn value(window: &mut Window, name: &str) -> Option<Value> {
    window.session().document.preset.material.properties.get(name).cloned()
}

pub fn picture(folder: &Folder, name: &str, size: u32, color: [u8; 4]) -> PathBuf {
    image::RgbaImage::from_pixel(size, size, image::Rgba(color)).save(folder.path(name)).unwrap();
    folder.path(name)
}

pub fn save_preset(window: &mut Window, name: &str) {
    window.press(CTRL, Key::N);
    window.type_into("Preset name", name);
}

#[test]
fn opens_on_the_rainbow_and_changes_nothing_by_drawing() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    let before = window.picture_pixel();
    window.click("Stage");
    window.click("Effect");
    assert!(!window.session().document.can_undo());
    window.slide("Mix", 0.0);
    assert_ne!(window.picture_pixel(), before);
}

#[test]
fn a_drag_moves_the_pixels_and_is_one_step_of_undo() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    assert_eq!(window.picture_pixel(), [51, 102, 0]);
    let loads = window.session().loads;
    window.slide("Level", 1.0);
    assert_eq!(window.picture_pixel(), [255, 102, 0]);
    assert_eq!(window.session().loads, loads, "a slider must not recompile");
    window.press(CTRL, Key::Z);
    assert_eq!(window.picture_pixel(), [51, 102, 0]);
    assert!(!window.session().document.can_undo());
    window.click("Redo");
    assert_eq!(value(&mut window, "level"), Some(Value::Number(1.0)));
    window.click("Reset Level");
    assert_eq!(value(&mut window, "level"), None);
}

#[test]
fn a_typed_value_may_pass_an_inferred_range_but_not_a_stated_one() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.type_into("gain", "250.125");
    window.type_into("Level", "7");
    assert_eq!(
        (value(&mut window, "gain"), value(&mut window, "level")),
        (Some(Value::Number(250.125)), Some(Value::Number(1.0)))
    );
    window.widget("gain").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(value(&mut window, "gain"), Some(Value::Number(250.125)), "visiting a field must not round it");
}

#[test]
fn macros_colours_steppers_and_textures_have_controls() {
    let folder = Folder::new();
    let properties = "ink: { value: [1, 1, 1, 1], editor: { type: color } }, steps: { value: 1 }, mask: { value: white }, \
                      extra: { value: 0, editor: { parent: DIM } }, secret: { value: 0, editor: { visible: false } }";
    let code = "uniform Knobs { vec4 ink; int steps; float extra; float secret; };
  uniform sampler2D mask;
  #pragma builtin(local)
  layout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
  #pragma define-meta ORDER options([rgb, bgr])
  vec4 shade () {
    vec3 c = ink.ORDER * texture(mask, uv).rgb / float(steps) + extra + secret;
    #if DIM
      c *= 0.0;
    #endif
    return vec4(c, 1.0);
  }";
    folder.write("a.effect", effect(properties, code));
    let mut window = Window::open(&folder, Some(&folder.write("a.json", r#"{ "version": 1, "effect": "a.effect" }"#)));
    assert!(!window.shows("extra") && !window.shows("secret"));
    window.type_into("ink", "#c86400");
    assert_eq!(window.picture_pixel(), [200, 100, 0]);
    window.click("Increase steps");
    window.choose("ORDER", "bgr");
    assert_eq!(window.picture_pixel(), [0, 50, 100]);
    window.will_pick(&picture(&folder, "遮罩.png", 4, [0, 0, 255, 255]));
    window.choose("mask", "Choose a file…");
    assert_eq!(window.picture_pixel(), [0, 0, 100]);
    window.click("DIM");
    assert_eq!(window.picture_pixel(), [0, 0, 0]);
    assert!(window.shows("extra"));
}

#[test]
fn a_centre_is_dragged_on_the_sprite() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    let (handle, middle) = (window.widget("Drag center").rect().center(), window.viewport().center());
    window.drag(handle, middle + vec2(128.0, -128.0));
    let numbers = value(&mut window, "center").unwrap().numbers().unwrap();
    assert!((numbers[0] - 0.75).abs() < 0.003 && (numbers[1] - 0.25).abs() < 0.003, "{numbers:?}");
}

#[test]
fn zoom_readout_uv_labels_and_channels() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    let (middle, outside) = (window.viewport().center(), window.viewport().left_top() + vec2(30.0, 60.0));
    window.harness.hover_at(middle + vec2(128.0, 128.0));
    window.settle();
    assert!(window.shows("UV 0.75") && window.shows("RGBA 51, 102, 0, 255"));
    window.click("UV labels");
    assert!(window.shows("(0.5, 0.5)") && window.shows("(1, 0)"));
    window.press(Modifiers::NONE, Key::Equals);
    assert_eq!(window.pixel(outside), [51, 102, 0]);
    window.click("Actual size");
    assert_ne!(window.pixel(outside), [51, 102, 0]);
    window.drag(middle + vec2(100.0, 100.0), middle - vec2(100.0, 100.0));
    assert_eq!(window.pixel(outside), [51, 102, 0]);
    window.click("Fit");
    window.choose("Channel", "G");
    assert_eq!(window.picture_pixel(), [102; 3]);
}

#[test]
fn keyframes_follow_the_timeline_and_are_saved() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.choose("Animate Level", "Keyframes");
    window.choose("Easing", "Linear");
    window.type_into("Time in seconds", "0.4");
    assert_eq!(window.picture_pixel()[0], 102);
    window.click("Next frame");
    assert_eq!(window.picture_pixel()[0], 106);

    let key = window.widget("Key 1").rect().center();
    window.drag(key, key - vec2(0.0, 200.0));
    assert_eq!(window.picture_pixel()[0], 255);
    window.click("Add a key after this one");
    window.type_into("Key value", "0");
    window.type_into("Time in seconds", "0.5");
    assert_eq!(window.picture_pixel()[0], 0);

    save_preset(&mut window, "Fade");
    let saved: serde_json::Value = serde_json::from_str(&folder.read("levels.fade.json")).unwrap();
    assert_eq!(saved["drivers"]["level"]["keys"][1], json!({ "time": 0.5, "value": 0.0, "ease": "linear" }));
    assert_eq!(folder.run(&["render", "levels.fade.json", "--time", "0.25", "-o", "a.png"]).status, 0);
    assert!(image::open(folder.path("a.png")).unwrap().into_rgba8().get_pixel(9, 9)[0].abs_diff(128) <= 1);
}

#[test]
fn the_clock_scrubs_loops_and_changes_speed() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.choose("Animate Level", "Wave");
    window.slide("Timeline", 0.5);
    assert!((window.session().clock.time_secs - 5.0).abs() < 0.05 && !window.session().clock.is_playing);
    assert_eq!(window.picture_pixel()[0], 255);
    window.click("Loop");
    window.type_into("Loop end", "0.5");
    window.choose("Speed", "4×");
    window.click("Play or pause");
    let times: Vec<f64> = (0..4).map(|_| (window.harness.step(), window.session().clock.time_secs).1).collect();
    assert!(
        times.windows(2).all(|pair| ((pair[1] - pair[0]).rem_euclid(0.5) - 0.2).abs() < 1e-3 && pair[1] < 0.5),
        "{times:?}"
    );
}

#[test]
fn presets_switch_compare_and_are_found_again() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.slide("Level", 1.0);
    save_preset(&mut window, "Hot");
    window.slide("Level", 0.0);
    save_preset(&mut window, "冷");
    drop(window);

    let mut window = Window::open(&folder, Some(&folder.path("levels.effect")));
    window.click("Hot");
    assert_eq!(window.picture_pixel()[0], 255);
    assert_eq!(window.pixel(window.widget("冷").rect().center()), [0, 102, 0], "the thumbnail");
    window.click("Compare");
    window.choose("Compare with", "冷");
    let (middle, right) = (window.viewport().center(), window.viewport().center() + vec2(60.0, -30.0));
    assert_eq!((window.picture_pixel()[0], window.pixel(right)[0]), (255, 0));
    window.drag(middle + vec2(0.0, 100.0), middle + vec2(150.0, 100.0));
    assert_eq!(window.pixel(right)[0], 255);
    window.click("Side by side");
    assert_eq!((window.pixel(middle - vec2(150.0, 40.0))[0], window.pixel(middle + vec2(150.0, -40.0))[0]), (255, 0));
    window.choose("Compare with", "Plain sprite");
    assert_ne!(window.pixel(middle + vec2(150.0, -40.0))[2], 0);
}

#[test]
fn unsaved_work_is_asked_about_and_survives_a_crash() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.slide("Level", 1.0);
    let other = folder.write("other.effect", effect("", "vec4 shade () { return vec4(0.0, 0.0, 1.0, 1.0); }"));
    window.drop_file(&other);
    window.click("Cancel");
    window.press(CTRL, Key::Q);
    assert!(window.shows("Save your changes?"));
    drop(window);

    let mut window = Window::open(&folder, None);
    window.click("Recover");
    assert_eq!(window.picture_pixel(), [255, 102, 0]);
    window.drop_file(&other);
    window.click("Save");
    window.type_into("Preset name", "kept");
    assert_eq!(window.picture_pixel(), [0, 0, 255]);
    assert!(folder.read("levels.kept.json").contains("\"level\": 1.0"));
    drop(window);
    assert!(!Window::open(&folder, None).shows("Recover"));
}

#[test]
fn the_work_settings_and_recent_files_come_back() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.click("BLUE");
    save_preset(&mut window, "night");
    window.click("Left panel");
    window.choose("Edit", "Preferences…");
    window.choose("Theme", "Light");
    window.choose("Language", "简体中文");
    window.click("完成");
    window.harness.state_mut().save_settings();
    drop(window);

    let mut window = Window::open(&folder, None);
    assert_eq!(window.pixel(window.widget("视口").rect().center() + vec2(40.0, 40.0)), [51, 102, 255]);
    assert!(!window.shows("效果库") && !window.harness.ctx.global_style().visuals.dark_mode);
    window.click("文件");
    window.harness.get_by_label_contains("最近打开").click();
    window.settle();
    assert!(window.shows("levels.effect"));
}

#[test]
fn the_command_lines_language_wins_unstored_and_notices_follow_a_change() {
    let folder = Folder::new();
    let overrides = Overrides { language: Some(Language::Chinese), ..Overrides::default() };
    let mut window = Window::open_with(&folder, None, overrides);
    window.drop_file(&folder.write("notes.docx", ""));
    window.choose("编辑", "偏好设置…");
    window.choose("主题", "浅色");
    window.click("完成");
    assert!(window.shows("无法打开这类文件"));
    let stored = std::fs::read_to_string(folder.path("home/settings.json")).unwrap();
    assert!(stored.contains("\"light\"") && stored.contains("\"english\""), "{stored}");

    window.choose("编辑", "偏好设置…");
    window.choose("语言", "English");
    window.click("Done");
    assert!(window.shows("cannot open this kind of file"));
}

#[test]
fn the_verdict_does_not_promise_an_import_that_was_not_checked() {
    let folder = Folder::new();
    let text = spritefx::source::builtin::file("grey").unwrap().contents_utf8().unwrap();
    let mut window = Window::open(&folder, Some(&folder.write("whole.effect", text)));
    window.click("Show problems");
    assert!(window.shows("Creator 3.8 accepts this effect"));

    let lacking =
        text.replacen("precision highp float;", "precision highp float;\n  #include <common/lighting/brdf>", 1);
    window.drop_file(&folder.write("lacking.effect", lacking));
    assert!(window.shows("No certain refusal") && !window.shows("accepts this effect"));
}

#[test]
fn an_outside_change_is_followed_or_asked_about_and_never_overwritten() {
    let folder = Folder::new();
    levels(&folder);
    let preset =
        |level: f64| json!({ "version": 1, "effect": "levels.effect", "properties": { "level": level } }).to_string();
    let mut window = Window::open(&folder, Some(&folder.write("a.json", preset(0.0))));
    folder.write("a.json", preset(1.0));
    window.wait_for("the outside change", |window| value(window, "level") == Some(Value::Number(1.0)));
    window.settle();
    window.click("BLUE");
    folder.write("a.json", preset(0.4));
    window.wait_for("the question", |window| window.shows("Changed by another program"));
    window.settle();
    window.click("Keep editing");
    window.press(CTRL, Key::S);
    assert_eq!(folder.read("a.json"), preset(0.4));
    window.click("Load theirs");
    assert_eq!(window.picture_pixel(), [102, 102, 0]);
}

#[test]
fn the_stage_takes_a_sprite_a_tint_a_backdrop_and_a_blend_mode() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&spritefx::source::builtin::path("sprite")));
    window.drop_file(&picture(&folder, "hero.png", 64, [100, 200, 40, 255]));
    assert_eq!(window.picture_pixel(), [100, 200, 40]);
    window.press(Modifiers::NONE, Key::T);
    assert_ne!(window.picture_pixel(), [100, 200, 40]);
    assert_eq!(window.session().document.preset.stage.sprite, Some(folder.path("hero.png")), "looking is no edit");
    window.press(Modifiers::NONE, Key::T);
    window.click("Stage");
    window.type_into("Color", "#ff00ff");
    window.click("Solid");
    window.type_into("Fill color", "#202020");
    window.choose("Blending", "Additive");
    assert_eq!(window.picture_pixel(), [132, 32, 72]);
    window.slide("Opacity", 0.0);
    assert_eq!(window.picture_pixel(), [32; 3]);
    window.click("Reset Opacity");

    window.type_into("Margin", "8");
    assert_eq!(window.session().shot().unwrap().layout().canvas, [80, 80]);
    window.will_pick(&picture(&folder, "game.png", 512, [0, 50, 0, 255]));
    window.choose("Backdrop", "Choose a screenshot…");
    let middle = window.viewport().center();
    assert_eq!((window.pixel(middle), window.pixel(middle + vec2(100.0, 0.0))), ([100, 50, 40], [0, 50, 0]));
    let corner = window.widget("Move the sprite").rect().center();
    window.drag(corner, corner + vec2(100.0, 0.0));
    assert_eq!((window.pixel(middle), window.pixel(middle + vec2(100.0, 0.0))), ([0, 50, 0], [100, 50, 40]));

    window.drop_file(&picture(&folder, "soft.png", 64, [200, 0, 0, 128]));
    window.choose("Filter", "Nearest");
    window.choose("Wrap", "Mirror");
    window.click("Premultiply");
    let texture = window.session().shot().unwrap().scene.sprite.texture.clone();
    assert_eq!(
        (texture.sampling.mag, texture.sampling.wrap[0]),
        (spritefx::stage::Filter::Nearest, spritefx::stage::Wrap::Mirror)
    );
    assert_eq!(texture.image.pixels.get_pixel(0, 0).0, [100, 0, 0, 128]);
}

#[test]
fn a_broken_save_keeps_the_picture_and_a_click_cures_it() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.slide("Level", 1.0);
    let good = folder.read("levels.effect");
    folder.write("levels.effect", good.replace("level * gain", "level * gian"));
    window.wait_for("the error", |window| window.shows("Stale"));
    window.settle();
    assert_eq!(window.picture_pixel(), [255, 102, 0]);
    assert!(window.shows("levels.effect:27:"));
    window.click("Source");
    window.harness.get_by_label_contains("levels.effect:27  ").click();
    window.settle();
    window.harness.get_by_label_contains("return vec4(level * gian").click();
    window.settle();
    assert!(
        window.harness.query_all_by_role(Role::ListItem).any(|line| format!("{line:?}").contains("is not declared"))
    );
    window.click("Problems");
    window.click("Change to \"gain\"");
    window.wait_for("the cure", |window| !window.shows("Stale"));
    assert_eq!(folder.read("levels.effect"), good);
    window.click("Bottom panel");
    window.click("Source");
    window.choose("Shown source", "Pass 0, vertex GLSL");
    assert!(window.shows("uniform CCGlobal"));
}

#[test]
fn tuned_values_become_the_defaults_and_no_other_byte_changes() {
    let folder = Folder::new();
    let before =
        format!("\u{feff}// 亮度\r\n{}", std::fs::read_to_string(levels(&folder)).unwrap().replace('\n', "\r\n"));
    let mut window = Window::open(&folder, Some(&folder.write("levels.effect", &before)));
    window.type_into("gain", "2");
    window.type_into("center x", "0.8");
    window.choose("Edit", "Make these the defaults");
    window.click("Write defaults");
    assert_eq!(
        folder.read("levels.effect"),
        before.replace("value: 1.0", "value: 2.0").replace("[0.4, 0.5]", "[0.8, 0.5]")
    );
    window.wait_for("the new defaults", |window| window.picture_pixel() == [102, 204, 0]);
    assert_eq!(value(&mut window, "gain"), None);
}

#[cfg(unix)]
#[test]
fn the_editor_is_opened_at_the_chosen_line() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    window.session().settings.editor = "touch {file}.{line}".into();
    window.click("Bottom panel");
    window.click("Source");
    window.harness.get_by_label_contains("3:   - passes:").click();
    window.click("Open in my editor");
    window.wait_for("the editor", |_| folder.path("levels.effect.3").exists());
}

#[test]
fn a_library_effect_is_browsed_and_copied_with_its_texture() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.drop_file(&picture(&folder, "hero.png", 64, [200, 40, 40, 255]));
    window.click("Library");
    let [red, green, blue] = window.pixel(window.widget("Grey").rect().center());
    assert!(red == green && green == blue && red > 60, "the thumbnail shows the effect on the dropped sprite");
    window.type_into("Search the library", "燃烧 edge");
    assert!(!window.shows("Grey") && window.shows("Transition"));
    window.click("Dissolve");
    let before = window.screenshot();
    folder.write("noise.png", "someone else's");
    window.will_pick(&folder.path("burn.effect"));
    window.click("New from this…");
    assert_eq!(window.session().document.preset.effect, folder.path("burn.effect"));
    assert_eq!(window.session().document.preset.material.textures().collect::<Vec<_>>(), [&folder.path("noise-2.png")]);
    assert_eq!(folder.read("noise.png"), "someone else's");
    let (after, viewport) = (window.screenshot(), window.viewport());
    let middle_row = |image: &image::RgbaImage| {
        (viewport.left() as u32..viewport.right() as u32)
            .map(|x| *image.get_pixel(x, viewport.center().y as u32))
            .collect::<Vec<_>>()
    };
    assert!(middle_row(&before) == middle_row(&after), "the copy draws what the original drew");
}

#[test]
fn a_ready_stack_is_found_by_its_category_and_opens_on_the_present_sprite() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    let hero = picture(&folder, "hero.png", 64, [200, 40, 40, 255]);
    window.drop_file(&hero);
    window.click("Library");
    window.choose("Category", "Ready stacks");
    assert!(!window.shows("Grey"));
    window.click("Disabled Button");
    let preset = &window.session().document.preset;
    assert_eq!((preset.layers.len(), preset.stage.sprite.clone()), (1, Some(hero)));
}

#[test]
fn a_name_typed_without_its_extension_replaces_nothing_unasked() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    folder.write("data.json", "[]");
    for (answer, is_replaced) in [("Cancel", false), ("Replace", true)] {
        window.will_pick(&folder.path("data"));
        window.choose("File", "Save as preset or material…");
        window.click(answer);
        assert_eq!(folder.read("data.json") != "[]", is_replaced);
    }
}

#[test]
fn saving_changes_neither_what_reset_does_nor_what_undo_does() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&spritefx::source::builtin::path("dissolve")));
    let start = window.session().document.preset.material.clone();
    save_preset(&mut window, "First");
    window.slide("Progress", 0.9);
    save_preset(&mut window, "Second");
    window.press(CTRL, Key::Z);
    assert_eq!(
        (window.session().document.preset.name.clone(), value(&mut window, "progress")),
        (Some("Second".into()), None)
    );
    window.slide("Progress", 0.1);
    window.choose("Edit", "Reset all values");
    assert_eq!(window.session().document.preset.material, start);
}

#[test]
fn a_preset_is_renamed_and_deleted() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    save_preset(&mut window, "Old");
    window.slide("Level", 1.0);
    let act_on = |window: &mut Window, preset: &str, action: &str| {
        window.widget(preset).click_secondary();
        window.settle();
        window.click(action);
    };
    act_on(&mut window, "Old", "Rename…");
    window.type_into("Preset name", "New");
    let text = folder.read("levels.old.json");
    assert!(text.contains("\"New\"") && !text.contains("\"level\"") && window.session().document.has_unsaved_changes());
    act_on(&mut window, "New", "Delete…");
    window.click("Delete");
    assert!(!folder.path("levels.old.json").exists() && window.shows("No presets yet"));
}

#[test]
fn a_colour_is_picked_and_opening_the_picker_changes_nothing() {
    let folder = Folder::new();
    let code = "uniform K { vec4 ink; };\nvec4 shade () { return ink; }";
    let mut window = Window::open(
        &folder,
        Some(
            &folder.write("a.effect", effect("ink: { value: [0.123, 0.9, 0.123, 1], editor: { type: color } }", code)),
        ),
    );
    window.harness.get_by_role_and_label(Role::ColorWell, "ink").click();
    window.settle();
    assert!(!window.session().document.can_undo());
    let shades = window.widget("Saturation and value").rect();
    window.drag(shades.center(), shades.right_top() + vec2(3.0, -3.0));
    assert_eq!(window.picture_pixel(), [0, 255, 0]);
}

#[test]
fn the_source_follows_the_first_fault() {
    let folder = Folder::new();
    let broken = |blank_lines: usize, name: &str| {
        effect("", &format!("{}vec4 shade () {{ return {name}; }}", "\n".repeat(blank_lines)))
    };
    let mut window = Window::open(&folder, Some(&folder.write("long.effect", broken(100, "first"))));
    window.click("Source");
    window.wait_for("the first fault's line", |window| window.shows("121: vec4 shade"));
    folder.write("long.effect", broken(300, "second"));
    window.wait_for("the second fault's line", |window| window.shows("321: vec4 shade"));
}
