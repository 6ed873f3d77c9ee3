//! What the picture shows of the world: the Canvas fills its height, and a prefab lies at its centre.

use std::sync::Arc;

use kurbo::Point;

use super::art::Art;
use crate::nodes::{self, Node, Tree};
use crate::render::Camera;
use crate::stage::Color;

/// The design resolution of a new 2.x project.
pub const USUAL_SIZE_PX: [u32; 2] = [960, 640];
/// Of a picture whose size nobody chose.
const LONGEST_SIDE_PX: f64 = 4096.0;

/// A camera, and what it draws into.
#[derive(Debug)]
pub(super) struct Eye {
    pub camera: Camera,
    /// The layers that it sees.
    pub visibility: u32,
    /// Nothing for the screen.
    pub target: Option<Arc<Art>>,
    /// Its part of what it draws into: left, bottom, width and height.
    pub area_px: [u32; 4],
    pub clear_color: Option<Color>,
    /// Whether its view is one that we can draw. Otherwise it only clears, and costs its draw calls.
    pub is_drawn: bool,
}

impl Eye {
    /// The one camera that stands for all that draw to the screen.
    pub fn of_screen(tree: &Tree, canvas_px: [u32; 2]) -> Self {
        let camera = match first_canvas(tree) {
            Some(canvas) => {
                let [low, _, high, _] = canvas.corners();
                Camera {
                    centre: [0, 1].map(|axis| low[axis].midpoint(high[axis])),
                    height: canvas.size[1],
                    turn_radians: 0.0,
                }
            }
            None => Camera::of_canvas(canvas_px),
        };
        let visibility = screen_cameras(tree).reduce(|all, layers| all | layers).unwrap_or(u32::MAX);
        let area_px = [0, 0, canvas_px[0], canvas_px[1]];
        Self { camera, visibility, target: None, area_px, clear_color: None, is_drawn: true }
    }

    /// A node's camera, with its view cut down to the part of its viewport that lies on the texture.
    pub fn of_texture(tree: &Tree, node: usize, saved: &nodes::Camera, target: Arc<Art>) -> Self {
        let (size_px, turn) = (target.sprite.size_px().map(f64::from), tree.turn_radians(node));
        let [x, y, _] = tree.nodes[node].world.origin;
        let whole = Camera { centre: [x, y], height: 2.0 * saved.half_height, turn_radians: turn.unwrap_or(0.0) };
        let viewport_px: [f64; 4] = std::array::from_fn(|index| (saved.viewport[index] * size_px[index % 2]).trunc());
        let units_per_pixel = whole.height / viewport_px[3];
        let (mut area_px, mut offset) = ([0; 4], [0.0; 2]);
        for axis in 0..2 {
            let ends = [viewport_px[axis], viewport_px[axis] + viewport_px[axis + 2]];
            let [low, high] = ends.map(|end| end.clamp(0.0, size_px[axis]));
            (area_px[axis], area_px[axis + 2]) = (low as u32, (high - low) as u32);
            offset[axis] = (low.midpoint(high) - ends[0].midpoint(ends[1])) * units_per_pixel;
        }
        let Point { x, y } = whole.view_from_world().inverse() * Point::new(offset[0], offset[1]);
        Self {
            camera: Camera { centre: [x, y], height: f64::from(area_px[3]) * units_per_pixel, ..whole },
            visibility: saved.visibility,
            target: Some(target),
            area_px,
            clear_color: saved.clear_color,
            is_drawn: saved.is_orthographic && turn.is_some(),
        }
    }

    pub fn sees(&self, node: &Node) -> bool {
        self.is_drawn && self.visibility & node.layer != 0
    }
}

/// The layers that each of the scene's own cameras draws to the screen.
pub(super) fn screen_cameras(tree: &Tree) -> impl Iterator<Item = u32> {
    let active = tree.nodes.iter().filter(|node| node.is_active && !tree.is_prefab);
    let cameras = active.filter_map(|node| node.camera.as_ref());
    cameras.filter(|camera| camera.is_orthographic && camera.target.is_none()).map(|camera| camera.visibility)
}

fn first_canvas(tree: &Tree) -> Option<&Node> {
    let canvas = tree.nodes.iter().find(|node| node.is_active && node.is_canvas && !tree.is_prefab)?;
    canvas.size.iter().all(|side| *side >= 1.0).then_some(canvas)
}

/// The size of a scene's picture, unless one is chosen.
pub(super) fn size_of_scene(tree: &Tree) -> [u32; 2] {
    let Some(Node { size, .. }) = first_canvas(tree) else { return USUAL_SIZE_PX };
    let scale = (LONGEST_SIDE_PX / size[0].max(size[1])).min(1.0);
    size.map(|side| ((side * scale).round() as u32).max(1))
}

/// The size that holds these nodes of a prefab whose root is at the origin.
pub(super) fn size_around<'a>(nodes: impl Iterator<Item = &'a Node>) -> [u32; 2] {
    let mut reach = [0.0_f64; 2];
    for corner in nodes.flat_map(Node::corners) {
        reach = [0, 1].map(|axis| reach[axis].max(corner[axis].abs()));
    }
    if reach.contains(&0.0) {
        return USUAL_SIZE_PX;
    }
    reach.map(|half| (2.0 * half.ceil()).min(LONGEST_SIDE_PX) as u32)
}

/// Pixels of the picture to a unit of the world.
pub(super) fn scale(tree: &Tree, canvas_px: [u32; 2]) -> f64 {
    first_canvas(tree).map_or(1.0, |canvas| f64::from(canvas_px[1]) / canvas.size[1])
}
