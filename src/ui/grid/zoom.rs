//! How large the cells are, and how many go in a band.

use egui::Vec2;

use crate::grid::{Grid, SCALES, Table, scaled};

/// In points, like those below. A narrower cell leaves no room for a name.
const MIN_CELL: [u32; 2] = [64, 40];
/// Sooner than show its cells smaller than this, the grid scrolls.
const SMALLEST_FITTED_SIDE: f32 = 40.0;
/// A grid that scrolls anyway gains little by reducing its sprites further.
const SMALLEST_REDUCED_SIDE: f32 = 96.0;
const COLUMN_LABEL_HEIGHT: u32 = 32;
const GAP: u32 = 4;

pub struct Zoom {
    /// The screen's pixels for each of a sprite's.
    pub scale: f64,
    pub is_fitted: bool,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { scale: 1.0, is_fitted: true }
    }
}

impl Zoom {
    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    pub fn actual_size(&mut self) {
        self.set(Some(1.0));
    }

    pub fn step_in(&mut self) {
        self.set(SCALES.into_iter().find(|scale| *scale > self.scale));
    }

    pub fn step_out(&mut self) {
        self.set(SCALES.into_iter().rfind(|scale| *scale < self.scale));
    }

    fn set(&mut self, scale: Option<f64>) {
        *self = Self { scale: scale.unwrap_or(self.scale), is_fitted: false };
    }

    /// In points. A fitted grid takes the largest scale at which all of it shows.
    pub fn table(&mut self, grid: &Grid, room: Vec2, row_label_width: u32, pixels_per_point: f32) -> Table {
        let side_of = |scale: f64| scaled(grid.cell_px, scale).map(|side| side as f32 / pixels_per_point);
        let table_at = |scale: f64| {
            let cell = [0, 1].map(|axis| (side_of(scale)[axis].ceil() as u32).max(MIN_CELL[axis]));
            let table = Table::new(grid.subjects.len(), grid.series.len());
            Table { cell, gap: GAP, row_label_width, column_label_height: COLUMN_LABEL_HEIGHT, ..table }
                .within(room.x as u32)
        };
        if self.is_fitted {
            let longest_side = |scale: f64| Vec2::from(side_of(scale)).max_elem();
            let fits = |scale: &f64| {
                let [width, height] = table_at(*scale).size();
                longest_side(*scale) >= SMALLEST_FITTED_SIDE && width as f32 <= room.x && height as f32 <= room.y
            };
            let is_legible = |scale: &f64| {
                longest_side(*scale) >= if *scale < 1.0 { SMALLEST_REDUCED_SIDE } else { SMALLEST_FITTED_SIDE }
            };
            let scrolling = || SCALES.into_iter().find(is_legible);
            self.scale = SCALES.into_iter().rfind(fits).or_else(scrolling).unwrap_or(SCALES[SCALES.len() - 1]);
        }
        table_at(self.scale)
    }
}
