//! The effect library.

use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use spritefx::check::runtime::Work;
use spritefx::document::library::{CATEGORIES, entries};
use spritefx::document::{Document, Loaded, Origin, Request};
use spritefx::effect::Dialect;
use spritefx::frame;
use spritefx::material::Preset;
use spritefx::period::Period;
use spritefx::source::save::Consent;
use spritefx::source::{Workspace, builtin};
use spritefx::stage::{Color, Stage};

use crate::support::{Folder, compare, compare_with_file, data, draw, draw_file, gpu, open};

/// What a phone can afford for each pixel.
const MOST_READS: u64 = 25;
/// An exported loop of this length is still a small file.
const LONGEST_LOOP_SECS: f64 = 20.0;

fn stage() -> Stage {
    Stage {
        sprite: Some(builtin::path("character")),
        size: Some([96, 96]),
        margin: Some(0),
        time: Some(0.2),
        background: Some(Color([0x70, 0x80, 0x98, 255])),
        ..Stage::default()
    }
}

fn with_starters(name: &str, stage: Stage) -> (Document, RgbaImage) {
    let mut document = Document::open(&builtin::path(name), &Workspace::default()).unwrap();
    document.preset.stage = stage;
    let picture = draw(&document.load(&Workspace::default()));
    (document, picture)
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_effect_and_stack_draws_its_picture_and_so_does_its_preset() {
    assert!(builtin::effects().count() >= 46 && builtin::stacks().count() >= 8);
    let folder = Folder::new();
    assert_none(builtin::effects().chain(builtin::stacks()).filter_map(|name| {
        let (mut document, picture) = with_starters(name, stage());
        document.save_as(&folder.path("preset.json"), &Consent::Renew, &Workspace::default()).unwrap();
        assert!(draw_file(&folder.path("preset.json")) == picture, "the preset of {name} draws another picture");
        compare_with_file(&picture, &data(&format!("library/{name}.png"))).err()
    }));
}

/// After a change to `src/frame/*.glsl`, `UPDATE_LIBRARY=1` writes it into the effects.
#[test]
fn each_effect_ends_with_the_frame_code() {
    for name in builtin::effects() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("shaders/{name}.effect"));
        let text = std::fs::read_to_string(&path).unwrap();
        let code = frame::programs(if name.ends_with("-2x") { Dialect::V2 } else { Dialect::V3 });
        let own = text.split(code.lines().next().unwrap()).next().unwrap();
        let wanted = format!("{}\n\n{code}", own.trim_end());
        if std::env::var_os("UPDATE_LIBRARY").is_some() {
            std::fs::write(&path, &wanted).unwrap();
        } else {
            assert!(text == wanted, "{name} has other frame code: run this test with UPDATE_LIBRARY=1");
        }
    }
}

#[test]
fn each_effect_visibly_does_something() {
    let plain = with_starters("sprite", stage()).1;
    let does_nothing = |name: &&str| {
        [0.2, 1.1]
            .into_iter()
            .all(|time| compare(&with_starters(name, Stage { time: Some(time), ..stage() }).1, &plain).is_ok())
    };
    assert_none(builtin::effects().filter(does_nothing).map(str::to_owned));
}

#[test]
fn each_effect_draws_with_a_fresh_material_and_honours_the_node_colour() {
    assert_none(builtin::effects().filter_map(|name| {
        let fresh = |color: [u8; 4]| {
            let stage = Stage { color: Some(Color(color)), background: Some(Color([0, 0, 0, 255])), ..stage() };
            let loaded = Request::from(Preset { stage, ..Preset::of_effect(&builtin::path(name)) })
                .load(&Workspace::default().files());
            let picture = draw(&loaded);
            [0, 1].map(|channel| picture.pixels().map(|pixel| f64::from(pixel[channel])).sum::<f64>())
        };
        let (whole, without_green, half) = (fresh([255; 4]), fresh([255, 0, 255, 255]), fresh([255, 255, 255, 128]));
        let is_sound =
            whole[1] > 20_000.0 && without_green[1] < whole[1] * 0.02 && (0.45..0.62).contains(&(half[0] / whole[0]));
        (!is_sound).then(|| format!("{name}: {whole:?}, {without_green:?} without green, {half:?} at half opacity"))
    }));
}

#[test]
fn each_control_has_a_name_a_tooltip_and_a_range() {
    for name in builtin::effects() {
        for control in
            Document::of_effect(&builtin::path(name)).load(&Workspace::default()).controls.properties.values()
        {
            if control.editor.hidden {
                continue;
            }
            let has_range = control.numbers().is_none_or(|numbers| {
                numbers.is_color || numbers.is_toggle || numbers.ty.rows > 1 || numbers.range.stated
            });
            assert!(
                control.editor.display_name.is_some() && control.editor.tooltip.is_some() && has_range,
                "{name}: {}",
                control.name
            );
        }
    }
}

