//! Making a `.mtl` from an effect or a preset.

use serde_json::json;
use spritefx::document::Document;
use spritefx::material::mtl::Shape;
use spritefx::source::save::Consent;
use spritefx::source::{Workspace, builtin};

use super::fixture::*;
use crate::support::{compare, draw, draw_file, open};

#[test]
fn a_preset_becomes_a_material_in_the_shape_of_its_project() {
    for shape in SHAPES {
        let folder = project(shape);
        let metas = || [EFFECT, TEXTURE].map(|asset| folder.read(&format!("{asset}.meta")));
        let (before, (mut document, loaded)) = (metas(), open(&preset(&folder)));
        document.save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
        assert!(draw_file(&folder.path("assets/new.mtl")) == draw(&loaded), "{shape:?}");
        assert_eq!(metas(), before);

        let (saved, mut expected) = (read_json(&folder, "assets/new.mtl"), material(shape));
        let values = match shape {
            Shape::Lists => "_props",
            Shape::Keyed => "_techniqueData",
            Shape::Flat => "_defines",
        };
        if shape == Shape::Lists {
            expected["_props"][0]["mask"]["__expectedType__"] = "cc.Texture2D".into();
        }
        assert_eq!((&saved[values], &saved["_effectAsset"]["__uuid__"]), (&expected[values], &json!(EFFECT_UUID)));
        let meta = read_json(&folder, "assets/new.mtl.meta");
        assert_eq!((meta["uuid"].as_str().unwrap().len(), meta["importer"] == "material"), (36, shape == Shape::Lists));
    }
}

#[test]
fn a_preset_saved_over_a_material_keeps_its_other_fields_and_its_meta() {
    let folder = project(Shape::Lists);
    let path = write_material(&folder, &material_with(Shape::Lists, json!({}), json!({"amount": 1})));
    folder.write("assets/materials/tint.mtl.meta", "as it was");
    open(&preset(&folder)).0.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    let saved = read_json(&folder, MATERIAL);
    assert_eq!((&saved["_name"], &saved["_props"][0]["amount"]), (&json!("颜色"), &json!(0.25)));
    assert_eq!(folder.read("assets/materials/tint.mtl.meta"), "as it was");
}

#[test]
fn a_library_effect_and_its_texture_are_copied_into_the_project() {
    let folder = project(Shape::Lists);
    folder.write("assets/dissolve.effect", "the user's own");
    let (mut document, loaded) = open(&builtin::path("dissolve"));
    document.save_as(&folder.path("assets/burn.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!(document.preset.effect, folder.path("assets/dissolve-2.effect"));
    assert_eq!(document.save_notes().len(), 3, "the effect, its texture and the script");
    assert_eq!(folder.read("assets/dissolve.effect"), "the user's own");
    assert_eq!(read_json(&folder, "assets/dissolve-2.effect.meta")["ver"], "1.5.3");
    compare(&draw_file(&folder.path("assets/burn.mtl")), &draw(&loaded)).unwrap();

    let mut second = open(&builtin::path("dissolve")).0;
    second.save_as(&folder.path("assets/burn-again.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!((&second.preset.effect, second.save_notes().len()), (&document.preset.effect, 0));
}

#[test]
fn an_effect_that_creator_has_not_imported_yet_gets_a_meta() {
    let folder = project(Shape::Keyed);
    std::fs::remove_file(folder.path(&format!("{EFFECT}.meta"))).unwrap();
    Document::of_effect(&folder.path(EFFECT))
        .save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default())
        .unwrap();
    assert_eq!(open(&folder.path("assets/new.mtl")).0.preset.effect, folder.path(EFFECT));
}

#[test]
fn a_material_that_creator_could_not_use_is_refused() {
    let (old, new) = (project(Shape::Keyed), project(Shape::Lists));
    let refusal = |effect, material| {
        open(effect).0.save_as(material, &Consent::Renew, &Workspace::default()).unwrap_err().message().to_string()
    };
    let [in_old, in_new] = [&old, &new].map(|folder| folder.path("assets/new.mtl"));
    let effects = [old.path(EFFECT), new.path(EFFECT)];
    assert!(refusal(&effects[0], &in_new).contains("is for Creator 2.x"));
    assert!(refusal(&effects[1], &in_old).contains("is for Creator 3.x"));

    new.write("art/own.chunk", "float own () { return 1.0; }");
    let outside =
        new.write("art/own.effect", new.read(EFFECT).replace("in vec2 uv;", "in vec2 uv;\n#include \"./own.chunk\""));
    assert!(refusal(&outside, &in_new).contains("cannot be copied"));
    assert!(!in_old.exists() && !in_new.exists());
}

#[test]
fn a_driver_leaves_a_still_value_in_the_material() {
    let folder = project(Shape::Lists);
    let states = json!({"blendState": {"targets": [{"blendDst": "one"}]}});
    let driven = json!({"version": 1, "effect": EFFECT, "drivers": {"amount": {"kind": "clock"}}, "passes": [{"states": states}], "stage": {"time": 0.75}});
    folder.write("driven.json", driven.to_string());
    let run = folder.run(&["export", "driven.json", "-o", "assets/new.mtl"]);
    assert!(run.status == 0 && !run.stderr.contains("cannot hold"), "{}", run.stderr);
    let saved = read_json(&folder, "assets/new.mtl");
    assert_eq!(
        (&saved["_props"][0]["amount"], &saved["_states"][0]["blendState"]["targets"][0]["blendDst"]),
        (&json!(0.75), &json!(1))
    );
}

#[test]
fn a_material_saved_into_another_project_takes_its_shape_and_brings_what_it_needs() {
    let (from, to) = (project(Shape::Keyed), project(Shape::Flat));
    std::fs::remove_dir_all(to.path("assets/textures")).unwrap();
    let (mut document, loaded) = open(&write_material(&from, &material(Shape::Keyed)));
    document.save_as(&to.path("assets/new.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!(read_json(&to, "assets/new.mtl")["_props"], material(Shape::Flat)["_props"]);
    assert!(to.path("assets/mask.png").exists() && !to.path("assets/tint.effect").exists());
    assert!(draw_file(&to.path("assets/new.mtl")) == draw(&loaded));
}
