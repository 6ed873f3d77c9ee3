//! The effect library.

use std::path::Path;

use image::RgbaImage;
use spritefx::document::{Document, Origin, Request};
use spritefx::effect::Dialect;
use spritefx::frame;
use spritefx::material::Preset;
use spritefx::source::save::Consent;
use spritefx::source::{Workspace, builtin};
use spritefx::stage::{Color, Stage};

use crate::support::{Folder, compare, compare_with_file, data, draw, draw_file};

fn stage() -> Stage {
    Stage {
        sprite: Some(builtin::path("character")),
        size: Some([96, 96]),
        margin: Some(0),
        time: Some(1.1),
        background: Some(Color([0x70, 0x80, 0x98, 255])),
        ..Stage::default()
    }
}

fn with_starters(name: &str, stage: Stage) -> (Document, RgbaImage) {
    let mut document = Document::new(Preset { stage, ..Preset::of_effect(&builtin::path(name)) }, Origin::Effect);
    let picture = draw(&document.load(&Workspace::default()));
    (document, picture)
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_effect_draws_its_picture_and_so_does_its_preset() {
    assert!(builtin::effects().count() >= 22);
    let folder = Folder::new();
    assert_none(builtin::effects().filter_map(|name| {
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
        [1.1, 1.6]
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
