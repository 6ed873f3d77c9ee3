//! Materials in the shape that the engines load, and previews of what they then draw.

use serde_json::{Value as Json, json};
use spritefx::material::Value;
use spritefx::material::mtl::Shape;
use spritefx::source::save::Consent;

use super::fixture::*;
use crate::support::{Folder, draw_file, effect, open};
use spritefx::source::Workspace;

/// The fixture's project, with another effect.
fn project_with(shape: Shape, properties: &str, fragment: &str) -> Folder {
    let (folder, text) = (project(shape), effect(properties, fragment));
    let old = || text.replace("builtin/uniforms/", "").replace("a_texCoord", "a_uv0");
    folder.write(EFFECT, if shape == Shape::Lists { text.clone() } else { old() });
    folder
}

fn preset_with(folder: &Folder, mut preset: Json) -> std::path::PathBuf {
    preset["version"] = 1.into();
    preset["effect"] = EFFECT.into();
    folder.write("preset.json", preset.to_string())
}

fn centre(path: &std::path::Path) -> [u8; 4] {
    let picture = draw_file(path);
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

fn import_as(folder: &Folder, kind: &str, sub_metas: Json) {
    let meta = json!({"uuid": TEXTURE_UUID, "subMetas": sub_metas, "userData": {"type": kind}});
    folder.write(&format!("{TEXTURE}.meta"), meta.to_string());
}

const FLAT: &str = "uniform sampler2D mask; vec4 shade () { return texture(mask, uv); }";
const CUBE: &str = "uniform samplerCube mask; vec4 shade () { return texture(mask, vec3(uv, 1.0)); }";
const LEVEL: &str = "uniform V { float level; }; vec4 shade () { return vec4(level, 0.0, 0.0, 1.0); }";

#[test]
fn a_picture_is_linked_by_the_sub_asset_that_it_has() {
    let cases = [
        (FLAT, "normal map", json!({"3c318": {"importer": "texture"}}), "3c318", "cc.Texture2D"),
        (FLAT, "normal map", json!({}), "3c318", "cc.Texture2D"),
        (
            FLAT,
            "sprite-frame",
            json!({"f9941": {"importer": "sprite-frame"}, "6c48a": {"importer": "texture"}}),
            "6c48a",
            "cc.Texture2D",
        ),
        (CUBE, "texture cube", json!({"b47c0": {"importer": "erp-texture-cube"}}), "b47c0", "cc.TextureCube"),
    ];
    for (fragment, kind, sub_metas, id, class) in cases {
        let folder = project_with(Shape::Lists, "", fragment);
        import_as(&folder, kind, sub_metas);
        open(&preset_with(&folder, json!({"properties": {"mask": TEXTURE}})))
            .0
            .save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default())
            .unwrap();
        let link = json!({"__uuid__": format!("{TEXTURE_UUID}@{id}"), "__expectedType__": class});
        assert_eq!(read_json(&folder, "assets/new.mtl")["_props"][0]["mask"], link);
    }
}

#[test]
fn a_picture_that_its_sampler_cannot_take_is_refused() {
    for (fragment, kind) in [(FLAT, "raw"), (FLAT, "texture cube"), (CUBE, "texture")] {
        let folder = project_with(Shape::Lists, "", fragment);
        import_as(&folder, kind, json!({}));
        let mut document = open(&preset_with(&folder, json!({"properties": {"mask": TEXTURE}}))).0;
        let refusal = document
            .save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default())
            .unwrap_err()
            .render(false);
        assert!(refusal.contains("mask.png") && refusal.contains("set its Type"), "{refusal}");
        assert!(!folder.path("assets/new.mtl").exists());
    }
}

#[test]
fn a_picture_that_is_brought_in_for_a_cube_is_imported_as_one() {
    let folder = project_with(Shape::Lists, "", CUBE);
    open(&preset_with(&folder, json!({"properties": {"mask": "builtin:noise"}})))
        .0
        .save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default())
        .unwrap();
    let meta = read_json(&folder, "assets/noise.png.meta");
    assert_eq!(meta["userData"]["type"], "texture cube");
    let link = format!("{}@b47c0", meta["uuid"].as_str().unwrap());
    assert_eq!(read_json(&folder, "assets/new.mtl")["_props"][0]["mask"]["__uuid__"], link);
}

