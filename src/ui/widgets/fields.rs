//! Fields for values. Each returns whether the user changed the value; drawing one never does.

use egui::{
    Align, Button, ComboBox, DragValue, Key, Layout, Rect, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2,
    remap_clamp, vec2,
};

use crate::material::{Ease, Range, tidy};
use crate::ui::theme::{FIELD_HEIGHT, GAP, palette};
use crate::words::tr;

const NUMBER_WIDTH: f32 = 54.0;
const KNOB_RADIUS: f32 = 5.5;
/// Dragging a number this far takes it through its range, about as a slider would.
const DRAG_POINTS: f64 = 300.0;
/// In a very wide range, a drag must still be able to stop near a chosen value.
const MAX_STEP_PER_POINT: f64 = 2.0;

/// A number as short as it can be shown without losing much.
pub fn number(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { (3.0 - value.abs().log10().floor()).clamp(0.0, 5.0) };
    let text = format!("{value:.*}", decimals as usize);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}

/// A number to type or drag. It may pass the ends of a range that is not stated.
pub fn number_field(ui: &mut Ui, name: &str, value: &mut f64, range: Range, width: f32) -> bool {
    number_input(ui, name, value, range, width).inner
}

/// [`number_field`], with its response.
pub fn number_input(ui: &mut Ui, name: &str, value: &mut f64, range: Range, width: f32) -> egui::InnerResponse<bool> {
    let mut edited = *value;
    let speed = ((range.max - range.min) / DRAG_POINTS).min(MAX_STEP_PER_POINT);
    let mut field = DragValue::new(&mut edited)
        .speed(speed)
        .custom_formatter(|value, _| number(value))
        .update_while_editing(false)
        .clip_text(true);
    if range.stated {
        field = field.range(range.min..=range.max).clamp_existing_to_range(false);
    }
    let response = ui.add_sized([width, FIELD_HEIGHT], field).accessible_name(name);
    // Leaving the field parses its text again, which is rounded; that is not an edit.
    let is_edit =
        response.changed() && edited.is_finite() && (response.dragged() || number(*value).parse() != Ok(edited));
    if is_edit {
        *value = tidy(if response.dragged() { snapped(edited, range) } else { edited });
    }
    egui::InnerResponse::new(is_edit, response)
}

pub fn whole_field(ui: &mut Ui, name: &str, value: &mut u32, range: std::ops::RangeInclusive<u32>, width: f32) -> bool {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    ui.add_sized([width, FIELD_HEIGHT], field).accessible_name(name).changed()
}

/// The one text field of a dialog, which takes the focus.
pub fn name_field(ui: &mut Ui, name: &mut String, label: &str, example: &str) {
    let field =
        egui::TextEdit::singleline(name).hint_text(example).desired_width(f32::INFINITY).margin(6.0).char_limit(60);
    let field = ui.add(field).accessible_name(label);
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
}

/// A slider and its number, filling the width that is left.
pub fn slider_field(ui: &mut Ui, name: &str, value: &mut f64, range: Range) -> bool {
    let slid = slider(ui, name, value, range, ui.available_width() - NUMBER_WIDTH - GAP);
    number_field(ui, name, value, range, NUMBER_WIDTH) || slid
}

