//! Recipes in a saved material, and beside an exported component.

use std::path::PathBuf;

use spritefx::document::Document;
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::project::{Meta, uuid_of};
use spritefx::recipe::Recipe;
use spritefx::source::Workspace;
use spritefx::source::save::Consent;

use super::recipe;
use crate::driver::Window;
use crate::project::fixture::{EFFECT, SHAPES, project};
use crate::support::{Folder, open};

const MATERIAL: &str = "assets/英雄.mtl";
const PICTURE: &str = "assets/英雄-mask.png";
const FIRE: &str = "gradient:#000000,#ff8000";
const ICE: &str = "gradient:#000000,#80c0ff";

fn export(folder: &Folder, text: &str, output: &str) {
    let run = folder.run(&["export", EFFECT, "--set", &format!("mask={text}"), "-o", output]);
    assert_eq!(run.status, 0, "{}", run.stderr);
}

fn mask(folder: &Folder, material: &str) -> Value {
    open(&folder.path(material)).0.preset.material.value(0, "mask").unwrap().clone()
}

fn save_with(document: &mut Document, text: &str, path: PathBuf) {
    document.preset.material.set("mask", Some(Value::Recipe(recipe(text))));
    document.save_as(&path, &Consent::NONE, &Workspace::default()).unwrap();
    assert!(!document.has_unsaved_changes());
}

fn paint_on(path: PathBuf) -> Vec<u8> {
    let mut pixels = image::open(&path).unwrap().into_rgba8();
    pixels[(3, 0)].0 = [1, 2, 3, 255];
    pixels.save(&path).unwrap();
    std::fs::read(path).unwrap()
}

#[test]
fn each_kind_is_baked_with_its_sampling_and_opens_as_itself() {
    for shape in SHAPES {
        for text in [FIRE, "noise:veins,9,2", "palette:#aa0000=#0000aa80"] {
            let (folder, recipe) = (project(shape), recipe(text));
            export(&folder, text, MATERIAL);
            let picture = folder.path(PICTURE);
            let (pixels, meta) =
                (image::open(&picture).unwrap().into_rgba8(), Meta::on_disk(&picture).unwrap().unwrap());
            assert_eq!(pixels, recipe.pixels());
            assert_eq!(meta.sampling(pixels.dimensions().into()), Some(recipe.sampling()));
            assert!(meta.trim().is_none() && (shape == Shape::Lists || !meta.is_packable()));
            assert!(folder.read(MATERIAL).contains(meta.uuid().unwrap()));
            assert_eq!(mask(&folder, MATERIAL), Value::Recipe(recipe));
        }
    }
}

#[test]
fn a_material_renews_its_own_picture_and_no_other() {
    let folder = project(Shape::Lists);
    export(&folder, FIRE, MATERIAL);
    let (before, uuid) = (folder.read(MATERIAL), uuid_of(&folder.path(PICTURE)));
    let mut document = open(&folder.path(MATERIAL)).0;
    save_with(&mut document, ICE, folder.path(MATERIAL));
    assert_eq!((folder.read(MATERIAL), uuid_of(&folder.path(PICTURE))), (before.clone(), uuid));
    assert_eq!(mask(&folder, MATERIAL), Value::Recipe(recipe(ICE)));

    let twin = folder.write("assets/twin.mtl", &before);
    let mut document = open(&twin).0;
    save_with(&mut document, ICE, twin.clone());
    assert!(!folder.path("assets/twin-mask.png").exists(), "an unchanged recipe keeps its picture");
    save_with(&mut document, FIRE, twin);
    assert_eq!(
        [MATERIAL, "assets/twin.mtl"].map(|name| mask(&folder, name)),
        [ICE, FIRE].map(recipe).map(Value::Recipe)
    );

    std::fs::rename(folder.path(MATERIAL), folder.path("assets/renamed.mtl")).unwrap();
    export(&folder, FIRE, MATERIAL);
    assert_eq!(mask(&folder, "assets/renamed.mtl"), Value::Recipe(recipe(ICE)));
    assert_eq!(Recipe::of_picture(&folder.path("assets/英雄-mask-2.png")), Some(recipe(FIRE)));
}

#[test]
fn a_picture_that_was_changed_elsewhere_is_kept() {
    let folder = project(Shape::Keyed);
    export(&folder, FIRE, MATERIAL);
    let mut document = open(&folder.path(MATERIAL)).0;
    export(&folder, ICE, MATERIAL);
    save_with(&mut document, "gradient:#ffffff", folder.path(MATERIAL));
    assert_eq!(Recipe::of_picture(&folder.path(PICTURE)), Some(recipe(ICE)));

    let second = folder.path("assets/英雄-mask-2.png");
    let painted = paint_on(second.clone());
    assert_eq!(mask(&folder, MATERIAL), Value::Texture(second.clone()));
    export(&folder, FIRE, MATERIAL);
    assert_eq!(std::fs::read(second).unwrap(), painted);

    let meta = "assets/英雄-mask-3.png.meta";
    folder.write(meta, folder.read(meta).replace("bilinear", "point"));
    assert!(matches!(mask(&folder, MATERIAL), Value::Texture(_)), "the preview samples it as the game will");
}

#[test]
fn an_open_material_follows_its_picture() {
    let folder = project(Shape::Lists);
    export(&folder, FIRE, MATERIAL);
    let mut window = Window::open(&folder, Some(&folder.path(MATERIAL)));
    window.click("Project");
    window.wait_for("the list", |window| window.shows("Sprites"));
    let holds =
        |window: &mut Window, value: Value| window.session().document.preset.material.value(0, "mask") == Some(&value);
    export(&folder, ICE, MATERIAL);
    window.wait_for("the new recipe", |window| holds(window, Value::Recipe(recipe(ICE))));
    paint_on(folder.path(PICTURE));
    window.wait_for("the painted picture", |window| holds(window, Value::Texture(folder.path(PICTURE))));
    assert!(!window.session().document.has_unsaved_changes());
}

#[test]
fn a_stack_bakes_each_layers_recipe() {
    let folder = project(Shape::Lists);
    let noise = "noise:cells,5,1";
    let layer = serde_json::json!({"effect": "builtin:dissolve", "properties": {"noiseTexture": noise}});
    let stack = serde_json::json!({"version": 1, "effect": "builtin:grey", "layers": [layer]});
    folder.write("stack.json", stack.to_string());
    let run = folder.run(&["export", "stack.json", "-o", MATERIAL]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(Vec::from_iter(open(&folder.path(MATERIAL)).0.preset.material.recipes()), [&recipe(noise)]);
}

#[test]
fn a_component_gets_its_pictures_beside_it() {
    let folder = project(Shape::Lists);
    folder.write("assets/Hero-mask.png", "mine");
    for text in [FIRE, ICE] {
        export(&folder, text, "assets/Hero.ts");
        assert_eq!(Recipe::of_picture(&folder.path("assets/Hero-mask-2.png")), Some(recipe(text)));
    }
    assert!(folder.read("assets/Hero.ts").contains("Hero-mask-2.png"));
    assert_eq!(folder.read("assets/Hero-mask.png"), "mine");
}