#[test]
fn everything_has_a_category_and_every_category_has_something() {
    let mut used = Vec::from_iter(entries().iter().map(|entry| entry.category));
    used.dedup();
    assert_eq!(used, CATEGORIES);
}

fn reads(name: &str) -> u64 {
    Work::count(&open(&builtin::path(name)).1.scene.unwrap()).unwrap().texture_reads
}

#[test]
fn everything_is_cheap_enough_for_a_phone() {
    for entry in entries() {
        let reads = reads(entry.name);
        assert!((1..=MOST_READS).contains(&reads), "{} takes {reads} reads", entry.name);
    }
    assert_eq!(reads("outline"), 17);
    assert_eq!(reads("enemy"), 18);
}

/// Draws a picture at its own size, on nothing, with no starter values.
fn applied(folder: &Folder, effect: &str, properties: Value, sprite: &RgbaImage) -> RgbaImage {
    sprite.save(folder.path("sprite.png")).unwrap();
    let stage = json!({ "sprite": "sprite.png", "margin": 0, "time": 0 });
    let preset = json!({ "version": 1, "effect": builtin::path(effect), "properties": properties, "stage": stage });
    draw_file(&folder.write("preset.json", preset.to_string()))
}

fn row(colors: &[[u8; 3]]) -> RgbaImage {
    RgbaImage::from_fn(colors.len() as u32, 1, |x, _| {
        let [red, green, blue] = colors[x as usize];
        Rgba([red, green, blue, 255])
    })
}

#[test]
fn palette_swap_gives_each_entry_its_replacement_and_skips_clear_ones() {
    let folder = Folder::new();
    let (own, swapped) = ([[200, 40, 40], [196, 40, 40], [20, 20, 90]], [[0, 200, 0], [250, 250, 0], [90, 20, 20]]);
    let mut palette = RgbaImage::new(16, 2);
    image::imageops::replace(&mut palette, &row(&own), 0, 0);
    image::imageops::replace(&mut palette, &row(&swapped), 0, 1);
    palette.save(folder.path("palette.png")).unwrap();
    let properties = json!({ "paletteTexture": "palette.png", "tolerance": 0.1 });
    let drawn = applied(&folder, "palette-swap", properties, &row(&[own[0], own[1], own[2], [0; 3], [20, 20, 96]]));
    compare(&drawn, &row(&[swapped[0], swapped[1], swapped[2], [0; 3], [90, 20, 26]])).unwrap();
}

#[test]
fn with_no_texture_the_recolouring_effects_leave_the_sprite_alone() {
    let sprite = row(&[[200, 40, 40], [255; 3], [20, 20, 90]]);
    for effect in ["palette-swap", "gradient-map"] {
        compare(&applied(&Folder::new(), effect, json!({}), &sprite), &sprite).unwrap();
    }
}

#[test]
fn color_replace_gives_a_red_coat_team_colours_with_its_shading_and_leaves_the_skin() {
    let (coat, shadow, skins) = ([200, 40, 50], [100, 20, 25], [[248, 200, 160], [216, 152, 112], [141, 85, 36]]);
    let sprite = row(&[coat, shadow, skins[0], skins[1], skins[2]]);
    for team in [[40, 90, 220], [40, 180, 70], [240, 200, 40], [230, 230, 230]] {
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        let properties = json!({ "fromColor": hex(coat), "toColor": hex(team) });
        let wanted = row(&[team, team.map(|level| level / 2), skins[0], skins[1], skins[2]]);
        compare(&applied(&Folder::new(), "color-replace", properties, &sprite), &wanted).unwrap();
    }
}

#[test]
fn a_pixel_outline_is_exactly_one_pixel_thick() {
    let mut dot = RgbaImage::new(5, 5);
    dot.put_pixel(2, 2, Rgba([255, 0, 0, 255]));
    for (corners, count) in [(0, 4), (1, 8)] {
        let drawn = applied(&Folder::new(), "pixel-outline", json!({ "pixelSize": 1, "corners": corners }), &dot);
        assert_eq!(drawn.pixels().filter(|pixel| pixel.0 == [255; 4]).count(), count);
        assert_eq!(drawn.pixels().filter(|pixel| pixel[3] > 0).count(), count + 1);
    }
}

