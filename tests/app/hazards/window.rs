//! The switches and the side-by-side view.

use egui::vec2;

use super::{NORMAL, source};
use crate::driver::Window;
use crate::support::Folder;

/// Red turns on in an atlas, green turns on after a minute, and blue turns on when a large number overflows.
const TELLTALE: &str = "mediump float large = 70000.0 + t; \
    c = vec4(step(1000.0, float(textureSize(cc_spriteTexture, 0).x)), step(60.0, t), step(1e30, large * gl_FragCoord.w), 1.0);";

fn open(folder: &Folder, body: &str) -> Window {
    Window::open(folder, Some(&folder.write("test.effect", source("highp", NORMAL, "", body))))
}

#[test]
fn each_switch_changes_the_picture_and_not_the_document() {
    let folder = Folder::new();
    let mut window = open(&folder, TELLTALE);
    assert_eq!(window.picture_pixel(), [0, 0, 0]);
    window.click("In an atlas");
    assert_eq!(window.picture_pixel(), [255, 0, 0]);
    window.click("After a long run");
    assert_eq!(window.picture_pixel(), [255, 255, 0]);
    window.click("Phone precision");
    assert_eq!(window.picture_pixel(), [255, 255, 255]);
    window.click("Fading out");
    assert!((128..200).contains(&window.picture_pixel()[0]));
    window.click("Almost 0");
    assert!(window.picture_pixel()[0] < 125, "little more than the checker shows");
    assert!(!window.session().document.has_unsaved_changes());
    for switch in ["In an atlas", "After a long run", "Phone precision", "Fading out"] {
        window.click(switch);
    }
    assert_eq!(window.picture_pixel(), [0, 0, 0]);
}

#[test]
fn the_overview_shows_each_hazard_and_enlarges_one_on_a_click() {
    let folder = Folder::new();
    let mut window = open(&folder, TELLTALE);
    window.click("Hazards");
    window.wait_for("the cost", |window| window.shows("Texture reads"));
    window.settle();
    let pictures = ["In the editor", "In an atlas", "After a long run", "Phone precision"]
        .map(|name| window.widget(&format!("Enlarge: {name}")).rect().center() + vec2(5.0, 5.0));
    assert_eq!(pictures.map(|at| window.pixel(at)), [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 255, 255]]);
    assert!(window.shows("The picture changes when the sprite is packed") && window.shows("Fix: In an atlas"));
    window.click("Enlarge: In an atlas");
    assert_eq!(window.picture_pixel(), [255, 0, 0]);
}

#[test]
fn findings_follow_a_save() {
    let folder = Folder::new();
    let mut window = open(&folder, "return c;");
    window.click("Hazards");
    window.wait_for("the finding", |window| window.shows("The sprite does not fade"));
    folder.write("test.effect", source("highp", NORMAL, "", ""));
    window.wait_for("it to clear", |window| !window.shows("The sprite does not fade") && window.shows("Not affected"));
}
