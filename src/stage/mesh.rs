//! The triangles that a Sprite hands to the effect.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FillType, Layout, Sprite, Stage, StageProblem};
use crate::source::Diagnostic;
use crate::words::text;

const MAX_TILES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SpriteType {
    #[default]
    Simple,
    Sliced,
    Tiled,
    Filled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
}

/// One point in pixels of the node and in pixels of the upright frame, both from the bottom-left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub in_node: [f32; 2],
    pub in_frame: [f32; 2],
}

/// A column or a row of quads: its two edges in pixels of the node, and in pixels of the frame, from the left or bottom.
#[derive(Clone, Copy)]
struct Band {
    node: [f32; 2],
    frame: [f32; 2],
}

impl Point {
    /// Its position is from the node's bottom-left.
    pub fn vertex(self, sprite: &Sprite) -> Vertex {
        let [width, height] = sprite.size_px().map(|side| side as f32);
        Vertex { position: self.in_node, uv: sprite.uv([self.in_frame[0] / width, 1.0 - self.in_frame[1] / height]) }
    }
}

impl Band {
    /// Moves one edge by pixels of the frame, at the band's own scale.
    fn move_edge(&mut self, edge: usize, by_px: f32) {
        let frame_px = self.frame[1] - self.frame[0];
        if frame_px > 0.0 {
            self.node[edge] += by_px * (self.node[1] - self.node[0]) / frame_px;
            self.frame[edge] += by_px;
        }
    }
}

/// Counter-clockwise triangles, in pixels from the canvas's bottom-left. Each quad is split from top-left to bottom-right, as in the engine.
/// There are none where [`check_mesh`] fails.
pub fn mesh(sprite: &Sprite, stage: &Stage, layout: &Layout) -> Vec<Vertex> {
    let on_canvas = |point: Point| Vertex {
        position: [0, 1].map(|axis| layout.origin[axis] + point.in_node[axis]),
        ..point.vertex(sprite)
    };
    points(sprite, stage, layout.node_size(), [0.0; 4]).into_iter().map(on_canvas).collect()
}

/// The points of [`mesh`], with the left, top, right and bottom edges moved out by pixels of the frame.
pub fn points(sprite: &Sprite, stage: &Stage, node: [f32; 2], [left, top, right, bottom]: [f32; 4]) -> Vec<Point> {
    let frame = sprite.size_px().map(|side| side as f32);
    if let Some(glyphs) = sprite.glyphs() {
        return glyphs.stretched_to(node);
    }
    let is_filled = stage.sprite_type == Some(SpriteType::Filled);
    if let Some(fill) = stage.fill.as_ref().filter(|fill| is_filled && fill.fill_type == FillType::Radial) {
        let at =
            |[x, y]: [f32; 2]| Point { in_node: [x * node[0], y * node[1]], in_frame: [x * frame[0], y * frame[1]] };
        return fill.fan(node).into_iter().map(at).collect();
    }
    let [mut columns, mut rows] = grid(sprite, stage, node).unwrap_or_default();
    for (bands, before, after) in [(&mut columns, left, right), (&mut rows, bottom, top)] {
        if let Some(last) = bands.len().checked_sub(1) {
            bands[0].move_edge(0, -before);
            bands[last].move_edge(1, after);
        }
    }
    let quad = |row: Band, column: Band| {
        [(0, 0), (1, 0), (0, 1), (1, 0), (1, 1), (0, 1)]
            .map(|(x, y)| Point { in_node: [column.node[x], row.node[y]], in_frame: [column.frame[x], row.frame[y]] })
    };
    rows.iter().flat_map(|row| columns.iter().flat_map(move |column| quad(*row, *column))).collect()
}

/// Fails when a tiled sprite has too many tiles to draw.
pub fn check_mesh(sprite: &Sprite, stage: &Stage, node: [f32; 2]) -> Result<(), Diagnostic> {
    grid(sprite, stage, node).map(drop)
}

