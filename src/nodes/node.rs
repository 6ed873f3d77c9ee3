//! One node, read from what either engine saves.

use std::sync::Arc;

use serde_json::Value;

use super::entries::{class, is_enabled, list, number, numbers};
use super::expand::Saved;
use super::widget::Widget;
use super::{Camera, Content, Mask, Matrix, Renderer, Undrawn};
use crate::project::Generation;
use crate::source::SourceFile;

/// The layer `DEFAULT` of 3.x.
const DEFAULT_LAYER: f64 = (1 << 30) as f64;

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    /// The scene or the prefab that it comes from.
    pub file: Arc<SourceFile>,
    pub parent: Option<usize>,
    /// How many ancestors it has.
    pub depth: usize,
    /// The place after its last descendant.
    pub end: usize,
    /// Whether it and all its ancestors are.
    pub is_active: bool,
    /// Whether, as saved, it or an ancestor is inactive or wholly clear.
    pub is_hidden: bool,
    /// One bit, which a camera's visibility must have.
    pub layer: u32,
    pub size: [f64; 2],
    pub anchor: [f64; 2],
    pub world: Matrix,
    /// Its own, from 0 to 1, with its renderer's alpha. Its descendants are multiplied by it too.
    pub opacity: f64,
    /// Whether it has an enabled Canvas.
    pub is_canvas: bool,
    /// Whether 3.x draws what is below it: it has an enabled Canvas or RenderRoot2D.
    pub is_render_root: bool,
    pub renderer: Option<Renderer>,
    /// Nothing if it has none that clips.
    pub mask: Option<Mask>,
    /// Nothing if it has none that is enabled.
    pub camera: Option<Camera>,
    pub undrawn: Option<Undrawn>,
    /// Its own part of `is_active`.
    pub(super) is_on: bool,
    /// In its parent.
    pub(super) local: Matrix,
    pub(super) scale: [f64; 3],
    pub(super) widget: Option<Widget>,
}

impl Node {
    /// Its place in the tree is still to be filled in.
    pub(super) fn read(saved: &Saved, parent: Option<&Self>, generation: Generation) -> Self {
        let Saved { fields, components, .. } = saved;
        let named = |name: &str| components.iter().map(Arc::as_ref).find(|component| class(component) == name);
        let enabled = |name: &str| named(name).filter(|component| is_enabled(component));
        let mut renderer = Renderer::among(components, fields, generation);
        let (transform, opacity, layer, (local, scale)) = match generation {
            Generation::Three => (
                named("cc.UITransform").unwrap_or(&Value::Null),
                enabled("cc.UIOpacity").unwrap_or(&Value::Null),
                number(&fields["_layer"], DEFAULT_LAYER) as i64 as u32,
                local_in_3x(fields),
            ),
            Generation::Two => (&**fields, &**fields, group_in_2x(fields, parent), local_in_2x(fields)),
        };
        let alpha = renderer.as_ref().map_or(1.0, |renderer| f64::from(renderer.color.0[3]) / 255.0);
        let sprite = match &renderer {
            Some(Renderer { content: Content::Sprite(sprite), .. }) => Some(sprite),
            _ => None,
        };
        let mask = enabled("cc.Mask").and_then(|component| Mask::read(component, sprite, generation));
        let mut undrawn = None;
        for component in components.iter().filter(|component| is_enabled(component)) {
            // A 3.x Mask keeps a Graphics for its shape.
            if class(component) != "cc.Graphics" || mask.is_none() {
                undrawn = [undrawn, Undrawn::of(component)].into_iter().flatten().min();
            }
        }
        // A node has one renderer, and a Mask is that one, or takes it for its stencil.
        if named("cc.Mask").is_some() && (mask.is_some() || generation == Generation::Two) {
            renderer = None;
        }
        let is_on = fields["_active"] != false;
        let opacity = (number(&opacity["_opacity"], 255.0) / 255.0).clamp(0.0, 1.0) * alpha;
        let is_canvas = enabled("cc.Canvas").is_some();
        Self {
            name: fields["_name"].as_str().unwrap_or_default().to_owned(),
            file: saved.file.clone(),
            parent: None,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            end: 0,
            is_active: is_on && parent.is_none_or(|parent| parent.is_active),
            is_hidden: !is_on || opacity == 0.0 || parent.is_some_and(|parent| parent.is_hidden),
            layer,
            size: numbers(&transform["_contentSize"], ["width", "height"], 0.0),
            anchor: numbers(&transform["_anchorPoint"], ["x", "y"], 0.5),
            world: Matrix::IDENTITY,
            opacity,
            is_canvas,
            is_render_root: is_canvas || enabled("cc.RenderRoot2D").is_some(),
            renderer,
            mask,
            camera: enabled("cc.Camera").map(|component| Camera::read(component, generation)),
            undrawn: saved.unread.or(undrawn),
            is_on,
            local,
            scale,
            widget: enabled("cc.Widget").map(Widget::read),
        }
    }

