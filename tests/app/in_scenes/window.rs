//! The window for a scene, driven by label.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use spritefx::material::Value;
use spritefx::ui::Command;

use super::game::{GREEN, MAIN, RED, crowd, game, main_nodes, material, scene, sprite};
use crate::driver::Window;
use crate::support::{Folder, effect};

const CTRL: Modifiers = Modifiers::COMMAND;
const AS_SAVED: [[u8; 3]; 4] = [[255, 0, 0], [255, 0, 0], [0, 255, 0], [255; 3]];

/// At its actual size, so that a unit of the scene is a point.
fn open_main(folder: &Folder) -> Window {
    let mut window = Window::open(folder, Some(&folder.path(MAIN)));
    window.click("Actual size");
    window
}

/// A point in "hero", "twin", "tree" or "rock".
fn place(window: &Window, index: usize) -> Pos2 {
    window.viewport().center() + vec2(index as f32 * 100.0 - 150.0, 10.0)
}

fn colors(window: &mut Window) -> [[u8; 3]; 4] {
    let screenshot = window.screenshot();
    [0, 1, 2, 3].map(|index| {
        let at = place(window, index);
        let [red, green, blue, _] = screenshot[(at.x as u32, at.y as u32)].0;
        [red, green, blue]
    })
}

fn click_picture(window: &mut Window, index: usize) {
    let at = place(window, index);
    window.harness.hover_at(at);
    window.harness.drag_at(at);
    window.harness.drop_at(at);
    window.settle();
}

/// An effect that returns this expression of the sprite's `texel`.
fn recolor(result: &str) -> String {
    let sampler = "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;";
    effect("", &format!("{sampler}\nvec4 shade () {{ vec4 texel = texture(cc_spriteTexture, uv); return {result}; }}"))
}

fn level(window: &mut Window) -> Option<Value> {
    window.session().document.preset.material.value(0, "level").cloned()
}

#[test]
fn a_material_leads_to_its_scene_where_it_is_tuned_on_all_its_nodes_and_saved() {
    let folder = game();
    let scene_before = folder.read(MAIN);
    let mut window = Window::open(&folder, Some(&folder.path(RED)));
    assert!(!window.shows("Nodes"));
    window.click("twin");
    window.click("Actual size");
    assert!(window.shows("Canvas/twin") && window.shows("which 2 nodes here share"));
    assert_eq!(colors(&mut window), AS_SAVED);

    window.type_into("Level", "0.2");
    assert_eq!(colors(&mut window), [[51, 0, 0], [51, 0, 0], AS_SAVED[2], AS_SAVED[3]]);
    window.press(CTRL, Key::Z);
    assert_eq!(colors(&mut window), AS_SAVED);
    window.click("Redo");
    window.press(CTRL, Key::S);
    assert!(folder.read(RED).contains("0.2") && folder.read(MAIN) == scene_before);

    click_picture(&mut window, 2);
    assert_eq!(window.session().document.path(), folder.path(GREEN));
    window.wait_for("the saved material in the scene", |window| colors(window)[0] == [51, 0, 0]);
    window.click("Close the scene");
    assert!(window.shows("Stage") && !window.shows("Nodes"));
}

#[test]
fn picking_another_node_never_loses_an_edit() {
    let folder = game();
    let mut window = open_main(&folder);
    assert!(window.shows("Pick a node") && !window.shows("Properties"));
    click_picture(&mut window, 0);
    window.type_into("Level", "0.2");
    for (index, name) in [(1, "Canvas/twin"), (3, "Canvas/rock")] {
        click_picture(&mut window, index);
        assert!(window.shows(name) && level(&mut window) == Some(Value::Number(0.2)));
    }
    click_picture(&mut window, 2);
    window.click("Cancel");
    assert!(window.shows("Canvas/rock") && level(&mut window) == Some(Value::Number(0.2)));
    click_picture(&mut window, 2);
    window.click("Save");
    assert!(window.shows("Canvas/tree") && folder.read(RED).contains("0.2"));
    assert_eq!(window.session().document.path(), folder.path(GREEN));
}

