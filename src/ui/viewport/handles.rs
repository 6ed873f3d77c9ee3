//! Handles on the picture: for centre-like and offset-like values, and for the node's place on a larger canvas.

use egui::{Align2, CursorIcon, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::tag;
use crate::glsl::{Scalar, ValueType};
use crate::material::{Control, Value, naming, tidy};
use crate::stage::Layout;
use crate::ui::Session;
use crate::ui::canvas::size_of_px;
use crate::ui::language::tr;
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE, palette};

const MAX_HANDLES: usize = 8;

pub fn ui(ui: &mut Ui, session: &mut Session, node: Rect, layout: &Layout) {
    let Some(loaded) = session.preview.tunable().cloned().filter(|_| session.settings.shows_handles) else { return };
    let preset = &mut session.document.preset;
    if preset.stage.backdrop.is_some() || preset.stage.canvas.is_some() {
        let name = tr("Move the sprite", "移动精灵");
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
    let material = &mut preset.material;
    let placed = loaded.controls.properties.values().filter(|control| {
        crate::ui::inspector::is_shown(control, material, &loaded.controls)
            && !material.drivers.contains_key(&control.name)
    });
    for (control, (origin, unit)) in placed
        .filter_map(|control| Some((control, space_of(control, node, layout)?)))
        .take(MAX_HANDLES)
        .collect::<Vec<_>>()
    {
        let ([x, y], Some(numbers)) = (&control.current(material, control.passes[0])[..], control.numbers()) else {
            continue;
        };
        let at = origin + vec2(*x as f32, *y as f32) * unit;
        if origin != node.min {
            ui.painter().line_segment([origin, at], Stroke::new(1.0, OVERLAY_INK.gamma_multiply(0.7)));
        }
        if let Some(to) = handle(
            ui,
            at,
            control.label(),
            &tr(format!("Drag {}", control.label()), format!("拖动 {}", control.label())),
        ) {
            let (value, range) = ((to - origin) / unit, numbers.range);
            let precision = if unit.x < node.width() / 2.0 { 10.0 } else { 1000.0 };
            let rounded = [value.x, value.y].map(|number| tidy((f64::from(number) * precision).round() / precision));
            material.set(
                &control.name,
                Some(Value::List(
                    rounded.map(|number| if range.stated { number.clamp(range.min, range.max) } else { number }).into(),
                )),
            );
        }
    }
}

/// Where a value's zero is on screen, and how far one unit goes. Nothing for a value that is not a place.
fn space_of(control: &Control, node: Rect, layout: &Layout) -> Option<(Pos2, Vec2)> {
    let numbers =
        control.numbers().filter(|numbers| numbers.ty == ValueType::vector(Scalar::Float, 2) && numbers.count == 1)?;
    let is_in_pixels = naming::is_in_pixels(&control.name) || numbers.default().iter().any(|number| number.abs() > 2.0);
    let unit = if is_in_pixels { node.size() / size_of_px(layout.sprite) } else { node.size() };
    if naming::is_offset(&control.name) {
        Some((node.center(), unit))
    } else {
        naming::is_point(&control.name).then_some((node.min, unit))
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
    response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
}
