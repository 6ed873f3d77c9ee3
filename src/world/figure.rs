//! What one node draws: a picture on triangles, with a material.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::art::Art;
use super::looks::LookId;
use crate::nodes::{Node, SpriteFields};
use crate::scene::{Framing, MeshWriter, Surface};
use crate::source::Diagnostic;
use crate::stage::{self, Color, SpriteType, Stage, Vertex};

#[derive(Debug)]
pub(super) struct Figure {
    pub art: Arc<Art>,
    pub look: LookId,
    /// The RGB of `a_color`.
    pub tint: Color,
    /// The bottom-left of its triangles' box, in the node's space.
    pub origin: [f32; 2],
    /// A negative side mirrors it.
    pub size: [f32; 2],
    pub vertex_count: usize,
    shape: Shape,
}

#[derive(Debug)]
enum Shape {
    /// The stage gives the type, the fill and the trim.
    Sprite(Box<Stage>),
    Ellipse {
        segments: usize,
    },
}

impl Figure {
    /// Over the node's box.
    pub fn of_sprite(node: &Node, fields: &SpriteFields, art: Arc<Art>, look: LookId) -> Result<Self, Diagnostic> {
        let stage = Stage {
            sprite_type: Some(fields.sprite_type),
            fill: (fields.sprite_type == SpriteType::Filled).then(|| fields.fill.clone()),
            trim: Some(fields.trims),
            ..Stage::default()
        };
        stage::check_mesh(&art.sprite, &stage, node.size.map(|side| side.abs() as f32))?;
        Ok(Self::in_box(node, art, look, Shape::Sprite(Box::new(stage))))
    }

    pub fn of_ellipse(node: &Node, segments: usize, art: Arc<Art>, look: LookId) -> Self {
        Self::in_box(node, art, look, Shape::Ellipse { segments })
    }

    /// `rect` is left, bottom, right and top.
    pub fn of_text(rect: [f32; 4], tint: Color, art: Arc<Art>, look: LookId) -> Self {
        let ([left, bottom, right, top], shape) = (rect, Shape::Sprite(Box::default()));
        Self { art, look, tint, origin: [left, bottom], size: [right - left, top - bottom], vertex_count: 0, shape }
            .counted()
    }

    fn in_box(node: &Node, art: Arc<Art>, look: LookId, shape: Shape) -> Self {
        let tint = node.renderer.as_ref().map_or(Color::WHITE, |renderer| renderer.color);
        let [origin, size] = [node.box_origin(), node.size].map(|pair| pair.map(|length| length as f32));
        Self { art, look, tint, origin, size, vertex_count: 0, shape }.counted()
    }

    fn counted(self) -> Self {
        Self { vertex_count: self.triangles().len(), ..self }
    }

    /// In the node's space.
    pub fn triangles(&self) -> Vec<Vertex> {
        let (sprite, size) = (&self.art.sprite, self.size.map(f32::abs));
        match &self.shape {
            Shape::Sprite(stage) => {
                let points = stage::points(sprite, stage, size, [0.0; 4]);
                points.into_iter().map(|point| self.in_node(point.vertex(sprite))).collect()
            }
            Shape::Ellipse { segments } => {
                let corner = |number: usize| {
                    let (sine, cosine) = (TAU * (number % segments) as f32 / *segments as f32).sin_cos();
                    [cosine, sine]
                };
                let vertex = |unit: [f32; 2]| {
                    let position = [0, 1].map(|axis| (1.0 + unit[axis]) * size[axis] / 2.0);
                    self.in_node(Vertex { position, uv: [0.5; 2] })
                };
                (0..*segments).flat_map(|number| [[0.0; 2], corner(number), corner(number + 1)]).map(vertex).collect()
            }
        }
    }

    /// `flips` turns the picture upside down.
    pub fn write(&self, node: &Node, framing: Option<Framing>, color: [f32; 4], flips: bool, writer: &mut MeshWriter) {
        let in_world = |Vertex { position, uv: [u, v] }: Vertex| {
            let position = node.world.place(position.map(f64::from)).map(|length| length as f32);
            (position, [u, if flips { 1.0 - v } else { v }])
        };
        match &self.shape {
            Shape::Sprite(stage) => {
                let surface = Surface { sprite: &self.art.sprite, stage, size: self.size.map(f32::abs) };
                writer.add(surface, framing, color, |vertex| in_world(self.in_node(vertex)));
            }
            Shape::Ellipse { .. } => {
                for vertex in self.triangles() {
                    writer.push(in_world(vertex), color);
                }
            }
        }
    }

    /// For a vertex that is measured from the box's bottom-left.
    fn in_node(&self, Vertex { position, uv }: Vertex) -> Vertex {
        let position = [0, 1].map(|axis| self.origin[axis] + position[axis] * self.size[axis].signum());
        Vertex { position, uv: self.art.exact_uv(uv) }
    }
}
