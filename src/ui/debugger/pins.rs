//! The pinned values, as thumbnails down the picture's right edge.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, CursorIcon, FontId, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::picture::paint_value;
use super::watch::Watch;
use super::{Debugger, numbers};
use crate::ui::theme::{CORNER, FIELD_HEIGHT, GAP, palette};
use crate::ui::widgets::{Icon, capitalized, icon_button};
use crate::ui::{Command, Session};
use crate::words::tr;

const CARD: Vec2 = vec2(104.0, 104.0);
const TEXT_HEIGHT: f32 = 14.0;
const INSET: f32 = 4.0;

impl Debugger {
    pub(super) fn pins_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let (area, pitch) = (ui.max_rect().shrink(GAP), CARD + Vec2::splat(GAP));
        let in_column = ((area.height() / pitch.y) as usize).max(1);
        let mut clicked = None;
        for (index, watch) in self.watches.iter_mut().filter(|watch| watch.is_pinned).enumerate() {
            let place = vec2(-((index / in_column) as f32), (index % in_column) as f32);
            let rect = Align2::RIGHT_TOP.anchor_size(area.right_top() + place * pitch, CARD);
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(("pin", index)).max_rect(rect));
            let response = card_ui(ui, rect, watch);
            if response.clicked() && watch.fault().is_none() {
                clicked = Some(watch.spot().clone());
            }
            if response.contains_pointer() {
                let corner = Align2::RIGHT_TOP.anchor_size(rect.right_top(), vec2(FIELD_HEIGHT + 2.0, FIELD_HEIGHT));
                ui.painter().rect_filled(corner, CORNER, palette(ui).panel);
                let ui = &mut ui.new_child(UiBuilder::new().max_rect(corner));
                watch.is_pinned = !icon_button(ui, Icon::PinOff, tr!(debugger_unpin)).clicked();
            }
        }
        self.watches.retain(|watch| watch.is_shown || watch.is_pinned);
        if let Some(spot) = clicked {
            self.toggle_shown(&spot);
            session.send(Command::ShowSource(spot.handle));
        }
    }
}

fn card_ui(ui: &Ui, rect: Rect, watch: &Watch) -> Response {
    let (palette, spot) = (palette(ui), watch.spot());
    let stroke = Stroke::new(1.0, if watch.is_shown { palette.accent } else { palette.divider });
    ui.painter().rect(rect, CORNER, palette.panel, stroke, StrokeKind::Outside);
    let inside = rect.shrink(INSET);
    let (room, words) = inside.split_top_bottom_at_y(inside.bottom() - 2.0 * TEXT_HEIGHT);
    let range = watch.seen().and_then(|seen| seen.range).map(numbers::range).unwrap_or_default();
    if let Some(seen) = watch.seen() {
        let size = seen.texture.resolution_vec2();
        paint_value(ui, Rect::from_center_size(room.center(), size * (room.size() / size).min_elem()), &seen.texture);
    } else if watch.fault().is_some() {
        let font = FontId::proportional(20.0);
        ui.painter().text(room.center(), Align2::CENTER_CENTER, Icon::ImageOff.unicode(), font, palette.subdued);
    }
    for (row, (text, ink)) in
        [(spot.caption(), palette.strong), (range.clone(), palette.subdued)].into_iter().enumerate()
    {
        let mut job = LayoutJob::simple_singleline(text, FontId::proportional(10.5), ink);
        job.wrap = TextWrapping::truncate_at_width(words.width());
        ui.painter().galley(words.min + vec2(0.0, 2.0 + row as f32 * TEXT_HEIGHT), ui.painter().layout_job(job), ink);
    }
    let name = tr!(debugger_pinned, code = spot.caption(), line = spot.handle.line());
    let detail = watch.fault().map_or(range, |fault| capitalized(fault.message().to_string()));
    let response = ui.interact(rect, ui.scope_id().with("card"), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, watch.is_shown, format!("{name} ({detail})")));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(format!("{name}\n{detail}"))
}
