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

/// Smooth motion changes its pace gently, so a step this many times the one beside it means that one stood still.
const STALL_RATIO: f64 = 8.0;
/// Of 255. Between frames that barely change, rounding alone gives any ratio.
const LEAST_STEP_BESIDE_STALL: f64 = 2.0;
/// A picture with less detail or fewer stairs than this is flat, and has none to lose.
const LEAST_DETAIL: f64 = 0.1;
/// Detail is lost when even the best late phase keeps less than this share of what was usual.
const DETAIL_KEPT: f64 = 0.6;
/// Stairs come and go with the phase, and a few appear in any gradient.
const MORE_STAIRS: Growth = Growth { factor: 1.5, margin: 0.015 };
/// Pace differs several times over between phases. The margin, of 255, is a change that the eye can follow.
const RACING: Growth = Growth { factor: 4.0, margin: 4.0 };
/// A flipbook stalls from the start, and a clip of a dozen frames counts its stalls only roughly.
const MORE_STALLS: Growth = Growth { factor: 2.0, margin: 0.3 };

/// How far a late measure must pass the early one to count as wear. The margin covers an early one near zero.
struct Growth {
    factor: f64,
    margin: f64,
}

impl Growth {
    fn is_passed(&self, early: f64, late: f64) -> bool {
        late > self.factor * early + self.margin
    }
}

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
        let is_stall =
            |pair: &&[f64]| pair[0].max(pair[1]) > (STALL_RATIO * pair[0].min(pair[1])).max(LEAST_STEP_BESIDE_STALL);
        Ok(Self {
            detail: [0, 1].map(|axis| stills.iter().map(|(detail, _)| detail[axis]).collect()),
            stairs: [0, 1].map(|axis| stills.iter().map(|(_, stairs)| stairs[axis]).collect()),
            stride: clips.iter().map(|steps| steps.iter().copied().collect::<Samples>().median()).collect(),
            stalls: pairs.clone().filter(is_stall).count() as f64 / pairs.count() as f64,
        })
    }

    fn worse_than(&self, start: &Self) -> Option<Symptom> {
        let lost = |early: &Samples, late: &Samples| {
            early.median() > LEAST_DETAIL && late.most() < DETAIL_KEPT * early.median()
        };
        // Noise is all stairs, and has fewer once it clumps.
        let lost_detail = |axis: usize| {
            lost(&start.detail[axis], &self.detail[axis]) || lost(&start.stairs[axis], &self.stairs[axis])
        };
        let grew_stairs = |axis: usize| MORE_STAIRS.is_passed(start.stairs[axis].most(), self.stairs[axis].median());
        if (0..2).any(|axis| lost_detail(axis) || grew_stairs(axis)) {
            return Some(Symptom::Blocky);
        }
        let races = RACING.is_passed(start.stride.most(), self.stride.median());
        (races || MORE_STALLS.is_passed(start.stalls, self.stalls)).then_some(Symptom::Jerky)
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
