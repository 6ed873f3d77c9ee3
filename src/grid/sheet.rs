//! A grid as one opaque picture, with its labels.

use std::collections::VecDeque;
use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use super::lettering::Lettering;
use super::{Content, Grid, GridProblem, Line, Part, SCALES, Table, scaled};
use crate::render::{Gpu, Gradual, PendingPicture};
use crate::source::Diagnostic;
use crate::stage::{Color, MAX_SIDE_PX};
use crate::words::text;

/// Far from both black and white, so that an outline of either shows on it.
pub const DEFAULT_BACKGROUND: Color = Color([0x4a, 0x4f, 0x5a, 0xff]);
const PAGE: Color = Color([0x15, 0x17, 0x1d, 0xff]);
const INK: Color = Color([0xe6, 0xe9, 0xf0, 0xff]);

/// Small sprites are enlarged until their cells are about this long, unless the sheet would then pass the length below.
const USUAL_CELL_PX: f64 = 160.0;
const USUAL_SIDE_PX: u32 = 4096;
/// A wider sheet is wrapped into bands.
const UNWRAPPED_WIDTH_PX: u32 = 2560;
/// Of a wrapped sheet.
const WIDTH_FOR_HEIGHT: f64 = 1.5;
/// The letters grow with the cells, since a large sheet is looked at from further away.
const LETTERS_IN_A_CELL: u32 = 16;
const LETTER_PX: [u32; 2] = [14, 32];
/// How much room a label gets, in letter heights.
const WIDEST_COLUMN_LABEL: u32 = 10;
const WIDEST_ROW_LABEL: u32 = 20;
/// Cells are read back together, since each wait for the device costs more than a small cell.
const MAX_PIXELS_IN_FLIGHT: u32 = 4 << 20;

#[derive(Clone)]
pub struct Sheet {
    pub grid: Arc<Grid>,
    pub scale: f64,
    /// Behind each sprite whose look has none of its own.
    pub background: Color,
    pub table: Table,
    letter_px: u32,
}

impl Sheet {
    /// With no scale, it takes the one that suits the sprites.
    pub fn new(grid: Arc<Grid>, scale: Option<f64>, background: Color) -> Self {
        if let Some(scale) = scale {
            return Self::at(grid, scale, background);
        }
        let usual = (USUAL_CELL_PX / f64::from(grid.cell_px[0].max(grid.cell_px[1]))).max(1.0);
        for scale in SCALES.into_iter().rev().filter(|scale| *scale <= usual) {
            let sheet = Self::at(grid.clone(), scale, background);
            let limit_px = if scale > 1.0 { USUAL_SIDE_PX } else { MAX_SIDE_PX };
            if sheet.size_px().iter().all(|side| *side <= limit_px) {
                return sheet;
            }
        }
        Self::at(grid, SCALES[0], background)
    }

    fn at(grid: Arc<Grid>, scale: f64, background: Color) -> Self {
        let [width, height] = scaled(grid.cell_px, scale);
        let letter_px = (width.max(height) / LETTERS_IN_A_CELL).clamp(LETTER_PX[0], LETTER_PX[1]);
        let (lettering, table) = (Lettering::new(letter_px as f32), Table::new(grid.subjects.len(), grid.series.len()));
        let width_of = |line: Line| lettering.width_px(&grid.label(line));
        let column_label = table.all_columns().map(width_of).max().unwrap_or(0).min(WIDEST_COLUMN_LABEL * letter_px);
        let row_label = table.all_rows().map(width_of).max().unwrap_or(0).min(WIDEST_ROW_LABEL * letter_px);
        let mut table = Table {
            cell: [width.max(column_label), height.max(2 * letter_px)],
            gap: letter_px / 2,
            row_label_width: row_label + 2 * letter_px,
            column_label_height: letter_px * 5 / 2,
            ..table
        };
        let [width, height] = table.size().map(f64::from);
        if width > f64::from(UNWRAPPED_WIDTH_PX) {
            let shapely_px = (width * height * WIDTH_FOR_HEIGHT).sqrt() as u32;
            table = table.within(shapely_px.clamp(UNWRAPPED_WIDTH_PX, MAX_SIDE_PX));
        }
        Self { grid, scale, background, table, letter_px }
    }

    pub fn size_px(&self) -> [u32; 2] {
        self.table.size()
    }

    pub fn check_size(&self) -> Result<(), Diagnostic> {
        let [width, height] = self.size_px();
        if width.max(height) > MAX_SIDE_PX {
            let problem = GridProblem::SheetTooLarge { width, height, limit: MAX_SIDE_PX };
            return Err(problem.error().with_help(text!(grid_sheet_too_large_help)));
        }
        Ok(())
    }

