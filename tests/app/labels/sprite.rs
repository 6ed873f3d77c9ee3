//! Text as the sprite: on the command line, in presets and in the window.

use egui::{Key, Modifiers};
use image::RgbaImage;
use serde_json::json;

use super::{BLUE, RED, write_bitmap_font};
use crate::driver::Window;
use crate::support::{Folder, draw_file, open};

fn rendered(folder: &Folder, arguments: &[&str]) -> RgbaImage {
    let run = folder.run(&[&["render", "-o", "out.png"], arguments].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    image::open(folder.path("out.png")).unwrap().into_rgba8()
}

fn has(picture: &RgbaImage, color: [u8; 4]) -> bool {
    picture.pixels().any(|pixel| pixel.0 == color)
}

#[test]
fn painted_text_takes_the_nodes_colour_once_and_leaves_its_outline_alone() {
    let folder = Folder::new();
    let text = ["builtin:sprite", "--text", "胜利", "--font-size", "40", "--color", "#800000"];
    let picture = rendered(&folder, &[&text[..], &["--outline", "3", "--outline-color", "#0000ff"]].concat());
    assert_eq!(picture.dimensions(), (86, 56));
    assert!(has(&picture, [128, 0, 0, 255]) && has(&picture, BLUE.0));
    assert_eq!(folder.run(&["render", "builtin:sprite", "-o", "a.png", "--text", "a", "--font", "gone.ttf"]).status, 1);
}

#[test]
fn a_bitmap_fonts_letters_are_quads_that_survive_packing_and_a_preset() {
    let folder = Folder::new();
    write_bitmap_font(&folder);
    let text = ["builtin:sprite", "--text", "BA", "--font", "blocks.fnt", "--font-size", "10"];
    let picture = rendered(&folder, &text);
    assert_eq!((picture.dimensions(), picture[(4, 5)].0, picture[(14, 5)].0), ((19, 10), BLUE.0, RED.0));
    assert_eq!(picture[(9, 5)][3], 0);
    assert_eq!(rendered(&folder, &[&text[..], &["--packed"]].concat()), picture);

    assert_eq!(folder.run(&[&["export", "-o", "look.json"], &text[..]].concat()).status, 0);
    let preset: serde_json::Value = serde_json::from_str(&folder.read("look.json")).unwrap();
    assert_eq!((&preset["version"], &preset["stage"]["text"]["font"]), (&json!(1), &json!("blocks.fnt")));
    assert_eq!(draw_file(&folder.path("look.json")), picture);
}

#[test]
fn an_effect_that_knows_its_frame_sees_only_each_letters_own_part_of_the_page() {
    let folder = Folder::new();
    write_bitmap_font(&folder);
    let stage = json!({"text": {"string": "AB", "font": "blocks.fnt", "size": "10"}});
    let preset = json!({"version": 1, "effect": "builtin:outline", "stage": stage});
    let (_, loaded) = open(&folder.write("a.json", preset.to_string()));
    let shot = loaded.shot(0.0).unwrap();
    let vertices = spritefx::frame::vertices(
        &shot.scene.sprite,
        shot.stage,
        shot.layout().node_size(),
        spritefx::frame::Space::Image,
        4.0,
    );
    let across = |index: usize| [vertices[index].frame[1][0], vertices[index].frame[2][0]];
    assert_eq!((across(0), across(6), shot.layout().canvas), ([0.0, 0.5], [0.5, 1.0], [19, 10]));
}

#[test]
fn text_is_typed_in_the_window_and_a_dropped_font_takes_it_over() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, Some("builtin:sprite".as_ref()));
    let node = |window: &mut Window| window.session().shot().unwrap().layout().node;
    window.click("Stage");
    window.choose("Picture", "Text");
    window.type_into("Text to draw", "中中");
    window.type_into("Font size", "50");
    window.type_into("Text outline", "2");
    assert_eq!(node(&mut window), [104, 117]);
    window.drop_file(&write_bitmap_font(&folder));
    assert!(node(&mut window) == [95, 100] && !window.shows("Text outline"));
    window.click("UV test texture");
    assert_eq!(node(&mut window), [512, 512]);
    window.click("UV test texture");
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(node(&mut window), [104, 117]);
    window.choose("Picture", "UV test texture");
    assert_eq!(node(&mut window), [512, 512]);
}

#[test]
fn no_export_replaces_a_fonts_page() {
    let folder = Folder::new();
    write_bitmap_font(&folder);
    let run = folder.run(&["render", "builtin:sprite", "--text", "A", "--font", "blocks.fnt", "-o", "字 page.png"]);
    assert_eq!((run.status, image::image_dimensions(folder.path("字 page.png")).unwrap()), (1, (16, 10)));
}

#[test]
fn letters_that_a_bitmap_font_lacks_are_named_and_not_blamed_on_the_effect() {
    let folder = Folder::new();
    write_bitmap_font(&folder);
    for text in ["胜利\n胜", "A胜 B利"] {
        let said =
            folder.run(&["render", "builtin:outline", "--text", text, "--font", "blocks.fnt", "-o", "a.png"]).stderr;
        assert!(said.contains("lacks \"胜利\"") && !said.contains("nothing is drawn"), "{said}");
    }
}
