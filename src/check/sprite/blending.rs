//! A pass whose alpha counts for nothing.

use super::{Drawn, SpriteProblem};
use crate::check::fixes;
use crate::estimate::Sources;
use crate::source::Diagnostic;
use crate::words::text;

pub fn check(drawn: &Drawn<'_>) -> Option<Diagnostic> {
    let (outlook, pass) = (&drawn.outlook, drawn.code.pass());
    // A material that turns blending off means it, and so does code that discards what is clear.
    if outlook.state.blend.enabled || pass.state.blend.enabled || outlook.fragment.discards_by.has_any(Sources::PLACE) {
        return None;
    }
    // The node's opacity alone is the `opacity` hazard. An alpha of 0 throughout is one that nobody thought about.
    let alpha = outlook.color?[3];
    // Another texture's alpha is most often 1 throughout, as that of a background or a render texture is.
    let is_others = alpha.from.has_any(Sources::TEXTURE) && !alpha.from.has_any(Sources::SPRITE_ALPHA);
    let is_shaped = alpha.from.has_any(Sources::PLACE) && alpha.low < 1.0 && !is_others;
    let is_translucent = alpha.high > 0.0 && alpha.high < 1.0;
    if !is_shaped && !is_translucent {
        return None;
    }
    let node = drawn.node()?;
    let place = node.entry("blendState").or(node.entry("frag")).map_or(&pass.span, |entry| &entry.key_span);
    let fault = SpriteProblem::NoBlending.warning().at(place).with_help(text!(sprite_no_blending_help));
    Some(match fixes::blending_on(node) {
        Some(edits) => fault.with_fix(text!(sprite_no_blending_fix), edits),
        None => fault,
    })
}
