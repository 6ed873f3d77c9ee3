//! Opening a `.mtl`.

use serde_json::json;
use spritefx::document::Document;
use spritefx::effect::state::Factor;
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::source::save::Consent;
use spritefx::source::{Workspace, builtin};

use super::fixture::*;
use crate::support::{Folder, compare, draw, draw_file, open};

#[test]
fn a_material_draws_what_the_preset_with_its_values_draws() {
    for shape in SHAPES {
        let folder = project(shape);
        let expected = draw_file(&preset(&folder));
        assert!(draw_file(&write_material(&folder, &material(shape))) == expected, "{shape:?}");

        let quoted = material(shape).to_string().replace(":0.25", ":\"0.25\"").replace(":102", ":\"102\"");
        assert!(draw_file(&folder.write(MATERIAL, quoted)) == expected, "{shape:?}");

        // Each value shows, so the comparison would notice any of them going astray.
        for name in ["INVERT", "amount", "tint", "shift", "mask"] {
            let without = material(shape).to_string().replace(&format!("\"{name}\":"), "\"other\":");
            assert!(compare(&draw_file(&folder.write(MATERIAL, without)), &expected).is_err(), "{shape:?} {name}");
        }
    }
}

#[test]
fn a_value_belongs_to_its_own_pass() {
    for shape in SHAPES {
        let folder = project(shape);
        add_pass(&folder, "");
        let material = open(&write_material(&folder, &material(shape))).0.preset.material;
        assert_eq!(material.value(0, "amount"), Some(&Value::Number(0.25)));
        assert_eq!(material.value(1, "amount").is_some(), shape == Shape::Flat, "{shape:?}");
    }
}

#[test]
fn a_pass_takes_the_values_that_its_property_index_names() {
    let folder = project(Shape::Lists);
    add_pass(&folder, "      propertyIndex: 0\n");
    let path = write_material(&folder, &material(Shape::Lists));
    let (before, mut document) = (folder.read(MATERIAL), open(&path).0);
    assert_eq!(document.preset.material.value(1, "amount"), Some(&Value::Number(0.25)));
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!(folder.read(MATERIAL), before);
}

#[test]
fn pass_states_are_overridden() {
    let folder = project(Shape::Lists);
    let mut additive = material(Shape::Lists);
    additive["_states"][0]["blendState"]["targets"][0]["blendDst"] = 1.into();
    let loaded = open(&write_material(&folder, &additive)).1;
    assert_eq!(loaded.shot(0.0).unwrap().states()[0].blend.destination, Factor::One);
}

#[test]
fn the_built_in_sprite_effect_needs_no_file() {
    for (shape, uuid) in
        [(Shape::Lists, "60f7195c-ec2a-45eb-ba94-8955f60e81d0"), (Shape::Keyed, "2874f8dd-416c-4440-81b7-555975426e93")]
    {
        let mut plain = material_with(shape, json!({"USE_TEXTURE": true}), json!({}));
        plain["_effectAsset"]["__uuid__"] = uuid.into();
        let folder = Folder::new();
        let loaded = open(&write_material(&folder, &plain)).1;
        let texture = image::load_from_memory(builtin::file("uv-test").unwrap().contents()).unwrap();
        compare(&draw(&loaded), &texture.into_rgba8()).unwrap();
    }
}

#[test]
fn a_missing_texture_is_named_and_survives_a_save() {
    let folder = project(Shape::Lists);
    write_material(&folder, &material(Shape::Lists));
    std::fs::remove_file(folder.path(TEXTURE)).unwrap();
    let run = folder.run(&["export", MATERIAL, "--set", "amount=0.75", "-o", MATERIAL]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert!(
        run.stderr.contains(&format!("tint.mtl wants the picture {TEXTURE_UUID}@6c48a for \"mask\"")),
        "{}",
        run.stderr
    );
    let saved = read_json(&folder, MATERIAL);
    assert_eq!(
        (&saved["_props"][0]["mask"], &saved["_props"][0]["amount"]),
        (&material(Shape::Lists)["_props"][0]["mask"], &json!(0.75))
    );
}

#[test]
fn a_missing_effect_is_named_and_the_values_still_open() {
    for shape in SHAPES {
        let folder = project(shape);
        let path = write_material(&folder, &material(shape));
        let before = folder.read(MATERIAL);
        std::fs::remove_file(folder.path(EFFECT)).unwrap();
        let (mut document, loaded) = open(&path);
        assert_eq!(document.preset.material.value(0, "mask"), Some(&Value::Texture(folder.path(TEXTURE))));
        assert!(loaded.scene.is_some());
        assert_eq!(
            loaded.faults[0].message().to_string(),
            format!("tint.mtl wants the effect {EFFECT_UUID}, which cannot be found")
        );
        assert_eq!(loaded.faults[0].line(), Some(5));
        document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
        assert_eq!(folder.read(MATERIAL), before);
        assert!(document.save_as(&folder.path("plain.json"), &Consent::Renew, &Workspace::default()).is_err());
    }
}

#[test]
fn assets_are_followed_when_they_move_or_turn_up() {
    let folder = project(Shape::Lists);
    let path = write_material(&folder, &material(Shape::Lists));
    let rename = |from: &str, to: &str| std::fs::rename(folder.path(from), folder.path(to)).unwrap();
    folder.write(&format!("{MATERIAL}.meta"), r#"{"uuid": "33333333-3333-4333-8333-333333333333"}"#);
    rename("assets/textures", "temp");
    let mut document = open(&path).0;
    assert_eq!(document.preset.material.value(0, "mask"), None);
    document.preset.material.set("amount", Some(Value::Number(1.0)));

    rename("temp", "assets/temp");
    rename("assets/效果", "assets/moved");
    rename("assets/materials", "assets/renamed");
    assert!(document.has_broken_links());
    assert!(document.adopt_links(&document.found_again(&Workspace::default()).unwrap()));
    assert_eq!(document.path(), folder.path("assets/renamed/tint.mtl"));
    assert!(!document.has_broken_links() && document.remarks().is_empty());
    assert_eq!(document.preset.effect, folder.path("assets/moved/tint.effect"));
    assert_eq!(document.preset.material.value(0, "mask"), Some(&Value::Texture(folder.path("assets/temp/mask.png"))));
    assert_eq!(document.preset.material.value(0, "amount"), Some(&Value::Number(1.0)));
    document.undo().unwrap();
    assert!(!document.has_unsaved_changes());
}

#[test]
fn of_two_assets_with_one_uuid_the_nearer_is_taken() {
    let folder = project(Shape::Lists);
    let near = folder.write("assets/materials/copy.effect", folder.read(EFFECT));
    folder.write("assets/materials/copy.effect.meta", folder.read(&format!("{EFFECT}.meta")));
    assert_eq!(open(&write_material(&folder, &material(Shape::Lists))).0.preset.effect, near);
}

#[test]
fn a_file_that_is_no_material_says_why() {
    let folder = Folder::new();
    let fault = |text: &str| Document::open(&folder.write("a.mtl", text), &Workspace::default()).unwrap_err();
    let conflict = fault("{\n  \"__type__\": \"cc.Material\",\n<<<<<<< HEAD\n");
    assert_eq!(conflict.line(), Some(3));
    assert!(conflict.help().unwrap().to_string().contains("conflict"));
    assert!(fault("# Blender\nnewmtl wood\n").message().to_string().contains("Wavefront"));
    assert!(fault("[1]").message().to_string().contains("not a Cocos material"));
}
