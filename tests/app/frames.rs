//! Effects that know their frame draw the same on packed, rotated and trimmed art.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use spritefx::source::builtin;

use crate::support::{Folder, compare, draw_file, open};

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);

/// `lone.png`, and `sheet.plist` with the same picture trimmed to its last pixel, upright and rotated, on solid magenta.
fn art() -> Folder {
    let folder = Folder::new();
    let kept = RgbaImage::from_fn(40, 28, |x, y| {
        let is_in_oval = ((x as f32 - 19.5) / 20.0).hypot((y as f32 - 13.5) / 14.0) < 1.0;
        Rgba(if is_in_oval { [x as u8 * 6, y as u8 * 9, 160, 255] } else { [0; 4] })
    });
    let mut lone = RgbaImage::new(64, 48);
    imageops::replace(&mut lone, &kept, 16, 6);
    lone.save(folder.path("lone.png")).unwrap();
    let mut sheet = RgbaImage::from_pixel(128, 128, Rgba([255, 0, 255, 255]));
    imageops::replace(&mut sheet, &kept, 8, 16);
    imageops::replace(&mut sheet, &imageops::rotate90(&kept), 80, 60);
    sheet.save(folder.path("sheet.png")).unwrap();
    let frame = |name: &str, corner: &str, rotated: bool| {
        format!(
            "<key>{name}.png</key><dict><key>frame</key><string>{{{{{corner}}},{{40,28}}}}</string><key>rotated</key><{rotated}/>
             <key>offset</key><string>{{4,4}}</string><key>sourceSize</key><string>{{64,48}}</string></dict>"
        )
    };
    let frames = frame("upright", "8,16", false) + &frame("rotated", "80,60", true);
    let metadata = "<key>format</key><integer>2</integer><key>textureFileName</key><string>sheet.png</string>";
    let plist = format!(
        "<plist version=\"1.0\"><dict><key>frames</key><dict>{frames}</dict><key>metadata</key><dict>{metadata}</dict></dict></plist>"
    );
    folder.write("sheet.plist", plist);
    RgbaImage::from_pixel(32, 32, BLUE).save(folder.path("tight.png")).unwrap();
    folder
}

fn picture(folder: &Folder, effect: &str, properties: &Value, stages: [&Value; 2]) -> RgbaImage {
    let stage: serde_json::Map<_, _> =
        stages.into_iter().flat_map(|stage| stage.as_object().unwrap().clone()).collect();
    let preset = json!({ "version": 1, "effect": effect, "properties": properties, "stage": stage });
    draw_file(&folder.write("preset.json", preset.to_string()))
}

#[test]
fn each_library_effect_draws_the_same_alone_packed_trimmed_and_rotated() {
    let folder = art();
    let stage = json!({ "size": [64, 48], "canvas": [96, 80], "time": 0.2, "background": "#304860", "trim": false });
    for name in builtin::effects() {
        let draw = |sprite: Value| picture(&folder, &format!("builtin:{name}"), &json!({}), [&stage, &sprite]);
        let lone = draw(json!({ "sprite": "lone.png" }));
        for sprite in [
            json!({ "sprite": "lone.png", "packed": true }),
            json!({ "sprite": "sheet.plist", "frame": { "name": "upright" } }),
            json!({ "sprite": "sheet.plist", "frame": { "name": "rotated" }, "packed": true }),
        ] {
            compare(&draw(sprite.clone()), &lone).unwrap_or_else(|fault| panic!("{name} on {sprite}: {fault}"));
        }
    }
}

#[test]
fn with_trim_on_the_quad_still_covers_the_whole_image() {
    let folder = art();
    let stage = json!({ "canvas": [96, 80], "background": "#304860" });
    let draw = |sprite: Value| picture(&folder, "builtin:color-rotate-ring", &json!({}), [&stage, &sprite]);
    let trimmed = draw(json!({ "sprite": "sheet.plist", "frame": { "name": "rotated" }, "position": [4, 4] }));
    compare(&trimmed, &draw(json!({ "sprite": "lone.png" }))).unwrap();
}

#[test]
fn magnified_pixel_art_keeps_a_hard_edge_where_it_was_trimmed() {
    let folder = art();
    let stage = json!({ "size": [256, 192], "filter": "nearest", "trim": false, "background": "#304860" });
    let draw = |sprite: Value| picture(&folder, "builtin:grey", &json!({}), [&stage, &sprite]);
    assert!(draw(json!({ "sprite": "sheet.plist" })) == draw(json!({ "sprite": "lone.png" })));
}

