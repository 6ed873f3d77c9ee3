//! Changes to files, line by line.

use egui::{Align2, FontId, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};
use similar::{ChangeTag, TextDiff};

use crate::fix::Change;
use crate::source::paths;
use crate::ui::theme::{CORNER, GAP, palette};

const CONTEXT_LINES: usize = 2;
const LINE_HEIGHT: f32 = 17.0;
/// The rest of the dialog, which the diff must leave room for.
const OTHER_HEIGHT: f32 = 360.0;
const HEIGHTS: egui::Rangef = egui::Rangef { min: 80.0, max: 440.0 };
/// Only this much of a line is laid out. Minified code can have a whole program on one.
const MAX_LINE_CHARS: usize = 400;

pub struct Diff(Vec<Line>);

struct Line {
    /// Nothing for the heading of a run of lines.
    tag: Option<ChangeTag>,
    text: String,
}

impl Diff {
    pub fn of(changes: &[Change]) -> Self {
        let mut lines = Vec::new();
        for Change { before, after } in changes {
            let diff = TextDiff::from_lines(&before.text, after);
            for group in diff.grouped_ops(CONTEXT_LINES) {
                let first = group.first().map_or(0, |op| op.old_range().start) + 1;
                lines.push(Line { tag: None, text: format!("{}:{first}", paths::file_name(&before.path)) });
                for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
                    let code: String = change.value().trim_end().chars().take(MAX_LINE_CHARS).collect();
                    lines.push(Line { tag: Some(change.tag()), text: format!("{} {code}", change.tag()) });
                }
            }
        }
        Self(lines)
    }

    pub fn ui(&self, ui: &mut Ui) {
        if self.0.is_empty() {
            return;
        }
        let height = HEIGHTS.clamp(ui.ctx().content_rect().height() - OTHER_HEIGHT);
        egui::Frame::new().fill(palette(ui).band).corner_radius(CORNER).inner_margin(4.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::both().max_height(height).auto_shrink([false, true]);
            let area = area.min_scrolled_height(height.min(LINE_HEIGHT * self.0.len() as f32));
            area.show_rows(ui, LINE_HEIGHT, self.0.len(), |ui, rows| {
                for line in &self.0[rows] {
                    line.ui(ui, TextStyle::Monospace.resolve(ui.style()));
                }
            });
        });
    }
}

impl Line {
    fn ui(&self, ui: &mut Ui, font: FontId) {
        let palette = palette(ui);
        let (ink, fill) = match self.tag {
            None => (palette.accent, palette.band),
            Some(ChangeTag::Equal) => (palette.subdued, palette.band),
            Some(ChangeTag::Delete) => (palette.strong, palette.wash(palette.error)),
            Some(ChangeTag::Insert) => (palette.strong, palette.wash(palette.success)),
        };
        let galley = ui.painter().layout_no_wrap(self.text.clone(), font, ink);
        let width = (galley.size().x + 2.0 * GAP).max(ui.available_width());
        let (rect, response) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &self.text));
        ui.painter().rect_filled(rect.with_max_x(ui.clip_rect().right()), 0.0, fill);
        let place = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(GAP, 0.0), galley.size());
        ui.painter().galley(place.min, galley, ink);
    }
}
