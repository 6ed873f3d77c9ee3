//! The scenes and nodes that use a material, and opening it on the first of them.

use egui::{Key, Modifiers};
use serde_json::{Value, json};
use spritefx::document::Users;
use spritefx::source::Workspace;
use spritefx::stage::{Align, Color, SpriteType, Stage};

use super::game::{GREEN, MAIN, RED, game, link, material, scene, write_asset};
use crate::driver::Window;
use crate::support::{Folder, open};

/// Each file, with its nodes' paths.
fn used_by(folder: &Folder, asset: &str) -> Vec<String> {
    let description: Value = serde_json::from_str(&folder.run(&["inspect", asset]).stdout).unwrap();
    let line = |usage: &Value| {
        let nodes: Vec<_> =
            usage["nodes"].as_array().unwrap().iter().map(|node| node["path"].as_str().unwrap()).collect();
        format!("{} {}", usage["file"].as_str().unwrap().replace('\\', "/"), nodes.join(" "))
    };
    description["usedBy"].as_array().unwrap().iter().map(line).collect()
}

fn stage(window: &mut Window) -> Stage {
    window.session().document.preset.stage.clone()
}

#[test]
fn inspect_lists_users_through_materials_and_prefabs_and_survives_a_damaged_scene() {
    let folder = game();
    assert_eq!(used_by(&folder, RED), [format!("{MAIN} Canvas/hero Canvas/twin")]);
    let through_prefab = ["assets/coin.prefab coin", "assets/shop.scene Canvas/coin"];
    assert_eq!(used_by(&folder, GREEN)[..2], through_prefab);
    assert_eq!(used_by(&folder, "assets/flat.effect")[2], format!("{MAIN} Canvas/hero Canvas/twin Canvas/tree"));

    let whole = folder.read(MAIN);
    folder.write(MAIN, format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    assert_eq!(used_by(&folder, RED), [format!("{MAIN} Canvas/hero Canvas/twin")]);
    folder.write(MAIN, &whole[..whole.len() - 10]);
    assert_eq!(used_by(&folder, RED), [format!("{MAIN} ")]);
    assert!(!folder.run(&["inspect", "builtin:outline"]).stdout.contains("usedBy"));
}

#[test]
fn a_material_opens_on_its_first_user_which_is_neither_an_edit_nor_saved() {
    let folder = game();
    let mut window = Window::open(&folder, Some(&folder.path(RED)));
    let hero = Stage {
        sprite: Some(folder.path("assets/white.png")),
        size: Some([100, 60]),
        sprite_type: Some(SpriteType::Sliced),
        color: Some(Color([10, 20, 30, 255])),
        ..Stage::default()
    };
    assert_eq!(stage(&mut window), hero);
    assert!(window.shows("main.scene") && window.shows("twin"));
    assert!(!window.session().document.has_unsaved_changes() && !window.session().document.can_undo());
    window.slide("Level", 0.0);
    window.press(Modifiers::COMMAND, Key::S);
    assert!(!window.session().document.has_unsaved_changes() && !folder.path(".spritefx").exists());
    assert_eq!(stage(&mut window), hero);
    assert_eq!(folder.run(&["render", RED, "-o", "a.png"]).status, 0);
    assert_eq!(image::image_dimensions(folder.path("a.png")).unwrap(), (512, 512));

    window.drop_file(&folder.path(GREEN));
    let coin = stage(&mut window);
    assert_eq!((coin.size, coin.sprite_type, coin.color), (Some([30, 40]), None, None));
}

#[test]
fn a_sprite_that_the_user_chose_wins_over_the_first_user() {
    let folder = game();
    let mut window = Window::open(&folder, Some(&folder.path(RED)));
    window.click("Stage");
    window.choose("Picture", "icon");
    window.drop_file(&folder.path(GREEN));
    assert_eq!(stage(&mut window).sprite, Some("builtin:icon".into()));
    window.press(Modifiers::COMMAND, Key::S);
    drop(window);
    let mut window = Window::open(&folder, Some(&folder.path(GREEN)));
    assert_eq!(stage(&mut window).sprite, Some("builtin:icon".into()));
}

#[test]
fn a_new_user_is_found_as_its_scene_is_saved_and_a_label_lends_its_text() {
    let folder = game();
    let path = write_asset(&folder, "assets/title.mtl", material(1.0, 1.0), '8');
    let mut window = Window::open(&folder, Some(&path));
    assert!(window.shows("No scene or prefab") && stage(&mut window).shows_test_texture());
    window.click("Project");
    window.wait_for("the project's list", |window| window.shows("green.mtl"));
    let label = json!({"__type__": "cc.Label", "_string": "胜利", "_fontSize": 24, "_customMaterial": link('8')});
    folder.write(MAIN, scene(vec![(json!({"_name": "banner"}), label)], false));
    window.wait_for("the new user", |window| window.shows("banner"));
    let text = stage(&mut window).text.unwrap();
    assert_eq!((text.string.as_str(), text.size), ("胜利", 24.0));
}

#[test]
fn a_label_lends_its_box_and_style_which_a_preset_keeps() {
    let folder = game();
    let label = json!({
        "__type__": "cc.Label", "_string": "word ".repeat(30), "_fontSize": 16, "_lineHeight": 18, "_overflow": 3,
        "_horizontalAlign": 0, "_isBold": true, "_customMaterial": link('3'),
    });
    folder.write(MAIN, scene(vec![(json!({"_name": "paragraph"}), label)], false));
    let stage = Users::of(&folder.path(RED), &Workspace::default(), || true).unwrap().first_stage.unwrap();
    let style = &stage.text.as_ref().unwrap().style;
    assert_eq!((style.horizontal, style.bold), (Align::Start, true));
    let preset = json!({"version": 1, "effect": "builtin:sprite", "stage": stage});
    let (document, loaded) = open(&folder.write("a.json", preset.to_string()));
    assert_eq!(document.preset.stage.text, stage.text);
    let [width, height] = loaded.scene.unwrap().sprite.size_px();
    assert!(width == 100 && height > 200, "{width} x {height}");
}
