//! Keyframes on a curve: drag a key to move it, double-click to add one, right-click one to remove it.

use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2, remap, vec2};

use super::rows::{SECONDS, setting, value_setting};
use crate::material::{DriverInputs, Ease, Key, Motion, Numbers, Range, Repeat, Value, keys, tidy};
use crate::stage::{Color, Layout};
use crate::ui::theme::{CORNER, PADDING, palette};
use crate::ui::widgets::{Icon, choice, ease_choice, held_while_dragging, icon_button, number, row_with, slider_field};
use crate::words::tr;

const HEIGHT: f32 = 116.0;
/// Enough straight pieces to look smooth at the panel's widest.
const CURVE_PIECES: u32 = 120;

/// The part of time and value that the plot shows.
#[derive(Clone, Copy)]
struct Plot {
    rect: Rect,
    end_secs: f64,
    values: [f64; 2],
}

impl Plot {
    fn position(&self, time: f64, value: f64) -> Pos2 {
        pos2(
            remap(time as f32, 0.0..=self.end_secs as f32, self.rect.x_range()),
            remap(value as f32, self.values[1] as f32..=self.values[0] as f32, self.rect.y_range()),
        )
    }

    fn time_at(&self, point: Pos2) -> f64 {
        tidy(
            (f64::from(remap(point.x, self.rect.x_range(), 0.0..=self.end_secs as f32)).max(0.0) * 100.0).round()
                / 100.0,
        )
    }

    fn value_at(&self, point: Pos2) -> f64 {
        let value = f64::from(remap(point.y, self.rect.y_range(), self.values[1] as f32..=self.values[0] as f32))
            .clamp(self.values[0], self.values[1]);
        number(value).parse().unwrap_or(value)
    }
}

pub fn ui(ui: &mut Ui, keys: &mut Vec<Key>, repeat: &mut Repeat, kind: &Numbers, time_secs: &mut f64) {
    let id = ui.scope_id().with("chosen key");
    let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    plot_ui(ui, keys, *repeat, kind, &mut chosen, *time_secs);
    chosen = chosen.min(keys.len().saturating_sub(1));
    let room = if keys.is_empty() { 0.0..=0.0 } else { keys::room_of(keys, chosen, 0.0) };
    let (mut removes, mut adds, can_remove) = (false, false, keys.len() > 1);
    if let Some(key) = keys.get_mut(chosen) {
        let label = tr!(inspector_key_time);
        row_with(ui, &format!("    {label}"), false, |ui, actions| {
            if slider_field(ui, label, &mut key.time, Range { max: 5.0, ..SECONDS }) {
                key.time = key.time.clamp(*room.start(), *room.end());
            }
            removes = actions
                .add_enabled_ui(can_remove, |ui| icon_button(ui, Icon::Trash, tr!(inspector_remove_this_key)))
                .inner
                .clicked();
            adds = icon_button(actions, Icon::Plus, tr!(inspector_add_key)).clicked();
        });
        value_setting(ui, tr!(inspector_key_value), kind, &mut key.value);
        setting(ui, tr!(inspector_easing), |ui, _| ease_choice(ui, &mut key.ease));
    }
    if removes {
        keys.remove(chosen);
    } else if adds {
        let time =
            keys.get(chosen + 1).map_or(keys[chosen].time + 1.0, |next| tidy((keys[chosen].time + next.time) / 2.0));
        chosen = insert(keys, time, kind);
    }
    let repeats = [
        (Repeat::Once, tr!(inspector_once)),
        (Repeat::Loop, tr!(window_loop)),
        (Repeat::PingPong, tr!(inspector_back_and_forth)),
    ];
    if setting(ui, tr!(inspector_repeat), |ui, label| choice(ui, label, repeat, &repeats)) {
        *time_secs = 0.0;
    }
    ui.data_mut(|data| data.insert_temp(id, chosen));
}

