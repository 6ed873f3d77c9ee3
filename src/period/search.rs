//! Looks for a period in the frames alone, where the code could not be followed.

use super::sampler::{Sampler, distance};
use crate::source::Diagnostic;

/// No round rate, so that a quick cycle is not met at one phase each time. A multiple of it is found instead.
const STEP_SECS: f64 = 0.083;
/// About ten seconds. Each step costs a frame, whether or not there is a period.
const STEPS: usize = 122;
/// How many frames are compared with later ones.
const COMPARED: usize = 6;
/// A likely length brings frames at least this much closer than they are on average.
const DIP_SHARE: f64 = 0.4;
const MAX_DIPS_TRIED: usize = 2;
/// Each leaves two thirds of the range, and together a third of a millisecond.
const NARROWINGS: usize = 15;
const NARROWING_MOMENTS: usize = 2;

pub fn period_secs(sampler: &mut Sampler<'_>) -> Result<Option<f64>, Diagnostic> {
    let frames = (0..STEPS + COMPARED).map(|step| sampler.frame(step as f64 * STEP_SECS));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    let gap_after = |steps: usize| (0..COMPARED).map(|first| distance(&frames[first], &frames[first + steps])).sum();
    let gaps: Vec<f64> = (0..=STEPS).map(gap_after).collect();
    let deep = DIP_SHARE * gaps.iter().sum::<f64>() / STEPS as f64;
    let is_dip = |steps: &usize| gaps[*steps] < deep.min(gaps[steps - 1]) && gaps[*steps] <= gaps[steps + 1];
    for steps in (2..STEPS).filter(is_dip).take(MAX_DIPS_TRIED) {
        let secs = narrowed(sampler, steps as f64 * STEP_SECS)?;
        // People choose round periods.
        for candidate in [(secs * 100.0).round() / 100.0, secs] {
            if sampler.repeats_after(candidate)? {
                return Ok(Some(candidate));
            }
        }
    }
    Ok(None)
}

/// The length within a step of `rough_secs` that brings frames closest.
fn narrowed(sampler: &mut Sampler<'_>, rough_secs: f64) -> Result<f64, Diagnostic> {
    let mut gap_after = |secs: f64| -> Result<f64, Diagnostic> {
        (0..NARROWING_MOMENTS).map(|moment| sampler.change_after(moment, secs)).sum()
    };
    let (mut low, mut high) = (rough_secs - STEP_SECS, rough_secs + STEP_SECS);
    for _ in 0..NARROWINGS {
        let third = (high - low) / 3.0;
        let (early, late) = (gap_after(low + third)?, gap_after(high - third)?);
        if early >= late {
            low += third;
        }
        if early <= late {
            high -= third;
        }
    }
    Ok(low.midpoint(high))
}
