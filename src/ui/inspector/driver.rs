//! The rows of a property that a driver moves.

use egui::Ui;

use super::actions::{self, name_of};
use super::curve;
use super::rows::{SECONDS, setting, value_setting};
use crate::material::{Control, Motion, Numbers, Range, SizeOf, WaveShape};
use crate::ui::Session;
use crate::ui::theme::palette;
use crate::ui::widgets::{Icon, choice, icon_button, number, row_with, slider_field, switch};
use crate::words::tr;

pub fn ui(ui: &mut Ui, session: &mut Session, control: &Control, kind: &Numbers) {
    let Some(mut motion) =
        session.document.preset.material.drivers.get(&control.name).map(|driver| driver.motion.clone())
    else {
        return;
    };
    let inputs = session.shot().map(|shot| shot.driver_inputs());
    let now = inputs.map(|inputs| motion.numbers(&inputs, kind.default().len())).unwrap_or_default();
    let is_changed = actions::differs_from_start(session, control);
    let id = ui.scope_id().with(std::mem::discriminant(&motion));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(is_changed && motion.depends_on_time());
    let before = motion.clone();
    let response = row_with(ui, control.label(), is_changed, |ui, actions| {
        let name = tr!(inspector_settings_of, label = control.label());
        is_open ^= icon_button(ui, if is_open { Icon::ChevronDown } else { Icon::ChevronRight }, &name).clicked();
        ui.colored_label(palette(ui).motion, name_of(&motion));
        if let ([red, green, blue, ..], true) = (&now[..], kind.is_color) {
            let [red, green, blue] = [red, green, blue].map(|level| (level * 255.0).round() as u8);
            egui::color_picker::show_color(ui, egui::Color32::from_rgb(red, green, blue), egui::vec2(40.0, 16.0));
        } else {
            ui.add(
                egui::Label::new(
                    now.iter()
                        .take(4)
                        .map(|value| number((value * 100.0).round() / 100.0))
                        .collect::<Vec<_>>()
                        .join(", "),
                )
                .truncate(),
            );
        }
        actions::ui(actions, session, control, is_changed);
    });
    actions::tooltip(response, control);
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if is_open {
        let top = ui.cursor().top();
        settings_ui(ui, &mut motion, kind, &mut session.clock.time_secs);
        ui.painter().vline(
            ui.max_rect().left() + 14.0,
            top + 2.0..=ui.cursor().top() - 2.0,
            egui::Stroke::new(2.0, palette(ui).wash(palette(ui).motion)),
        );
    }
    if motion != before
        && let Some(driver) = session.document.preset.material.drivers.get_mut(&control.name)
    {
        driver.motion = motion;
    }
}

fn settings_ui(ui: &mut Ui, motion: &mut Motion, kind: &Numbers, time_secs: &mut f64) {
    let slider = |ui: &mut Ui, label: &str, value: &mut f64, range: Range| {
        setting(ui, label, |ui, label| slider_field(ui, label, value, range))
    };
    match motion {
        Motion::Clock { scale, offset, wrap } => {
            slider(ui, tr!(inspector_scale), scale, Range { min: -5.0, max: 5.0, ..SECONDS });
            slider(ui, tr!(inspector_offset), offset, SECONDS);
            let mut limit = wrap.unwrap_or(0.0);
            if slider(ui, tr!(inspector_wrap_at), &mut limit, SECONDS) {
                *wrap = (limit > 0.0).then_some(limit);
            }
        }
        Motion::Wave { shape, from, to, period, phase } => {
            let shapes = [
                (WaveShape::Sine, tr!(inspector_sine)),
                (WaveShape::Triangle, tr!(inspector_triangle)),
                (WaveShape::Square, tr!(inspector_square)),
                (WaveShape::Saw, tr!(inspector_saw)),
            ];
            setting(ui, tr!(inspector_shape), |ui, label| choice(ui, label, shape, &shapes));
            value_setting(ui, tr!(inspector_from), kind, from);
            value_setting(ui, tr!(inspector_to), kind, to);
            slider(ui, tr!(inspector_period), period, Range { min: 0.1, ..SECONDS });
            slider(ui, tr!(inspector_phase), phase, Range { max: 1.0, ..SECONDS });
        }
        Motion::Size { of, axis, inverse } => {
            let sources = [
                (SizeOf::Sprite, tr!(inspector_size_of_sprite)),
                (SizeOf::Node, tr!(inspector_node)),
                (SizeOf::Canvas, tr!(inspector_canvas)),
            ];
            setting(ui, tr!(inspector_size_of), |ui, label| choice(ui, label, of, &sources));
            let mut side = axis.unwrap_or(0);
            if kind.ty.rows == 1
                && setting(ui, tr!(inspector_side), |ui, label| {
                    choice(ui, label, &mut side, &[(0, tr!(inspector_width)), (1, tr!(inspector_height))])
                })
            {
                *axis = Some(side);
            }
            setting(ui, tr!(inspector_reciprocal), |ui, label| switch(ui, label, inverse));
        }
        Motion::Keyframes { keys, repeat } => curve::ui(ui, keys, repeat, kind, time_secs),
        Motion::NodeColor | Motion::Sprite => {}
    }
}
