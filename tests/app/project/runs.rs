//! Numbered pictures and `.anim` clips as the sprite.

use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritefx::material::mtl::Shape;
use spritefx::project::{ProjectProblem, Scope};
use spritefx::source::{Diagnostic, Workspace};
use spritefx::stage::{Atlases, ImageCache, Slot, Sprite, Stage, StageProblem};

use super::fixture::{project, walk_atlas};
use crate::driver::Window;
use crate::support::Folder;

const NAMES: [&str; 3] = ["走_01.png", "走_02.PNG", "走_10.png"];

fn load(sprite: &Path, settings: Value) -> Result<Sprite, Diagnostic> {
    let stage = Stage { sprite: Some(sprite.into()), ..serde_json::from_value(settings).unwrap() };
    Sprite::load(&stage, &ImageCache::default(), &Workspace::default().files())
}

/// The red of each frame's middle, which counts the frames in tens.
fn shown<const COUNT: usize>(sprite: &Sprite, times: [f64; COUNT]) -> [u8; COUNT] {
    times.map(|time| sprite.at(time)).map(|still| still.color_at(still.uv([0.5; 2])).unwrap().0[0] / 10)
}

fn frame_uuid(shape: Shape, number: u32) -> String {
    if shape == Shape::Lists { format!("picture-{number}@f9941") } else { format!("frame-{number}") }
}

/// Frame n is 16 by 8 pixels, and trimmed to the 4 by 4 at x = 2n.
fn pictures(folder: &Folder, shape: Shape) -> PathBuf {
    for (number, name) in (1..).zip(NAMES) {
        let is_inside = |x: u32, y: u32| (2 * number..2 * number + 4).contains(&x) && (2..6).contains(&y);
        let pixels = RgbaImage::from_fn(16, 8, |x, y| Rgba([10 * number as u8, 0, 0, 255 * u8::from(is_inside(x, y))]));
        pixels.save_with_format(folder.write(&format!("assets/{name}"), ""), image::ImageFormat::Png).unwrap();
        let (own, uuid) = (format!("picture-{number}"), frame_uuid(shape, number));
        let frame = json!({
            "uuid": uuid, "trimX": 2 * number, "trimY": 2, "width": 4, "height": 4, "rawWidth": 16, "rawHeight": 8,
            "offsetX": 2 * number as i32 - 6,
        });
        let meta = match shape {
            Shape::Lists => {
                json!({"uuid": own, "userData": {}, "subMetas": {"f9941": {"uuid": uuid, "userData": frame}}})
            }
            _ => json!({"uuid": own, "subMetas": {"frame": frame}}),
        };
        folder.write(&format!("assets/{name}.meta"), meta.to_string());
    }
    folder.path(&format!("assets/{}", NAMES[1]))
}

/// A clip of one second at double speed, in each shape that the generation has had. A child's track comes first.
fn clips(shape: Shape, wrap_mode: u32, keys: &[(f64, Option<String>)]) -> Vec<Value> {
    let times: Vec<f64> = keys.iter().map(|key| key.0).collect();
    let links: Vec<Value> =
        keys.iter().map(|key| key.1.as_ref().map_or(Value::Null, |uuid| json!({"__uuid__": uuid}))).collect();
    let clip = |key: &str, tracks: Value| json!({"__type__": "cc.AnimationClip", "_duration": 1, "speed": 2, "wrapMode": wrap_mode, key: tracks, "_keys": [[0], times]});
    let other = json!({"__uuid__": "of-a-child"});
    if shape != Shape::Lists {
        let keys: Vec<_> = times.iter().zip(&links).map(|(time, link)| json!({"frame": time, "value": link})).collect();
        let node = |keys: Value| json!({"cc.Sprite": {"spriteFrame": keys}});
        let child = json!({"hat": {"comps": node(json!([{"frame": 0, "value": other}]))}});
        return vec![clip("curveData", json!({"paths": child, "comps": node(json!(keys))}))];
    }
    let curves = json!([
        {"modifiers": [{"path": "hat"}, {"component": "cc.Sprite"}, "spriteFrame"], "data": {"keys": 0, "values": [other]}},
        {"modifiers": [{"__id__": 1}, "spriteFrame"], "data": {"keys": 1, "values": links}},
    ]);
    let tracks = json!([
        clip("_tracks", json!([{"__id__": 1}])),
        {"_binding": {"path": {"__id__": 2}}, "_channel": {"__id__": 4}},
        {"_paths": [{"__id__": 3}, "spriteFrame"]},
        {"component": "cc.Sprite"},
        {"_curve": {"__id__": 5}},
        {"_times": times, "_values": links},
    ]);
    vec![tracks, json!([clip("curves", curves), {"component": "cc.Sprite"}])]
}

