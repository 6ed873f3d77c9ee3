//! Scenes of any depth, for the game of [`super::game`].

use serde_json::{Value, json};
use spritefx::document::load_world;
use spritefx::source::Workspace;
use spritefx::world::World;

use super::game::{MAIN, link, write_asset};
use crate::support::Folder;

pub const UI_LAYER: u32 = 1 << 25;

#[derive(Clone)]
pub struct Node {
    fields: Value,
    components: Vec<Value>,
    children: Vec<Node>,
}

/// At a place from its parent's middle.
pub fn node(name: &str, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> Node {
    Node {
        fields: json!({"__type__": "cc.Node", "_name": name, "_layer": UI_LAYER, "_lpos": {"x": x, "y": y}}),
        components: vec![json!({"__type__": "cc.UITransform", "_contentSize": {"width": width, "height": height}})],
        children: Vec::new(),
    }
}

pub fn frame(digit: char) -> Value {
    json!({"__uuid__": format!("{}@f9941", link(digit)["__uuid__"].as_str().unwrap())})
}

/// A white Sprite, 40 on each side.
pub fn square(name: &str, place: [i32; 2]) -> Node {
    node(name, place, [40, 40]).with(json!({"__type__": "cc.Sprite", "_spriteFrame": frame('2'), "_sizeMode": 0}))
}

impl Node {
    pub fn with(mut self, component: Value) -> Self {
        self.components.push(component);
        self
    }

    /// Sets a field of the last component.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.components.last_mut().unwrap()[key] = value.into();
        self
    }

    pub fn own(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.fields[key] = value.into();
        self
    }

    pub fn over(self, children: impl IntoIterator<Item = Node>) -> Self {
        Self { children: children.into_iter().collect(), ..self }
    }

    fn save(self, entries: &mut Vec<Value>) -> Value {
        let at = entries.len();
        entries.push(self.fields);
        entries[at]["_components"] = (1..=self.components.len()).map(|step| json!({"__id__": at + step})).collect();
        entries.extend(self.components);
        let children: Value = self.children.into_iter().map(|child| child.save(entries)).collect();
        entries[at]["_children"] = children;
        json!({"__id__": at})
    }

    /// The file that has it as its root. `key` is `scene` or `data`.
    pub fn file(self, key: &str) -> String {
        let mut entries = vec![json!({key: {"__id__": 1}})];
        self.save(&mut entries);
        format!("{:#}", Value::from(entries))
    }
}

/// Makes the main scene a Canvas of 200 x 100 with these children.
pub fn write_scene(folder: &Folder, children: impl IntoIterator<Item = Node>) {
    let canvas = node("Canvas", [100, 50], [200, 100]).with(json!({"__type__": "cc.Canvas"})).over(children);
    folder.write(MAIN, node("", [0, 0], [0, 0]).over([canvas]).file("scene"));
}

pub fn world_of(folder: &Folder, children: impl IntoIterator<Item = Node>) -> World {
    write_scene(folder, children);
    load_world(&folder.path(MAIN), None, &Workspace::default().files()).unwrap()
}

/// A picture of one colour, whose frame is [`frame`] of the digit.
pub fn write_picture(folder: &Folder, name: &str, side: u32, color: [u8; 4], digit: char) {
    image::RgbaImage::from_pixel(side, side, image::Rgba(color)).save(folder.path(name)).unwrap();
    let rect = json!({"trimX": 0, "trimY": 0, "width": side, "height": side, "rawWidth": side, "rawHeight": side});
    let frames = json!({"f9941": {"uuid": frame(digit)["__uuid__"], "userData": rect}});
    let meta = json!({"uuid": link(digit)["__uuid__"], "userData": {}, "subMetas": frames});
    folder.write(&format!("{name}.meta"), meta.to_string());
}

/// A render texture of 20 x 20, whose UUID is that of the digit.
pub fn write_render_texture(folder: &Folder, digit: char) {
    write_asset(folder, "assets/view.rt", "{}", digit);
    let meta = json!({"uuid": link(digit)["__uuid__"], "userData": {"width": 20, "height": 20}});
    folder.write("assets/view.rt.meta", meta.to_string());
}
