//! What the debugger adds to a line of the source: its cost, its values, and the words that can be clicked.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, CursorIcon, FontId, Galley, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::analysis::Analysis;
use super::stepper::{self, Stepper};
use super::{Debugger, numbers};
use crate::glsl::Scalar;
use crate::source::{Diagnostic, SourceFile, Span};
use crate::trace::{Line, Number, Site, SiteKind};
use crate::ui::theme::{CORNER, GAP, Palette, palette};
use crate::ui::widgets::Icon;
use crate::words::tr;

/// Left of the lines' numbers.
pub const COST_WIDTH: f32 = 48.0;
const HINT_WIDTH: f32 = 14.0;
/// The most of the panel's width that a line's values take.
const VALUES_SHARE: f32 = 0.55;
/// Values begin at a multiple of this, so that they line up, and hold still as their widths change.
const COLUMN_WIDTH: f32 = 48.0;
/// Less than this rounds to 0%.
const LEAST_SHARE: f64 = 0.005;
/// More never fit on a line, even of a matrix or an array.
const MAX_SHOWN_NUMBERS: usize = 32;

/// The debugger, for one frame of one file.
pub struct Lines<'a> {
    debugger: &'a mut Debugger,
    analysis: Arc<Analysis>,
    file: &'a Arc<SourceFile>,
    /// Whether a line that was drawn computes anything.
    has_code: bool,
}

/// A line as the source has laid it out.
pub struct Row<'a> {
    pub line: usize,
    pub rect: Rect,
    /// It begins with the line's text.
    pub galley: &'a Galley,
    pub text_left: f32,
}

impl Debugger {
    /// Nothing unless what is known is of this very text. Called once a frame.
    pub fn lines<'a>(&'a mut self, file: &'a Arc<SourceFile>) -> Option<Lines<'a>> {
        let is_live = std::mem::take(&mut self.is_live);
        let analysis = self.analysis().filter(|analysis| is_live && analysis.listing.is_of(file))?.clone();
        Some(Lines { debugger: self, analysis, file, has_code: false })
    }

    /// Where the source should scroll to, once after the debugger is turned on.
    pub fn take_entry(&mut self) -> Option<Span> {
        let entry = self.analysis().filter(|_| self.is_on)?.listing.entry.clone();
        entry.filter(|_| std::mem::take(&mut self.wants_code))
    }
}