fn write_clip(folder: &Folder, clip: &Value) -> PathBuf {
    folder.write("assets/clips/走.anim", format!("\u{feff}{clip:#}"))
}

fn walk(shape: Shape, wrap_mode: u32) -> Vec<Value> {
    let keys = [(0.0, 3), (0.2, 1), (0.8, 2)].map(|(time, number)| (time, Some(frame_uuid(shape, number))));
    clips(shape, wrap_mode, &keys)
}

#[test]
fn numbered_pictures_play_with_their_own_trims_alone_or_packed() {
    let folder = Folder::new();
    let second = pictures(&folder, Shape::Lists);
    folder.write("assets/走.png", "no number");
    assert_eq!(shown(&load(&second, json!({})).unwrap(), [0.0, 0.5]), [2, 2]);
    assert_eq!(shown(&load(&second, json!({"frame": {"name": "走_10"}})).unwrap(), [0.0]), [3]);
    let sprite = load(&second, json!({"play": {"fps": 10}})).unwrap();
    assert_eq!([0.0, 0.1, 0.2].map(|time| sprite.at(time).margins[0]), [2.0, 4.0, 6.0]);
    for slot in [Slot::Early, Slot::LateRotated] {
        let packed = Atlases::default().pack(&sprite, slot);
        assert_eq!(shown(&packed, [0.0, 0.1, 0.2, 0.3]), [1, 2, 3, 1]);
        assert!(
            packed.stills().iter().all(|still| std::sync::Arc::ptr_eq(&still.texture.image, &packed.texture.image))
        );
    }

    let render = |options: &[&str]| {
        let line =
            ["render", "builtin:sprite", "--sprite", "assets/走_01.png", "--play", "走_10..走_01", "--play-fps", "1"];
        folder.run(&[&line, options].concat())
    };
    for packing in [&[][..], &["--packed"]] {
        assert_eq!(render(&[&["--time", "1", "-o", "out.png"], packing].concat()).status, 0);
        let picture = image::open(folder.path("out.png")).unwrap().into_rgba8();
        assert_eq!((picture.dimensions(), picture[(5, 3)].0, picture[(3, 3)][3]), ((16, 8), [20, 0, 0, 255], 0));
    }
    assert_eq!(render(&["-o", "assets/走_10.png", "--force"]).status, 1, "a frame is no place for the output");
}

#[test]
fn large_frames_fill_several_atlases_and_too_many_are_refused() {
    let folder = Folder::new();
    for number in 1..=3 {
        RgbaImage::from_pixel(1000, 1100, Rgba([10 * number, 0, 0, 255]))
            .save(folder.path(&format!("a{number}.png")))
            .unwrap();
    }
    let packed = load(&folder.path("a1.png"), json!({"play": {"fps": 1}, "packed": true})).unwrap();
    assert_eq!(shown(&packed, [0.0, 1.0, 2.0]), [1, 2, 3]);
    for number in 4..=2001 {
        folder.write(&format!("a{number}.png"), "");
    }
    let fault = load(&folder.path("a1.png"), json!({"play": {}})).unwrap_err();
    assert_eq!(fault.problem(), Some(&StageProblem::TooManyPictures { limit: 2000 }));
}

