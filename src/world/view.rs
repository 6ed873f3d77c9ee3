//! What the picture shows of the world: the Canvas fills its height, and a prefab lies at its centre.

use std::sync::Arc;

use super::art::Art;
use crate::nodes::{Node, Tree};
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
    pub clear_color: Option<Color>,
}

impl Eye {
    /// The one camera that stands for all that draw to the screen.
    pub fn of_screen(tree: &Tree, canvas_px: [u32; 2]) -> Self {
        let camera = match first_canvas(tree) {
            Some(canvas) => {
                let [low, _, high, _] = canvas.corners();
                Camera { centre: [0, 1].map(|axis| low[axis].midpoint(high[axis])), height: canvas.size[1] }
            }
            None => Camera::of_canvas(canvas_px),
        };
        let visibility = screen_cameras(tree).reduce(|all, layers| all | layers).unwrap_or(u32::MAX);
        Self { camera, visibility, target: None, clear_color: None }
    }

    pub fn sees(&self, node: &Node) -> bool {
        self.visibility & node.layer != 0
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
