//! An outline, a glow or a shadow that has no room outside the art.

use image::{Rgba, RgbaImage};

use super::{FlawProblem, Followed, Probe};
use crate::estimate::{Read, Sources};
use crate::frame::Growth;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::stage::Sprite;
use crate::words::text;

/// Two colours of art, far apart in every channel.
const ART_COLORS: [[u8; 3]; 2] = [[240, 60, 40], [40, 160, 240]];
/// The share of the quad's outermost pixels that must be painted.
const CUT_SHARE: f64 = 0.02;
/// An effect that counts in texels needs the art's true size. Past this, it is not worth the time.
const MAX_ART_PX: u32 = 512;

pub fn detect(probe: &Probe<'_>, shot: &Shot<'_>, passes: &[Followed]) -> Result<Option<Diagnostic>, Diagnostic> {
    let sampler = shot.scene.effect.dialect.rules().sprite_sampler;
    let is_moved = |read: &&Read| Sources::of(&read.place).has_any(Sources::COMPUTED);
    let moved = passes.iter().flat_map(|pass| pass.outlook.reads_of(sampler)).find(is_moved);
    let grows = shot.scene.passes().iter().any(|compiled| Growth::of(compiled.pass).is_asked());
    let (Some(read), false) = (moved, grows) else { return Ok(None) };
    let chosen = shot.stage.sprite.as_ref().map(|_| shot.scene.sprite.lone());
    let [width, height] = probe.node_px();
    let is_outermost = |[x, y]: &[u32; 2]| *x == 0 || *y == 0 || x + 1 == width || y + 1 == height;
    let cut = painted(probe, 0, shot, chosen)?.into_iter().filter(is_outermost).count();
    if (cut as f64) < CUT_SHARE * f64::from(2 * (width + height)) {
        return Ok(None);
    }
    Ok(Some(FlawProblem::Clipped.warning().at(&read.call).with_help(text!(flaw_clipped_help))))
}

/// How far past its node a grown effect paints, as a share of the node's longer side.
pub fn reach_share(gpu: &Gpu, shot: &Shot<'_>) -> Result<f64, Diagnostic> {
    let probe = Probe::new(gpu, shot);
    let node = probe.node_px();
    let (side, mut furthest) = (node[0].max(node[1]), 0);
    let margin = side / 2;
    for pixel in painted(&probe, margin, shot, None)? {
        for axis in 0..2 {
            let (before, after) =
                (margin.saturating_sub(pixel[axis]), (pixel[axis] + 1).saturating_sub(margin + node[axis]));
            furthest = furthest.max(before).max(after);
        }
    }
    Ok(f64::from(furthest) / f64::from(side))
}

/// The pixels outside the art that show only because of it, and yet not in its colour, as they would if it were moved or blurred.
/// The art has the outline of `shape`, or else is a disc that touches the edges, as trimmed art does.
fn painted(
    probe: &Probe<'_>,
    margin_px: u32,
    shot: &Shot<'_>,
    shape: Option<&Sprite>,
) -> Result<Vec<[u32; 2]>, Diagnostic> {
    let probe = probe.with_margin(margin_px);
    let [width, height] = shot.scene.sprite.size_px().map(|side| side.clamp(1, MAX_ART_PX));
    let alpha_at = |place: [f32; 2]| match shape {
        Some(sprite) => sprite.color_at(sprite.uv(place)).map_or(0, |color| color.0[3]),
        None => u8::MAX * u8::from((place[0] - 0.5).hypot(place[1] - 0.5) < 0.5),
    };
    let moments = probe.moments_secs();
    let draw = |[red, green, blue]: [u8; 3], is_there: bool| {
        let art = RgbaImage::from_fn(width, height, |x, y| {
            let place = [(x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32];
            Rgba([red, green, blue, if is_there { alpha_at(place) } else { 0 }])
        });
        probe.on_picture(art).frame(moments[moments.len() / 2])
    };
    let [first, second] = [draw(ART_COLORS[0], true)?, draw(ART_COLORS[1], true)?];
    // An effect that paints over the art too cannot be told from one that moves it.
    if first.share_apart(&second) == 0.0 {
        return Ok(Vec::new());
    }
    let (node, mut pixels) = (probe.node_px(), first.alike_but_unlike(&second, &draw(ART_COLORS[0], false)?));
    // An inner outline lies on the art, or on the fringe that filtering gives it.
    pixels.retain(|pixel| {
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].into_iter().all(|corner: [f32; 2]| {
            let place = [0, 1].map(|axis| {
                let fringe = 0.5 / node[axis].min([width, height][axis]) as f32;
                (pixel[axis] as f32 + 0.5 - margin_px as f32) / node[axis] as f32 + corner[axis] * fringe
            });
            alpha_at(place.map(|share| if shape.is_some() { share.clamp(0.0, 1.0 - f32::EPSILON) } else { share })) == 0
        })
    });
    Ok(pixels)
}
