//! Chooses one turn of a loop, or one call of a function.

use egui::{Align2, CursorIcon, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo};

use crate::trace::{Number, Seen, Site, SiteKind, Steps};
use crate::ui::theme::{CORNER, palette};
use crate::ui::widgets::Icon;
use crate::words::tr;

pub const WIDTH: f32 = 128.0;
const ARROW_WIDTH: f32 = 18.0;
/// A drag this long passes every turn.
const DRAG_POINTS: f32 = 240.0;

#[derive(Clone, Copy)]
pub struct Stepper<'a> {
    site: &'a Site,
    count: u32,
    /// Counted from 1. With none, each line has its last value.
    chosen: Option<u32>,
}

impl<'a> Stepper<'a> {
    /// Nothing unless the site has something to step through, or a choice to undo.
    pub fn of(site: &'a Site, seen: &Seen, steps: &Steps) -> Option<Self> {
        let fewest = match site.kind {
            SiteKind::Turns => 1,
            SiteKind::Calls => 2,
            _ => return None,
        };
        let count = if let Some([Number::Float(count)]) = seen.value.as_deref() { *count as u32 } else { 0 };
        let chosen = steps.of(&site.span);
        (count >= fewest || chosen.is_some()).then_some(Self { site, count, chosen })
    }

    pub fn ui(&self, ui: &Ui, rect: Rect, steps: &mut Steps) {
        let (Self { site, count, chosen }, palette) = (*self, palette(ui));
        let is_loop = site.kind == SiteKind::Turns;
        let (text, names) = match (is_loop, chosen) {
            (true, None) => (tr!(debugger_turns, count), turn_names()),
            (true, Some(chosen)) => (tr!(debugger_turn, chosen, count), turn_names()),
            (false, None) => (tr!(debugger_calls, count), call_names()),
            (false, Some(chosen)) => (tr!(debugger_call, chosen, count), call_names()),
        };
        ui.painter().rect_filled(
            rect,
            CORNER,
            if chosen.is_some() { palette.wash(palette.accent) } else { palette.field },
        );
        let (before, rest) = rect.split_left_right_at_x(rect.left() + ARROW_WIDTH);
        let (middle, after) = rest.split_left_right_at_x(rect.right() - ARROW_WIDTH);
        // Past either end comes the whole loop again.
        let mut wanted = chosen;
        if self.part_ui(ui, before, 0, &Icon::ChevronLeft.unicode().to_string(), names[0], Sense::click()).clicked() {
            wanted = Some(chosen.map_or(count, |chosen| count.min(chosen - 1))).filter(|wanted| *wanted > 0);
        }
        if self.part_ui(ui, after, 1, &Icon::ChevronRight.unicode().to_string(), names[1], Sense::click()).clicked() {
            wanted = Some(chosen.unwrap_or(0) + 1).filter(|wanted| *wanted <= count);
        }
        let label = self.part_ui(ui, middle, 2, &text, &text, Sense::CLICK | Sense::DRAG);
        let label = label.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(tr!(debugger_stepper_tip));
        if label.clicked() {
            wanted = None;
        } else if label.dragged()
            && let Some(pointer) = label.interact_pointer_pos()
        {
            let share = 0.5 + (pointer.x - middle.center().x) / DRAG_POINTS;
            wanted = Some(((share * count as f32).ceil() as u32).min(count).max(1));
        }
        if wanted != chosen {
            steps.choose(&site.span, wanted);
        }
    }

    fn part_ui(&self, ui: &Ui, rect: Rect, part: u8, text: &str, name: &str, sense: Sense) -> Response {
        let response = ui.interact(rect, ui.scope_id().with(("stepper", self.site.range.start, part)), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let ink = if response.hovered() || response.has_focus() { palette(ui).strong } else { palette(ui).accent };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, FontId::proportional(11.0), ink);
        response
    }
}

fn turn_names() -> [&'static str; 2] {
    [tr!(debugger_previous_turn), tr!(debugger_next_turn)]
}

fn call_names() -> [&'static str; 2] {
    [tr!(debugger_previous_call), tr!(debugger_next_call)]
}