#[test]
fn transitions_are_complete_at_both_ends() {
    let folder = Folder::new();
    let sprite = RgbaImage::from_pixel(32, 24, Rgba([200, 120, 40, 255]));
    let at =
        |effect: &str, progress: u8| applied(&folder, effect, json!({ "progress": progress, "speed": 0 }), &sprite);
    for effect in ["dissolve", "wipe", "radial-wipe", "teleport", "freeze", "petrify", "shine", "shockwave"] {
        assert!(at(effect, 0) == sprite, "{effect} shows at 0");
    }
    for effect in ["dissolve", "wipe", "radial-wipe", "teleport"] {
        assert!(at(effect, 1).pixels().all(|pixel| pixel[3] == 0), "{effect} leaves something");
    }
    for effect in ["freeze", "petrify"] {
        assert!(at(effect, 1).pixels().all(|pixel| pixel[0] < pixel[2].saturating_add(30)), "{effect} misses a part");
    }
    for effect in ["shine", "shockwave"] {
        assert!(at(effect, 1) == sprite, "{effect} shows at 1");
    }
}

#[test]
fn lengths_in_pixels_start_fitted_to_the_sprite_and_a_preset_keeps_its_own() {
    let folder = Folder::new();
    let width = |side: u32, origin: Origin| {
        RgbaImage::new(side, side).save(folder.path("sprite.png")).unwrap();
        let stage = Stage { sprite: Some(folder.path("sprite.png")), ..Stage::default() };
        let mut document = Document::new(Preset { stage, ..Preset::of_effect(&builtin::path("outline")) }, origin);
        let loaded = document.load(&Workspace::default());
        loaded.controls.properties["width"].current(&document.preset.material, 0)[0]
    };
    assert_eq!([8, 32, 256, 512, 2048].map(|side| width(side, Origin::Effect)), [1.0, 1.0, 5.0, 8.0, 10.0]);
    assert_eq!(width(32, Origin::Preset { path: folder.path("preset.json"), bytes: Vec::new() }), 5.0);
}

/// These two habits rule out the hazards that a small node could hide.
#[test]
fn each_effect_wraps_its_clock_and_keeps_full_precision() {
    for name in builtin::effects() {
        let text = builtin::file(name).unwrap().contents_utf8().unwrap();
        let own = text.split("CCProgram fx-frame-vs").next().unwrap();
        assert_eq!(own.matches("cc_time").count(), own.matches("fract(cc_time.x * ").count(), "{name}");
        assert_eq!(own.matches("precision highp float;").count(), own.matches("CCProgram").count(), "{name}");
        assert!(!own.contains("mediump") && !own.contains("lowp"), "{name}");
    }
}

#[test]
fn what_moves_has_a_short_loop() {
    // The rainbows turn in radians a second and cycle in turns, which never meet.
    assert_none(entries().into_iter().filter(|entry| entry.category != "Rainbow").filter_map(|entry| {
        let (mut document, loaded) = open(&builtin::path(entry.name));
        document.preset.stage.size = Some([32, 32]);
        match Period::find(gpu(), loaded.scene.as_ref().unwrap(), &document.preset).unwrap() {
            Period::Needless => None,
            Period::Secs(secs) if secs <= LONGEST_LOOP_SECS + 0.01 => None,
            period => Some(format!("{}: {period:?}", entry.name)),
        }
    }));
}

#[test]
fn each_ready_stack_opens_by_name_with_no_remark_and_each_of_its_clips_shows() {
    for name in builtin::stacks() {
        let (mut document, loaded) = open(&builtin::path(name));
        assert_eq!((document.path(), &document.origin), (builtin::path(name).as_path(), &Origin::Effect));
        assert!(loaded.faults.is_empty() && loaded.remarks.is_empty(), "{name}: {:?}", loaded.remarks);
        assert!(document.remarks().is_empty() && !document.has_unsaved_changes(), "{name}");
        document.preset.stage = stage();
        let mut loaded = document.load(&Workspace::default());
        // Early enough for a flash, and late enough for a slow start.
        let frames =
            |loaded: &Loaded| [0.08, 0.4].map(|time| gpu().picture(&loaded.shot(time).unwrap()).unwrap().pixels);
        let at_rest = frames(&loaded);
        for clip in document.preset.material.clips.keys() {
            loaded.request.preset.material.playing = Some(clip.clone());
            assert!(frames(&loaded) != at_rest, "{clip} of {name} changes nothing");
        }
    }
}

#[test]
fn the_enemy_dies_outline_and_all() {
    let folder = Folder::new();
    RgbaImage::from_pixel(32, 32, Rgba([255; 4])).save(folder.path("tight.png")).unwrap();
    let shown = |time: &str| {
        let run = folder.run(&[
            "render",
            "builtin:enemy",
            "--sprite",
            "tight.png",
            "--clip",
            "die",
            "--time",
            time,
            "-o",
            "a.png",
        ]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        image::open(folder.path("a.png")).unwrap().into_rgba8().pixels().filter(|pixel| pixel[3] > 63).count()
    };
    assert_eq!([shown("0"), shown("1")], [34 * 34, 0]);
}
