//! Handles on the picture: for centre-like and offset-like values, and for the node's place on a larger canvas.

use egui::{Align2, CursorIcon, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use crate::glsl::{Scalar, ValueType};
use crate::material::{Control, Value, naming, tidy};
use crate::stage::{Layout, Sprite};
use crate::ui::Session;
use crate::ui::canvas::size_of_px;
use crate::ui::overlay::tag;
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE, palette};
use crate::words::tr;

/// More would hide the picture.
const MAX_HANDLES: usize = 8;
/// A default further out than this is no UV, so the value counts pixels.
const MAX_UV: f64 = 2.0;

/// How a value of two numbers is a place on screen.
struct Space {
    zero: Pos2,
    /// How far one unit of each number goes. They are at right angles.
    axes: [Vec2; 2],
    is_offset: bool,
    /// A dragged value is rounded to this many steps a unit.
    steps: f64,
}

/// `node` and `frame` are where the node and the sprite's frame are on screen.
pub fn ui(ui: &mut Ui, session: &mut Session, node: Rect, layout: &Layout, sprite: &Sprite, frame: Rect) {
    if !session.settings.shows_handles {
        return;
    }
    let Some(loaded) = session.preview.tunable().cloned() else { return };
    let preset = &mut session.document.preset;
    if preset.stage.screen.is_none() && (preset.stage.backdrop.is_some() || preset.stage.canvas.is_some()) {
        let name = tr!(viewport_move_sprite);
        ui.painter().rect_stroke(
            node,
            0.0,
            Stroke::new(1.0, OVERLAY_INK.gamma_multiply(0.35)),
            egui::StrokeKind::Outside,
        );
        if let Some(corner) = handle(ui, node.left_top(), name, name) {
            let moved = (corner - node.left_top()) / node.size() * size_of_px(layout.node);
            let [x, y] = preset.stage.position.unwrap_or_default();
            preset.stage.position = Some([(x + f64::from(moved.x)).round(), (y - f64::from(moved.y)).round()]);
        }
    }
    let material = &session.document.preset.material;
    let controls = crate::ui::library::controls_of(&loaded);
    let mut placed = Vec::new();
    for control in controls.properties.values() {
        if crate::ui::inspector::is_shown(control, material, &controls)
            && (session.sets_keys(control) || !material.drivers.contains_key(&control.name))
            && let Some(space) = Space::of(control, sprite, frame)
        {
            placed.push((control, space));
        }
    }
    for (control, space) in placed.into_iter().take(MAX_HANDLES) {
        let ([x, y], Some(numbers)) = (&session.numbers_now(control)[..], control.numbers()) else {
            continue;
        };
        let at = space.zero + space.axes[0] * *x as f32 + space.axes[1] * *y as f32;
        if space.is_offset {
            ui.painter().line_segment([space.zero, at], Stroke::new(1.0, OVERLAY_INK.gamma_multiply(0.7)));
        }
        let name = tr!(viewport_drag, label = control.label());
        let Some(to) = handle(ui, at, control.label(), &name) else { continue };
        let range = numbers.range;
        let value =
            space.value_at(to).map(|number| if range.stated { number.clamp(range.min, range.max) } else { number });
        if session.sets_keys(control) {
            session.set_key(control, &value);
        } else {
            session.document.preset.material.set(&control.name, Some(Value::List(value.into())));
        }
    }
}

impl Space {
    /// Nothing for a value that is not a place.
    fn of(control: &Control, sprite: &Sprite, frame: Rect) -> Option<Self> {
        let numbers = control.numbers()?;
        let is_offset = naming::is_offset(&control.name);
        let is_pair = numbers.ty == ValueType::vector(Scalar::Float, 2) && numbers.count == 1;
        if !is_pair || !(is_offset || naming::is_point(&control.name)) {
            return None;
        }
        let is_in_pixels =
            naming::is_in_pixels(&control.name) || numbers.default().iter().any(|number| number.abs() > MAX_UV);
        let (zero, axes, steps) = if is_in_pixels {
            let pixel = frame.size() / size_of_px(sprite.size_px());
            (frame.min, [vec2(pixel.x, 0.0), vec2(0.0, pixel.y)], 10.0)
        } else {
            // UVs count over the whole picture, of which a trimmed or packed frame is a part, perhaps turned.
            let uv = |at: [f32; 2]| Vec2::from(sprite.uv(at));
            let corner = uv([0.0, 0.0]);
            let (across, down) = (uv([1.0, 0.0]) - corner, uv([0.0, 1.0]) - corner);
            let axes = [0, 1]
                .map(|axis| vec2(across[axis] / across.length_sq(), down[axis] / down.length_sq()) * frame.size());
            (frame.min - axes[0] * corner.x - axes[1] * corner.y, axes, 1000.0)
        };
        Some(Self { zero: if is_offset { frame.center() } else { zero }, axes, is_offset, steps })
    }

    fn value_at(&self, at: Pos2) -> [f64; 2] {
        let along = |axis: Vec2| f64::from((at - self.zero).dot(axis) / axis.length_sq());
        self.axes.map(|axis| tidy((along(axis) * self.steps).round() / self.steps))
    }
}

/// Returns where it is being dragged to.
fn handle(ui: &mut Ui, at: Pos2, caption: &str, name: &str) -> Option<Pos2> {
    let response = ui
        .interact(Rect::from_center_size(at, Vec2::splat(20.0)), ui.scope_id().with(name), Sense::drag())
        .on_hover_cursor(CursorIcon::Grab);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
    let is_lit = response.hovered() || response.dragged();
    ui.painter().circle_stroke(at, 7.0, Stroke::new(4.0, OVERLAY_SHADE));
    ui.painter().circle_stroke(at, 7.0, Stroke::new(2.0, if is_lit { palette(ui).accent } else { OVERLAY_INK }));
    if is_lit {
        tag(ui, at + vec2(18.0, 0.0), Align2::LEFT_CENTER, caption);
    }
    if response.drag_delta() == Vec2::ZERO { None } else { response.interact_pointer_pos() }
}