    /// The labels, and the cells that do not move.
    pub fn still_part(&self, gpu: &Gpu, go_on: &dyn Fn() -> Result<(), Diagnostic>) -> Result<RgbaImage, Diagnostic> {
        self.check_size()?;
        let [width, height] = self.size_px();
        let mut picture = RgbaImage::from_pixel(width, height, Rgba(PAGE.0));
        let lettering = Lettering::new(self.letter_px as f32);
        for Part { top_left: [left, top], size: [width, height], content } in self.table.parts(0..height) {
            let middle = top + height / 2;
            match content {
                Content::ColumnLabel(line) => {
                    let label = lettering.shortened(&self.grid.label(line), width);
                    let left = left + width.saturating_sub(lettering.width_px(&label)) / 2;
                    lettering.write(&mut picture, &label, [left, middle], INK);
                }
                Content::RowLabel(line) => {
                    let label = lettering.shortened(&self.grid.label(line), width - 2 * self.letter_px);
                    lettering.write(&mut picture, &label, [left + self.letter_px, middle], INK);
                }
                Content::Cell { look, .. } => {
                    let [red, green, blue, _] = self.background_of(look).0;
                    let tile = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
                    paste(&mut picture, &tile, [left, top], 1);
                }
            }
        }
        self.draw_cells(gpu, &mut picture, None, go_on)?;
        Ok(picture)
    }

    /// Draws the cells that move, as they are at a time; or with no time, those that do not.
    pub fn draw_cells(
        &self,
        gpu: &Gpu,
        picture: &mut RgbaImage,
        time_secs: Option<f64>,
        go_on: &dyn Fn() -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (mut in_flight, mut pixels_in_flight, mut target) = (VecDeque::new(), 0, None);
        for part in self.table.parts(0..u32::MAX) {
            let Content::Cell { sprite, look } = part.content else { continue };
            let series = &self.grid.series[look];
            if series.moves(sprite) != time_secs.is_some() {
                continue;
            }
            go_on()?;
            let mut cell = series.cell(sprite)?;
            cell.stage.background = Some(self.background_of(look));
            let in_look = |fault: Diagnostic| fault.in_file(&series.look.path);
            let shot = cell.shot(time_secs.unwrap_or(0.0));
            let drawn = gpu.draw_gradually(&shot, &mut Gradual::new(target.take()), go_on).map_err(in_look)?;
            pixels_in_flight += drawn.size_px().iter().product::<u32>();
            in_flight.push_back((part, sprite, look, gpu.read(target.insert(drawn)).map_err(in_look)?));
            if pixels_in_flight > MAX_PIXELS_IN_FLIGHT {
                self.place(picture, &mut in_flight)?;
                pixels_in_flight = 0;
            }
        }
        self.place(picture, &mut in_flight)
    }

    fn background_of(&self, look: usize) -> Color {
        self.grid.series[look].look.preset.stage.background.unwrap_or(self.background)
    }

    fn place(
        &self,
        picture: &mut RgbaImage,
        in_flight: &mut VecDeque<(Part, usize, usize, PendingPicture)>,
    ) -> Result<(), Diagnostic> {
        while let Some((part, sprite, look, pending)) = in_flight.pop_front() {
            let mut cell = pending.wait().map_err(|fault| fault.in_file(&self.grid.series[look].look.path))?.pixels;
            let scale = self.grid.scale_of(sprite, self.scale);
            let size_px @ [width, height] = scaled(cell.dimensions().into(), scale);
            let top_left = [0, 1].map(|axis| part.top_left[axis] + part.size[axis].saturating_sub(size_px[axis]) / 2);
            if scale.fract() == 0.0 {
                paste(picture, &cell, top_left, scale as usize);
            } else {
                cell = imageops::resize(&cell, width, height, FilterType::Triangle);
                paste(picture, &cell, top_left, 1);
            }
        }
        Ok(())
    }
}

/// Each pixel of the cell becomes a square.
fn paste(picture: &mut RgbaImage, cell: &RgbaImage, [left, top]: [u32; 2], side: usize) {
    let width = picture.width() as usize;
    let mut lines = picture.as_chunks_mut::<4>().0.chunks_mut(width).skip(top as usize);
    let mut widened = Vec::new();
    for mut row in cell.as_chunks::<4>().0.chunks(cell.width() as usize) {
        if side > 1 {
            widened.clear();
            widened.extend(row.iter().flat_map(|pixel| std::iter::repeat_n(*pixel, side)));
            row = &widened;
        }
        for line in lines.by_ref().take(side) {
            line[left as usize..][..row.len()].copy_from_slice(row);
        }
    }
}
