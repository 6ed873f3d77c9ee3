//! The dialog that asks what picture or animation to export.

use egui::Ui;

use super::background::Background;
use super::moments::{ExportForm, Moments, NUMBER_WIDTH};
use crate::document::Loaded;
use crate::export::pictures::{Format, sheet_size_px};
use crate::stage::{Layout, MAX_SIDE_PX};
use crate::ui::Session;
use crate::ui::widgets::{row, segmented, whole_field};
use crate::words::tr;

pub struct Form {
    /// The document as it was when the dialog opened.
    loaded: Loaded,
    layout: Layout,
    pub moments: Moments,
    /// Of the canvas and of the node on it.
    scale: f64,
    background: Background,
}

impl Form {
    /// The format and the frame rate carry over from `earlier`; the rest is the document's.
    pub fn new(session: &Session, loaded: Loaded, earlier: Option<Self>) -> Option<Self> {
        let (scene, preset) = (loaded.scene.as_ref()?, &loaded.request.preset);
        let earlier = earlier.as_ref().map(|earlier| &earlier.moments);
        let mut moments = Moments::new(session, scene.is_animated(&preset.material), preset.loop_secs(), earlier);
        if preset.stated_loop_secs().is_none() {
            moments.search.start(session, loaded.clone());
        }
        Some(Self {
            layout: scene.layout(&preset.stage),
            moments,
            scale: 1.0,
            background: Background::new(preset.stage.background),
            loaded,
        })
    }

    /// The document with the chosen size and background.
    pub fn staged(&self) -> Loaded {
        let mut loaded = self.loaded.clone();
        let stage = &mut loaded.request.preset.stage;
        stage.background = self.background.color();
        (stage.size, stage.canvas) = (Some(self.scaled(self.layout.node)), Some(self.scaled(self.layout.canvas)));
        stage.position = stage.position.map(|position| position.map(|offset| offset * self.scale));
        loaded
    }

    fn scaled(&self, size_px: [u32; 2]) -> [u32; 2] {
        size_px.map(|side| ((f64::from(side) * self.scale).round() as u32).max(1))
    }

    fn size_ui(&mut self, ui: &mut Ui) {
        let stage = &self.loaded.request.preset.stage;
        let has_backdrop = stage.backdrop.is_some() || stage.screen.is_some();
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
}

impl ExportForm for Form {
    const FORMATS: &[Format] = &Format::ALL;

    fn title(&self) -> &'static str {
        tr!(exporter_title)
    }

    fn moments(&mut self) -> &mut Moments {
        &mut self.moments
    }

    fn purpose(&self) -> &'static str {
        self.moments.purpose()
    }

    fn rows_ui(&mut self, ui: &mut Ui) {
        self.size_ui(ui);
        self.background.ui(ui);
    }

    fn objection(&self) -> Option<String> {
        let (size_px, frames) = (self.scaled(self.layout.canvas), self.moments.timing().frames);
        let longest = size_px.into_iter().chain(self.scaled(self.layout.node)).max();
        if longest > Some(MAX_SIDE_PX) {
            Some(tr!(exporter_too_large, limit = MAX_SIDE_PX))
        } else if self.moments.format == Format::Sheet && sheet_size_px(size_px, frames).is_none() {
            Some(tr!(exporter_sheet_too_small).into())
        } else {
            None
        }
    }

    fn summary(&self) -> String {
        let frames = self.moments.timing().frames;
        if frames > 1
            && self.moments.format == Format::Sheet
            && let Some([width, height]) = sheet_size_px(self.scaled(self.layout.canvas), frames)
        {
            return tr!(exporter_sheet_summary, frames, width, height);
        }
        self.moments.summary()
    }
}