impl Lines<'_> {
    /// How much a row is widened, so that code which the values cover can be scrolled clear of them.
    pub fn room(ui: &Ui) -> f32 {
        ui.clip_rect().width() * VALUES_SHARE
    }

    pub fn is_idle(&self, line: usize) -> bool {
        let reading = self.debugger.reading.value();
        self.line(&self.analysis, line).zip(reading).is_some_and(|(line, reading)| line.is_idle(&reading.passes))
    }

    /// An undefined result that the line makes in the present picture.
    pub fn problem(&self, line: usize) -> Option<&Diagnostic> {
        let mut problems = self.debugger.marks.value()?.found.iter().map(|mark| &mark.problem);
        problems.find(|problem| problem.is_at_line(&self.file.path, line))
    }

    /// Goes under the line's text.
    pub fn words_ui(&mut self, ui: &Ui, row: &Row<'_>) {
        let (analysis, palette) = (self.analysis.clone(), palette(ui));
        let Some(line) = self.line(&analysis, row.line) else { return };
        self.has_code |= !line.sites.is_empty();
        if let Some(spot) = self.debugger.shown().map(|watch| watch.spot())
            && let Some(rect) = self.rect_of(&spot.span, row)
        {
            ui.painter().rect_filled(rect, 2.0, palette.accent.gamma_multiply(0.35));
        }
        for &index in line.spots.values() {
            let spot = &analysis.listing.spots[index];
            let Some(rect) = self.rect_of(&spot.handle, row) else { break };
            let response = ui.interact(rect, ui.scope_id().with(("spot", index)), Sense::CLICK);
            let name = || tr!(debugger_show, code = spot.caption(), line = row.line);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
            if let Some(whole) = self.rect_of(&spot.span, row).filter(|_| response.hovered()) {
                ui.painter().rect_filled(whole, 2.0, palette.accent.gamma_multiply(0.2));
            }
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                self.debugger.toggle_shown(spot);
            }
        }
    }

    /// Goes over the line's text.
    pub fn notes_ui(&mut self, ui: &Ui, row: &Row<'_>) {
        self.cost_ui(ui, row);
        let (Some(line), Some(reading)) = (self.line(&self.analysis, row.line), self.debugger.reading.value()) else {
            return;
        };
        let (mut steppers, mut values) = (Vec::new(), Vec::new());
        for &index in &line.sites {
            let (site, seen) = (&self.analysis.reader.sites[line.draw][index], &reading.passes[line.draw].seen[index]);
            steppers.extend(Stepper::of(site, seen, &self.debugger.steps));
            if !matches!(site.kind, SiteKind::Turns | SiteKind::Calls | SiteKind::Reached) {
                values.extend(seen.value.as_deref().map(|value| (site, value)));
            }
        }
        if steppers.is_empty() && values.is_empty() {
            return;
        }
        let steppers_width = steppers.len() as f32 * (stepper::WIDTH + GAP);
        let mut job = values_text(&values, palette(ui));
        job.wrap = TextWrapping::truncate_at_width((Self::room(ui) - steppers_width - COLUMN_WIDTH).max(COLUMN_WIDTH));
        let galley = ui.painter().layout_job(job);
        let (view, width) = (ui.clip_rect(), steppers_width + galley.size().x + 2.0 * GAP);
        let after_code = ((row.text_left + row.galley.size().x + 2.0 * GAP - view.left()) / COLUMN_WIDTH).ceil();
        let last_in_view = ((view.width() - width - GAP) / COLUMN_WIDTH).floor();
        let (mut column, rows) = (after_code.min(last_in_view), row.rect.y_range());
        let code = Rect::from_x_y_ranges(row.text_left..=view.left() + column * COLUMN_WIDTH - GAP, rows);
        let was_uncovered = self.debugger.uncovered_line.take_if(|line| *line == row.line).is_some();
        if ui.rect_contains_pointer(if was_uncovered { row.rect } else { code }) && steppers.is_empty() {
            (column, self.debugger.uncovered_line) = (after_code, Some(row.line));
        }
        let mut left = view.left() + column * COLUMN_WIDTH;
        if column < after_code {
            ui.painter().rect_filled(Rect::from_x_y_ranges(left - GAP..=view.right(), rows), 0.0, palette(ui).panel);
        }
        for stepper in steppers {
            stepper.ui(
                ui,
                Rect::from_x_y_ranges(left..=left + stepper::WIDTH, rows.shrink(1.0)),
                &mut self.debugger.steps,
            );
            left += stepper::WIDTH + GAP;
        }
        if values.is_empty() {
            return;
        }
        let rect = Rect::from_x_y_ranges(left..=left + galley.size().x + 2.0 * GAP, rows.shrink(1.0));
        let response = ui.interact(rect, ui.scope_id().with(("values", row.line)), Sense::CLICK);
        let name = || tr!(debugger_values, line = row.line, values = single_spaced(galley.text()));
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name()));
        response.on_hover_ui(|ui| {
            for (site, value) in &values {
                ui.monospace(lead_of(site) + &numbers::exact(numbers_of(site, value).iter().copied()));
            }
        });
        ui.painter().rect_filled(rect, CORNER, palette(ui).field);
        ui.painter().galley(pos2(left + GAP, rect.center().y - galley.size().y / 2.0), galley, palette(ui).text);
    }

    fn cost_ui(&self, ui: &Ui, row: &Row<'_>) {
        let (costs, path, palette) = (&self.analysis.costs, &self.file.path, palette(ui));
        let Some(reading) = self.debugger.reading.value() else { return };
        let gutter = Rect::from_min_size(row.rect.min + vec2(4.0, 2.0), vec2(COST_WIDTH, row.rect.height() - 4.0));
        let (meter, bulb) = gutter.split_left_right_at_x(gutter.right() - HINT_WIDTH);
        let share = costs.share(&reading.shares, path, row.line);
        if share >= LEAST_SHARE {
            let percent = (share * 100.0).round() as u32;
            let filled = meter.with_min_x(meter.right() - (meter.width() * share as f32).max(1.0));
            ui.painter().rect_filled(filled, 1.0, palette.motion.gamma_multiply(0.45));
            let font = FontId::proportional(10.0);
            ui.painter().text(
                meter.right_center() - vec2(2.0, 0.0),
                Align2::RIGHT_CENTER,
                format!("{percent}%"),
                font,
                palette.text,
            );
            explain(ui, meter, ("cost", row.line), tr!(debugger_cost, line = row.line, percent));
        }
        if let Some(span) = costs.repeated(path, row.line) {
            let (icon, font) = (Icon::Lightbulb.unicode(), FontId::proportional(11.0));
            ui.painter().text(bulb.right_center(), Align2::RIGHT_CENTER, icon, font, palette.motion);
            explain(ui, bulb, ("hint", row.line), tr!(debugger_repeated, code = single_spaced(span.text())));
            if let Some(rect) = self.rect_of(span, row) {
                let ends = [rect.left_bottom(), rect.right_bottom()].map(|end| end - vec2(0.0, 1.0));
                ui.painter().extend(Shape::dashed_line(&ends, Stroke::new(1.0, palette.motion), 2.0, 2.0));
            }
        }
    }

    /// After the last row. Code that is in view already needs no scrolling to.
    pub fn finish(self) {
        self.debugger.wants_code &= !self.has_code;
    }

    fn line<'l>(&self, analysis: &'l Analysis, line: usize) -> Option<&'l Line> {
        analysis.listing.line(&self.file.path, line, self.debugger.listed_draw())
    }

    /// Where the part of a span that is on the row is on screen.
    fn rect_of(&self, span: &Span, row: &Row<'_>) -> Option<Rect> {
        let (Range { start, end }, line) = (span.range(), self.file.line_range(row.line));
        if span.file.path != self.file.path || end <= line.start || start >= line.end {
            return None;
        }
        let x = |byte: usize| {
            let before = row.galley.text().get(..byte.clamp(line.start, line.end) - line.start)?;
            Some(row.text_left + row.galley.pos_from_cursor(CCursor::new(before.chars().count())).left())
        };
        Some(Rect::from_x_y_ranges(x(start)?..=x(end)?, row.rect.y_range()))
    }
}