fn grid(sprite: &Sprite, stage: &Stage, node: [f32; 2]) -> Result<[Vec<Band>; 2], Diagnostic> {
    let [columns, rows] = [0, 1].map(|axis| bands(sprite, stage, node[axis], axis));
    if columns.len() * rows.len() > MAX_TILES {
        return Err(StageProblem::TooManyTiles { limit: MAX_TILES }
            .error()
            .with_help(text!(stage_too_many_tiles_help)));
    }
    Ok([columns, rows])
}

fn bands(sprite: &Sprite, stage: &Stage, node: f32, axis: usize) -> Vec<Band> {
    let frame = sprite.size_px()[axis] as f32;
    let along = |[left, top, right, bottom]: [f32; 4]| if axis == 0 { [left, right] } else { [bottom, top] };
    let mut bands = match stage.sprite_type.unwrap_or_default() {
        SpriteType::Simple => {
            let [before, after] = if stage.trims() { [0.0; 2] } else { along(sprite.margins) };
            let scale = node / (before + frame + after);
            vec![Band { node: [before * scale, node - after * scale], frame: [0.0, frame] }]
        }
        SpriteType::Sliced => slices(node, frame, along(sprite.borders)).into(),
        SpriteType::Tiled => {
            let [before, middle, after] = slices(node, frame, along(sprite.borders));
            [vec![before], tiles(middle), vec![after]].concat()
        }
        SpriteType::Filled => {
            let runs_along = [FillType::Horizontal, FillType::Vertical][axis];
            let ends =
                stage.fill.as_ref().filter(|fill| fill.fill_type == runs_along).map_or([0.0, 1.0], |fill| fill.bar());
            vec![Band { node: ends.map(|end| end * node), frame: ends.map(|end| end * frame) }]
        }
    };
    bands.retain(|band| band.node[0] < band.node[1]);
    bands
}

/// Borders keep their size until the node is too small for both, and then shrink alike.
fn slices(node: f32, frame: f32, borders: [f32; 2]) -> [Band; 3] {
    let [before, after] = borders.map(|border| border.clamp(0.0, frame));
    let scale = (node / (before + after)).min(1.0);
    let (in_node, in_frame) = ([0.0, before * scale, node - after * scale, node], [0.0, before, frame - after, frame]);
    [0, 1, 2].map(|at| Band { node: [in_node[at], in_node[at + 1]], frame: [in_frame[at], in_frame[at + 1]] })
}

/// Repeats a band at its true size and cuts the last. One with no pixels to repeat is stretched.
fn tiles(Band { node: [start, end], frame: [first, last] }: Band) -> Vec<Band> {
    let step = last - first;
    if step < 1.0 {
        return vec![Band { node: [start, end], frame: [first, last] }];
    }
    let edges = (0..=MAX_TILES).map(|index| start + index as f32 * step).take_while(|edge| *edge < end);
    let tile = |edge: f32| {
        let length = step.min(end - edge);
        Band { node: [edge, edge + length], frame: [first, first + length] }
    };
    edges.map(tile).collect()
}

/// The UV that triangles have at a point, if one of them lies there.
pub fn uv_at(vertices: &[Vertex], [x, y]: [f32; 2]) -> Option<[f32; 2]> {
    vertices.as_chunks::<3>().0.iter().find_map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| [vertex.position[0] - x, vertex.position[1] - y]);
        let areas = [(b, c), (c, a), (a, b)].map(|(from, to)| from[0] * to[1] - from[1] * to[0]);
        let weights = areas.map(|area| area / areas.iter().sum::<f32>());
        let along = |axis: usize| triangle.iter().zip(weights).map(|(vertex, weight)| vertex.uv[axis] * weight).sum();
        weights.iter().all(|weight| (0.0..=1.0).contains(weight)).then(|| [0, 1].map(along))
    })
}
