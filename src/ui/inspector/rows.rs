//! The kinds of row that the inspector's parts share.

use egui::Ui;

use super::value;
use crate::material::{Numbers, Range, Value};
use crate::ui::theme::GAP;
use crate::ui::widgets::{Icon, icon_button, row_with, whole_field};
use crate::words::tr;

pub const SECONDS: Range = Range { min: 0.0, max: 10.0, step: None, stated: false };

/// A row for a setting that may be unset. `shown` is what it comes to then.
pub fn optional<T: Clone>(
    ui: &mut Ui,
    label: &str,
    setting: &mut Option<T>,
    shown: T,
    field: impl FnOnce(&mut Ui, &str, &mut T) -> bool,
) -> egui::Response {
    row_with(ui, label, setting.is_some(), |ui, actions| {
        let mut value = setting.clone().unwrap_or(shown);
        if field(ui, label, &mut value) {
            *setting = Some(value);
        } else if setting.is_some() && reset_button(actions, label) {
            *setting = None;
        }
    })
}

/// A row under the property's own. `field` gets the label.
pub fn setting(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui, &str) -> bool) -> bool {
    let mut changed = false;
    setting_with(ui, label, |ui, _, label| changed = field(ui, label));
    changed
}

/// The same, with room for actions.
pub fn setting_with(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui, &mut Ui, &str)) {
    row_with(ui, &format!("    {label}"), false, |ui, actions| contents(ui, actions, label));
}

pub fn value_setting(ui: &mut Ui, label: &str, kind: &Numbers, stored: &mut Value) {
    let mut numbers = stored.numbers().unwrap_or_default();
    numbers.resize(kind.ty.rows, 0.0);
    if setting(ui, label, |ui, label| value::field(ui, label, kind, &mut numbers)) {
        *stored = Value::from_numbers(&numbers);
    }
}

pub fn reset_button(ui: &mut Ui, label: &str) -> bool {
    icon_button(ui, Icon::RotateCcw, &tr!(inspector_reset, label)).clicked()
}

/// Two whole numbers side by side, such as a width and a height.
pub fn size_field(ui: &mut Ui, label: &str, size: &mut [u32; 2]) -> bool {
    let width = (ui.available_width() - GAP) / 2.0;
    let names = [tr!(inspector_width_of, label), tr!(inspector_height_of, label)];
    let mut is_changed = false;
    for (side, name) in size.iter_mut().zip(names) {
        is_changed |= whole_field(ui, &name, side, 1..=crate::stage::MAX_SIDE_PX, width);
    }
    is_changed
}