    /// The bottom-left corner of its box, in its own space.
    pub fn box_origin(&self) -> [f64; 2] {
        [0, 1].map(|axis| -self.anchor[axis] * self.size[axis])
    }

    /// The corners of its box in the world, counter-clockwise from the bottom-left.
    pub fn corners(&self) -> [[f64; 2]; 4] {
        let ([left, bottom], [width, height]) = (self.box_origin(), self.size);
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|[x, y]| {
            let [x, y, _] = self.world.place([left + x, bottom + y]);
            [x, y]
        })
    }
}

fn quaternion(value: &Value) -> [f64; 4] {
    let [x, y, z] = numbers(value, ["x", "y", "z"], 0.0);
    [x, y, z, number(&value["w"], 1.0)]
}

/// The matrix, and the scale in it.
fn local_in_3x(fields: &Value) -> (Matrix, [f64; 3]) {
    let (origin, scale) =
        (numbers(&fields["_lpos"], ["x", "y", "z"], 0.0), numbers(&fields["_lscale"], ["x", "y", "z"], 1.0));
    (Matrix { origin, ..Matrix::scaled_and_turned(scale, quaternion(&fields["_lrot"])) }, scale)
}

/// 2.x draws in a plane, so z is dropped. Before 2.1.3 a node has a field for each part, and no `_trs`.
fn local_in_2x(fields: &Value) -> (Matrix, [f64; 3]) {
    let (position, mut rotation, scale) = match list(&fields["_trs"]["array"]).last_chunk::<10>() {
        Some(trs) => {
            let [x, y, _, qx, qy, qz, qw, sx, sy, sz] = trs.each_ref().map(|part| number(part, 0.0));
            ([x, y], [qx, qy, qz, qw], [sx, sy, sz])
        }
        None => {
            let [x, y, z] = numbers(&fields["_scale"], ["x", "y", "z"], 1.0);
            let scale = [number(&fields["_scaleX"], x), number(&fields["_scaleY"], y), z];
            (numbers(&fields["_position"], ["x", "y"], 0.0), quaternion(&fields["_quat"]), scale)
        }
    };
    let degrees = number(&fields["_eulerAngles"]["z"], -number(&fields["_rotationX"], 0.0));
    if fields["_is3DNode"] != true && (degrees != 0.0 || fields.get("_eulerAngles").is_some()) {
        let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
        rotation = [0.0, 0.0, sine, cosine];
    }
    let skew = Matrix::skewed(numbers(fields, ["_skewX", "_skewY"], 0.0));
    (Matrix { origin: [position[0], position[1], 0.0], ..Matrix::scaled_and_turned(scale, rotation) * skew }, scale)
}

fn group_in_2x(fields: &Value, parent: Option<&Node>) -> u32 {
    match number(&fields["_groupIndex"], number(&fields["groupIndex"], 0.0)) as u32 {
        0 => parent.map_or(1, |parent| parent.layer),
        group => 1_u32.rotate_left(group),
    }
}
