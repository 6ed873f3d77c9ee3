//! A colour swatch that opens a picker, with the colour's hex code beside it.

use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::Hsva;
use egui::{Color32, Popup, PopupCloseBehavior, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo, vec2};

use crate::stage::Color;
use crate::ui::theme::{FIELD_HEIGHT, GAP, palette};

const HEX_WIDTH: f32 = 84.0;

/// Fills the width that is left. Returns whether the user changed the colour.
pub fn color_field(ui: &mut Ui, name: &str, color: &mut Color, has_alpha: bool) -> bool {
    let before = *color;
    let (rect, swatch) = ui.allocate_exact_size(
        vec2((ui.available_width() - HEX_WIDTH - GAP).max(24.0), FIELD_HEIGHT - 2.0),
        Sense::click(),
    );
    swatch.widget_info(|| WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), name));
    let [red, green, blue, alpha] = color.0;
    show_color_at(ui.painter(), Color32::from_rgba_unmultiplied(red, green, blue, alpha), rect);
    ui.painter().rect_stroke(
        rect,
        2.0,
        Stroke::new(1.0, if swatch.hovered() { palette(ui).subdued } else { palette(ui).hover }),
        StrokeKind::Outside,
    );

    Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().slider_width = 240.0;
        // Kept between frames, or the hue would be lost at black and at grey.
        let kept =
            ui.data(|data| data.get_temp::<Hsva>(swatch.id)).filter(|kept| kept.to_srgba_unmultiplied() == color.0);
        let mut picked =
            kept.unwrap_or_else(|| Hsva { a: f32::from(alpha) / 255.0, ..Hsva::from_srgb([red, green, blue]) });
        if color_picker_hsva_2d(ui, &mut picked, if has_alpha { Alpha::OnlyBlend } else { Alpha::Opaque }) {
            color.0 = picked.to_srgba_unmultiplied();
            ui.data_mut(|data| data.insert_temp(swatch.id, picked));
        }
    });

    let id = swatch.id.with("hex");
    let typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| color.to_string());
    let field =
        TextEdit::singleline(&mut text).id(id).font(egui::TextStyle::Monospace).align(egui::Align2::LEFT_CENTER);
    if ui.add_sized([HEX_WIDTH, FIELD_HEIGHT], field).accessible_name(name).changed() {
        *color = text.trim().parse().unwrap_or(*color);
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    if !has_alpha {
        color.0[3] = alpha;
    }
    *color != before
}
