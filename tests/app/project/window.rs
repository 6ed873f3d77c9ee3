//! The Project tab and the sprite's settings, driven by label.

use egui::{Key, Modifiers};
use serde_json::json;
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::stage::{FillType, SpriteType};

use super::fixture::*;
use super::generate;
use crate::driver::Window;
use crate::support::Folder;

fn open_project(folder: &Folder, shown: &str) -> Window {
    let mut window = Window::open(folder, Some(&folder.path("")));
    window.wait_for("the list", |window| window.shows(shown));
    window
}

#[test]
fn a_material_is_opened_from_the_list_tuned_and_saved() {
    let folder = project(Shape::Keyed);
    write_material(&folder, &material(Shape::Keyed));
    let (before, mut window) = (folder.read(MATERIAL), open_project(&folder, "tint.mtl"));
    window.click("tint.mtl");
    window.type_into("amount", "0");
    assert_eq!(window.session().document.preset.material.value(0, "amount"), Some(&Value::Number(0.0)));
    window.click("Sprites");
    window.click("mask.png");
    assert_eq!(window.session().shot().unwrap().layout().node, [96, 64]);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read(MATERIAL), before.replace("\"amount\": 0.25", "\"amount\": 0"));
}

#[test]
fn one_file_brings_its_project_and_an_effect_becomes_a_material() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&folder.path(EFFECT)));
    window.click("Project");
    window.wait_for("the list", |window| window.shows("Sprites"));
    window.type_into("amount", "0.75");
    window.will_pick(&folder.path("assets/新材质"));
    window.click("Save as material…");
    assert_eq!(read_json(&folder, "assets/新材质.mtl")["_props"][0]["amount"], 0.75);
    assert_eq!(window.session().document.path(), folder.path("assets/新材质.mtl"));
}

#[test]
fn a_search_goes_to_the_group_that_has_a_match_and_new_files_show() {
    let folder = Folder::new();
    generate::project(&folder.path(""), 300);
    let mut window = open_project(&folder, "material-1.mtl");
    assert!(!window.shows("material-291.mtl"), "rows out of sight are not built");
    window.type_into("Search the project", "PART-2 299");
    assert!(window.shows("sprite-299.png") && !window.shows("material-1.mtl"));
    std::fs::rename(folder.path("assets/area-0/part-2/sprite-299.png"), folder.path("assets/area-0/part-2/299.png"))
        .unwrap();
    window.wait_for("the new name", |window| window.shows("299.png") && !window.shows("sprite-299.png"));
}

#[test]
fn an_effect_that_moves_is_followed_with_the_edits_kept() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&write_material(&folder, &material(Shape::Lists))));
    window.type_into("amount", "0");
    let before = window.picture_pixel();
    std::fs::rename(folder.path("assets/效果"), folder.path("assets/moved")).unwrap();
    window.wait_for("the effect", |window| {
        window.session().document.preset.effect == folder.path("assets/moved/tint.effect")
    });
    window.settle();
    assert!(window.session().preview.faults().is_empty() && window.session().document.has_unsaved_changes());
    assert_eq!(window.picture_pixel(), before);
}

#[test]
fn creators_change_is_taken_unless_there_are_edits() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, Some(&write_material(&folder, &material(Shape::Lists))));
    let amount = |window: &mut Window| window.session().document.preset.material.value(0, "amount").cloned();
    let change =
        |amount: f64| write_material(&folder, &material_with(Shape::Lists, json!({}), json!({"amount": amount})));
    change(0.125);
    window.wait_for("the reload", |window| amount(window) == Some(Value::Number(0.125)));
    window.settle();
    window.type_into("amount", "0.75");
    change(0.5);
    window.wait_for("the question", |window| window.session().ctx.memory(|memory| memory.top_modal_layer().is_some()));
    assert_eq!(amount(&mut window), Some(Value::Number(0.75)));
}

#[test]
fn frames_are_chosen_and_played() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.drop_file(&walk_atlas(&folder));
    window.click("Stage");
    let left_edge =
        |window: &mut Window| window.session().shot().map(|shot| shot.scene.sprite.at(shot.time_secs).rect[0]);
    window.choose("Frame", "walk_2.png");
    assert_eq!(left_edge(&mut window), Some(30));
    window.click("Frame: next");
    assert_eq!(left_edge(&mut window), Some(60));
    window.click("Play frames");
    window.type_into("Frames a second", "2");
    window.type_into("Time in seconds", "0.5");
    assert_eq!(left_edge(&mut window), Some(30));
    window.click("First frame: previous");
    assert_eq!(left_edge(&mut window), Some(8));
}

#[test]
fn the_sprites_type_has_its_own_settings() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, None);
    window.click("Stage");
    window.choose("Type", "Sliced");
    window.type_into("Borders top", "12");
    assert_eq!(window.session().shot().unwrap().scene.sprite.borders, [0.0, 12.0, 0.0, 0.0]);
    window.click("Reset Borders");
    assert_eq!(window.session().document.preset.stage.frame, None);

    window.choose("Type", "Filled");
    assert_eq!(window.session().document.preset.stage.fill, None);
    let whole = window.picture_pixel();
    window.choose("Fill", "Radial");
    window.type_into("Fill range", "0.25");
    assert_ne!(window.picture_pixel(), whole);
    let stage = &window.session().document.preset.stage;
    assert_eq!(
        (stage.sprite_type, stage.fill.as_ref().unwrap().fill_type),
        (Some(SpriteType::Filled), FillType::Radial)
    );
}
