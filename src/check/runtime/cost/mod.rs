//! What an effect costs for each pixel: the work counted in its code, and the time that it takes on this device.

mod constants;
mod lines;
mod timing;
mod walk;
mod work;

use std::sync::Arc;

pub use lines::{LineCosts, Shares};
pub use timing::Timing;
pub use work::Work;

use super::RuntimeProblem;
use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::shader::Program;
use crate::source::{Diagnostic, on_large_stack};
use crate::words::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub work: Work,
    pub timing: Timing,
}

impl Work {
    /// The fragment programs of all passes together.
    pub fn count(scene: &Scene) -> Result<Self, Diagnostic> {
        Self::of_programs(&scene.programs)
    }

    pub fn of_programs(programs: &[(usize, Arc<Program>)]) -> Result<Self, Diagnostic> {
        let modules = programs.iter().map(|(_, program)| &program.fragment.module.ir);
        on_large_stack(|| modules.map(walk::count).fold(Self::default(), |sum, work| sum + work))
    }

    pub fn text(&self) -> Text {
        let reads = text!(check_texture_reads, count = self.texture_reads);
        let calls = text!(check_transcendental_calls, count = self.transcendentals);
        let operations = text!(check_arithmetic_operations, count = self.arithmetic);
        if self.is_open_ended {
            text!(check_work_open_ended, reads, calls, operations)
        } else {
            text!(check_work, reads, calls, operations)
        }
    }
}

impl Cost {
    pub fn measure(gpu: &Gpu, shot: &Shot<'_>) -> Result<Self, Diagnostic> {
        Ok(Self { work: Work::count(shot.scene)?, timing: Timing::measure(gpu, shot)? })
    }

    pub fn diagnostic(&self, scene: &Scene) -> Diagnostic {
        RuntimeProblem::Cost { cost: *self }.note().in_file(&scene.effect.file.path)
    }

    pub fn message(&self) -> Text {
        let (ms, times) = (format!("{:.2}", self.timing.ms_per_megapixel), format!("{:.1}", self.timing.times_plain));
        text!(check_cost, work = self.work.text(), ms, times)
    }
}