fn plot_ui(ui: &mut Ui, keys: &mut Vec<Key>, repeat: Repeat, kind: &Numbers, chosen: &mut usize, time_secs: f64) {
    let (outer, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let frame = Rect::from_min_max(outer.min + vec2(2.0 * PADDING, 3.0), outer.max - vec2(PADDING, 3.0));
    let response =
        ui.interact(frame, ui.scope_id().with("curve"), Sense::click()).on_hover_text(tr!(inspector_curve_tip));
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!(inspector_curve)));
    let bounds = if kind.is_color { [0.0, 1.0] } else { [kind.range.min, kind.range.max] };
    let values = keys
        .iter()
        .filter_map(|key| key.value.numbers())
        .flatten()
        .fold(bounds, |[low, high], value| [low.min(value), high.max(value)]);
    let length = keys.last().map_or(0.0, |last| last.time);
    let wanted = Plot { rect: frame.shrink2(vec2(10.0, 14.0)), end_secs: (length * 1.2).max(0.5), values };
    let plot = held_while_dragging(ui, response.id, wanted);

    let (palette, painter) = (palette(ui), ui.painter_at(frame));
    let color_of =
        |component: usize| if kind.ty.rows == 1 { palette.motion } else { palette.components[component % 4] };
    painter.rect_filled(frame, CORNER, palette.band);
    for value in plot.values {
        painter.hline(frame.x_range(), plot.position(0.0, value).y, Stroke::new(1.0, palette.divider));
    }
    for (anchor, text) in [
        (Align2::LEFT_TOP, number(plot.values[1])),
        (Align2::RIGHT_BOTTOM, tr!(inspector_seconds, seconds = number(plot.end_secs))),
    ] {
        painter.text(
            anchor.pos_in_rect(&frame.shrink2(vec2(5.0, 1.0))),
            anchor,
            text,
            FontId::proportional(9.5),
            palette.subdued,
        );
    }
    let samples: Vec<(f64, Vec<f64>)> = (0..=CURVE_PIECES)
        .map(|step| plot.end_secs * f64::from(step) / f64::from(CURVE_PIECES))
        .map(|time| (time, keys::numbers_at(keys, time)))
        .collect();
    for component in 0..kind.ty.rows {
        let points = samples.iter().filter_map(|(time, numbers)| Some(plot.position(*time, *numbers.get(component)?)));
        painter.add(Shape::line(points.collect(), Stroke::new(1.5, color_of(component))));
    }
    let clock =
        Motion::Keyframes { keys: [0.0, length].map(|time| Key::new(time, &[time], Ease::Linear)).into(), repeat };
    painter.vline(
        plot.position(numbers_at(&clock, time_secs, 1)[0], 0.0).x,
        frame.y_range(),
        Stroke::new(1.0, palette.subdued),
    );

    let mut removed = None;
    for index in 0..keys.len() {
        let mut numbers = keys[index].value.numbers().unwrap_or_default();
        for component in 0..numbers.len().min(kind.ty.rows) {
            let at = plot.position(keys[index].time, numbers[component]);
            let point = ui.interact(
                Rect::from_center_size(at, Vec2::splat(14.0)),
                response.id.with((index, component)),
                Sense::click_and_drag(),
            );
            point.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!(inspector_key, number = index + 1)));
            if point.is_pointer_button_down_on() || point.clicked() {
                *chosen = index;
            }
            if point.dragged()
                && let Some(pointer) = point.interact_pointer_pos()
            {
                let room = keys::room_of(keys, index, 0.0);
                numbers[component] = plot.value_at(pointer);
                keys[index].time = plot.time_at(pointer).clamp(*room.start(), *room.end());
                keys[index].value = Value::from_numbers(&numbers);
            }
            if point.secondary_clicked() && keys.len() > 1 {
                removed = Some(index);
            }
            let fill = if *chosen == index { palette.strong } else { palette.band };
            painter.circle(at, if point.hovered() { 5.0 } else { 4.0 }, fill, Stroke::new(1.5, color_of(component)));
        }
    }
    if let Some(index) = removed {
        keys.remove(index);
    } else if response.double_clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        *chosen = insert(keys, plot.time_at(pointer), kind);
        if kind.ty.rows == 1 {
            keys[*chosen].value = Value::Number(plot.value_at(pointer));
        }
    }
}

/// Adds a key on the curve as it is, and returns its index.
fn insert(keys: &mut Vec<Key>, time: f64, kind: &Numbers) -> usize {
    let mut numbers: Vec<f64> = keys::numbers_at(keys, time).into_iter().map(tidy).collect();
    numbers.resize(kind.ty.rows, 0.0);
    keys::insert(keys, time, &numbers, Ease::InOut)
}

/// Keyframes depend on the time alone, so any stage will do.
fn numbers_at(keyframes: &Motion, time_secs: f64, count: usize) -> Vec<f64> {
    let layout = Layout { canvas: [1; 2], node: [1; 2], origin: [0.0; 2], sprite: [1; 2] };
    keyframes.numbers(&DriverInputs { time_secs, layout, node_color: Color::WHITE }, count)
}
