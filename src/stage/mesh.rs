//! The triangles that a Sprite hands to the effect.

use super::{Layout, Sprite, Stage};

/// The position is in pixels from the canvas's bottom-left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
}

/// Counter-clockwise triangles. The quad is split from top-left to bottom-right, as in the engine.
pub fn mesh(sprite: &Sprite, _stage: &Stage, layout: &Layout) -> Vec<Vertex> {
    let corner = |[across, up]: [f32; 2]| Vertex {
        position: [layout.origin[0] + across * layout.node[0] as f32, layout.origin[1] + up * layout.node[1] as f32],
        uv: sprite.uv([across, 1.0 - up]),
    };
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner).into()
}
