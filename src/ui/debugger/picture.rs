//! What the debugger draws on the picture: the shown value, the marks, and the chosen pixel.

use egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2};

use super::marks::Mark;
use super::{Debugger, numbers};
use crate::source::paths;
use crate::trace::{Number, Outcome};
use crate::ui::canvas::size_of_px;
use crate::ui::overlay::{sensing_tag, tag};
use crate::ui::theme::{OVERLAY_INK, OVERLAY_SHADE, UNDEFINED_MARK, palette};
use crate::ui::widgets::{Icon, capitalized};
use crate::ui::{Command, Session};
use crate::words::tr;

/// The rest are in the source, and under the pointer.
const MAX_LISTED_MARKS: usize = 4;
const TAG_HEIGHT: f32 = 20.0;
/// The least side of the box round the chosen pixel.
const CURSOR_SIDE: f32 = 9.0;
const RING_RADIUS: f32 = 12.0;

impl Debugger {
    /// A click on the picture. While the source is open, that is enough to begin.
    pub fn pick(&mut self, session: &mut Session, pixel: [u32; 2]) {
        if session.settings.is_showing_source() && !self.is_on {
            self.turn_on(session);
        }
        if self.is_on {
            self.pixel = Some(pixel);
            session.ctx.request_repaint();
        }
    }

    /// Covers the picture, which is at `canvas` on screen, with the shown value or else with the marks.
    pub fn paint(&self, ui: &Ui, canvas: Rect) {
        if let Some(watch) = self.shown() {
            if let Some(seen) = watch.seen() {
                paint_value(ui, canvas, &seen.texture);
            }
        } else if let Some(texture) = self.marks.value().and_then(|marked| marked.texture.as_ref()) {
            paint_texture(ui, canvas, texture);
        }
    }

    /// What to say of the pixel under the pointer, in place of its colour.
    pub fn readout(&self, pixel: [u32; 2]) -> Option<String> {
        let [x, y] = pixel;
        let said = match self.shown() {
            Some(watch) => match watch.seen()?.survey.at(pixel) {
                Some(floats) => numbers::exact(floats.iter().copied().map(Number::Float)),
                None => tr!(debugger_not_run).into(),
            },
            None => describe(self.marks.value()?.at(pixel)?),
        };
        Some(format!("{x}, {y}    {said}"))
    }

    pub fn overlay_ui(&mut self, ui: &mut Ui, session: &mut Session, canvas: Rect, canvas_px: [u32; 2]) {
        if !self.is_on {
            return;
        }
        let side = canvas.size() / size_of_px(canvas_px);
        let rect_of = |pixel: [u32; 2]| Rect::from_min_size(canvas.min + size_of_px(pixel) * side, side);
        let marks = self.marks.value().map_or(&[][..], |marked| &marked.found);
        for pixel in marks.iter().filter(|mark| mark.is_faint).filter_map(|mark| mark.pixel) {
            ui.painter().circle_stroke(rect_of(pixel).center(), RING_RADIUS + side.x, Stroke::new(2.0, UNDEFINED_MARK));
        }
        if let Some(pixel) = self.pixel {
            cursor_ui(ui, rect_of(pixel), &self.caption(pixel));
        }
        // Above the viewport's readout.
        let mut at = ui.max_rect().left_bottom() + vec2(14.0, -10.0);
        for mark in marks.iter().take(MAX_LISTED_MARKS).rev() {
            at.y -= TAG_HEIGHT;
            let text = format!("{} {}", Icon::TriangleAlert.unicode(), describe(mark));
            let response = sensing_tag(ui, at, Align2::LEFT_BOTTOM, &text, Sense::CLICK);
            let help = mark.problem.help().map(|help| help.to_string()).unwrap_or_default();
            if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked() {
                self.pixel = mark.pixel.or(self.pixel);
                session.commands.extend(mark.problem.span.clone().map(Command::ShowSource));
            }
        }
        self.pins_ui(ui, session);
    }

    /// The chosen pixel's place, with the shown value there or with why nothing is drawn there.
    fn caption(&self, pixel: [u32; 2]) -> String {
        let outcome = self.reading.value().and_then(|reading| reading.passes.get(self.listed_draw()));
        let value = self.shown().and_then(|watch| watch.seen()?.survey.at(pixel));
        let place = format!("{}, {}", pixel[0], pixel[1]);
        let said = match (value, outcome.map(|pass| pass.outcome)) {
            (Some(floats), _) => {
                Vec::from_iter(floats.iter().map(|float| numbers::short(Number::Float(*float)))).join(", ")
            }
            (_, Some(Outcome::Missed)) => tr!(debugger_missed).into(),
            (_, Some(Outcome::Discarded)) => tr!(debugger_discarded).into(),
            _ => return place,
        };
        format!("{place}:  {said}")
    }
}

fn describe(Mark { problem, .. }: &Mark) -> String {
    let place = problem.span.as_ref().map(|span| format!("{}:{}  ", paths::file_name(&span.file.path), span.line()));
    place.unwrap_or_default() + &capitalized(problem.message().to_string())
}

fn cursor_ui(ui: &Ui, pixel: Rect, caption: &str) {
    let rect = Rect::from_center_size(pixel.center(), pixel.size().max(Vec2::splat(CURSOR_SIDE)));
    ui.painter().rect_stroke(rect, 0.0, Stroke::new(3.5, OVERLAY_SHADE), StrokeKind::Outside);
    ui.painter().rect_stroke(rect.expand(1.0), 0.0, Stroke::new(1.5, OVERLAY_INK), StrokeKind::Outside);
    tag(ui, rect.center_top() - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, caption);
}

/// Where the value is not computed, the tinted ground shows, which is no grey.
pub fn paint_value(ui: &Ui, rect: Rect, texture: &TextureHandle) {
    ui.painter().rect_filled(rect, 0.0, palette(ui).wash(palette(ui).accent));
    paint_texture(ui, rect, texture);
}

fn paint_texture(ui: &Ui, rect: Rect, texture: &TextureHandle) {
    ui.painter().image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}
