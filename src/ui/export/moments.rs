//! What every export dialog asks: the format, and which moments are drawn.

use egui::{Frame, Margin, Ui};

use crate::export::pictures::{DEFAULT_FPS, Format, MAX_FRAMES, Timing};
use crate::material::{MAX_CYCLE_SECS, Range};
use crate::period::Period;
use crate::ui::Session;
use crate::ui::session::PeriodSearch;
use crate::ui::theme::{PADDING, palette};
use crate::ui::widgets::{Icon, alert, dialog, dialog_buttons, number, number_field, primary_button, row, segmented};
use crate::words::tr;

const WIDTH: f32 = 480.0;
pub const NUMBER_WIDTH: f32 = 64.0;
const SECONDS: Range = Range { min: 0.0, max: 10.0, step: Some(0.01), stated: false };

pub struct Moments {
    pub format: Format,
    still_secs: f64,
    range_secs: [f64; 2],
    /// Under way while the range is neither stated nor typed.
    pub search: PeriodSearch,
    /// What the search found, while the range is still its.
    period: Option<Period>,
    fps: f64,
}

#[derive(PartialEq)]
pub enum Answer {
    Export,
    Cancel,
}

impl Moments {
    /// The format and the frame rate carry over from `earlier`.
    pub fn new(session: &Session, is_animated: bool, range_secs: [f64; 2], earlier: Option<&Self>) -> Self {
        let fitting = if is_animated { Format::Gif } else { Format::Png };
        let (format, fps) = earlier.map_or((fitting, DEFAULT_FPS), |earlier| (earlier.format, earlier.fps));
        let search = PeriodSearch::default();
        Self { format, still_secs: session.clock.time_secs, range_secs, search, period: None, fps }
    }

    pub fn timing(&self) -> Timing {
        match (self.format, self.period) {
            (Format::Png, _) => Timing::still(self.still_secs),
            (_, Some(Period::Secs(secs))) => Timing::of_period(secs, self.fps),
            _ => Timing::of_loop(self.range_secs, self.fps),
        }
    }

    pub fn purpose(&self) -> &'static str {
        match self.format {
            Format::Png => tr!(exporter_png_purpose),
            Format::Gif => tr!(exporter_gif_purpose),
            Format::Apng | Format::WebP => tr!(exporter_lossless_purpose),
            Format::Sequence => tr!(exporter_sequence_purpose),
            Format::Sheet => tr!(exporter_sheet_purpose),
        }
    }

    pub fn summary(&self) -> String {
        match self.timing() {
            Timing { frames: 1, .. } => tr!(exporter_one_frame).into(),
            Timing { frames, fps, .. } => tr!(exporter_summary, frames, secs = number(frames as f64 / fps)),
        }
    }

    fn objection(&self) -> Option<String> {
        if self.format != Format::Png && self.range_secs[1] <= self.range_secs[0] {
            Some(tr!(exporter_empty_range).into())
        } else if self.timing().frames > MAX_FRAMES {
            Some(tr!(exporter_too_many_frames, limit = MAX_FRAMES))
        } else {
            None
        }
    }

    fn take_period(&mut self, session: &mut Session) {
        let Some(period) = self.search.take(session) else { return };
        self.period = Some(period);
        if let Period::Secs(secs) = period {
            self.range_secs = [0.0, secs];
        }
    }

    fn time_ui(&mut self, ui: &mut Ui) {
        if self.format == Format::Png {
            row(ui, tr!(window_time), |ui| {
                number_field(ui, tr!(exporter_time_of_picture), &mut self.still_secs, SECONDS, NUMBER_WIDTH);
                ui.weak(tr!(exporter_seconds));
            });
            return;
        }
        row(ui, tr!(exporter_range), |ui| {
            let [start, end] = &mut self.range_secs;
            let mut is_typed = number_field(ui, tr!(exporter_range_start), start, SECONDS, NUMBER_WIDTH);
            ui.weak("–");
            is_typed |= number_field(ui, tr!(exporter_range_end), end, SECONDS, NUMBER_WIDTH);
            ui.weak(tr!(exporter_seconds));
            if is_typed {
                (self.search, self.period) = Default::default();
            }
            match self.period {
                Some(Period::Secs(_)) => _ = ui.colored_label(palette(ui).success, tr!(exporter_seamless)),
                Some(Period::Absent) => {
                    let tip = tr!(exporter_no_period_tip, limit = MAX_CYCLE_SECS);
                    ui.colored_label(palette(ui).warning, tr!(exporter_no_period)).on_hover_text(tip);
                }
                _ if self.search.is_pending() => _ = ui.weak(tr!(exporter_finding_period)),
                _ => {}
            }
        });
    }

    /// The row stays for a still picture, so that the dialog does not jump as formats are tried.
    fn rate_ui(&mut self, ui: &mut Ui) {
        let rates = Range { min: 1.0, max: self.format.max_fps(), step: Some(1.0), stated: true };
        self.fps = self.fps.min(rates.max);
        row(ui, tr!(exporter_frame_rate), |ui| {
            if self.format == Format::Png {
                ui.disable();
            }
            number_field(ui, tr!(exporter_fps), &mut self.fps, rates, NUMBER_WIDTH);
            ui.weak(tr!(exporter_fps_unit));
        });
    }
}

/// One kind of export's own part of the dialog.
pub trait ExportForm {
    const FORMATS: &[Format];

    fn title(&self) -> &'static str;
    fn moments(&mut self) -> &mut Moments;
    fn purpose(&self) -> &'static str;
    fn rows_ui(&mut self, ui: &mut Ui);
    /// Why these choices cannot be exported.
    fn objection(&self) -> Option<String>;
    fn summary(&self) -> String;
}

pub fn form_dialog<F: ExportForm>(form: &mut F, ctx: &egui::Context, session: &mut Session) -> Option<Answer> {
    form.moments().take_period(session);
    let mut answer = None;
    let is_dismissed = dialog(ctx, form.title(), WIDTH, |ui| {
        let formats: Vec<_> = F::FORMATS.iter().map(|format| (*format, name_of(*format))).collect();
        ui.horizontal(|ui| segmented(ui, &mut form.moments().format, &formats));
        ui.weak(form.purpose());
        ui.separator();
        // Rows bring their own padding.
        Frame::new().outer_margin(Margin::symmetric(-PADDING as i8, 0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            form.moments().time_ui(ui);
            form.moments().rate_ui(ui);
            form.rows_ui(ui);
        });
        let objection = form.moments().objection().or_else(|| form.objection());
        if let Some(objection) = &objection {
            alert(ui, Icon::CircleX, palette(ui).error, |ui| _ = ui.label(objection));
        }
        dialog_buttons(ui, |ui| {
            let Moments { format, search, .. } = form.moments();
            let is_ready = objection.is_none() && (*format == Format::Png || !search.is_pending());
            if ui.add_enabled_ui(is_ready, |ui| primary_button(ui, tr!(exporter_choose_file))).inner.clicked() {
                answer = Some(Answer::Export);
            }
            if ui.button(tr!(window_cancel)).clicked() {
                answer = Some(Answer::Cancel);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.weak(form.summary()));
        });
    });
    if is_dismissed && answer.is_none() { Some(Answer::Cancel) } else { answer }
}

pub fn name_of(format: Format) -> &'static str {
    match format {
        Format::Png => "PNG",
        Format::Gif => "GIF",
        Format::Apng => "APNG",
        Format::WebP => "WebP",
        Format::Sequence => tr!(exporter_png_sequence),
        Format::Sheet => tr!(exporter_sprite_sheet),
    }
}
