//! The outlines and names over the scene's picture.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::nodes::Undrawn;
use crate::ui::canvas::size_of_px;
use crate::ui::overlay::tag;
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE, palette};
use crate::words::Text;
use crate::world::World;

/// More would hide the picture, and slow each frame.
const MAX_OUTLINES: usize = 300;
const MAX_TAGS: usize = 40;
/// About the room that a tag takes. One that would lie on another is left out.
const TAG_SIZE: Vec2 = vec2(90.0, 18.0);

pub struct Overlay<'a> {
    ui: &'a Ui,
    world: &'a World,
    /// Where the picture's top-left is on screen, and the points that one of its pixels takes.
    corner: Pos2,
    scale: Vec2,
}

impl<'a> Overlay<'a> {
    /// `picture` is where the world's picture is on screen.
    pub fn new(ui: &'a Ui, world: &'a World, picture: Rect) -> Self {
        Self { ui, world, corner: picture.min, scale: picture.size() / size_of_px(world.canvas_px) }
    }

    pub fn pixel_at(&self, pointer: Pos2) -> [f32; 2] {
        ((pointer - self.corner) / self.scale).into()
    }

    pub fn choice_ui(&self, picked: Option<usize>, pointed: &[usize]) {
        for node in pointed.iter().take(MAX_OUTLINES) {
            self.outline(*node, 2.5, OVERLAY_SHADE);
            self.outline(*node, 1.0, OVERLAY_INK);
        }
        if let Some(picked) = picked {
            self.outline(picked, 3.5, OVERLAY_SHADE);
            self.outline(picked, 1.5, palette(self.ui).accent);
        }
    }

    fn corners(&self, node: usize) -> [Pos2; 4] {
        self.world.outline(node).map(|corner| self.corner + Vec2::from(corner) * self.scale)
    }

    fn outline(&self, node: usize, width: f32, color: Color32) {
        let (corners, stroke) = (self.corners(node), Stroke::new(width, color));
        if !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        // A node with no size still has a place.
        if corners[0] == corners[2] {
            self.ui.painter().circle_stroke(corners[0], 4.0, stroke);
        } else {
            self.ui.painter().add(Shape::closed_line(corners.into(), stroke));
        }
    }

    /// No name lies on the picked node. Most nodes with a script do show, so a small one is not covered by its name.
    pub fn undrawn_ui(&self, undrawn: &[(usize, Text)], picked: Option<usize>, pointed: &[usize]) {
        let (area, bounds) = (self.ui.clip_rect(), |node: usize| Rect::from_points(&self.corners(node)));
        let is_small = |rect: &Rect| rect.width() < 2.0 * TAG_SIZE.x || rect.height() < 4.0 * TAG_SIZE.y;
        let mut taken = Vec::from_iter(picked.map(bounds).filter(is_small));
        for (node, name) in undrawn.iter().filter(|(node, _)| bounds(*node).intersects(area)).take(MAX_OUTLINES) {
            self.outline(*node, 1.0, palette(self.ui).warning.gamma_multiply(0.7));
            let (rect, is_script) = (bounds(*node), self.world.tree.nodes[*node].undrawn == Some(Undrawn::Script));
            if is_script && is_small(&rect) && pointed != [*node] {
                continue;
            }
            let place = Rect::from_min_size(rect.min.max(area.min) + vec2(7.0, 4.0), TAG_SIZE);
            if taken.len() < MAX_TAGS && !taken.iter().any(|other| other.intersects(place)) {
                tag(self.ui, place.min, Align2::LEFT_TOP, &name.to_string());
                taken.push(place);
            }
        }
    }
}
