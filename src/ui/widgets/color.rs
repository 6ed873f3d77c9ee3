//! A colour swatch that opens a picker, with the colour's hex code beside it.

use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{
    Color32, Mesh, Popup, PopupCloseBehavior, Role, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::buttons::wide_button;
use super::eyedropper::Eyedropper;
use crate::stage::Color;
use crate::ui::theme::{FIELD_HEIGHT, GAP, OVERLAY_INK, OVERLAY_SHADE, palette};
use crate::words::tr;

const HEX_WIDTH: f32 = 84.0;
const PICKER_WIDTH: f32 = 220.0;

/// Hue, saturation, value and alpha, each from 0 to 1.
type Hsva = [f32; 4];

/// Fills the width that is left. Returns whether the user changed the colour.
pub fn color_field(ui: &mut Ui, name: &str, color: &mut Color, has_alpha: bool) -> bool {
    let before = *color;
    let (rect, swatch) = ui.allocate_exact_size(
        vec2((ui.available_width() - HEX_WIDTH - GAP).max(24.0), FIELD_HEIGHT - 2.0),
        Sense::click(),
    );
    swatch.widget_info(|| WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), name));
    show_color_at(ui.painter(), shown(*color), rect);
    ui.painter().rect_stroke(
        rect,
        2.0,
        Stroke::new(1.0, if swatch.hovered() { palette(ui).subdued } else { palette(ui).hover }),
        StrokeKind::Outside,
    );

    Popup::menu(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        // Kept between frames, or the hue would be lost at black and at grey.
        let kept = ui.data(|data| data.get_temp::<Hsva>(swatch.id)).filter(|kept| to_color(*kept) == *color);
        let picked = picker(ui, kept.unwrap_or_else(|| to_hsva(*color)), has_alpha);
        *color = to_color(picked);
        ui.data_mut(|data| data.insert_temp(swatch.id, picked));
        // A dialog keeps clicks from the viewport.
        let is_in_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        if !is_in_dialog && wide_button(ui, Icon::Pipette, tr!(recipe_eyedropper)).clicked() {
            Eyedropper::toggle(ui.ctx(), swatch.id);
            ui.close();
        }
    });
    if let Some(Color([red, green, blue, _])) = Eyedropper::take(ui.ctx(), swatch.id) {
        *color = Color([red, green, blue, before.0[3]]);
    }

    let id = swatch.id.with("hex");
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let typed = if is_typing { ui.data(|data| data.get_temp::<String>(id)) } else { None };
    let mut text = typed.unwrap_or_else(|| color.to_string());
    let field =
        TextEdit::singleline(&mut text).id(id).font(egui::TextStyle::Monospace).align(egui::Align2::LEFT_CENTER);
    if ui.add_sized([HEX_WIDTH, FIELD_HEIGHT], field).accessible_name(name).changed()
        && let Ok(typed) = text.trim().parse()
    {
        *color = typed;
        // Six digits say nothing of alpha.
        if text.trim().trim_start_matches('#').len() == 6 {
            color.0[3] = before.0[3];
        }
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    if !has_alpha {
        color.0[3] = before.0[3];
    }
    *color != before
}

fn picker(ui: &mut Ui, [hue, saturation, value, alpha]: Hsva, has_alpha: bool) -> Hsva {
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.set_max_width(PICKER_WIDTH);
    let shade = pad(ui, tr!(inspector_saturation_and_value), 150.0, vec2(saturation, 1.0 - value), |at| {
        [hue, at.x, 1.0 - at.y, 1.0]
    });
    let hue = pad(ui, tr!(inspector_hue), 14.0, vec2(hue, 0.5), |at| [at.x, 1.0, 1.0, 1.0]).x;
    let alpha = if has_alpha {
        pad(ui, tr!(inspector_alpha), 14.0, vec2(alpha, 0.5), |at| [hue, saturation, value, at.x]).x
    } else {
        alpha
    };
    [hue, shade.x, 1.0 - shade.y, alpha]
}

/// A gradient with a mark on it, both in fractions of its size. Returns where the mark is now.
fn pad(ui: &mut Ui, name: &str, height: f32, mark: Vec2, color_at: impl Fn(Vec2) -> Hsva) -> Vec2 {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(PICKER_WIDTH, height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    let pointed = response.interact_pointer_pos().map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size());
    let mut mesh = Mesh::default();
    for row in 0..=CELLS {
        for column in 0..=CELLS {
            let (at, corner) = (vec2(column as f32, row as f32) / CELLS as f32, row * (CELLS + 1) + column);
            mesh.colored_vertex(rect.min + at * rect.size(), shown(to_color(color_at(at))));
            if row < CELLS && column < CELLS {
                mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
                mesh.add_triangle(corner + 1, corner + CELLS + 1, corner + CELLS + 2);
            }
        }
    }
    show_color_at(ui.painter(), Color32::TRANSPARENT, rect);
    ui.painter().add(mesh);
    for stroke in [Stroke::new(3.5, OVERLAY_SHADE), Stroke::new(1.5, OVERLAY_INK)] {
        ui.painter().circle_stroke(rect.min + mark * rect.size(), 5.0, stroke);
    }
    pointed.unwrap_or(mark)
}

pub fn shown(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn to_hsva(color: Color) -> Hsva {
    let [red, green, blue, alpha] = color.levels();
    let (hue, saturation, value) = hsv_from_rgb([red, green, blue]);
    [hue, saturation, value, alpha]
}

fn to_color([hue, saturation, value, alpha]: Hsva) -> Color {
    let [red, green, blue] = rgb_from_hsv((hue, saturation, value));
    Color([red, green, blue, alpha].map(|level| (level * 255.0).round() as u8))
}
