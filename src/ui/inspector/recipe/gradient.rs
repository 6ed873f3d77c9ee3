//! A gradient's bar, with stops to add, drag, colour and delete.

use egui::color_picker::show_color_at;
use egui::{Color32, Key, Mesh, Pos2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2};

use super::{Selection, strip};
use crate::material::Range;
use crate::recipe::{MAX_STOPS, Stop, color_at};
use crate::ui::inspector::rows::setting_with;
use crate::ui::theme::{FIELD_HEIGHT, palette};
use crate::ui::widgets::{Icon, color_field, icon_button, shown, slider_field};
use crate::words::tr;

const KNOB_RADIUS: f32 = 6.0;
const PLACE: Range = Range { min: 0.0, max: 1.0, step: Some(0.005), stated: true };

pub fn ui(ui: &mut Ui, label: &str, stops: &mut Vec<Stop>) {
    let mut selection = Selection::load(ui, stops.len());
    let area = strip(ui, FIELD_HEIGHT + KNOB_RADIUS + 2.0);
    let bar = Rect::from_min_size(area.min, vec2(area.width(), FIELD_HEIGHT));
    let place_of = |pointer: Pos2| (f64::from(remap_clamp(pointer.x, bar.x_range(), 0.0..=200.0))).round() / 200.0;

    let response = ui.interact(bar, selection.id.with("bar"), Sense::click());
    let name = tr!(recipe_bar, label);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &name));
    if response.clicked() && stops.len() < MAX_STOPS {
        let at = response.interact_pointer_pos().map_or(0.5, place_of);
        selection.index = stops.len();
        stops.push(Stop { at, color: color_at(stops, at) });
        put_in_order(stops, &mut selection.index);
    }
    response.on_hover_text(name);
    paint_bar(ui, bar, stops);

    // A dragged stop may pass others, and so is known by the selection and not by its knob.
    let (mut dragged_to, mut deletes) = (None, false);
    for (index, stop) in stops.iter().enumerate() {
        let center = pos2(lerp(bar.x_range(), stop.at as f32), bar.bottom());
        let rect = Rect::from_center_size(center, egui::Vec2::splat(2.0 * KNOB_RADIUS + 2.0));
        let knob = ui.interact(rect, selection.id.with(index), Sense::click_and_drag());
        knob.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(recipe_stop, label, number = index + 1)));
        if knob.clicked() || knob.secondary_clicked() || knob.drag_started() || knob.gained_focus() {
            selection.index = index;
        }
        if knob.dragged() {
            dragged_to = knob.interact_pointer_pos().map(place_of);
        }
        deletes |= knob.secondary_clicked() || (knob.has_focus() && ui.input(|input| input.key_pressed(Key::Delete)));
        let ring = if index == selection.index { palette(ui).accent } else { palette(ui).subdued };
        ui.painter().circle_filled(center, KNOB_RADIUS + 1.5 + f32::from(knob.hovered()), ring);
        let fill = shown(stop.color).to_opaque();
        ui.painter().circle(center, KNOB_RADIUS - 1.5, fill, Stroke::new(1.0, palette(ui).panel));
    }

    let can_delete = stops.len() > 1;
    let Some(stop) = stops.get_mut(selection.index) else { return };
    stop.at = dragged_to.unwrap_or(stop.at);
    setting_with(ui, tr!(recipe_stop_color), |ui, actions, label| {
        color_field(ui, label, &mut stop.color, true);
        deletes |= can_delete && icon_button(actions, Icon::Trash2, tr!(recipe_delete_stop)).clicked();
    });
    setting_with(ui, tr!(recipe_stop_place), |ui, _, label| _ = slider_field(ui, label, &mut stop.at, PLACE));
    if deletes && can_delete {
        stops.remove(selection.index);
    } else {
        put_in_order(stops, &mut selection.index);
    }
    selection.store(ui);
}

/// Moves the one stop that may be out of order, and its index with it.
fn put_in_order(stops: &mut Vec<Stop>, index: &mut usize) {
    let moved = stops.remove(*index);
    let earliest = stops.partition_point(|stop| stop.at < moved.at);
    *index = (*index).clamp(earliest, stops.partition_point(|stop| stop.at <= moved.at));
    stops.insert(*index, moved);
}

fn paint_bar(ui: &Ui, bar: Rect, stops: &[Stop]) {
    show_color_at(ui.painter(), Color32::TRANSPARENT, bar);
    let (mut mesh, columns) = (Mesh::default(), bar.width().ceil() as u32);
    for column in 0..columns {
        let [left, right] = [column, column + 1].map(|edge| lerp(bar.x_range(), edge as f32 / columns as f32));
        let color = color_at(stops, (f64::from(column) + 0.5) / f64::from(columns));
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=right, bar.y_range()), shown(color));
    }
    ui.painter().add(mesh);
}
