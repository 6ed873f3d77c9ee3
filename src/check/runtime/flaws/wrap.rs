//! Reads that count on a picture to repeat, when it is clamped.

use super::{FlawProblem, Followed, Probe};
use crate::estimate::{Lane, Read, Sources};
use crate::material::{PassUniforms, Passes, TextureChoice};
use crate::scene::Shot;
use crate::source::{Diagnostic, builtin};
use crate::stage::Sprite;
use crate::words::text;

/// Only broad areas count.
const SIDE_PX: u32 = 64;
/// The share of the picture that repeating must change. The corners of a turned square come to less.
const PLAIN_SHARE: f64 = 0.25;
/// Of a read's range. A picture that is tiled twice has this much inside.
const MOST_INSIDE: f64 = 0.5;
/// A slow scroll has left its picture after a minute.
const MOMENTS_SECS: [f64; 2] = [6.19, 61.7];
/// How many places on each side of a sprite are looked at, to see whether its edge is clear.
const EDGE_SAMPLES: u16 = 64;

pub fn detect(probe: &Probe<'_>, shot: &Shot<'_>, passes: &[Followed]) -> Result<Option<Diagnostic>, Diagnostic> {
    let (probe, mut tried) = (probe.within(SIDE_PX).stilled(), Vec::new());
    for pass in passes {
        let values = PassUniforms::new(Passes::of(&shot.scene.effect, shot.scene.technique), pass.index, shot.material);
        let mut reads: Vec<&Read> = pass.outlook.fragment.reads.iter().filter(|read| runs_off(read)).collect();
        reads.sort_by_key(|read| !scrolls(read));
        for read in reads {
            if tried.contains(&&read.sampler) {
                continue;
            }
            tried.push(&read.sampler);
            // A ramp is meant to be clamped, and so is a sprite with a clear edge that only shrinks or turns.
            let repeating = match values.texture(&read.sampler, shot.material) {
                // There the sprite only stands in for a texture that we do not know.
                TextureChoice::Sprite if read.sampler != shot.scene.effect.dialect.rules().sprite_sampler => None,
                TextureChoice::Sprite if scrolls(read) || !has_clear_edge(shot.scene.sprite.lone()) => {
                    probe.repeating(None)
                }
                TextureChoice::File(path) if scrolls(read) && builtin::name(path).is_none() => {
                    probe.repeating(Some(path))
                }
                _ => None,
            };
            if let Some(repeating) = repeating
                && plainly_differ(&probe, &repeating)?
            {
                let fault = FlawProblem::Wrap { name: read.sampler.clone() }.warning();
                return Ok(Some(fault.at(&read.call).with_help(text!(flaw_wrap_help))));
            }
        }
    }
    Ok(None)
}

/// Whether a read scrolls, or the code puts much of its range outside the picture. A blur or a ripple only strays.
pub fn runs_off(read: &Read) -> bool {
    let lies_outside = |lane: &Lane| {
        let (whole, inside) = (lane.high - lane.low, lane.high.min(1.0) - lane.low.max(0.0));
        whole.is_finite() && whole > 0.0 && inside <= MOST_INSIDE * whole
    };
    scrolls(read) || read.place.iter().any(lies_outside)
}

/// Whether it moves ever further with the time.
pub fn scrolls(read: &Read) -> bool {
    Sources::of(&read.place).has_any(Sources::DRIFT)
}

fn plainly_differ(clamped: &Probe<'_>, repeating: &Probe<'_>) -> Result<bool, Diagnostic> {
    for &time_secs in MOMENTS_SECS.iter().take(clamped.moments_secs().len()) {
        if clamped.frame(time_secs)?.changed_share(&repeating.frame(time_secs)?) > PLAIN_SHARE {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_clear_edge(sprite: &Sprite) -> bool {
    let far = 1.0 - f32::EPSILON;
    let along = (0..EDGE_SAMPLES).map(|step| f32::from(step) / f32::from(EDGE_SAMPLES));
    let mut edge = along.flat_map(|at| [[at, 0.0], [at, far], [0.0, at], [far, at]]);
    edge.all(|uv| sprite.color_at(uv).is_none_or(|color| color.0[3] == 0))
}
