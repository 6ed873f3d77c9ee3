//! A colour that the code multiplies by its alpha, and the blending again.

use std::ops::Range;

use image::{Rgba, RgbaImage};

use super::{FlawProblem, Followed, Probe};
use crate::effect::state::Factor;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::stage::Color;
use crate::words::text;

/// The sprite is of one colour, so a small picture will do.
const SIDE_PX: u32 = 48;
/// The light that a half-clear sprite gives, as a share of a solid one's, by how often its alpha is applied.
/// It is three times in `c * c.a`, which squares the alpha that the blending applies.
const LIGHT_LEFT: [(u32, Range<f64>); 3] = [(1, 0.4..0.6), (2, 0.2..0.32), (3, 0.1..0.15)];
/// Of 255. In a darker picture, rounding decides the share.
const LEAST_LIGHT: f64 = 4.0;

pub fn detect(probe: &Probe<'_>, shot: &Shot<'_>, passes: &[Followed]) -> Result<Option<Diagnostic>, Diagnostic> {
    let weighs_by_alpha = |pass: &&Followed| {
        let blend = pass.outlook.state.blend;
        blend.enabled && blend.source == Factor::SrcAlpha
    };
    let Some(place) =
        passes.iter().filter(weighs_by_alpha).find_map(|pass| pass.outlook.fragment.premultiplying.first())
    else {
        return Ok(None);
    };
    if shot.scene.sprite.premultiplied || times_applied(probe)?.is_none_or(|times| times == 1) {
        return Ok(None);
    }
    Ok(Some(FlawProblem::DoubleAlpha.warning().at(&place.operator).with_help(text!(flaw_double_alpha_help))))
}

/// How often the sprite's alpha dims its colour. Nothing if the picture does not tell.
pub fn times_alpha_applies(gpu: &Gpu, shot: &Shot<'_>) -> Result<Option<u32>, Diagnostic> {
    times_applied(&Probe::new(gpu, shot))
}

fn times_applied(probe: &Probe<'_>) -> Result<Option<u32>, Diagnostic> {
    let probe = probe.within(SIDE_PX).over(Color([0, 0, 0, u8::MAX]));
    let light = |alpha: u8| {
        let probe = probe.on_picture(RgbaImage::from_pixel(SIDE_PX, SIDE_PX, Rgba([230, 190, 150, alpha])));
        Ok::<_, Diagnostic>(probe.frame(probe.moments_secs()[0])?.mean_distance(&probe.empty_frame()))
    };
    let solid = light(u8::MAX)?;
    if solid < LEAST_LIGHT {
        return Ok(None);
    }
    let share = light(128)? / solid;
    Ok(LIGHT_LEFT.into_iter().find(|(_, shares)| shares.contains(&share)).map(|(times, _)| times))
}
