//! Decides whether an effect has a hazard, by drawing it with and without the hazard's conditions.

use super::probe::Probe;
use super::{Condition, Finding, Hazard, Symptom, uptime};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;

/// The share of the canvas that must visibly change.
pub(super) const NOTICEABLE_SHARE: f64 = 0.005;
/// How many times more harm the rotated slot must do to be shown in place of the upright one, which is the commoner.
const FAR_WORSE: f64 = 1.5;
/// The mean difference from an empty canvas, of 255, below which rounding decides how a sprite seems to fade.
const FAINTEST_SEEN: f64 = 0.5;
/// How much of a sprite may be left at half opacity. Layers and added light do not fade in proportion.
const LEFT_AT_HALF: std::ops::Range<f64> = 0.1..0.9;

/// The shot's own time plays no part.
pub fn detect(gpu: &Gpu, shot: &Shot<'_>, hazard: Hazard) -> Result<Option<Finding>, Diagnostic> {
    let own = Probe::new(gpu, shot);
    let test = match hazard {
        Hazard::Uptime if shot.scene.is_animated(shot.material) => return uptime::detect(&own.on_smooth_sprite()),
        Hazard::Atlas if shot.scene.sprite.can_pack() => changes_in_worst_slot,
        Hazard::Uptime | Hazard::Atlas => return Ok(None),
        // Fine lines would shimmer from the fraction of a texel that any 16-bit UV is out by.
        Hazard::Precision => return changes(&own.on_smooth_sprite(), hazard),
        Hazard::Opacity => fades_badly,
    };
    match test(&own, hazard)? {
        // The test texture is opaque, which hides what outlines and glows do.
        None if shot.stage.shows_test_texture() => test(&own.on_smooth_sprite(), hazard),
        finding => Ok(finding),
    }
}

fn changes(plain: &Probe<'_>, hazard: Hazard) -> Result<Option<Finding>, Diagnostic> {
    for condition in hazard.conditions() {
        let exposed = plain.under(condition)?;
        for time_secs in plain.moments_secs().iter().map(|moment| condition.time_secs(*moment)) {
            // A loop that time alone makes endless is for `uptime` to report.
            let Some(expected) = Probe::unless_hung(plain.frame(time_secs))? else { continue };
            let symptom = match Probe::unless_hung(exposed.frame(time_secs))? {
                None => Symptom::Hangs,
                Some(frame) if frame.changed_share(&expected) > NOTICEABLE_SHARE => Symptom::Differs,
                Some(_) => continue,
            };
            return Ok(Some(Finding { condition, symptom }));
        }
    }
    Ok(None)
}

/// Names the slot in which the picture suffers most, since that is the one to show.
fn changes_in_worst_slot(plain: &Probe<'_>, hazard: Hazard) -> Result<Option<Finding>, Diagnostic> {
    let found = changes(plain, hazard)?;
    let [upright, rotated] = hazard.conditions();
    if found != Some(Finding { condition: upright, symptom: Symptom::Differs }) {
        return Ok(found);
    }
    let time_secs = plain.moments_secs()[0];
    let harm =
        |condition: Condition| Ok(plain.under(condition)?.frame(time_secs)?.mean_distance(&plain.frame(time_secs)?));
    let is_rotated_worse =
        Probe::unless_hung(harm(rotated))? > Probe::unless_hung(harm(upright))?.map(|harm| harm * FAR_WORSE);
    Ok(Some(Finding { condition: if is_rotated_worse { rotated } else { upright }, symptom: Symptom::Differs }))
}

fn fades_badly(solid: &Probe<'_>, _: Hazard) -> Result<Option<Finding>, Diagnostic> {
    let (half, faint) = (solid.under(Condition::HalfOpacity)?, solid.under(Condition::AlmostZeroOpacity)?);
    let empty = solid.empty_frame();
    let (mut solid_strength, mut half_strength, mut still_shows) = (0.0, 0.0, false);
    for &time_secs in solid.moments_secs() {
        solid_strength += solid.frame(time_secs)?.mean_distance(&empty);
        half_strength += half.frame(time_secs)?.mean_distance(&empty);
        still_shows = still_shows || faint.frame(time_secs)?.changed_share(&empty) > NOTICEABLE_SHARE;
    }
    let is_seen = solid_strength / solid.moments_secs().len() as f64 > FAINTEST_SEEN;
    let left = half_strength / solid_strength;
    let signs = [
        (is_seen && left >= LEFT_AT_HALF.end, Condition::HalfOpacity, Symptom::StaysSolid),
        (still_shows, Condition::AlmostZeroOpacity, Symptom::StillShows),
        (is_seen && left < LEFT_AT_HALF.start, Condition::HalfOpacity, Symptom::Vanishes),
    ];
    Ok(signs.into_iter().find_map(|(shows, condition, symptom)| shows.then_some(Finding { condition, symptom })))
}