#[test]
fn an_array_of_samplers_is_read_and_saved_unchanged() {
    let fragment = "uniform sampler2D maps[2]; vec4 shade () { return texture(maps[0], uv); }";
    let folder = project_with(Shape::Lists, "maps: { value: white }", fragment);
    let maps = json!({"maps": [null, {"__uuid__": format!("{TEXTURE_UUID}@6c48a")}, {"__uuid__": "missing"}]});
    let path = write_material(&folder, &material_with(Shape::Lists, json!({}), maps));
    let (before, mut document) = (folder.read(MATERIAL), open(&path).0);
    assert_eq!(document.preset.material.value(0, "maps[1]"), Some(&Value::Texture(folder.path(TEXTURE))));
    assert_eq!(centre(&path), [255; 4], "an empty element has the property's default");
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!(folder.read(MATERIAL), before);

    document.preset.material.set("maps[1]", None);
    document.save_as(&path, &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!(read_json(&folder, MATERIAL)["_props"][0]["maps"], json!([null, null, {"__uuid__": "missing"}]));
}

#[test]
fn what_the_engine_misreads_gets_a_warning_and_saving_mends_it() {
    let link = |id: &str| json!({"__uuid__": format!("{TEXTURE_UUID}@{id}")});
    let mut matrix = json!({"__type__": "cc.Mat4"});
    for index in 0..16 {
        matrix[format!("m{index:02}")] = index.into();
    }
    let listed = json!({"__uuid__": format!("{TEXTURE_UUID}@3c318"), "__expectedType__": "cc.Texture2D"});
    let cases = [
        (Shape::Lists, FLAT, json!({"mask": link("6c48a")}), json!({"mask": link("3c318")})),
        (
            Shape::Lists,
            "uniform sampler2D maps[2]; vec4 shade () { return texture(maps[1], uv); }",
            json!({"maps[1]": link("3c318")}),
            json!({"maps": [null, listed]}),
        ),
        (
            Shape::Keyed,
            "uniform V { mat4 turn; }; vec4 shade () { return turn[0]; }",
            json!({"turn": matrix}),
            json!({"turn": Vec::from_iter(0..16)}),
        ),
    ];
    for (shape, fragment, stored, mended) in cases {
        let folder = project_with(shape, "", fragment);
        if shape == Shape::Lists {
            import_as(&folder, "normal map", json!({}));
        }
        write_material(&folder, &material_with(shape, json!({}), stored));
        let run = folder.run(&["export", MATERIAL, "-o", MATERIAL]);
        assert!(run.status == 0 && run.stderr.contains("to mend"), "{}", run.stderr);
        assert_eq!(read_json(&folder, MATERIAL), material_with(shape, json!({}), mended));
    }
}

#[test]
fn a_vector_with_no_default_gets_a_warning_in_2_4() {
    let fragment = "uniform V { vec4 tint; }; vec4 shade () { return tint; }";
    for (properties, is_warned) in [("tint: { editor: { type: color } }", true), ("", false)] {
        let folder = project_with(Shape::Keyed, properties, fragment);
        preset_with(&folder, json!({"properties": {"tint": [1, 0, 0, 1]}}));
        let run = folder.run(&["export", "preset.json", "-o", "assets/new.mtl"]);
        assert_eq!((run.status, run.stderr.contains("cannot hold \"tint\"")), (0, is_warned), "{}", run.stderr);
    }
}

#[test]
fn the_preview_gives_a_pass_the_values_that_its_property_index_names() {
    for (shape, red) in [(Shape::Lists, 153), (Shape::Keyed, 255)] {
        let folder = project_with(shape, "level: { value: 0.2 }", LEVEL);
        add_pass(&folder, "      propertyIndex: 0\n");
        let passes = json!([{"properties": {"level": 0.6}}, {"properties": {"level": 1}}]);
        assert_eq!(centre(&preset_with(&folder, json!({"passes": passes})))[0], red, "{shape:?}");
    }
}

#[test]
fn a_pass_gets_the_values_of_the_switched_off_one_whose_place_it_takes() {
    let folder = project_with(Shape::Lists, "level: { value: 0.2 }", LEVEL);
    add_pass(&folder, "");
    folder
        .write(EFFECT, folder.read(EFFECT).replacen("frag: paint:shade", "frag: paint:shade\n      switch: FIRST", 1));
    let preset = preset_with(&folder, json!({"passes": [{"properties": {"level": 0.6}}]}));
    open(&preset).0.save_as(&folder.path("assets/new.mtl"), &Consent::Renew, &Workspace::default()).unwrap();
    assert_eq!([centre(&preset)[0], centre(&folder.path("assets/new.mtl"))[0]], [153, 153]);
}

#[test]
fn the_default_of_an_array_reaches_only_its_first_element_in_2_4() {
    let fragment = "uniform V { vec4 lamps[2]; }; vec4 shade () { return vec4(lamps[0].r, lamps[1].g, 0.0, 1.0); }";
    for (shape, green) in [(Shape::Lists, 51), (Shape::Keyed, 0)] {
        let folder = project_with(shape, "lamps: { value: [0.2, 0.2, 0.2, 0.2] }", fragment);
        assert_eq!(centre(&preset_with(&folder, json!({}))), [51, green, 0, 255], "{shape:?}");
    }
}