fn slider(ui: &mut Ui, name: &str, value: &mut f64, range: Range, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(24.0), FIELD_HEIGHT), Sense::click_and_drag());
    let rail = rect.x_range().shrink(KNOB_RADIUS);
    let before = *value;
    let is_primary = ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
    if is_primary && let Some(pointer) = response.interact_pointer_pos() {
        let aimed = lerp(range.min..=range.max, f64::from(remap_clamp(pointer.x, rail, 0.0..=1.0)));
        *value = tidy(snapped(aimed, range).clamp(range.min, range.max));
    } else if response.has_focus() {
        ui.memory_mut(|memory| {
            memory
                .set_focus_lock_filter(response.id, egui::EventFilter { horizontal_arrows: true, ..Default::default() })
        });
        let presses =
            ui.input(|input| input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64);
        if presses != 0.0 {
            *value = tidy((*value + presses * step(range)).clamp(range.min, range.max));
        }
    }
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), *value, name));

    let palette = palette(ui);
    let x_of = |value: f64| lerp(rail, ((value - range.min) / (range.max - range.min)).clamp(0.0, 1.0) as f32);
    let track = |from: f32, to: f32| {
        Rect::from_x_y_ranges(from.min(to)..=from.max(to), rect.center().y - 2.0..=rect.center().y + 2.0)
    };
    ui.painter().rect_filled(track(rect.left() + 2.0, rect.right() - 2.0), 2.0, palette.hover);
    ui.painter().rect_filled(
        track(if range.min < 0.0 { x_of(0.0) } else { rect.left() + 2.0 }, x_of(*value)),
        2.0,
        palette.accent,
    );
    let is_lit = response.hovered() || response.dragged() || response.has_focus();
    ui.painter().circle(
        pos2(x_of(*value), rect.center().y),
        KNOB_RADIUS + f32::from(is_lit),
        palette.accent,
        Stroke::new(1.5, palette.panel),
    );
    *value != before
}

/// The author's step, or a round one that gives a slider a few hundred stops.
fn step(range: Range) -> f64 {
    range.step.unwrap_or_else(|| 10_f64.powf(((range.max - range.min) / 100.0).log10().floor()))
}

fn snapped(value: f64, range: Range) -> f64 {
    let origin = if range.step.is_some() { range.min } else { 0.0 };
    let steps = ((value - origin) / step(range)).round();
    // Rounded again, so that -1 + 10 * 0.1 is zero and not a tiny remainder.
    ((origin + steps * step(range)) * 1e9).round() / 1e9
}

pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, FIELD_HEIGHT), Sense::click());
    *is_on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, name));
    let (palette, track) = (palette(ui), rect.shrink2(vec2(1.0, 3.0)));
    ui.painter().rect_filled(track, 8.0, if *is_on { palette.accent } else { palette.hover });
    let x = if *is_on { track.right() - 8.0 } else { track.left() + 8.0 };
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().circle_filled(
        pos2(x, rect.center().y),
        5.5 + f32::from(is_lit),
        if *is_on { palette.on_accent } else { palette.subdued },
    );
    response.clicked()
}

/// Fills the width that is left, and shows its name while it is empty.
pub fn search_field(ui: &mut Ui, name: &str, query: &mut String) -> bool {
    let field =
        egui::TextEdit::singleline(query).hint_text(name).align(egui::Align2::LEFT_CENTER).margin(vec2(8.0, 3.0));
    ui.add_sized([ui.available_width(), FIELD_HEIGHT + 2.0], field).accessible_name(name).changed()
}

/// A drop-down that fills the width that is left.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, name: &str, value: &mut T, options: &[(T, impl AsRef<str>)]) -> bool {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, text)| text.as_ref());
    let ink = palette(ui).subdued;
    let chevron = move |ui: &Ui, rect: Rect, _: &egui::style::WidgetVisuals, _| {
        ui.painter().text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            lucide_icons::Icon::ChevronDown.unicode(),
            egui::FontId::proportional(13.0),
            ink,
        );
    };
    let mut changed = false;
    let menu =
        ComboBox::from_id_salt(name).selected_text(shown).icon(chevron).width(ui.available_width()).truncate().show_ui(
            ui,
            |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                    for (option, text) in options {
                        if ui.add(Button::selectable(option == value, text.as_ref())).clicked() && option != value {
                            (*value, changed) = (option.clone(), true);
                        }
                    }
                });
            },
        );
    menu.response.accessible_name(name);
    changed
}

pub fn ease_choice(ui: &mut Ui, ease: &mut Ease) -> bool {
    let names = [
        tr!(inspector_linear),
        tr!(inspector_ease_in),
        tr!(inspector_ease_out),
        tr!(inspector_ease_in_and_out),
        tr!(inspector_hold),
    ];
    choice(ui, tr!(inspector_easing), ease, &Vec::from_iter(Ease::ALL.into_iter().zip(names)))
}
