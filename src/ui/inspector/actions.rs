//! What every property's row has besides its value: the animate and reset buttons, and a tooltip.

use egui::{Popup, Ui};

use super::rows::reset_button;
use crate::material::{Control, Ease, Key, Motion, Numbers, Repeat, SizeOf, Value, WaveShape};
use crate::ui::Session;
use crate::ui::widgets::{Icon, icon_toggle};
use crate::words::tr;

/// The buttons at the right edge: animate, and reset.
pub fn ui(ui: &mut Ui, session: &mut Session, control: &Control, is_changed: bool) {
    match control.numbers().filter(|kind| !kind.is_toggle && kind.count == 1 && kind.ty.columns == 1) {
        Some(kind) => motion_menu_ui(ui, session, control, kind),
        None => ui.add_space(24.0),
    }
    if is_changed && reset_button(ui, control.label()) {
        let starters = session.document.baseline().clone();
        let material = &mut session.document.preset.material;
        material.set(&control.name, starters.properties.get(&control.name).cloned());
        if let Some(driver) = starters.drivers.get(&control.name) {
            material.drivers.insert(control.name.clone(), driver.clone());
        }
    }
}

/// Whether the control's value or driver is other than it starts with.
pub fn differs_from_start(session: &Session, control: &Control) -> bool {
    let [material, starters] = [&session.document.preset.material, session.document.baseline()];
    material.drivers.get(&control.name) != starters.drivers.get(&control.name)
        || material.value(control.passes[0], &control.name) != starters.value(0, &control.name)
}

pub fn tooltip(label: egui::Response, control: &Control) {
    label.on_hover_ui(|ui| {
        if let Some(tooltip) = &control.editor.tooltip {
            ui.label(tooltip);
        }
        let ty = match control.numbers() {
            Some(kind) => kind.ty.to_string(),
            None => "sampler".to_owned(),
        };
        ui.label(egui::RichText::new(format!("{ty} {}", control.name)).monospace().weak());
    });
}

pub fn name_of(motion: &Motion) -> &'static str {
    match motion {
        Motion::Clock { .. } => tr!(inspector_clock),
        Motion::Wave { .. } => tr!(inspector_wave),
        Motion::Keyframes { .. } => tr!(inspector_keyframes),
        Motion::Size { .. } => tr!(window_size),
        Motion::NodeColor => tr!(inspector_node_color),
        Motion::Sprite => tr!(inspector_sprite_itself),
    }
}

fn motion_menu_ui(ui: &mut Ui, session: &mut Session, control: &Control, kind: &Numbers) {
    let material = &mut session.document.preset.material;
    let is_driven = material.drivers.contains_key(&control.name);
    let button = icon_toggle(ui, Icon::Activity, &tr!(inspector_animate, label = control.label()), is_driven);
    Popup::menu(&button).show(|ui| {
        let current = control.current(material, control.passes[0]);
        let (from, to) = match current.len() {
            1 => (vec![kind.range.min], vec![kind.range.max]),
            _ if kind.is_color => (current.clone(), vec![1.0; current.len()]),
            _ => (
                current.clone(),
                current.iter().map(|number| crate::material::tidy((number + kind.range.max) / 2.0)).collect(),
            ),
        };
        let mut motions = vec![
            Motion::Keyframes {
                keys: vec![Key::new(0.0, &from, Ease::InOut), Key::new(1.0, &to, Ease::InOut)],
                repeat: Repeat::Loop,
            },
            Motion::Wave {
                shape: WaveShape::Sine,
                from: Value::from_numbers(&from),
                to: Value::from_numbers(&to),
                period: 2.0,
                phase: 0.0,
            },
            Motion::Clock {
                scale: 1.0,
                offset: 0.0,
                wrap: (kind.range.stated || kind.is_color).then_some(kind.range.max),
            },
        ];
        motions.push(if kind.is_color {
            Motion::NodeColor
        } else {
            Motion::Size { of: SizeOf::Sprite, axis: None, inverse: false }
        });
        for motion in motions {
            if ui.button(name_of(&motion)).clicked() {
                session.clock.is_playing |= motion.depends_on_time();
                material.drivers.insert(control.name.clone(), motion.into());
            }
        }
        if is_driven {
            ui.separator();
            if ui.button(tr!(inspector_no_animation)).clicked() {
                material.drivers.shift_remove(&control.name);
            }
        }
    });
}
