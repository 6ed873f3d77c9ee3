//! One line of the source, with its number, its problem, and what the debugger knows of it.

use egui::{Align2, Rect, Response, Role, Sense, TextFormat, TextStyle, Ui, WidgetInfo, pos2, vec2};

use super::highlight;
use crate::source::{Diagnostic, SourceFile};
use crate::ui::debugger::{Lines, Row};
use crate::ui::theme::{PADDING, palette};
use crate::words::tr;

pub const LINE_HEIGHT: f32 = 17.0;
pub const GUTTER_WIDTH: f32 = 52.0;
/// Of a line that did not run.
const IDLE_OPACITY: f32 = 0.35;

pub struct ShownLine<'a> {
    pub file: &'a SourceFile,
    pub line: usize,
    pub problem: Option<&'a Diagnostic>,
    pub is_chosen: bool,
    /// How far in the text begins.
    pub gutter: f32,
}

impl ShownLine<'_> {
    pub fn ui(self, ui: &mut Ui, mut lines: Option<&mut Lines<'_>>) -> Response {
        let Self { file, line, problem, is_chosen, gutter } = self;
        let (font, palette) = (TextStyle::Monospace.resolve(ui.style()), palette(ui));
        let mut job = highlight::line(file, line, &font, palette);
        let is_idle = lines.as_ref().is_some_and(|lines| lines.is_idle(line));
        if is_idle {
            for section in &mut job.sections {
                section.format.color = section.format.color.gamma_multiply(IDLE_OPACITY);
            }
        }
        let mut fill = if is_chosen { Some(palette.field) } else { None };
        if let Some(problem) = problem.or_else(|| lines.as_ref()?.problem(line)) {
            let color = palette.of_severity(problem.severity);
            let format = TextFormat::simple(TextStyle::Small.resolve(ui.style()), color);
            job.append(&problem.message().to_string(), 24.0, format);
            fill = Some(palette.wash(color));
        }
        let galley = ui.painter().layout_job(job);
        let width = gutter + galley.size().x + if lines.is_some() { Lines::room(ui) } else { PADDING };
        let (rect, response) = ui.allocate_exact_size(vec2(width.max(ui.available_width()), LINE_HEIGHT), Sense::CLICK);
        response.widget_info(|| {
            let state = if is_idle { format!(" ({})", tr!(debugger_not_run)) } else { String::new() };
            WidgetInfo::labeled(Role::ListItem, true, format!("{line}: {}{state}", galley.text()))
        });
        if let Some(fill) = fill {
            ui.painter().rect_filled(Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range()), 0.0, fill);
        }
        let row = Row { line, rect, galley: &galley, text_left: rect.left() + gutter };
        let number_at = pos2(row.text_left - PADDING, rect.center().y);
        ui.painter().text(number_at, Align2::RIGHT_CENTER, line, font, palette.subdued.gamma_multiply(0.7));
        if let Some(lines) = &mut lines {
            lines.words_ui(ui, &row);
        }
        ui.painter().galley(pos2(row.text_left, rect.center().y - galley.size().y / 2.0), galley.clone(), palette.text);
        if let Some(lines) = lines {
            lines.notes_ui(ui, &row);
        }
        response
    }
}
