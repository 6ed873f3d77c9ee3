//! How a script says the same thing to Creator 3.x and to 2.4.

use crate::effect::Dialect;
use crate::glsl::ValueType;
use crate::material::split_element;
use crate::shader::Sampler;

pub(super) struct Engine {
    pub name: &'static str,
    /// What comes before the engine's names. With none, they are imported.
    pub namespace: &'static str,
    /// Whether the component makes a new material, in which whatever it does not set has its default.
    pub makes_material: bool,
    /// Each of these is an expression, and the engine's names that it uses.
    pub pack_frame: Snippet,
    pub node_size: Snippet,
    pub canvas_size: Snippet,
    pub node_color: Snippet,
    pub node_opacity: Snippet,
    /// Of the `sprite`.
    pub drawn_material: &'static str,
    /// Of a `frame`.
    pub frame_size: &'static str,
    pub frame_texture: &'static str,
}

pub(super) type Snippet = (&'static str, &'static [&'static str]);

const V3: Engine = Engine {
    name: "3.x",
    namespace: "",
    makes_material: true,
    pack_frame: ("dynamicAtlasManager.packToDynamicAtlas(sprite, frame)", &["dynamicAtlasManager"]),
    node_size: ("this.getComponent(UITransform)!", &["UITransform"]),
    canvas_size: ("screen.windowSize", &["screen"]),
    node_color: ("sprite.color", &[]),
    node_opacity: ("(tint.a / 255) * ((this.getComponent(UIOpacity)?.opacity ?? 255) / 255)", &["UIOpacity"]),
    drawn_material: "sprite.getRenderMaterial(0)",
    frame_size: "frame.rect",
    frame_texture: "frame.texture",
};

const V2: Engine = Engine {
    name: "2.4",
    namespace: "cc.",
    makes_material: false,
    pack_frame: ("(sprite as unknown as { _assembler: Packer })._assembler.packToDynamicAtlas(sprite, frame)", &[]),
    node_size: ("this.node", &[]),
    canvas_size: ("cc.game.canvas", &[]),
    node_color: ("this.node.color", &[]),
    node_opacity: ("this.node.opacity / 255", &[]),
    drawn_material: "sprite.getMaterial(0)",
    frame_size: "frame.getRect()",
    frame_texture: "frame.getTexture()",
};

impl Engine {
    pub fn of(dialect: Dialect) -> Option<&'static Self> {
        match dialect {
            Dialect::V3 => Some(&V3),
            Dialect::V2 => Some(&V2),
            Dialect::V21 | Dialect::V20 => None,
        }
    }

    pub fn can_set(&self, sampler: &Sampler) -> bool {
        self.makes_material || (!sampler.is_cube && split_element(&sampler.name).is_none())
    }

    /// The class that `setProperty` wants for each element of a uniform. 2.4 takes the bare numbers.
    pub fn class_of(&self, ty: ValueType) -> Option<&'static str> {
        match (ty.rows, ty.columns) {
            _ if !self.makes_material => None,
            (1, _) => None,
            (2, 1) => Some("Vec2"),
            (3, 1) => Some("Vec3"),
            (3, 3) => Some("Mat3"),
            (4, 4) => Some("Mat4"),
            _ => Some("Vec4"),
        }
    }
}
