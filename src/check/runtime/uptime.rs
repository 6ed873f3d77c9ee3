//! Whether an effect wears out as the clock grows.
//!
//! A later frame is at another phase, so pixels cannot be compared. Detail and frame-to-frame steps can, as long as
//! each is sampled at several phases and the later samples are worse throughout.

use super::probe::Probe;
use super::{Finding, Hazard, Symptom};
use crate::source::Diagnostic;

/// Spread over minutes, so that slow cycles are met at several phases and an opening animation at few.
const STILLS_SECS: [f64; 7] = [0.37, 1.83, 4.61, 11.29, 23.94, 52.17, 118.52];
const CLIPS_SECS: [f64; 3] = [0.37, 4.61, 23.94];
const CLIP_FRAMES: u32 = 12;
const CLIP_SIDE_PX: u32 = 48;
const FRAME_SECS: f64 = 1.0 / 60.0;

pub fn detect(probe: &Probe<'_>) -> Result<Option<Finding>, Diagnostic> {
    let start = Wear::measure(probe, 0.0)?;
    let mut finding = None;
    // Wear only grows, so an effect that lasts a day needs no second look.
    for condition in Hazard::Uptime.conditions().into_iter().rev() {
        let wear = Probe::unless_hung(Wear::measure(probe, condition.time_secs(0.0)))?;
        let Some(symptom) = wear.map_or(Some(Symptom::Hangs), |wear| wear.worse_than(&start)) else { break };
        finding = Some(Finding { condition, symptom });
    }
    Ok(finding)
}

struct Wear {
    /// Across, then down.
    detail: [Samples; 2],
    stairs: [Samples; 2],
    /// For each clip, the usual change from one frame to the next, of 255.
    stride: Samples,
    /// The share of frames that stand still next to one that moves.
    stalls: f64,
}

impl Wear {
    fn measure(probe: &Probe<'_>, from_secs: f64) -> Result<Self, Diagnostic> {
        let mut stills = Vec::new();
        for offset_secs in STILLS_SECS {
            let frame = probe.frame(from_secs + offset_secs)?;
            stills.push((frame.detail(), frame.stairs()));
        }
        let small = probe.within(CLIP_SIDE_PX);
        let clips = CLIPS_SECS.iter().map(|offset_secs| steps(&small, from_secs + offset_secs));
        let clips = clips.collect::<Result<Vec<_>, _>>()?;
        let pairs = clips.iter().flat_map(|steps| steps.windows(2));
        let is_stall = |pair: &&[f64]| pair[0].max(pair[1]) > (8.0 * pair[0].min(pair[1])).max(2.0);
        Ok(Self {
            detail: [0, 1].map(|axis| stills.iter().map(|(detail, _)| detail[axis]).collect()),
            stairs: [0, 1].map(|axis| stills.iter().map(|(_, stairs)| stairs[axis]).collect()),
            stride: clips.iter().map(|steps| steps.iter().copied().collect::<Samples>().median()).collect(),
            stalls: pairs.clone().filter(is_stall).count() as f64 / pairs.count() as f64,
        })
    }

    fn worse_than(&self, start: &Self) -> Option<Symptom> {
        let lost = |early: &Samples, late: &Samples| early.median() > 0.1 && late.most() < 0.6 * early.median();
        // Noise is all stairs, and has fewer once it clumps.
        let lost_detail = |axis: usize| {
            lost(&start.detail[axis], &self.detail[axis]) || lost(&start.stairs[axis], &self.stairs[axis])
        };
        let grew_stairs = |axis: usize| self.stairs[axis].median() > 1.5 * start.stairs[axis].most() + 0.015;
        if (0..2).any(|axis| lost_detail(axis) || grew_stairs(axis)) {
            return Some(Symptom::Blocky);
        }
        let races = self.stride.median() > 4.0 * start.stride.most() + 4.0;
        (races || self.stalls > 2.0 * start.stalls + 0.3).then_some(Symptom::Jerky)
    }
}

/// How much each frame of a clip differs from the one before.
fn steps(probe: &Probe<'_>, from_secs: f64) -> Result<Vec<f64>, Diagnostic> {
    let frames = (0..CLIP_FRAMES).map(|index| probe.frame(from_secs + f64::from(index) * FRAME_SECS));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    Ok(frames.windows(2).map(|pair| pair[0].mean_distance(&pair[1])).collect())
}

/// Sorted, and never empty.
struct Samples(Vec<f64>);

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }
}

impl Samples {
    fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    fn most(&self) -> f64 {
        self.0[self.0.len() - 1]
    }
}
