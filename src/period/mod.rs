//! After how long a picture repeats. The code, the drivers and the atlas suggest lengths, and small frames decide.

mod code;
mod pace;
mod sampler;
mod search;

use self::code::Cycles;
use self::sampler::Sampler;
use crate::material::{DEFAULT_LOOP_SECS, MAX_CYCLE_SECS, Motion, Preset, Repeat, common_cycle};
use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::source::{Diagnostic, problems};
use crate::words::text;

/// Anything quicker is a flicker, which no frame rate shows as a cycle.
const MIN_PERIOD_SECS: f64 = 0.05;
/// How many of the longest cycles are tried alone and in pairs, and how many turns of each. Each try costs a frame.
const MAX_CYCLES_TRIED: usize = 4;
const MAX_TURNS_TRIED: u32 = 8;
const MAX_PAIR_TURNS_TRIED: u32 = 2;
/// A picture can repeat sooner than its code, as `abs(sin(t))` does.
const FRACTIONS_TRIED: [f64; 4] = [2.0, 3.0, 5.0, 7.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    Secs(f64),
    /// The picture does not move, or is not meant to repeat.
    Needless,
    /// It moves, and does not repeat within [`MAX_CYCLE_SECS`].
    Absent,
}

problems! {
    pub enum PeriodProblem {
        Absent = "no-period" => text!(export_no_period, limit = MAX_CYCLE_SECS),
    }
}

impl Period {
    /// Needs [a large stack](crate::source::on_large_stack). A stated loop plays no part.
    pub fn find(gpu: &Gpu, scene: &Scene, preset: &Preset) -> Result<Self, Diagnostic> {
        let Preset { material, stage, .. } = preset;
        let plays_once = |motion: &Motion| matches!(motion, Motion::Keyframes { repeat: Repeat::Once, .. });
        if !scene.is_animated(material) || material.drivers.values().any(|driver| plays_once(&driver.motion)) {
            return Ok(Self::Needless);
        }
        let shot = Shot { scene, material, stage, time_secs: 0.0 };
        let Cycles { mut secs, is_incomplete } = code::cycles(&shot)?;
        secs.extend(material.drivers.values().filter_map(|driver| driver.motion.cycle_secs()));
        secs.extend(scene.sprite.run.as_ref().map(|run| run.timing.cycle_secs()));
        secs.retain(|cycle| (MIN_PERIOD_SECS..=MAX_CYCLE_SECS).contains(cycle));
        secs.sort_by(|a, b| b.total_cmp(a));
        secs.dedup_by(|a, b| *a as f32 == *b as f32);

        let watched_secs = secs.first().map_or(DEFAULT_LOOP_SECS, |longest| longest.max(DEFAULT_LOOP_SECS));
        let Some(mut sampler) = Sampler::of_moving(gpu, &shot, watched_secs)? else { return Ok(Self::Needless) };
        for candidate in candidates(&secs) {
            if sampler.repeats_after(candidate)? {
                return Ok(Self::Secs(shortest(&mut sampler, candidate)?));
            }
        }
        if (is_incomplete || secs.is_empty())
            && let Some(found) = search::period_secs(&mut sampler)?
        {
            return Ok(Self::Secs(shortest(&mut sampler, found)?));
        }
        Ok(Self::Absent)
    }

    /// From 0 for one period, or else the preset's own loop.
    pub fn loop_secs(self, preset: &Preset) -> [f64; 2] {
        if let Self::Secs(secs) = self { [0.0, secs] } else { preset.loop_secs() }
    }

    pub fn remark(self) -> Option<Diagnostic> {
        (self == Self::Absent).then(|| PeriodProblem::Absent.note().with_help(text!(export_no_period_help)))
    }
}

/// The time that holds every cycle. Then a few turns of each, since some may not show, and of each pair taken as one
/// motion, as when two phases are added. `cycles` has the longest first.
fn candidates(cycles: &[f64]) -> Vec<f64> {
    let (longest, mut multiples) = (&cycles[..cycles.len().min(MAX_CYCLES_TRIED)], Vec::new());
    for (index, slow) in longest.iter().enumerate() {
        multiples.extend((1..=MAX_TURNS_TRIED).map(|turns| slow * f64::from(turns)));
        for quick in &longest[index + 1..] {
            for rate in [quick.recip() + slow.recip(), quick.recip() - slow.recip()] {
                multiples.extend((1..=MAX_PAIR_TURNS_TRIED).map(|turns| f64::from(turns) / rate));
            }
        }
    }
    multiples.retain(|secs| (MIN_PERIOD_SECS..=MAX_CYCLE_SECS).contains(secs));
    multiples.sort_by(f64::total_cmp);
    multiples.dedup_by(|a, b| *a as f32 == *b as f32);
    common_cycle(cycles).into_iter().chain(multiples).collect()
}

fn shortest(sampler: &mut Sampler<'_>, mut secs: f64) -> Result<f64, Diagnostic> {
    for parts in FRACTIONS_TRIED {
        while secs / parts >= MIN_PERIOD_SECS && sampler.repeats_after(secs / parts)? {
            secs /= parts;
        }
    }
    Ok(secs)
}
