//! How long an animation of a whole grid lasts.

use super::Grid;
use crate::material::{Preset, common_cycle};
use crate::period::Period;
use crate::render::Gpu;
use crate::source::Diagnostic;

/// How far from a whole number of turns a look may be at the end, as a share of one turn.
const TURN_TOLERANCE: f64 = 0.01;

impl Grid {
    /// What holds every look's stated loop or playing clip, if any has one.
    pub fn stated_loop_secs(&self) -> Option<[f64; 2]> {
        let loops = self.presets().filter_map(|preset| preset.stated_loop_secs());
        loops.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// The stated loop, or else the longest of the looks' own.
    pub fn loop_secs(&self) -> [f64; 2] {
        let longest = || [0.0, self.presets().map(|preset| preset.loop_secs()[1]).fold(0.0, f64::max)];
        self.stated_loop_secs().unwrap_or_else(longest)
    }

    fn presets(&self) -> impl Iterator<Item = Preset> {
        self.series.iter().map(|series| series.preset())
    }

    /// After how long every cell repeats. Needs [a large stack](crate::source::on_large_stack).
    pub fn period(&self, gpu: &Gpu) -> Result<Period, Diagnostic> {
        let mut cycles = Vec::new();
        for (look, series) in self.series.iter().enumerate() {
            for sprite in 0..self.subjects.len() {
                // A look moves alike on every sprite, so past the first only their own frames count.
                let cell = series.cell(sprite)?;
                if look == 0 {
                    cycles.extend(cell.scene.sprite.run.as_ref().map(|run| run.timing.cycle_secs()));
                }
                if sprite == 0 {
                    match Period::find(gpu, &cell.scene, &Preset { stage: cell.stage, ..series.preset() })? {
                        Period::Secs(secs) => cycles.push(secs),
                        Period::Absent => return Ok(Period::Absent),
                        Period::Needless => {}
                    }
                }
            }
        }
        let Some(secs) = common_cycle(&cycles) else { return Ok(Period::Needless) };
        let is_whole = |cycle: &f64| (secs / cycle - (secs / cycle).round()).abs() < TURN_TOLERANCE;
        Ok(if cycles.iter().all(is_whole) { Period::Secs(secs) } else { Period::Absent })
    }
}
