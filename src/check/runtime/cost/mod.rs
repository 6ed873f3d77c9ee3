//! What an effect costs for each pixel: the work counted in its code, and the time that it takes on this device.

mod constants;
mod timing;
mod walk;
mod work;

pub use timing::Timing;
pub use work::Work;

use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::source::{Diagnostic, on_large_stack};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub work: Work,
    pub timing: Timing,
}

impl Work {
    /// The fragment programs of all passes together.
    pub fn count(scene: &Scene) -> Result<Self, Diagnostic> {
        let modules = scene.programs.iter().map(|(_, program)| &program.fragment.module.ir);
        on_large_stack(|| modules.map(walk::count).fold(Self::default(), |sum, work| sum + work))
    }
}

impl Cost {
    pub fn measure(gpu: &Gpu, shot: &Shot<'_>) -> Result<Self, Diagnostic> {
        Ok(Self { work: Work::count(shot.scene)?, timing: Timing::measure(gpu, shot)? })
    }

    pub fn diagnostic(&self, scene: &Scene) -> Diagnostic {
        let Work { texture_reads, transcendentals, arithmetic, is_open_ended } = self.work;
        let counted = |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let message = format!(
            "each pixel takes {}{}, {} and {}; {:.2} ms a megapixel here, {:.1} times the plain sprite",
            if is_open_ended { "at least " } else { "" },
            counted(texture_reads, "texture read"),
            counted(transcendentals, "transcendental call"),
            counted(arithmetic, "arithmetic operation"),
            self.timing.ms_per_megapixel,
            self.timing.times_plain,
        );
        Diagnostic::note("cost", message).in_file(&scene.effect.file.path)
    }
}
