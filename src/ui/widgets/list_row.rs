//! One line of a list or a tree, which can be clicked.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use crate::ui::theme::{CORNER, GAP, PADDING, ROW_HEIGHT, palette};

const INDENT: f32 = 12.0;
const ICON_WIDTH: f32 = 18.0;
/// However deep a row lies, this much of it is left for its name.
const MIN_NAME_WIDTH: f32 = 110.0;

#[derive(Clone, Copy)]
pub struct ListRow<'a> {
    pub icon: Icon,
    pub name: &'a str,
    /// Follows the name, in a quieter colour.
    pub detail: &'a str,
    pub indent: usize,
    pub is_chosen: bool,
    pub is_dimmed: bool,
    /// Of the icon.
    pub tint: Option<Color32>,
}

impl<'a> ListRow<'a> {
    pub fn new(icon: Icon, name: &'a str, detail: &'a str) -> Self {
        Self { icon, name, detail, indent: 0, is_chosen: false, is_dimmed: false, tint: None }
    }

    /// The place just before the icon of a row that is shown in `rect`.
    pub fn handle_rect(&self, rect: Rect) -> Rect {
        let indent = (self.indent as f32 * INDENT).min(rect.width() - MIN_NAME_WIDTH);
        let right = rect.left() + PADDING + indent;
        Rect::from_x_y_ranges(right - ICON_WIDTH..=right, rect.y_range())
    }

    pub fn show(&self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_chosen, self.name));
        let palette = palette(ui);
        if self.is_chosen || response.hovered() || response.has_focus() {
            let fill = if self.is_chosen { palette.wash(palette.accent) } else { palette.field };
            ui.painter().rect_filled(rect.shrink2(vec2(4.0, 1.0)), CORNER, fill);
        }
        let start = pos2(self.handle_rect(rect).right(), rect.center().y);
        let tint = self.tint.unwrap_or(palette.subdued);
        ui.painter().text(start, Align2::LEFT_CENTER, self.icon.unicode(), FontId::proportional(13.0), tint);
        let ink = match (self.is_chosen, self.is_dimmed) {
            (true, _) => palette.strong,
            (false, true) => palette.subdued,
            (false, false) => palette.text,
        };
        let format = |size: f32, color| TextFormat {
            valign: Align::Center,
            ..TextFormat::simple(FontId::proportional(size), color)
        };
        let mut job = LayoutJob { break_on_newline: false, ..LayoutJob::default() };
        job.append(self.name, 0.0, format(12.5, ink));
        job.append(self.detail, GAP, format(11.0, palette.subdued));
        job.wrap = TextWrapping::truncate_at_width(rect.right() - start.x - ICON_WIDTH - PADDING);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(start + vec2(ICON_WIDTH, -galley.size().y / 2.0), galley, ink);
        response
    }
}