#[test]
fn a_clip_of_any_creator_plays_with_its_own_timing() {
    // Loop, once (which the preview repeats), ping-pong and loop in reverse.
    let modes = [(2, [3, 1, 2, 3, 1]), (1, [3, 1, 2, 3, 1]), (22, [3, 1, 2, 2, 1]), (38, [2, 1, 3, 2, 1])];
    for shape in [Shape::Lists, Shape::Keyed] {
        let folder = project(shape);
        pictures(&folder, shape);
        for (wrap_mode, expected) in modes {
            for clip in walk(shape, wrap_mode) {
                let sprite = load(&write_clip(&folder, &clip), json!({})).unwrap();
                assert_eq!(shown(&sprite, [0.0, 0.3, 0.45, 0.55, 0.7]), expected, "{clip}");
                assert_eq!(sprite.at(0.3).margins, [2.0, 2.0, 10.0, 2.0]);
            }
        }
        let listing = Scope::whole(&folder.path("")).list();
        assert!(listing.assets.iter().any(|asset| asset.label == "clips/走.anim"));
    }
}

#[test]
fn a_clip_finds_an_atlass_frames_and_may_empty_the_sprite() {
    for (shape, meta) in [
        (
            Shape::Lists,
            json!({"uuid": "atlas", "userData": {}, "subMetas": {"a1": {"uuid": "atlas@a1", "name": "walk_2"}}}),
        ),
        (Shape::Keyed, json!({"uuid": "atlas", "subMetas": {"walk_2.png": {"uuid": "frame"}}})),
    ] {
        let folder = Folder::new();
        walk_atlas(&folder);
        folder.write("图集.plist.meta", meta.to_string());
        let uuid = if shape == Shape::Lists { "atlas@a1" } else { "frame" };
        let clip = &clips(shape, 2, &[(0.0, Some(uuid.into())), (0.5, None)])[0];
        let sprite = load(&folder.write("walk.anim", clip.to_string()), json!({})).unwrap();
        assert_eq!(sprite.at(0.0).rect, [30, 40, 20, 20]);
        assert!(sprite.at(0.3).texture.image.pixels.iter().all(|level| *level == 0));
    }
}

#[test]
fn a_clip_that_cannot_play_says_why() {
    let folder = project(Shape::Keyed);
    let fault = |clip: &Value| load(&write_clip(&folder, clip), json!({})).unwrap_err();
    let missing = fault(&walk(Shape::Keyed, 2)[0]);
    assert_eq!(missing.problem(), Some(&ProjectProblem::MissingFrame { uuid: "frame-3".into() }));
    assert_eq!(missing.span.as_ref().unwrap().text(), "frame-3");
    for clip in [json!({"curveData": {"props": {"x": []}}}), json!([{"_tracks": [{"__id__": 99}]}]), json!(7)] {
        assert_eq!(fault(&clip).problem(), Some(&ProjectProblem::NoFrameTrack));
    }
}

#[test]
fn the_window_plays_both_and_follows_their_files() {
    let folder = project(Shape::Lists);
    let mut window = Window::open(&folder, None);
    let now = |window: &mut Window| {
        let shot = window.session().shot().unwrap();
        shown(&shot.scene.sprite, [shot.time_secs])[0]
    };
    window.drop_file(&pictures(&folder, Shape::Lists));
    window.click("Stage");
    window.click("Play frames");
    window.type_into("Frames a second", "10");
    window.type_into("Time in seconds", "0.2");
    assert_eq!(now(&mut window), 3);
    RgbaImage::from_pixel(16, 8, Rgba([90, 0, 0, 255])).save(folder.path("assets/走_03.png")).unwrap();
    window.wait_for("the new frame", |window| now(window) == 9);

    window.drop_file(&write_clip(&folder, &walk(Shape::Lists, 2)[0]));
    window.type_into("Time in seconds", "0.2");
    assert_eq!(now(&mut window), 1);
    window.click("Play frames");
    window.choose("Frame", NAMES[1]);
    assert_eq!(now(&mut window), 2);
    window.click("Play frames");
    RgbaImage::from_pixel(16, 8, Rgba([70, 0, 0, 255])).save(folder.path("assets/走_01.png")).unwrap();
    window.wait_for("the repainted frame", |window| now(window) == 7);
}
