//! Drawing over the picture.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE};

pub fn clipped(ui: &mut Ui, rect: Rect) -> Ui {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
    child.set_clip_rect(rect.intersect(ui.clip_rect()));
    child
}

/// Text that can be read over any picture.
pub fn tag(ui: &Ui, at: Pos2, anchor: Align2, text: &str) {
    let galley = ui.painter().layout_no_wrap(text.into(), FontId::proportional(11.0), Color32::PLACEHOLDER);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().rect_filled(rect.expand2(vec2(5.0, 2.0)), 4.0, OVERLAY_SHADE);
    ui.painter().galley(rect.min, galley, OVERLAY_INK);
    ui.interact(rect, ui.scope_id().with((anchor, at.x as i32, at.y as i32)), Sense::empty())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}
