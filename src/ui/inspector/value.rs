//! The field that suits a value's type.

use std::ops::RangeInclusive;

use egui::Ui;

use crate::material::{Numbers, Range, tidy};
use crate::stage::Color;
use crate::ui::theme::GAP;
use crate::ui::widgets::{Icon, color_field, icon_button, number_field, slider_field, switch};
use crate::words::tr;

/// Edits one scalar, vector or matrix column. Returns whether the user changed it.
pub fn field(ui: &mut Ui, name: &str, kind: &Numbers, numbers: &mut [f64]) -> bool {
    let count = numbers.len();
    let component_name =
        |index: usize| if count == 1 { name.to_owned() } else { format!("{name} {}", ["x", "y", "z", "w"][index % 4]) };
    let mut changed = false;
    match numbers {
        _ if kind.is_color => changed = color(ui, name, numbers),
        _ if kind.is_toggle => {
            for (index, number) in numbers.iter_mut().enumerate() {
                let mut is_on = *number != 0.0;
                if switch(ui, &component_name(index), &mut is_on) {
                    (*number, changed) = (f64::from(u8::from(is_on)), true);
                }
            }
        }
        [number] if kind.is_whole => {
            let mut whole = *number as i64;
            let limits = if kind.range.stated {
                kind.range.min as i64..=kind.range.max as i64
            } else {
                i32::MIN.into()..=i32::MAX.into()
            };
            if stepper(ui, name, &mut whole, limits) {
                (*number, changed) = (whole as f64, true);
            }
        }
        [number] => changed = slider_field(ui, name, number, kind.range),
        _ => {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 2.0;
            let width = (ui.available_width() + 3.0) / count as f32 - 3.0;
            for (index, number) in numbers.iter_mut().enumerate() {
                if number_field(ui, &component_name(index), number, kind.range, width) {
                    (*number, changed) = (if kind.is_whole { number.round() } else { *number }, true);
                }
            }
        }
    }
    changed
}

pub fn stepper(ui: &mut Ui, name: &str, value: &mut i64, limits: RangeInclusive<i64>) -> bool {
    let (low, high) = (*limits.start().min(limits.end()), *limits.end().max(limits.start()));
    let mut number = *value as f64;
    let range = Range { min: 0.0, max: 40.0, step: Some(1.0), stated: false };
    let decreases = icon_button(ui, Icon::Minus, &tr!(inspector_decrease, name)).clicked();
    let is_typed = number_field(ui, name, &mut number, range, ui.available_width() - 24.0 - GAP);
    let increases = icon_button(ui, Icon::Plus, &tr!(inspector_increase, name)).clicked();
    number += f64::from(increases) - f64::from(decreases);
    let is_edited = decreases || is_typed || increases;
    let edited = (number.round() as i64).clamp(low, high);
    is_edited && std::mem::replace(value, edited) != edited
}

/// Channels that the user did not touch keep their exact value, which may be above 1.
fn color(ui: &mut Ui, name: &str, numbers: &mut [f64]) -> bool {
    let before =
        Color([0, 1, 2, 3].map(|channel| numbers.get(channel).map_or(255, |level| (level * 255.0).round() as u8)));
    let mut after = before;
    let changed = color_field(ui, name, &mut after, numbers.len() == 4);
    for (number, (before, after)) in numbers.iter_mut().zip(before.0.into_iter().zip(after.0)) {
        if before != after {
            *number = tidy((f64::from(after) / 255.0 * 1e4).round() / 1e4);
        }
    }
    changed
}
