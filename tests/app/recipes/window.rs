//! The editors of recipes, and the eyedropper, driven by label.

use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::kittest::Queryable;
use spritefx::document::Overrides;
use spritefx::material::Value;
use spritefx::recipe::Recipe;

use super::{recipe, swapper, viewer};
use crate::driver::Window;
use crate::support::Folder;
use crate::window::value;

fn holds(window: &mut Window, name: &str, text: &str) {
    assert_eq!(value(window, name), Some(Value::Recipe(recipe(text))));
}

fn click_at(window: &mut Window, at: Pos2) {
    window.harness.hover_at(at);
    window.step();
    window.harness.drag_at(at);
    window.harness.drop_at(at);
    window.settle();
}

/// On the red half, or else the skin.
fn click_sprite(window: &mut Window, is_red: bool) {
    let at = window.viewport().center() + vec2(if is_red { -40.0 } else { 40.0 }, -30.0);
    click_at(window, at);
}

fn open_swapper(folder: &Folder) -> Window {
    let overrides = Overrides { sprite: Some(folder.path("hero.png")), ..Overrides::default() };
    Window::open_with(folder, Some(&swapper(folder)), overrides)
}

#[test]
fn stops_are_added_dragged_coloured_and_deleted_with_no_load() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&viewer(&folder)));
    window.choose("slot", "Editable gradient");
    let (loads, bar) = (window.session().loads, window.widget("slot: click to add a stop").rect());
    window.click("slot: stop 2");
    window.click("Delete this stop");
    window.type_into("Stop color", "#ffffff");
    click_at(&mut window, bar.lerp_inside([0.25, 0.3]));
    window.type_into("Stop color", "#00ff00");
    holds(&mut window, "slot", "gradient:#1a0b3d,#00ff00@0.25,#ffffff");

    let (before, knob) = (window.picture_pixel(), window.widget("slot: stop 1").rect().center());
    window.drag(knob, bar.lerp_inside([0.75, 1.0]));
    holds(&mut window, "slot", "gradient:#00ff00@0.25,#1a0b3d@0.75,#ffffff");
    assert_ne!(window.picture_pixel(), before);
    assert_eq!(window.session().loads, loads);
    window.press(Modifiers::COMMAND, Key::Z);
    holds(&mut window, "slot", "gradient:#1a0b3d,#00ff00@0.25,#ffffff");
    assert_eq!(window.picture_pixel(), before);
}

#[test]
fn noise_has_a_kind_a_scale_and_a_seed() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some(&viewer(&folder)));
    window.choose("slot", "Editable noise");
    let before = window.picture_pixel();
    window.choose("Kind", "Cells");
    window.type_into("Scale", "12");
    window.click("Try another seed");
    holds(&mut window, "slot", "noise:cells,12,1");
    assert_ne!(window.picture_pixel(), before);
}

#[test]
fn a_team_colour_is_swapped_and_the_skin_stays() {
    let folder = Folder::new();
    let mut window = open_swapper(&folder);
    window.click("#f0c8a0 becomes #f0c8a0");
    window.click("Find or add a color by clicking the sprite");
    click_sprite(&mut window, true);
    window.type_into("Replacement", "#0000c8");
    holds(&mut window, "paletteTexture", "palette:#c80000=#0000c8,#f0c8a0");
    assert_eq!(window.picture_pixel(), [0, 0, 200]);

    window.click("#f0c8a0 becomes #f0c8a0");
    window.click("Delete this color");
    window.click("Find or add a color by clicking the sprite");
    click_sprite(&mut window, false);
    window.click("Delete this color");
    assert!(
        matches!(value(&mut window, "paletteTexture"), Some(Value::Recipe(Recipe::Palette(swaps))) if swaps.len() == 1)
    );
    window.click("Pick from the sprite");
    holds(&mut window, "paletteTexture", "palette:#c80000=#0000c8,#f0c8a0");
}

#[test]
fn the_eyedropper_takes_the_sprites_colour_and_not_the_effects() {
    let folder = Folder::new();
    let mut window = open_swapper(&folder);
    window.type_into("Replacement", "#0000c8");
    let arm = |window: &mut Window| {
        window.harness.get_by_role_and_label(egui::accesskit::Role::ColorWell, "ink").click();
        window.settle();
        window.click("Take a color from the sprite");
        assert!(window.shows("Click the sprite"));
    };
    arm(&mut window);
    window.press(Modifiers::NONE, Key::Escape);
    click_sprite(&mut window, true);
    assert_eq!(value(&mut window, "ink"), None);
    arm(&mut window);
    click_sprite(&mut window, true);
    assert_eq!(value(&mut window, "ink"), Some(Value::List(vec![0.7843, 0.0, 0.0, 0.2])));
    assert!(!window.shows("Click the sprite"));
}