fn explain(ui: &Ui, rect: Rect, salt: (&str, usize), words: String) {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
    response.on_hover_text(words);
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn values_text(values: &[(&Site, &[Number])], palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    let format = |ink: Color32| TextFormat::simple(FontId::monospace(11.0), ink);
    let mut room = MAX_SHOWN_NUMBERS;
    for (index, (site, value)) in values.iter().enumerate().take(MAX_SHOWN_NUMBERS) {
        job.append(if index == 0 { "" } else { "   " }, 0.0, format(palette.subdued));
        job.append(
            &lead_of(site),
            0.0,
            format(if site.kind == SiteKind::Discard { palette.warning } else { palette.subdued }),
        );
        if let Some(halves) = swatch_of(site, value, palette) {
            for background in halves {
                job.append(" ", 0.0, TextFormat { background, expand_bg: 0.0, ..format(background) });
            }
            job.append(" ", 0.0, format(palette.subdued));
        }
        for (place, number) in numbers_of(site, value).iter().enumerate().take(room) {
            let is_odd = matches!(number, Number::Float(float) if !float.is_finite());
            job.append(if place == 0 { "" } else { ", " }, 0.0, format(palette.subdued));
            job.append(&numbers::short(*number), 0.0, format(if is_odd { palette.error } else { palette.strong }));
            room -= 1;
        }
    }
    job
}

fn lead_of(site: &Site) -> String {
    match site.kind {
        SiteKind::Assignment | SiteKind::Given => format!("{} = ", site.name),
        SiteKind::Return => "→ ".into(),
        SiteKind::Discard => tr!(debugger_discarded).into(),
        _ => String::new(),
    }
}

/// A `discard` notes a number only to show that it ran.
fn numbers_of<'v>(site: &Site, value: &'v [Number]) -> &'v [Number] {
    if site.kind == SiteKind::Discard { &[] } else { value }
}

/// The colour of a float or a vector of them: opaque, and with any alpha.
fn swatch_of(site: &Site, value: &[Number], palette: &Palette) -> Option<[Color32; 2]> {
    if site.kind == SiteKind::Discard
        || !matches!(site.types[..], [ty] if ty.scalar == Scalar::Float && ty.columns == 1)
    {
        return None;
    }
    let floats = value.iter().filter_map(|number| if let Number::Float(float) = number { Some(*float) } else { None });
    let floats: Vec<f32> = floats.collect();
    let (color, alpha) = (numbers::color_of(&floats), floats.get(3).filter(|alpha| alpha.is_finite()).unwrap_or(&1.0));
    Some([color, palette.checker[0].lerp_to_gamma(color, alpha.clamp(0.0, 1.0))])
}
