//! A small 3.x game: an effect, two materials, two scenes and a prefab.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Folder, effect};

pub const RED: &str = "assets/red.mtl";
pub const GREEN: &str = "assets/green.mtl";
pub const MAIN: &str = "assets/场景/main.scene";
const UI_LAYER: u32 = 1 << 25;

fn uuid(digit: char) -> String {
    "########-####-4###-8###-############".replace('#', &digit.to_string())
}

pub fn link(digit: char) -> Value {
    json!({"__uuid__": uuid(digit)})
}

pub fn write_asset(folder: &Folder, name: &str, contents: impl AsRef<[u8]>, digit: char) -> PathBuf {
    folder.write(&format!("{name}.meta"), json!({"uuid": uuid(digit), "userData": {}}).to_string());
    folder.write(name, contents)
}

/// A 100 x 60 Sprite of the white picture, at `x` from its parent's middle. The digit is its material's.
pub fn sprite(name: &str, x: f64, material: Option<char>) -> (Value, Value) {
    let frame = json!({"__uuid__": format!("{}@f9941", uuid('2'))});
    let renderer =
        json!({"__type__": "cc.Sprite", "_spriteFrame": frame, "_sizeMode": 0, "_customMaterial": material.map(link)});
    (json!({"_name": name, "_lpos": {"x": x}}), renderer)
}

/// Appends a node with a box and one more component, and gives the link to it.
fn push_node(entries: &mut Vec<Value>, (mut node, component): (Value, Value), [width, height]: [u32; 2]) -> Value {
    let at = entries.len();
    (node["__type__"], node["_layer"]) = (json!("cc.Node"), json!(UI_LAYER));
    node["_components"] = json!([{"__id__": at + 1}, {"__id__": at + 2}]);
    entries.extend([
        node,
        json!({"__type__": "cc.UITransform", "_contentSize": {"width": width, "height": height}}),
        component,
    ]);
    json!({"__id__": at})
}

/// A 400 x 200 Canvas with these children, and an instance of the prefab if asked.
pub fn scene(children: Vec<(Value, Value)>, has_instance: bool) -> String {
    let mut entries =
        vec![json!({"__type__": "cc.SceneAsset", "scene": {"__id__": 1}}), json!({"__type__": "cc.Scene"})];
    let canvas = (json!({"_name": "Canvas", "_lpos": {"x": 200, "y": 100}}), json!({"__type__": "cc.Canvas"}));
    entries[1]["_children"] = json!([push_node(&mut entries, canvas, [400, 200])]);
    let mut links: Vec<Value> = children.into_iter().map(|child| push_node(&mut entries, child, [100, 60])).collect();
    if has_instance {
        let at = entries.len();
        links.push(json!({"__id__": at}));
        entries.extend([
            json!({"__type__": "cc.Node", "_prefab": {"__id__": at + 1}}),
            json!({"__type__": "cc.PrefabInfo", "asset": link('6'), "instance": {"__id__": at + 2}}),
            json!({"__type__": "cc.PrefabInstance", "fileId": "one"}),
        ]);
    }
    entries[2]["_children"] = links.into();
    format!("{:#}", Value::from(entries))
}

pub fn main_nodes() -> Vec<(Value, Value)> {
    let mut hero = sprite("hero", -150.0, Some('3'));
    hero.1["_type"] = json!(1);
    hero.1["_color"] = json!({"r": 10, "g": 20, "b": 30, "a": 255});
    let spine = (json!({"_name": "boss", "_lpos": {"y": 70}}), json!({"__type__": "sp.Skeleton"}));
    vec![hero, sprite("twin", -50.0, Some('3')), sprite("tree", 50.0, Some('4')), sprite("rock", 150.0, None), spine]
}

pub fn material(level: f64, green: f64) -> String {
    let values = json!({"level": level, "green": green});
    json!({"__type__": "cc.Material", "_effectAsset": link('1'), "_defines": [{}], "_props": [values]}).to_string()
}

/// In `main.scene`, "hero" and "twin" are red, "tree" is green and "rock" is white.
/// `shop.scene` has an instance of `coin.prefab`, which is green.
pub fn write_game(folder: &Folder) {
    folder.write("package.json", r#"{"creator": {"version": "3.8.5"}}"#);
    let properties = "level: { value: 0, editor: { displayName: Level, range: [0, 1] } }, green: { value: 0 }";
    let code = "uniform Knobs { float level; float green; };\nvec4 shade () { return vec4(level, green, 0.0, 1.0); }";
    write_asset(folder, "assets/flat.effect", effect(properties, code), '1');
    image::RgbaImage::from_pixel(8, 8, image::Rgba([255; 4])).save(folder.path("assets/white.png")).unwrap();
    let frame = json!({"trimX": 0, "trimY": 0, "width": 8, "height": 8, "rawWidth": 8, "rawHeight": 8});
    let frames = json!({"f9941": {"uuid": format!("{}@f9941", uuid('2')), "name": "spriteFrame", "userData": frame}});
    folder.write("assets/white.png.meta", json!({"uuid": uuid('2'), "userData": {}, "subMetas": frames}).to_string());
    write_asset(folder, RED, material(1.0, 0.0), '3');
    write_asset(folder, GREEN, material(0.0, 1.0), '4');
    write_asset(folder, MAIN, scene(main_nodes(), false), '5');
    let mut prefab = vec![json!({"__type__": "cc.Prefab", "data": {"__id__": 1}})];
    push_node(&mut prefab, sprite("coin", 0.0, Some('4')), [30, 40]);
    write_asset(folder, "assets/coin.prefab", Value::from(prefab).to_string(), '6');
    write_asset(folder, "assets/shop.scene", scene(Vec::new(), true), '7');
}

pub fn game() -> Folder {
    let folder = Folder::new();
    write_game(&folder);
    folder
}

/// Puts this many Sprites, out of sight, before the main scene's own. One in ten is red.
pub fn crowd(folder: &Folder, count: usize) {
    let extra = |number: usize| sprite(&format!("extra{number}"), 900.0, (number % 10 == 9).then_some('3'));
    folder.write(MAIN, scene((0..count).map(extra).chain(main_nodes()).collect(), false));
}
