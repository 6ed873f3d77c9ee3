//! Which of the engine's vertex buffers each node's vertices lie in. A batch cannot span two.

use super::World;
use super::figure::Figure;
use crate::nodes::{Content, MaskShape, Node, SpriteFields};
use crate::project::Generation;
use crate::stage::{FillType, SpriteType};

/// 144 KiB, the default of `BATCHER2D_MEM_INCREMENT`, at 36 bytes each.
const VERTICES_IN_3X: usize = 4096;
/// As many as 16-bit indices reach.
const VERTICES_IN_2X: usize = 65_535;
const QUAD: usize = 4;
const NINE_SLICES: usize = 16;

/// By node, the number of its buffer.
pub(super) fn of(world: &World) -> Vec<usize> {
    let nodes = &world.tree.nodes;
    let count_of = |node: usize| {
        let figure = world.figures[node].as_ref();
        fixed_count(&nodes[node], figure).or(figure.map(|figure| figure.vertex_count / 6 * QUAD)).unwrap_or(0)
    };
    let mut buffers = vec![0; nodes.len()];
    if world.tree.generation == Generation::Two {
        let (mut buffer, mut used) = (0, 0);
        for item in &world.order {
            if used + count_of(item.node) > VERTICES_IN_2X {
                (buffer, used) = (buffer + 1, 0);
            }
            used += count_of(item.node);
            buffers[item.node] = buffer;
        }
        return buffers;
    }
    // A node takes the first room that there is: as it loads if its count is fixed, and else before the first frame.
    let active = (0..nodes.len()).filter(|node| nodes[*node].is_active);
    let (fixed, others): (Vec<_>, Vec<_>) =
        active.partition(|node| fixed_count(&nodes[*node], world.figures[*node].as_ref()).is_some());
    let mut rooms: Vec<usize> = Vec::new();
    for node in fixed.into_iter().chain(others) {
        let count = count_of(node).min(VERTICES_IN_3X);
        buffers[node] = rooms.iter().position(|room| *room >= count).unwrap_or(rooms.len());
        if buffers[node] == rooms.len() {
            rooms.push(VERTICES_IN_3X);
        }
        rooms[buffers[node]] -= count;
    }
    buffers
}

/// The vertices of a node whose size and text do not change their count.
fn fixed_count(node: &Node, figure: Option<&Figure>) -> Option<usize> {
    let of_sprite = |sprite: &SpriteFields| match sprite.sprite_type {
        SpriteType::Simple => Some(QUAD),
        SpriteType::Sliced => Some(NINE_SLICES),
        SpriteType::Filled if sprite.fill.fill_type != FillType::Radial => Some(QUAD),
        SpriteType::Filled | SpriteType::Tiled => None,
    };
    match (node.mask.as_ref().map(|mask| &mask.shape), node.renderer.as_ref().map(|renderer| &renderer.content)) {
        (Some(MaskShape::Sprite { sprite, .. }), _) | (None, Some(Content::Sprite(sprite))) => of_sprite(sprite),
        (None, Some(Content::Label(_))) => {
            figure.is_none_or(|figure| figure.art.sprite.glyphs().is_none()).then_some(QUAD)
        }
        _ => Some(0),
    }
}
