//! The dialog that asks what picture or animation to export.

use egui::{Frame, Margin, Ui};

use crate::document::Loaded;
use crate::export::pictures::{DEFAULT_FPS, Format, MAX_FRAMES, Timing, sheet_size_px};
use crate::material::{MAX_CYCLE_SECS, Range};
use crate::period::Period;
use crate::stage::{Color, Layout, MAX_SIDE_PX};
use crate::ui::Session;
use crate::ui::session::PeriodSearch;
use crate::ui::theme::{PADDING, palette};
use crate::ui::widgets::{
    Icon, alert, color_field, dialog, dialog_buttons, number, number_field, primary_button, row, segmented, whole_field,
};
use crate::words::tr;

const WIDTH: f32 = 480.0;
const NUMBER_WIDTH: f32 = 64.0;
const SECONDS: Range = Range { min: 0.0, max: 10.0, step: Some(0.01), stated: false };
const FIRST_BACKGROUND: Color = Color([0x20, 0x24, 0x28, 0xff]);

pub struct Form {
    /// The document as it was when the dialog opened.
    loaded: Loaded,
    layout: Layout,
    pub format: Format,
    still_secs: f64,
    range_secs: [f64; 2],
    /// Under way while the range is neither stated nor typed.
    search: PeriodSearch,
    /// What the search found, while the range is still its.
    period: Option<Period>,
    fps: f64,
    /// Of the canvas and of the node on it.
    scale: f64,
    is_transparent: bool,
    background: Color,
}

#[derive(PartialEq)]
pub enum Answer {
    Export,
    Cancel,
}

impl Form {
    /// The format and the frame rate carry over from `earlier`; the rest is the document's.
    pub fn new(session: &Session, loaded: Loaded, earlier: Option<Self>) -> Option<Self> {
        let (scene, preset) = (loaded.scene.as_ref()?, &loaded.request.preset);
        let fitting = if scene.is_animated(&preset.material) { Format::Gif } else { Format::Png };
        let (format, fps) = earlier.map_or((fitting, DEFAULT_FPS), |earlier| (earlier.format, earlier.fps));
        let mut search = PeriodSearch::default();
        if preset.stated_loop_secs().is_none() {
            search.start(session, loaded.clone());
        }
        Some(Self {
            layout: scene.layout(&preset.stage),
            format,
            still_secs: session.clock.time_secs,
            range_secs: preset.loop_secs(),
            search,
            period: None,
            fps,
            scale: 1.0,
            is_transparent: preset.stage.background.is_none(),
            background: preset.stage.background.unwrap_or(FIRST_BACKGROUND),
            loaded,
        })
    }

    pub fn timing(&self) -> Timing {
        match (self.format, self.period) {
            (Format::Png, _) => Timing::still(self.still_secs),
            (_, Some(Period::Secs(secs))) => Timing::of_period(secs, self.fps),
            _ => Timing::of_loop(self.range_secs, self.fps),
        }
    }

    /// The document with the chosen size and background.
    pub fn staged(&self) -> Loaded {
        let mut loaded = self.loaded.clone();
        let stage = &mut loaded.request.preset.stage;
        stage.background = if self.is_transparent { None } else { Some(self.background) };
        (stage.size, stage.canvas) = (Some(self.scaled(self.layout.node)), Some(self.scaled(self.layout.canvas)));
        stage.position = stage.position.map(|position| position.map(|offset| offset * self.scale));
        loaded
    }

    fn scaled(&self, size_px: [u32; 2]) -> [u32; 2] {
        size_px.map(|side| ((f64::from(side) * self.scale).round() as u32).max(1))
    }

