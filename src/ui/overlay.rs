//! Drawing over the picture.

use egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE};

pub fn clipped(ui: &mut Ui, rect: Rect) -> Ui {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
    child.set_clip_rect(rect.intersect(ui.clip_rect()));
    child
}

/// Text that can be read over any picture.
pub fn tag(ui: &Ui, at: Pos2, anchor: Align2, text: &str) {
    sensing_tag(ui, at, anchor, text, Sense::empty());
}

pub fn sensing_tag(ui: &Ui, at: Pos2, anchor: Align2, text: &str, sense: Sense) -> Response {
    let galley = ui.painter().layout_no_wrap(text.into(), FontId::proportional(11.0), Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(5.0, 2.0)), 4.0, OVERLAY_SHADE);
    ui.painter().galley(rect.min, galley, OVERLAY_INK);
    let response = ui.interact(rect, ui.scope_id().with((anchor, at.x as i32, at.y as i32)), sense);
    let role = if sense.senses_click() { Role::Button } else { Role::Label };
    response.widget_info(|| WidgetInfo::labeled(role, true, text));
    response
}
