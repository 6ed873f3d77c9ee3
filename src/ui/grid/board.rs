//! The cells and their labels.

use egui::emath::GuiRounding;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Color32, FontId, Popup, Rect, Response, Role, ScrollArea, Sense, SetOpenCommand, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::GridView;
use crate::grid::{Content, Grid, Line, Part, Table, scaled};
use crate::source::{Diagnostic, paths};
use crate::ui::Session;
use crate::ui::canvas::{Channel, size_of_px};
use crate::ui::theme::{CORNER, GAP, PADDING, palette};
use crate::ui::widgets::{Icon, capitalized, empty_state};
use crate::words::tr;

const LABEL_SIZE: f32 = 11.5;
/// A longer name takes several lines.
const WIDEST_ROW_LABEL: f32 = 140.0;

impl GridView {
    pub(super) fn board_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(grid) = self.grid() else { return };
        if grid.series.is_empty() {
            ui.add_space(ui.available_height() / 4.0);
            return empty_state(ui, Icon::LayoutGrid, tr!(grid_no_looks), tr!(grid_no_looks_hint), |_| {});
        }
        if let Some(shown) = &mut self.shown {
            shown.painter.begin_frame(session);
        }
        let room = ui.available_size() - vec2(PADDING, GAP);
        let row_label_width = self.row_label_width(ui, &grid);
        let table = self.zoom.table(&grid, room, row_label_width, ui.pixels_per_point());
        let size = size_of_px(table.size());
        ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, in_sight| {
            let (_, whole) = ui.allocate_space(size.max(room));
            let origin = whole.min + ((room - size) / 2.0).max(Vec2::ZERO).floor();
            let heights = if size.y > room.y { in_sight.top() as u32..in_sight.bottom() as u32 } else { 0..u32::MAX };
            for Part { top_left, size, content } in table.parts(heights) {
                let rect = Rect::from_min_size(origin + size_of_px(top_left), size_of_px(size));
                let response = ui.interact(rect, ui.scope_id().with(top_left), Sense::click());
                match content {
                    Content::ColumnLabel(line) => self.label_ui(ui, session, &grid, line, response, Align::Center),
                    Content::RowLabel(line) => self.label_ui(ui, session, &grid, line, response, Align::Max),
                    Content::Cell { sprite, look } => self.cell_ui(ui, session, &grid, [sprite, look], response),
                }
            }
        });
        if let Some(shown) = &mut self.shown {
            shown.painter.end_frame(session);
        }
    }

    fn row_label_width(&self, ui: &Ui, grid: &Grid) -> u32 {
        let mut widest: f32 = 0.0;
        for line in Table::new(grid.subjects.len(), grid.series.len()).all_rows() {
            let (label, font) = (self.label_of(grid, line), FontId::proportional(LABEL_SIZE));
            widest = widest.max(ui.painter().layout_no_wrap(label, font, Color32::PLACEHOLDER).size().x);
        }
        (widest.min(WIDEST_ROW_LABEL) + 2.0 * GAP).ceil() as u32 + 1
    }

    pub(super) fn is_tuned(&self, grid: &Grid, line: Line) -> bool {
        matches!(line, Line::Look(look) if self.choices.is_open(&grid.series[look].look))
    }

    fn label_of(&self, grid: &Grid, line: Line) -> String {
        if self.is_tuned(grid, line) { tr!(grid_being_tuned, name = grid.name(line)) } else { grid.label(line) }
    }

    fn label_ui(&self, ui: &Ui, session: &mut Session, grid: &Grid, line: Line, response: Response, align: Align) {
        let (label, palette, rect) = (self.label_of(grid, line), palette(ui), response.rect);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect.shrink(2.0), CORNER, palette.field);
        }
        let ink = if self.is_tuned(grid, line) { palette.accent } else { palette.text };
        let inside = if align == Align::Center { rect } else { rect.shrink2(vec2(GAP, 0.0)) };
        write(ui, inside, &label, ink, align);
        let mut menu = Popup::menu(&response);
        if response.secondary_clicked() {
            menu = menu.open_memory(SetOpenCommand::Bool(true));
        }
        menu.show(|ui| self.line_menu(ui, session, grid, line));
        let path = match line {
            Line::Sprite(sprite) => &grid.subjects[sprite].path,
            Line::Look(look) => &grid.series[look].look.path,
        };
        response.on_hover_text(format!("{label}\n{}", path.display()));
    }

    fn cell_ui(&mut self, ui: &Ui, session: &mut Session, grid: &Grid, [sprite, look]: [usize; 2], response: Response) {
        let Some(shown) = &mut self.shown else { return };
        let (series, rect) = (&grid.series[look], response.rect);
        let picture = match series.canvas_px(sprite) {
            Ok(_) => shown.painter.picture(grid, [sprite, look], session.clock.time_secs).map(Result::as_ref),
            Err(fault) => Some(Err(fault)),
        };
        let mut name = tr!(grid_cell, sprite = grid.name(Line::Sprite(sprite)), look = grid.name(Line::Look(look)));
        match picture {
            Some(Ok(target)) => {
                let size_px = scaled(target.size_px(), grid.scale_of(sprite, self.zoom.scale));
                let size = size_of_px(size_px) / ui.pixels_per_point();
                // The corner is rounded alone, so that a whole magnification stays whole.
                let corner = (rect.center() - size / 2.0).round_to_pixels(ui.pixels_per_point());
                session.screen.paint(ui, Rect::from_min_size(corner, size), target, Channel::All);
            }
            Some(Err(fault)) => {
                let reason = reason_of(fault);
                ui.painter().rect_filled(rect, CORNER, palette(ui).wash(palette(ui).error));
                write(ui, rect.shrink(4.0), &reason, palette(ui).error, Align::Center);
                name = format!("{name}\n{reason}");
            }
            None => _ = ui.painter().rect_filled(rect, CORNER, palette(ui).band),
        }
        session.needs_clock |= series.moves(sprite);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
        if response.double_clicked() {
            self.tune(session, grid, look);
        }
        response.on_hover_text(name).context_menu(|ui| {
            self.line_menu(ui, session, grid, Line::Look(look));
            self.line_menu(ui, session, grid, Line::Sprite(sprite));
        });
    }
}

fn reason_of(fault: &Diagnostic) -> String {
    let message = capitalized(fault.message().to_string());
    let Some(path) = &fault.path else { return message };
    let line = fault.line().map(|line| format!(":{line}")).unwrap_or_default();
    format!("{message} ({}{line})", paths::file_name(path))
}

/// In as many lines as fit.
fn write(ui: &Ui, rect: Rect, words: &str, ink: Color32, align: Align) {
    let font = FontId::proportional(LABEL_SIZE);
    let max_rows = ((rect.height() / ui.ctx().fonts_mut(|fonts| fonts.row_height(&font))) as usize).max(1);
    let mut job = LayoutJob::simple_singleline(words.into(), font, ink);
    job.wrap = TextWrapping { max_width: rect.width(), max_rows, break_anywhere: max_rows == 1, ..Default::default() };
    let galley = ui.painter().layout_job(job);
    let place = Align2([align, Align::Center]).align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, ink);
}