#[test]
fn any_effect_is_tried_on_the_picked_node_alone() {
    let folder = game();
    let mut window = open_main(&folder);
    window.click("rock");
    assert_eq!(colors(&mut window), AS_SAVED);
    window.drop_file(
        &folder.write("half.json", r#"{"version": 1, "effect": "assets/flat.effect", "properties": {"green": 0.4}}"#),
    );
    assert_eq!(colors(&mut window), [AS_SAVED[0], AS_SAVED[1], AS_SAVED[2], [0, 102, 0]]);
    window.click("Try half.json on it");
    assert_eq!(colors(&mut window), AS_SAVED);

    window.click("Try half.json on it");
    window.type_into("Level", "0.2");
    click_picture(&mut window, 0);
    assert_eq!(colors(&mut window), [[51, 102, 0], AS_SAVED[1], AS_SAVED[2], AS_SAVED[3]]);
    window.click("Tune red.mtl");
    window.click("Don't save");
    assert_eq!((colors(&mut window), window.session().document.path()), (AS_SAVED, &*folder.path(RED)));
}

#[test]
fn a_stack_is_tried_on_a_node_and_exported_with_the_scene() {
    let folder = game();
    let mut window = open_main(&folder);
    window.click("rock");
    folder.write("invert.effect", recolor("vec4(1.0 - texel.rgb, 1.0)"));
    let stack = r#"{"version": 1, "effect": "assets/flat.effect", "properties": {"green": 0.4},
        "layers": [{"effect": "invert.effect"}]}"#;
    window.drop_file(&folder.write("stack.json", stack));
    assert_eq!(colors(&mut window), [AS_SAVED[0], AS_SAVED[1], AS_SAVED[2], [255, 153, 255]]);

    window.press(CTRL, Key::E);
    window.will_pick(&folder.path("out.png"));
    window.click("Export…");
    window.wait_for("the picture", |_| folder.path("out.png").exists());
    let picture = image::open(folder.path("out.png")).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (400, 200));
    assert_eq!([picture[(50, 100)].0, picture[(350, 100)].0], [[255, 0, 0, 255], [255, 153, 255, 255]]);
}

#[test]
fn a_hidden_node_shows_while_it_is_picked_and_a_covered_one_is_listed_by_a_right_click() {
    let folder = game();
    let (mut popup, mut faded) = (sprite("popup", 150.0, Some('3')), sprite("faded", 150.0, Some('4')));
    (popup.0["_active"], faded.1["_color"]) = (json!(false), json!({"r": 255, "g": 255, "b": 255, "a": 0}));
    folder.write(MAIN, scene([main_nodes(), vec![popup, faded, sprite("cover", 50.0, None)]].concat(), false));
    let mut window = open_main(&folder);
    for (name, color) in [("cover", [255; 3]), ("popup", [255, 0, 0]), ("faded", [0, 255, 0]), ("rock", [255; 3])] {
        window.click(name);
        assert_eq!((name, colors(&mut window)[3]), (name, color));
        assert_eq!(window.shows("only while it is picked"), color != [255; 3]);
    }

    window.click("Project");
    let pos = place(&window, 2);
    window.harness.hover_at(pos);
    for pressed in [true, false] {
        let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
        window.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }
    window.settle();
    window.click("tree");
    assert!(window.shows("Canvas/tree"));
}

#[test]
fn an_effect_runs_over_the_whole_scene_with_either_flip() {
    let folder = game();
    folder.write(MAIN, scene(vec![(json!({"_name": "sun", "_lpos": {"y": 60}}), sprite("", 0.0, Some('3')).1)], false));
    let swap = folder.write("swap.effect", recolor("texel.bgra"));
    let mut window = Window::open(&folder, Some(&swap));
    window.drop_file(&folder.path(MAIN));
    window.click("Run the effect over the whole scene");
    window.click("Actual size");
    let sun_shows = |window: &mut Window| {
        [-60.0, 60.0].map(|down| window.pixel(window.viewport().center() + vec2(0.0, down)) == [0, 0, 255])
    };
    assert_eq!(sun_shows(&mut window), [false, true]);
    assert!(window.shows("upside down"));
    window.choose("Flip as on", "Metal, Vulkan");
    assert_eq!(sun_shows(&mut window), [true, false]);

    window.choose("Scene", "Go to its nodes");
    assert!(window.shows("sun") && !window.session().document.has_unsaved_changes());
}

