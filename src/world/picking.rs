//! Between the picture's pixels, from its top-left, and the nodes.

use kurbo::{Affine, Point};

use super::World;
use super::art::Kind;
use super::figure::Figure;
use crate::nodes::Node;
use crate::stage;

/// A click goes through texels that are clearer than this, of 255.
const LEAST_ALPHA: u8 = 16;

impl World {
    /// The topmost node that shows at a pixel. Where none does, the topmost whose box holds it.
    pub fn pick(&self, pixel: [f32; 2]) -> Option<usize> {
        let point = self.point_at(pixel);
        let mut in_box = None;
        for item in self.order.iter().rev().filter(|item| item.stencil.draws_color()) {
            let node = &self.tree.nodes[item.node];
            if !self.screen.sees(node) || !holds(node, point) || self.is_masked(item.node, point) {
                continue;
            }
            match &self.figures[item.node] {
                Some(figure) if alpha_at(node, figure, point).is_none_or(|alpha| alpha < LEAST_ALPHA) => {
                    in_box.get_or_insert(item.node);
                }
                _ => return Some(item.node),
            }
        }
        let is_outlined = |node: &Node| node.is_active && node.undrawn.is_some() && holds(node, point);
        in_box.or_else(|| self.tree.nodes.iter().rposition(is_outlined))
    }

    /// The active nodes that draw or are outlined, and whose boxes hold a pixel, from the last in the tree, which is on top.
    pub fn nodes_under(&self, pixel: [f32; 2]) -> impl Iterator<Item = usize> {
        let (point, nodes) = (self.point_at(pixel), &self.tree.nodes);
        let is_seen = |node: &Node| node.is_active && (node.renderer.is_some() || node.undrawn.is_some());
        (0..nodes.len()).rev().filter(move |node| is_seen(&nodes[*node]) && holds(&nodes[*node], point))
    }

    /// The corners of a node's box.
    pub fn outline(&self, node: usize) -> [[f32; 2]; 4] {
        let picture_from_world = self.picture_from_world();
        self.tree.nodes[node].corners().map(|[x, y]| {
            let Point { x, y } = picture_from_world * Point::new(x, y);
            [x as f32, y as f32]
        })
    }

    fn point_at(&self, [x, y]: [f32; 2]) -> Point {
        self.picture_from_world().inverse() * Point::new(x.into(), y.into())
    }

    fn picture_from_world(&self) -> Affine {
        let ([width, height], [x, y]) = (self.canvas_px.map(f64::from), self.screen.camera.centre);
        let scale = height / self.screen.camera.height;
        Affine::translate((-x, -y))
            .then_scale_non_uniform(scale, -scale)
            .then_translate((width / 2.0, height / 2.0).into())
    }

    fn is_masked(&self, node: usize, point: Point) -> bool {
        self.tree.line_of(node).any(|ancestor| {
            let node = &self.tree.nodes[ancestor];
            let (Some(mask), Some(figure)) = (&node.mask, &self.figures[ancestor]) else { return false };
            let least_alpha = mask.shape.threshold() * 255.0;
            alpha_at(node, figure, point).is_some_and(|alpha| f64::from(alpha) >= least_alpha) == mask.is_inverted
        })
    }
}

/// Not a number for a node that is squeezed flat.
fn in_node(node: &Node, point: Point) -> [f64; 2] {
    let ([[a, b, _], [c, d, _], _], [x, y, _]) = (node.world.axes, node.world.origin);
    let Point { x, y } = Affine::new([a, b, c, d, x, y]).inverse() * point;
    [x, y]
}

fn holds(node: &Node, point: Point) -> bool {
    let (point, origin) = (in_node(node, point), node.box_origin());
    (0..2).all(|axis| (0.0..=1.0).contains(&((point[axis] - origin[axis]) / node.size[axis])))
}

/// Nothing outside its triangles. A render texture counts as opaque.
fn alpha_at(node: &Node, figure: &Figure, point: Point) -> Option<u8> {
    let uv = stage::uv_at(&figure.triangles(), in_node(node, point).map(|length| length as f32))?;
    let texel = figure.art.sprite.color_at(uv).filter(|_| figure.art.kind != Kind::RenderTexture);
    Some(texel.map_or(u8::MAX, |color| color.0[3]))
}
