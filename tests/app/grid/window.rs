//! The grid in the window, driven by label.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use serde_json::json;

use super::{art, picture, run, sprite};
use crate::driver::Window;
use crate::support::{Folder, effect};
use crate::window::open_levels;

fn open_grid(window: &mut Window) {
    window.choose("View", "Grid of sprites and looks");
}

fn color_of(window: &mut Window, cell: &str) -> [u8; 3] {
    window.pixel(window.widget(cell).rect().center())
}

fn flat(color: &str) -> String {
    effect("", &format!("vec4 shade () {{ return vec4({color}, 1.0); }}"))
}

#[test]
fn snapshots_hold_still_while_the_open_look_is_tuned_and_outlive_the_window() {
    let folder = Folder::new();
    let mut window = open_levels(&folder);
    assert!(!window.shows("Snapshot"));
    open_grid(&mut window);
    for (name, level) in [("红队", "1"), ("Dark", "0")] {
        window.type_into("Level", level);
        window.click("Snapshot");
        window.type_into("Snapshot name", name);
    }
    window.type_into("Level", "0.6");
    let reds = ["红队", "Dark", "levels"].map(|look| color_of(&mut window, &format!("uv-test in {look}"))[0]);
    assert_eq!(reds, [255, 0, 153]);
    window.choose("Dark", "Remove this look");
    assert!(!window.shows("uv-test in Dark"));
    window.click("Reset Level");
    drop(window);

    let mut window = open_levels(&folder);
    open_grid(&mut window);
    window.choose("红队", "Open for tuning");
    window.type_into("Level", "0.4");
    assert!(window.shows("红队 (tuning)") && !window.shows("uv-test in levels"));
    assert_eq!(color_of(&mut window, "uv-test in 红队")[0], 102);
    window.choose("Dark", "Delete this snapshot…");
    window.click("Cancel");
    assert!(folder.path("home/snapshots/snapshot-2.json").exists());
    window.choose("Dark", "Delete this snapshot…");
    window.click("Delete");
    assert!(!window.shows("uv-test in Dark") && !folder.path("home/snapshots/snapshot-2.json").exists());
}

#[test]
fn looks_and_sprites_reload_and_a_broken_one_says_why_while_the_rest_draw() {
    let folder = art();
    let mut window = open_levels(&folder);
    open_grid(&mut window);
    window.drop_file(&folder.path("图标"));
    window.drop_file(&folder.write("flat.effect", flat("0.0, 1.0, 0.0")));
    assert!(!window.shows("uv-test in"));
    assert_eq!(color_of(&mut window, "right in flat"), [0, 255, 0]);

    folder.write("flat.effect", flat("nothing"));
    window.wait_for("the fault", |window| window.shows("flat.effect:"));
    assert_eq!(window.harness.query_all_by_label_contains("flat.effect:").count(), 4);
    assert_eq!(color_of(&mut window, "left in levels"), [51, 102, 0]);
    window.click("Export the grid…");
    assert!(window.shows("Mend or remove") && window.widget("Export…").accesskit_node().is_disabled());
    window.click("Cancel");

    folder.write("flat.effect", flat("0.0, 0.0, 1.0"));
    window.wait_for("the cure", |window| !window.shows("flat.effect:"));
    window.settle();
    assert_eq!(color_of(&mut window, "right in flat"), [0, 0, 255]);
    folder.write("图标/icon_2.png", "no picture");
    window.wait_for("the sprite's fault", |window| window.shows("(icon_2.png)"));
    window.choose("icon_2", "Remove this sprite");
    assert!(!window.shows("icon_2") && window.shows("icon_10 in flat"));
    window.click("Close the grid");
    assert_eq!(window.picture_pixel(), [51, 102, 0]);
}

#[test]
fn a_grid_that_cannot_fit_scrolls_at_a_legible_size() {
    let folder = Folder::new();
    sprite(&folder, "many/0.png", [128, 128]);
    for number in 1..300 {
        std::fs::copy(folder.path("many/0.png"), folder.path(&format!("many/{number}.png"))).unwrap();
    }
    let mut window = open_levels(&folder);
    open_grid(&mut window);
    window.drop_file(&folder.path("many"));
    assert_eq!(window.widget("0 in levels").rect().width(), 128.0);
    assert!(!window.shows("299 in levels"));
    window.click("Zoom out");
    assert_eq!(window.widget("0 in levels").rect().width(), 85.0);
}

#[test]
fn it_follows_the_clock_and_exports_what_the_command_does() {
    let folder = art();
    let mut window = Window::open(&folder, Some(&folder.path("red.json")));
    window.press(Modifiers::NONE, Key::G);
    window.will_pick(&folder.path("图标/sheet.plist"));
    window.choose("Sprites", "Add pictures or atlases…");
    let off = json!({ "version": 1, "effect": "place.effect", "properties": { "level": 0 } });
    window.will_pick(&folder.write("off.json", off.to_string()));
    window.choose("Looks", "Add presets, materials or effects…");
    window.type_into("Time in seconds", "0.8");
    assert_eq!(color_of(&mut window, "left in off")[2], 102);

    window.press(Modifiers::COMMAND, Key::E);
    window.click("PNG");
    window.click("2×");
    window.will_pick(&folder.path("window.png"));
    window.click("Export…");
    assert!(window.shows("Exported window.png"));
    run(&folder, 0, "grid off.json red.json --sprites 图标/sheet.plist --time 0.8 --scale 2 -o command.png");
    assert!(picture(&folder, "window.png") == picture(&folder, "command.png"));

    window.click("Export the grid…");
    window.click("WebP");
    window.type_into("Range end", "3000");
    window.will_pick(&folder.path("long.webp"));
    window.widget("Export…").click();
    window.wait_for("the export", |window| window.shows("Exporting long.webp"));
    window.harness.run_steps(2);
    window.click("Cancel the export");
    assert!(window.shows("Export cancelled") && !folder.path("long.webp").exists());
}