#[test]
fn the_next_start_goes_back_to_the_scene() {
    let folder = game();
    let mut window = open_main(&folder);
    window.click("tree");
    window.harness.state_mut().save_settings();
    drop(window);
    assert!(Window::open(&folder, None).shows("Canvas/tree"));
}

#[test]
fn a_scenes_problems_are_listed_and_keep_the_light_from_turning_green() {
    let folder = game();
    let mut window = open_main(&folder);
    assert!(!window.shows(Command::ShowProblems.label()));
    folder.write(MAIN, scene(vec![sprite("orphan", 0.0, Some('9'))], false));
    window.wait_for("the warning", |window| window.shows(Command::ShowProblems.label()));
    window.click(Command::ShowProblems.label());
    assert!(window.shows("no material in the project has the UUID"));
}

#[test]
fn saved_files_show_at_once_and_a_damaged_scene_keeps_its_last_picture() {
    let folder = game();
    let mut window = open_main(&folder);
    window.click("rock");
    folder.write(GREEN, material(0.2, 0.4));
    window.wait_for("the material", |window| colors(window)[2] == [51, 102, 0]);
    folder.write("assets/flat.effect", folder.read("assets/flat.effect").replace("green, 0.0", "green, 1.0"));
    window.wait_for("the effect", |window| colors(window)[2] == [51, 102, 255]);

    folder.write(MAIN, "[{");
    window.wait_for("the fault", |window| window.shows("cannot read this scene"));
    assert_eq!(colors(&mut window)[0], [255, 0, 255]);
    folder.write(MAIN, scene([vec![sprite("newcomer", 900.0, None)], main_nodes()].concat(), false));
    window.wait_for("the scene", |window| window.shows("newcomer"));
    assert!(window.shows("Canvas/rock") && !window.shows("cannot read this scene"));
}

#[test]
fn draw_calls_are_counted_with_their_causes_and_what_is_not_drawn_is_named() {
    let folder = game();
    let mut window = open_main(&folder);
    assert!(window.shows("Spine"));
    window.click("Outline what is not drawn");
    assert!(!window.shows("Spine"));
    window.click("4 draw calls");
    assert!(window.shows("1  hero +1") && window.shows("green.mtl"));
    window.click("2  tree");
    assert!(window.shows("(material green.mtl)"));
    assert_eq!(window.session().document.path(), folder.path(GREEN));
}

#[test]
fn a_large_tree_builds_only_the_rows_in_sight_and_is_searched_and_folded() {
    let folder = game();
    crowd(&folder, 3000);
    let mut window = open_main(&folder);
    assert!((10..40).contains(&window.harness.query_all_by_label_contains("extra").count()));
    click_picture(&mut window, 3);
    assert!(window.shows("extra2999") && !window.shows("extra0"));
    window.type_into("Search the nodes", "GREEN.mtl");
    assert!(window.shows("tree") && !window.shows("extra"));
    window.type_into("Search the nodes", "canvas");
    window.click("Canvas");
    window.type_into("Search the nodes", " ");
    window.click("Children of Canvas");
    assert!(!window.shows("extra"));
}

#[test]
fn a_scene_opens_from_the_project_tab_a_dialog_and_a_drop() {
    let folder = game();
    let mut window = Window::open(&folder, Some(&folder.path("")));
    window.wait_for("the project's list", |window| window.shows("red.mtl"));
    window.click("Scenes");
    window.click("shop.scene");
    window.click("coin");
    assert!(window.shows("From the prefab") && window.session().document.path() == folder.path(GREEN));
    window.will_pick(&folder.path(MAIN));
    window.press(CTRL, Key::O);
    assert!(window.shows("Canvas/tree"));
    window.drop_file(&folder.write("assets/empty.prefab", "[]"));
    assert!(window.shows("not a scene or prefab"));
    window.drop_file(&folder.path("assets/white.png"));
    assert!(window.shows("Stage"));
}
