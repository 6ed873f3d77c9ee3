//! A sprite's vertices as the game's script widens them.

use super::Space;
use crate::stage::{self, Filter, Glyphs, Sprite, SpriteType, Stage, Vertex, Wrap};

/// Flags are stored below this, where no position's z lies.
const FLAGS_START: f32 = -1_000_000.0;
/// Leaves a per-sprite value to the material.
const UNSET: f32 = -1e30;

pub struct FramedVertex {
    pub plain: Vertex,
    /// One value for each of [`super::ATTRIBUTES`].
    pub frame: [[f32; 3]; 5],
}

/// The sprite's triangles, from its node's bottom-left, covering its untrimmed image and `growth_px` more on each side.
pub fn vertices(sprite: &Sprite, stage: &Stage, node: [f32; 2], space: Space, growth_px: f32) -> Vec<FramedVertex> {
    let sprite_type = stage.sprite_type.unwrap_or_default();
    let is_over_node = match space {
        _ if sprite.glyphs().is_some() => true,
        Space::Image => false,
        Space::NodeIfSlicedOrTiled => {
            matches!(sprite_type, SpriteType::Sliced | SpriteType::Tiled) || sprite.lettering.is_some()
        }
        Space::Node => true,
    };
    let margins @ [left, top, right, bottom] = stage.image_margins(sprite);
    let [width, height] = sprite.size_px().map(|side| side as f32);
    let size = if is_over_node { node } else { [left + width + right, top + height + bottom] };
    let outset_px = match sprite_type {
        SpriteType::Simple => margins.map(|margin| margin + growth_px),
        SpriteType::Sliced => [growth_px; 4],
        SpriteType::Tiled | SpriteType::Filled => [0.0; 4],
    };

    let (first, last) = (sprite.uv([0.0, 0.0]), sprite.uv([1.0, 1.0]));
    let (across, down) = if sprite.rotated { (1, 0) } else { (0, 1) };
    let rect_min = [first[0].min(last[0]), first[1].min(last[1]), (last[across] - first[across]) / width];
    let rect_max = [first[0].max(last[0]), first[1].max(last[1]), (last[down] - first[down]) / height];
    let flags = FLAGS_START - f32::from(flags(sprite, sprite_type, margins, is_over_node));

    let mut vertices = Vec::new();
    for point in stage::points(sprite, stage, node, outset_px) {
        let [x, y] = if is_over_node { point.in_node } else { [left + point.in_frame[0], bottom + point.in_frame[1]] };
        let place = [x / size[0], 1.0 - y / size[1], flags];
        let frame = [place, rect_min, rect_max, [size[0], size[1], UNSET], [UNSET; 3]];
        vertices.push(FramedVertex { plain: point.vertex(sprite), frame });
    }
    if sprite.glyphs().is_some() {
        for quad in vertices.chunks_mut(Glyphs::POINTS_EACH) {
            keep_to_own_glyph(quad);
        }
    }
    vertices
}

/// A letter's rectangle is its own part of the font's page, so that a read beside it does not find its neighbour there.
fn keep_to_own_glyph(quad: &mut [FramedVertex]) {
    for axis in 0..2 {
        let along = quad.iter().map(|vertex| vertex.plain.uv[axis]);
        let (min, max) = (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max));
        for FramedVertex { frame: [_, rect_min, rect_max, ..], .. } in &mut *quad {
            (rect_min[axis], rect_max[axis]) = (min, max);
        }
    }
}

/// The digits that `docs/frames.md` lists.
fn flags(sprite: &Sprite, sprite_type: SpriteType, margins: [f32; 4], is_over_node: bool) -> u16 {
    let edge = if is_over_node && sprite_type == SpriteType::Tiled {
        2
    } else {
        u16::from(sprite.texture.sampling.mag == Filter::Nearest)
    };
    let is_whole_texture = !sprite.rotated && margins == [0.0; 4] && sprite.size_px() == sprite.texture.image.size_px();
    let [across, down] = sprite.lone().texture.sampling.wrap.map(|wrap| match wrap {
        _ if is_over_node => 4,
        _ if is_whole_texture => 0,
        Wrap::Clamp => 1,
        Wrap::Repeat => 2,
        Wrap::Mirror => 3,
    });
    u16::from(sprite.rotated) + 10 * edge + 100 * across + 1000 * down
}
