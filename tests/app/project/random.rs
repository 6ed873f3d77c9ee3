//! Random edits and random damage, from a fixed seed.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use spritefx::document::Document;
use spritefx::effect::MacroValue;
use spritefx::material::Value;
use spritefx::project::Region;
use spritefx::source::Workspace;
use spritefx::source::save::Consent;
use spritefx::stage::{ImageCache, Sprite, SpriteType, Stage, Vertex, mesh};

use super::fixture::*;
use crate::support::{Folder, open};

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })
}

/// Puts a troublesome word in place of a stretch of the text, or of one of its numbers.
fn damaged(text: String) -> impl Strategy<Value = String> {
    let words =
        select(vec!["", "null", "[]", "{}", "-1", "0", "1e30", "4294967296", "\"颜\"", "[[0]]", "true", "<", "\""]);
    (any::<Index>(), 0..12usize, any::<bool>(), words).prop_map(move |(at, length, aims_at_number, word)| {
        let start = text.floor_char_boundary(at.index(text.len()));
        let number =
            text[start..].find(|c: char| c.is_ascii_digit()).filter(|_| aims_at_number).map(|offset| start + offset);
        match number {
            Some(start) => format!(
                "{}{word}{}",
                &text[..start],
                text[start..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
            ),
            None => format!("{}{word}{}", &text[..start], &text[text.floor_char_boundary(start + length)..]),
        }
    })
}

#[test]
fn any_edits_come_back_from_the_file() {
    let color = prop::collection::vec(any::<u8>().prop_map(|level| f64::from(level) / 255.0), 4);
    let edit = prop_oneof![
        prop::option::of(prop::num::f64::NORMAL.prop_map(Value::Number)).prop_map(|value| ("amount", value)),
        prop::option::of(prop::collection::vec(-1e3..1e3, 2).prop_map(Value::List)).prop_map(|value| ("shift", value)),
        prop::option::of(color.prop_map(Value::List)).prop_map(|value| ("tint", value)),
    ];
    for shape in SHAPES {
        let folder = project(shape);
        add_pass(&folder, "");
        let path = write_material(&folder, &material(shape));
        let (original, opened) = (folder.read(MATERIAL), open(&path).0);
        let edits = (prop::collection::vec(edit.clone(), 1..5), prop::option::of(any::<bool>()));
        let round_trip = |(edits, invert): (Vec<(&str, Option<Value>)>, Option<bool>)| {
            folder.write(MATERIAL, &original);
            let mut document = opened.clone();
            edits.into_iter().for_each(|(name, value)| document.preset.material.set(name, value));
            document.preset.material.set_define("INVERT", invert.map(MacroValue::Bool));
            document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
            let (read, written) =
                (Document::open(&path, &Workspace::default()).unwrap().preset.material, &document.preset.material);
            for pass in 0..2 {
                prop_assert_eq!(read.define(pass, "INVERT"), written.define(pass, "INVERT"));
                for name in ["amount", "shift", "tint", "mask"] {
                    prop_assert_eq!(read.value(pass, name), written.value(pass, name));
                }
            }
            Ok(())
        };
        runner(24).run(&edits, round_trip).unwrap();
    }
}

#[test]
fn a_damaged_material_is_refused_or_saves_unchanged() {
    for shape in SHAPES {
        let folder = project(shape);
        let survives = |text: String| {
            let path = folder.write(MATERIAL, &text);
            match Document::open(&path, &Workspace::default()) {
                Ok(mut document) => document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap(),
                Err(fault) => prop_assert!(fault.render(false).contains("tint.mtl")),
            }
            prop_assert_eq!(folder.read(MATERIAL), text);
            Ok(())
        };
        runner(40).run(&damaged(material(shape).to_string()), survives).unwrap();
    }
}

#[test]
fn a_damaged_meta_or_atlas_is_refused_or_gives_a_frame_on_its_picture() {
    let folder = Folder::new();
    let plist = walk_atlas(&folder);
    let frame = json!({"trimType": "auto", "trimX": 1, "trimY": 2, "width": 30, "height": 40, "borderLeft": 3, "borderTop": 4, "offsetX": 5});
    let meta = json!({"filterMode": "point", "subMetas": {"sheet": frame}}).to_string();
    let images = ImageCache::default();
    for (name, text, sprite) in
        [("图集.plist", folder.read("图集.plist"), plist), ("sheet.png.meta", meta, folder.path("sheet.png"))]
    {
        let survives = |(text, sprite_type): (String, SpriteType)| {
            folder.write(name, text);
            let stage = Stage {
                sprite: Some(sprite.clone()),
                sprite_type: Some(sprite_type),
                trim: Some(false),
                ..Stage::default()
            };
            match Sprite::load(&stage, &images, &Workspace::default().files()) {
                Ok(sprite) => {
                    let vertices = mesh(&sprite, &stage, &stage.layout(&sprite, None));
                    let is_inside = |vertex: &Vertex| vertex.uv.iter().all(|level| (0.0..=1.0).contains(level));
                    // Only a packer's frame may hang over the edge.
                    let region = Region { rect: sprite.rect, rotated: sprite.rotated, ..Region::default() };
                    let size_px = sprite.texture.image.size_px();
                    let hangs_over = sprite.frames.is_some() && region.overlaps(size_px) && !region.fits(size_px);
                    prop_assert!(hangs_over || vertices.iter().all(is_inside));
                }
                Err(fault) => prop_assert!(fault.path.is_some() && !fault.render(false).is_empty()),
            }
            Ok(())
        };
        runner(200).run(&(damaged(text), select(vec![SpriteType::Simple, SpriteType::Tiled])), survives).unwrap();
    }
}
