//! Whether the node's opacity does more to an effect than fade it.

use super::Hazard;
use super::detect::NOTICEABLE_SHARE;
use super::probe::Probe;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;

/// Colours are compared and not shapes, so a small picture will do.
const SIDE_PX: u32 = 96;

/// Whether a node that is not solid shows colours that no fade of the solid one gives, be it a right fade or a wrong one.
pub fn uses_opacity_as_data(gpu: &Gpu, shot: &Shot<'_>) -> Result<bool, Diagnostic> {
    let own = Probe::new(gpu, shot).within(SIDE_PX);
    for solid in [own.on_smooth_sprite(), own] {
        let empty = solid.empty_frame();
        for &time_secs in solid.moments_secs() {
            let whole = solid.frame(time_secs)?;
            for condition in Hazard::Opacity.conditions() {
                if solid.under(condition)?.frame(time_secs)?.share_unlike_fade(&whole, &empty) > NOTICEABLE_SHARE {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
