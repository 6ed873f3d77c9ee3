//! A small project of each generation, with one effect and one texture.

use std::path::PathBuf;

use serde_json::{Value, json};
use spritefx::material::mtl::Shape;

use crate::support::{Folder, data, effect};

pub const SHAPES: [Shape; 3] = [Shape::Lists, Shape::Keyed, Shape::Flat];
pub const EFFECT_UUID: &str = "11111111-1111-4111-8111-111111111111";
pub const TEXTURE_UUID: &str = "22222222-2222-4222-8222-222222222222";
pub const EFFECT: &str = "assets/效果/tint.effect";
pub const TEXTURE: &str = "assets/textures/mask.png";
pub const MATERIAL: &str = "assets/materials/tint.mtl";

const PROPERTIES: &str = "amount: { value: 0.5 }, shift: { value: [0, 0] }, mask: { value: white }, tint: { value: [1, 1, 1, 1], editor: { type: color } }";
const SHADE: &str = "uniform sampler2D mask;
  uniform Values { vec4 tint; vec2 shift; float amount; };
  vec4 shade () {
    vec4 color = mix(tint, texture(mask, uv + shift), amount);
    #if INVERT
      color.rgb = 1.0 - color.rgb;
    #endif
    return color;
  }";

pub fn project(shape: Shape) -> Folder {
    let folder = Folder::new();
    let text = effect(PROPERTIES, SHADE);
    if shape == Shape::Lists {
        folder.write("package.json", r#"{"creator": {"version": "3.8.5"}}"#);
        folder.write(EFFECT, text);
    } else {
        folder.write(
            "project.json",
            json!({"version": if shape == Shape::Flat { "2.2.2" } else { "2.4.15" }}).to_string(),
        );
        folder.write(EFFECT, text.replace("builtin/uniforms/", "").replace("a_texCoord", "a_uv0"));
    }
    folder.write(TEXTURE, std::fs::read(data("project/frames/badge.png")).unwrap());
    for (asset, uuid) in [(EFFECT, EFFECT_UUID), (TEXTURE, TEXTURE_UUID)] {
        let meta = if shape == Shape::Lists {
            json!({"ver": "1.5.3", "uuid": uuid, "userData": {}})
        } else {
            json!({"ver": "1.0.23", "uuid": uuid})
        };
        folder.write(&format!("{asset}.meta"), meta.to_string());
    }
    folder
}

/// The values of [`preset`], as Creator stores them.
pub fn material(shape: Shape) -> Value {
    let suffix = if shape == Shape::Lists { "@6c48a" } else { "" };
    let properties = json!({
        "amount": 0.25,
        "tint": {"__type__": "cc.Color", "r": 255, "g": 102, "b": 51, "a": 204},
        "shift": {"__type__": "cc.Vec2", "x": 0.25, "y": 0},
        "mask": {"__uuid__": format!("{TEXTURE_UUID}{suffix}")},
    });
    material_with(shape, json!({"INVERT": true}), properties)
}

pub fn material_with(shape: Shape, defines: Value, properties: Value) -> Value {
    let mut material = json!({"__type__": "cc.Material", "_name": "颜色", "_effectAsset": {"__uuid__": EFFECT_UUID}});
    let rest = match shape {
        Shape::Lists => {
            json!({"_techIdx": 0, "_defines": [defines], "_states": [{"blendState": {"targets": [{}]}}], "_props": [properties]})
        }
        Shape::Keyed => {
            json!({"_techniqueIndex": 0, "_techniqueData": {"0": {"props": properties, "defines": defines}}})
        }
        Shape::Flat => json!({"_defines": defines, "_props": properties}),
    };
    material.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    material
}

pub fn write_material(folder: &Folder, material: &Value) -> PathBuf {
    folder.write(MATERIAL, format!("{material:#}"))
}

pub fn preset(folder: &Folder) -> PathBuf {
    let properties = json!({"amount": 0.25, "tint": [1, 0.4, 0.2, 0.8], "shift": [0.25, 0], "mask": TEXTURE});
    folder.write(
        "preset.json",
        json!({"version": 1, "effect": EFFECT, "defines": {"INVERT": true}, "properties": properties}).to_string(),
    )
}

pub fn read_json(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

/// Gives the effect a second pass like its first, with more keys if any.
pub fn add_pass(folder: &Folder, keys: &str) {
    let text = folder.read(EFFECT);
    let (start, end) = (text.find("    - vert").unwrap(), text.find("}%").unwrap());
    folder.write(EFFECT, format!("{}{}{keys}{}", &text[..end], &text[start..end], &text[end..]));
}

/// An atlas of `frames/atlas.png`, from each frame's name and keys.
pub fn atlas(folder: &Folder, frames: &[(&str, &str)]) -> PathBuf {
    folder.write("sheet.png", std::fs::read(data("project/frames/atlas.png")).unwrap());
    let frames: String =
        frames.iter().map(|(name, keys)| format!("<key>{name}</key>\n<dict>{keys}</dict>\n")).collect();
    let metadata = "<key>metadata</key><dict><key>textureFileName</key><string>sheet.png</string></dict>";
    let text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict><key>frames</key><dict>\n{frames}</dict>{metadata}</dict></plist>\n"
    );
    folder.write("图集.plist", text)
}

/// Three frames of a walk, trimmed differently, and one that is not part of it.
pub fn walk_atlas(folder: &Folder) -> PathBuf {
    let frame = |x: u32, width: u32| {
        format!(
            "<key>frame</key><string>{{{{{x},40}},{{{width},20}}}}</string><key>sourceSize</key><string>{{32,24}}</string>"
        )
    };
    atlas(
        folder,
        &[
            ("walk_10.png", &frame(60, 30)),
            ("walk_2.png", &frame(30, 20)),
            ("walk_1.png", &frame(8, 10)),
            ("idle.png", &frame(0, 32)),
        ],
    )
}
