//! Sprites' triangles as a mesh, with their frames for an effect that asks. A lone sprite and a scene both draw so.

use crate::effect::Dialect;
use crate::frame::{self, Growth, Space};
use crate::material::CompiledPass;
use crate::render::{Draw, Mesh};
use crate::stage::{self, Sprite, Stage, Vertex};

/// What a material's passes ask of their sprite's frame. They share one mesh, so it grows as far as any of them asks.
pub struct Wishes<'a> {
    space: Space,
    growths: Vec<(Growth<'a>, &'a Draw<'a>)>,
}

/// What those wishes come to for one sprite.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    space: Space,
    growth_px: f32,
}

/// A sprite on a node.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub sprite: &'a Sprite,
    /// For the sprite's type, fill and trim.
    pub stage: &'a Stage,
    pub size: [f32; 2],
}

/// Either every sprite in it is framed, or none is.
#[derive(Default)]
pub struct MeshWriter {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[f32; 4]>,
    frames: Vec<[[f32; 3]; frame::ATTRIBUTES.len()]>,
}

impl<'a> Wishes<'a> {
    /// Nothing if no pass asks for its frame. There is a draw for each pass.
    pub fn of(passes: &[CompiledPass<'a>], draws: &'a [Draw<'a>]) -> Option<Self> {
        let asking = passes.iter().find(|pass| frame::is_asked_by(pass.program))?;
        let growths = passes.iter().map(|compiled| Growth::of(compiled.pass)).zip(draws).collect();
        Some(Self { space: Space::of(asking.pass), growths })
    }

    pub fn framing(&self, sprite: &Sprite) -> Framing {
        let mut growth_px: f32 = 0.0;
        for (growth, draw) in &self.growths {
            let numbers_of = |uniform: &str| draw.material.values.get(uniform).map_or(&[][..], Vec::as_slice);
            growth_px = growth_px.max(growth.pixels(sprite.untrimmed_size_px(), numbers_of));
        }
        Framing { space: self.space, growth_px }
    }
}

impl MeshWriter {
    /// `place` is given each vertex, measured from the node's bottom-left, and gives its position in the world and its UV.
    pub fn add(
        &mut self,
        Surface { sprite, stage, size }: Surface<'_>,
        framing: Option<Framing>,
        color: [f32; 4],
        place: impl Fn(Vertex) -> ([f32; 3], [f32; 2]),
    ) {
        let Some(Framing { space, growth_px }) = framing else {
            for point in stage::points(sprite, stage, size, [0.0; 4]) {
                self.push(place(point.vertex(sprite)), color);
            }
            return;
        };
        for vertex in frame::vertices(sprite, stage, size, space, growth_px) {
            self.push(place(vertex.plain), color);
            self.frames.push(vertex.frame);
        }
    }

    pub fn push(&mut self, (position, uv): ([f32; 3], [f32; 2]), color: [f32; 4]) {
        self.positions.push(position);
        self.uvs.push(uv);
        self.colors.push(color);
    }

    pub fn vertex_count(&self) -> u32 {
        self.positions.len() as u32
    }

    pub fn finish(self, dialect: Dialect) -> Mesh {
        let [position, uv, color] = dialect.rules().sprite_attributes();
        let mut mesh = Mesh::default().with(position, self.positions).with(uv, self.uvs).with(color, self.colors);
        if !self.frames.is_empty() {
            for (index, name) in frame::ATTRIBUTES.into_iter().enumerate() {
                mesh = mesh.with(name, self.frames.iter().map(|frame| frame[index]));
            }
        }
        mesh
    }
}
