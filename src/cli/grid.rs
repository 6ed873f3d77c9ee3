//! `spritefx grid`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::render::watch;
use super::{Failure, Force};
use crate::document::overrides::{folder, number};
use crate::document::{Document, DocumentProblem};
use crate::export::pictures::{DEFAULT_FPS, Format, Job, Timing};
use crate::grid::{
    DEFAULT_BACKGROUND, Grid, GridProblem, Loader, LookSource, MAX_LOOKS, Order, SCALES, Sheet, Subject,
};
use crate::period::Period;
use crate::render::Gpu;
use crate::source::{Diagnostic, Problem, Workspace, paths};
use crate::stage::Color;
use crate::words::{text, tr};

#[derive(Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "LOOK", help = tr!(grid_option_looks))]
    looks: Vec<PathBuf>,
    #[arg(long, value_name = "PATH", num_args = 1.., help = tr!(grid_option_sprites))]
    sprites: Vec<PathBuf>,
    #[arg(short, long, value_name = "OUT", help = tr!(grid_option_output))]
    output: PathBuf,
    #[arg(long, value_name = "N", value_parser = scale, help = tr!(grid_option_scale))]
    scale: Option<f64>,
    #[arg(long, value_name = "#RRGGBB", default_value_t = DEFAULT_BACKGROUND, help = tr!(grid_option_background))]
    background: Color,
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_negative_numbers = true)]
    #[arg(help = tr!(cli_option_time))]
    time: Option<f64>,
    #[arg(long, value_name = "N", help = tr!(cli_option_frames))]
    frames: Option<usize>,
    #[arg(long, value_name = "F", default_value_t = DEFAULT_FPS, help = tr!(cli_option_fps))]
    fps: f64,
    #[arg(long, value_name = "NAME", help = tr!(grid_option_clip))]
    clip: Option<String>,
    #[arg(long, value_name = "DIR", value_parser = folder, help = tr!(cli_option_chunks))]
    chunks: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Some(format) = Format::of_path(&arguments.output).filter(|format| Format::OF_GRID.contains(format)) else {
        return Err(Failure::Usage(text!(grid_output_extension)));
    };
    let asked = Timing::new(0.0, arguments.frames.unwrap_or(1), arguments.fps);
    format.accepts(asked).map_err(|problem| Failure::Usage(problem.text()))?;
    let workspace = Workspace::with_chunks(arguments.chunks.clone());
    let order = arguments.order(&workspace)?;
    let gpu = Gpu::new()?;
    let grid = Loader::new(workspace, gpu.clone()).load(&order);
    let faults = grid.faults();
    if !faults.is_empty() {
        return Err(faults.into());
    }
    if let Some(name) = &arguments.clip {
        let clips = || grid.series.iter().flat_map(|series| series.look.preset.material.clips.keys());
        if !clips().any(|clip| clip == name) {
            let fault = DocumentProblem::NoSuchClip { name: name.clone() }.error();
            return Err(fault.suggesting(name, clips().map(String::as_str)).into());
        }
    }
    let job = Job { format, path: arguments.output.clone(), timing: arguments.timing(format, &gpu, &grid)? };
    let sheet = Sheet::new(Arc::new(grid), arguments.scale, arguments.background);
    watch(&job, |progress| job.run_grid(&gpu, &sheet, progress, &arguments.force.consent()))
}

impl Arguments {
    fn order(&self, workspace: &Workspace) -> Result<Order, Diagnostic> {
        if self.looks.len() > MAX_LOOKS {
            return Err(GridProblem::TooManyLooks { limit: MAX_LOOKS }.error());
        }
        let mut subjects = Vec::new();
        for path in &self.sprites {
            Subject::add_from(path, &workspace.files(), &mut subjects)?;
        }
        if subjects.is_empty() {
            subjects.push(Subject::of_stage(&Document::open(&self.looks[0], workspace)?.preset.stage));
        }
        let looks = self.looks.iter().map(|path| LookSource::File(paths::absolute(path))).collect();
        Ok(Order { subjects, looks, clip: self.clip.clone() })
    }

    fn timing(&self, format: Format, gpu: &Gpu, grid: &Grid) -> Result<Timing, Diagnostic> {
        if format == Format::Png {
            let stated = grid.series.iter().find_map(|series| series.look.preset.stage.time);
            return Ok(Timing::still(self.time.or(stated).unwrap_or(0.0)));
        }
        let mut timing = Timing::of_loop(grid.loop_secs(), self.fps);
        if let Some(frames) = self.frames {
            timing.frames = frames;
        } else if grid.stated_loop_secs().is_none() {
            let period = grid.period(gpu)?;
            super::report(period.remark().as_slice());
            if let Period::Secs(secs) = period {
                timing = Timing::of_period(secs, self.fps);
            }
        }
        Ok(Timing { start_secs: self.time.unwrap_or(timing.start_secs), ..timing })
    }
}

fn scale(text: &str) -> Result<f64, String> {
    let (scale, largest) = (number(text)?, SCALES[SCALES.len() - 1]);
    let is_crisp = scale < 1.0 || scale.fract() == 0.0;
    if scale > 0.0 && scale <= largest && is_crisp { Ok(scale) } else { Err(tr!(grid_not_scale, largest)) }
}
