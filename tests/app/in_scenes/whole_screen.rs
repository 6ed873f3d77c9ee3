//! An effect over a render texture of a scene or a backdrop.

use image::{Rgba, RgbaImage};
use serde_json::json;
use spritefx::document::Document;
use spritefx::source::Workspace;

use super::drawing::colors;
use super::game::{MAIN, game};
use super::nested::{square, write_scene};
use crate::support::{Folder, draw, effect};

const CYAN: [u8; 3] = [0, 255, 255];
const BLACK: [u8; 3] = [0; 3];

/// `copy.effect` drops red, and `upright.effect` flips as the engine's own does too.
fn write_effects(folder: &Folder) {
    for (name, flip) in [("copy", ""), ("upright", "CC_HANDLE_RT_SAMPLE_FLIP(at);")] {
        let code = format!(
            "#include <builtin/uniforms/cc-global>\n#include <common/common-define>
            #pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;
            vec4 shade () {{ vec2 at = uv; {flip} return vec4(0.0, texture(cc_spriteTexture, at).gb, 1.0); }}"
        );
        folder.write(&format!("{name}.effect"), effect("", &code));
    }
}

#[test]
fn webgl_shows_it_upside_down_unless_the_effect_flips_it() {
    let folder = game();
    write_effects(&folder);
    write_scene(&folder, [square("high", [0, 30])]);
    let top_is_white = |_, y| Rgba(if y < 50 { [255; 4] } else { [0, 0, 0, 255] });
    RgbaImage::from_fn(200, 100, top_is_white).save(folder.path("sky.png")).unwrap();
    for under in [MAIN, "sky.png"] {
        for (effect, flip, expected) in [
            ("copy.effect", "webgl", [BLACK, CYAN]),
            ("copy.effect", "metal", [CYAN, BLACK]),
            ("upright.effect", "webgl", [CYAN, BLACK]),
            ("upright.effect", "metal", [CYAN, BLACK]),
        ] {
            let run = folder.run(&["render", effect, "--screen", under, "--flip", flip, "-o", "a.png"]);
            assert_eq!(run.status, 0, "{}", run.stderr);
            assert_eq!(run.stderr.contains("note[flip]"), effect == "copy.effect", "{}", run.stderr);
            let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
            assert_eq!(picture.dimensions(), (200, 100));
            assert_eq!(colors(&picture, [[100, 20], [100, 80]]), expected, "{effect} over {under} on {flip}");
        }
    }
}

#[test]
fn a_stack_over_a_scene_follows_its_file() {
    let folder = game();
    write_effects(&folder);
    let stage = json!({"screen": {"scene": MAIN, "flip": "metal"}});
    let preset = json!({"version": 1, "effect": "copy.effect", "layers": [{"effect": "copy.effect"}], "stage": stage});
    let workspace = Workspace::default();
    let mut document = Document::open(&folder.write("a.json", preset.to_string()), &workspace).unwrap();
    for (x, expected) in [(0, [CYAN, BLACK]), (60, [BLACK, CYAN])] {
        write_scene(&folder, [square("moving", [x, 0])]);
        assert_eq!(colors(&draw(&document.load(&workspace)), [[100, 50], [160, 50]]), expected);
    }
    let files = workspace.files();
    document.request().load(&files);
    assert!(files.wanted().contains(&folder.path("assets/white.png")));
}

#[test]
fn no_export_replaces_a_picture_of_the_scene_beneath() {
    let folder = game();
    let run = folder.run(&["render", "builtin:sprite", "--screen", MAIN, "-o", "assets/white.png"]);
    assert_eq!((run.status, image::image_dimensions(folder.path("assets/white.png")).unwrap()), (1, (8, 8)));
}
