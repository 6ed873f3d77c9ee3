//! Things to click.

use egui::{Align2, Button, Color32, FontId, Response, RichText, Role, Sense, Stroke, TextStyle, Ui, WidgetInfo, vec2};

use crate::ui::theme::{BAR_HEIGHT, CORNER, FIELD_HEIGHT, palette};
use lucide_icons::Icon;

const ICON_SIZE: f32 = 14.0;

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(FIELD_HEIGHT + 2.0, FIELD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let palette = palette(ui);
    let is_lit = response.hovered() || response.has_focus();
    if is_on || is_lit {
        ui.painter().rect_filled(rect, CORNER, if is_on { palette.wash(palette.accent) } else { palette.hover });
    }
    let ink = if is_on {
        palette.accent
    } else if is_lit {
        palette.strong
    } else {
        palette.subdued
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(ICON_SIZE), ink);
    response.on_hover_text(name)
}

pub fn text_button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.add(Button::new((RichText::new(icon.unicode()).size(ICON_SIZE - 1.0), text))).accessible_name(text)
}

/// As wide as its panel.
pub fn wide_button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Center), |ui| text_button(ui, icon, text)).inner
}

/// The one action that a dialog or empty panel is for.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = palette(ui);
    ui.add(Button::new(RichText::new(text).color(palette.on_accent)).fill(palette.accent).min_size(vec2(72.0, 0.0)))
}

/// A small tinted label that can be clicked.
pub fn chip(ui: &mut Ui, text: &str, color: Color32) -> Response {
    ui.add(
        Button::new(RichText::new(text).small().color(color)).fill(palette(ui).wash(color)).corner_radius(10.0).small(),
    )
}

/// One of a few choices, side by side. Returns whether it changed.
pub fn segmented<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (option, name) in options {
            if ui.add(Button::new(*name).selected(*value == *option)).clicked() {
                *value = *option;
            }
        }
    });
    *value != before
}

/// Put it inside a [`super::bar`].
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    let palette = palette(ui);
    for (option, name) in options {
        let galley =
            ui.painter().layout_no_wrap((*name).into(), TextStyle::Body.resolve(ui.style()), Color32::PLACEHOLDER);
        let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 10.0, BAR_HEIGHT), Sense::click());
        if response.clicked() {
            *value = *option;
        }
        let is_chosen = *value == *option;
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_chosen, name));
        let ink =
            if is_chosen || response.hovered() || response.has_focus() { palette.strong } else { palette.subdued };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
        if is_chosen {
            ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom() - 1.5, Stroke::new(2.0, palette.accent));
        }
    }
}
