//! How a script says the same thing to Creator 3.x and to 2.4.

use crate::effect::Dialect;
use crate::glsl::ValueType;

pub(super) struct Engine {
    pub name: &'static str,
    /// What comes before the engine's names. With none, they are imported.
    pub namespace: &'static str,
    /// Whether the component makes a new material, in which whatever it does not set has its default.
    pub makes_material: bool,
    /// Each of these is an expression, and the engine's names that it uses.
    pub sprite_frame: Snippet,
    pub node_size: Snippet,
    pub canvas_size: Snippet,
    pub node_color: Snippet,
    pub node_opacity: Snippet,
    /// Of a `frame`.
    pub frame_size: &'static str,
    pub frame_texture: &'static str,
}

pub(super) type Snippet = (&'static str, &'static [&'static str]);

const V3: Engine = Engine {
    name: "3.x",
    namespace: "",
    makes_material: true,
    sprite_frame: ("this.getComponent(Sprite)!.spriteFrame", &["Sprite"]),
    node_size: ("this.getComponent(UITransform)!", &["UITransform"]),
    canvas_size: ("screen.windowSize", &["screen"]),
    node_color: ("this.getComponent(Sprite)!.color", &["Sprite"]),
    node_opacity: ("(tint.a / 255) * ((this.getComponent(UIOpacity)?.opacity ?? 255) / 255)", &["UIOpacity"]),
    frame_size: "frame.rect",
    frame_texture: "frame.texture",
};

const V2: Engine = Engine {
    name: "2.4",
    namespace: "cc.",
    makes_material: false,
    sprite_frame: ("this.getComponent(cc.Sprite).spriteFrame", &[]),
    node_size: ("this.node", &[]),
    canvas_size: ("cc.game.canvas", &[]),
    node_color: ("this.node.color", &[]),
    node_opacity: ("this.node.opacity / 255", &[]),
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
