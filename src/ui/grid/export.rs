//! The dialog that exports the grid as one picture or animation.

use std::sync::Arc;

use egui::Ui;

use crate::export::pictures::Format;
use crate::grid::{DEFAULT_BACKGROUND, Grid, Sheet};
use crate::ui::Session;
use crate::ui::export::{ExportForm, Moments, Running};
use crate::ui::widgets::{capitalized, color_field, row, segmented};
use crate::words::tr;

const SCALES: [(f64, &str); 5] = [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

pub struct Form {
    /// The grid as it was when the dialog opened.
    sheet: Sheet,
    /// Nothing for the one that suits the sprites.
    scale: Option<f64>,
    moments: Moments,
    /// Why some cell cannot be drawn.
    fault: Option<String>,
}

impl Form {
    pub fn new(session: &Session, grid: Arc<Grid>, earlier: Option<Self>) -> Self {
        let earlier_moments = earlier.as_ref().map(|earlier| &earlier.moments);
        let mut moments = Moments::new(session, grid.is_animated(), grid.loop_secs(), earlier_moments);
        let fault = grid.faults().first().map(|fault| tr!(grid_cannot_export, reason = fault.message()));
        if grid.stated_loop_secs().is_none() && fault.is_none() {
            let grid = grid.clone();
            moments.search.start_with(session, move |gpu| grid.period(gpu));
        }
        let (scale, background) =
            earlier.map_or((None, DEFAULT_BACKGROUND), |earlier| (earlier.scale, earlier.sheet.background));
        Self { sheet: Sheet::new(grid, scale, background), scale, moments, fault }
    }

    pub fn export(&self, session: &mut Session, running: &Running) {
        let sheet = self.sheet.clone();
        running.ask_where(session, &self.moments, "grid", move |job, gpu, progress, consent| {
            Ok(job.run_grid(gpu, &sheet, progress, consent)?)
        });
    }
}

impl ExportForm for Form {
    const FORMATS: &[Format] = &Format::OF_GRID;

    fn title(&self) -> &'static str {
        tr!(grid_export_title)
    }

    fn moments(&mut self) -> &mut Moments {
        &mut self.moments
    }

    fn purpose(&self) -> &'static str {
        match self.moments.format {
            Format::Png => tr!(grid_png_purpose),
            Format::Gif => tr!(grid_gif_purpose),
            _ => tr!(grid_lossless_purpose),
        }
    }

    fn rows_ui(&mut self, ui: &mut Ui) {
        let mut scales = vec![(None, tr!(grid_suitable_scale))];
        scales.extend(SCALES.map(|(scale, name)| (Some(scale), name)));
        row(ui, tr!(window_size), |ui| {
            if segmented(ui, &mut self.scale, &scales) {
                self.sheet = Sheet::new(self.sheet.grid.clone(), self.scale, self.sheet.background);
            }
        });
        row(ui, tr!(window_background), |ui| {
            color_field(ui, tr!(exporter_export_background), &mut self.sheet.background, false);
        });
    }

    fn objection(&self) -> Option<String> {
        let too_large = || self.sheet.check_size().err().map(|fault| capitalized(fault.message().to_string()));
        self.fault.clone().or_else(too_large)
    }

    fn summary(&self) -> String {
        let [width, height] = self.sheet.size_px();
        tr!(grid_export_summary, frames = self.moments.summary(), width, height)
    }
}