#[test]
fn an_outline_grows_past_a_tight_picture_that_keeps_its_size() {
    let folder = art();
    let line = json!({ "outlineColor": [1, 0, 0, 1], "width": 4 });
    let stage = json!({ "sprite": "tight.png", "background": "#000000", "packed": true, "canvas": [96, 96] });
    let row = |more: Value| {
        let picture = picture(&folder, "builtin:outline", &line, [&stage, &more]);
        [BLUE, RED].map(|color| (0..96).filter(|x| *picture.get_pixel(*x, 48) == color).count())
    };
    assert_eq!(row(json!({})), [32, 8]);
    assert_eq!(row(json!({ "size": [64, 64], "filter": "nearest" })), [64, 16]);
    assert_eq!(row(json!({ "size": [80, 40], "type": "sliced", "frame": { "borders": [8, 8, 8, 8] } })), [80, 8]);
    assert_eq!(row(json!({ "size": [80, 40], "type": "tiled" })), [80, 0]);
}

#[test]
fn the_canvas_leaves_room_to_grow_unless_it_is_stated() {
    let folder = art();
    let stage = json!({ "sprite": "tight.png", "background": "#000000" });
    let draw = |effect: &str, more: Value| picture(&folder, effect, &json!({}), [&stage, &more]);
    let roomy = draw("builtin:outline", json!({}));
    assert_eq!((roomy.dimensions(), *roomy.get_pixel(0, 27)), ((54, 54), BLACK));
    assert_eq!(draw("builtin:outline", json!({ "margin": 0 })).dimensions(), (32, 32));
    assert_eq!(draw("builtin:grey", json!({})).dimensions(), (32, 32));
}

#[test]
fn past_its_edge_a_packed_image_wraps_as_the_lone_one_does() {
    let folder = art();
    RgbaImage::from_fn(64, 48, |x, y| Rgba([x as u8 * 4, y as u8 * 5, 0, 255])).save(folder.path("ramp.png")).unwrap();
    let grey = builtin::file("grey").unwrap().contents_utf8().unwrap();
    folder.write("far.effect", grey.replace("(cc_spriteTexture, v_uv)", "(cc_spriteTexture, v_uv * 3.0 - 1.0)"));
    let mut seen = Vec::new();
    for wrap in ["clamp", "repeat", "mirror"] {
        let stage = json!({ "sprite": "ramp.png", "wrap": wrap });
        let draw = |more: Value| picture(&folder, "far.effect", &json!({ "amount": 0 }), [&stage, &more]);
        let lone = draw(json!({}));
        compare(&draw(json!({ "packed": true })), &lone).unwrap_or_else(|fault| panic!("{wrap}: {fault}"));
        assert!(!seen.contains(&lone));
        seen.push(lone);
    }
}

#[test]
fn a_streak_runs_straight_across_a_sliced_sprite() {
    let folder = art();
    let stage = json!({ "sprite": "tight.png", "size": [120, 60], "time": 0.3 });
    RgbaImage::from_pixel(120, 60, BLUE).save(folder.path("wide.png")).unwrap();
    for effect in ["builtin:flash", "builtin:shine"] {
        let draw = |more: Value| picture(&folder, effect, &json!({}), [&stage, &more]);
        let simple = draw(json!({ "sprite": "wide.png" }));
        compare(&draw(json!({ "type": "sliced", "frame": { "borders": [12, 12, 12, 12] } })), &simple).unwrap();
        compare(&draw(json!({ "type": "tiled", "packed": true })), &simple).unwrap();
    }
}

#[test]
fn a_released_preset_with_a_sprite_size_and_an_inset_opens_with_no_note() {
    let folder = art();
    let preset = json!({
        "version": 1, "effect": "builtin:outline", "properties": { "inset": 0.1, "spriteSize": [32, 32] },
        "passes": [{}, { "properties": { "inset": 0.1 } }], "drivers": { "spriteSize": { "kind": "size", "of": "sprite" } },
    });
    let loaded = open(&folder.write("old.json", preset.to_string())).1;
    assert!(loaded.faults.is_empty() && loaded.remarks.is_empty(), "{:?}", loaded.remarks);
    let shown: Vec<_> = loaded.controls.properties.values().filter(|control| control.active).collect();
    assert_eq!(Vec::from_iter(shown.iter().map(|control| &control.name)), ["outlineColor", "width", "inset"]);
    assert!(loaded.suggested.drivers.is_empty());
}