    pub fn ui(&mut self, ctx: &egui::Context, session: &mut Session) -> Option<Answer> {
        if let Some(period) = self.search.take(session) {
            (self.range_secs, self.period) = (period.loop_secs(&self.loaded.request.preset), Some(period));
        }
        let mut answer = None;
        let is_dismissed = dialog(ctx, tr!(exporter_title), WIDTH, |ui| {
            ui.horizontal(|ui| segmented(ui, &mut self.format, &Format::ALL.map(|format| (format, name_of(format)))));
            ui.weak(purpose_of(self.format));
            ui.separator();
            // Rows bring their own padding.
            Frame::new().outer_margin(Margin::symmetric(-PADDING as i8, 0)).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                self.time_ui(ui);
                self.rate_ui(ui);
                self.size_ui(ui);
                self.background_ui(ui);
            });
            let objection = self.objection();
            if let Some(objection) = &objection {
                alert(ui, Icon::CircleX, palette(ui).error, |ui| _ = ui.label(objection));
            }
            dialog_buttons(ui, |ui| {
                let is_ready = objection.is_none() && (self.format == Format::Png || !self.search.is_pending());
                if ui.add_enabled_ui(is_ready, |ui| primary_button(ui, tr!(exporter_choose_file))).inner.clicked() {
                    answer = Some(Answer::Export);
                }
                if ui.button(tr!(window_cancel)).clicked() {
                    answer = Some(Answer::Cancel);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.weak(self.summary()));
            });
        });
        if is_dismissed && answer.is_none() { Some(Answer::Cancel) } else { answer }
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

    fn size_ui(&mut self, ui: &mut Ui) {
        let has_backdrop = self.loaded.request.preset.stage.backdrop.is_some();
        row(ui, tr!(window_size), |ui| {
            if has_backdrop {
                ui.disable();
            }
            let mut size_px = self.scaled(self.layout.canvas);
            let names = [(tr!(exporter_export_width), "×"), (tr!(exporter_export_height), "")];
            for (axis, (name, after)) in names.into_iter().enumerate() {
                if whole_field(ui, name, &mut size_px[axis], 1..=MAX_SIDE_PX, NUMBER_WIDTH) {
                    self.scale = f64::from(size_px[axis]) / f64::from(self.layout.canvas[axis]);
                }
                ui.weak(after);
            }
            if has_backdrop {
                ui.label(tr!(exporter_with_backdrop));
            } else {
                segmented(ui, &mut self.scale, &[(0.5, "½×"), (1.0, "1×"), (2.0, "2×")]);
            }
        });
    }

    fn background_ui(&mut self, ui: &mut Ui) {
        row(ui, tr!(window_background), |ui| {
            segmented(ui, &mut self.is_transparent, &[(true, tr!(exporter_transparent)), (false, tr!(window_color))]);
            if !self.is_transparent {
                color_field(ui, tr!(exporter_export_background), &mut self.background, false);
            }
        });
    }

    /// Why these choices cannot be exported.
    fn objection(&self) -> Option<String> {
        let (size_px, frames) = (self.scaled(self.layout.canvas), self.timing().frames);
        let longest = size_px.into_iter().chain(self.scaled(self.layout.node)).max();
        if self.format != Format::Png && self.range_secs[1] <= self.range_secs[0] {
            Some(tr!(exporter_empty_range).into())
        } else if frames > MAX_FRAMES {
            Some(tr!(exporter_too_many_frames, limit = MAX_FRAMES))
        } else if longest > Some(MAX_SIDE_PX) {
            Some(tr!(exporter_too_large, limit = MAX_SIDE_PX))
        } else if self.format == Format::Sheet && sheet_size_px(size_px, frames).is_none() {
            let advice = tr!(exporter_sheet_too_small);
            Some(advice.into())
        } else {
            None
        }
    }

    fn summary(&self) -> String {
        let Timing { frames, fps, .. } = self.timing();
        if frames == 1 {
            tr!(exporter_one_frame).into()
        } else if self.format == Format::Sheet
            && let Some([width, height]) = sheet_size_px(self.scaled(self.layout.canvas), frames)
        {
            tr!(exporter_sheet_summary, frames, width, height)
        } else {
            tr!(exporter_summary, frames, secs = number(frames as f64 / fps))
        }
    }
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

fn purpose_of(format: Format) -> &'static str {
    match format {
        Format::Png => tr!(exporter_png_purpose),
        Format::Gif => tr!(exporter_gif_purpose),
        Format::Apng | Format::WebP => tr!(exporter_lossless_purpose),
        Format::Sequence => {
            tr!(exporter_sequence_purpose)
        }
        Format::Sheet => tr!(exporter_sheet_purpose),
    }
}
