//! A pass whose alpha counts for nothing.

use super::{Drawn, SpriteProblem};
use crate::check::fixes;
use crate::effect::state::{Blend, Equation, Factor};
use crate::estimate::Sources;
use crate::source::Diagnostic;
use crate::words::text;

pub fn check(drawn: &Drawn<'_>) -> Option<Diagnostic> {
    let (outlook, pass) = (&drawn.outlook, drawn.code.pass());
    // A material that turns blending off means it.
    if blends(outlook.state.blend) || blends(pass.state.blend) {
        return None;
    }
    // The node's opacity alone is the `opacity` hazard. An alpha of 0 throughout is one that nobody thought about.
    let alpha = outlook.color?[3];
    // Another texture's alpha is most often 1 throughout, as that of a background or a render texture is.
    let is_others = alpha.from.has_any(Sources::TEXTURE) && !alpha.from.has_any(Sources::SPRITE_ALPHA);
    let is_shaped = alpha.from.has_any(Sources::PLACE) && alpha.low < 1.0 && !is_others;
    let is_translucent = alpha.high > 0.0 && alpha.high < 1.0;
    if (!is_shaped && !is_translucent) || discards_what_is_clear(alpha.from, outlook.fragment.discard_tests) {
        return None;
    }
    let node = drawn.node()?;
    // Blending with no factor named is `blend-factors`.
    let target = node.get("blendState").and_then(|state| state.list("targets").first());
    let names_factor = target.is_some_and(|target| target.get("blendSrc").or(target.get("blendDst")).is_some());
    if pass.state.blend.enabled && !names_factor {
        return None;
    }
    let place = node.entry("blendState").or(node.entry("frag")).map_or(&pass.span, |entry| &entry.key_span);
    let fault = SpriteProblem::NoBlending.warning().at(place).with_help(text!(sprite_no_blending_help));
    Some(match fixes::blending_on(node) {
        Some(edits) => fault.with_fix(text!(sprite_no_blending_fix), edits),
        None => fault,
    })
}

/// Whether what lies behind has a part in the result.
fn blends(Blend { enabled, source, destination, equation }: Blend) -> bool {
    let replaces =
        equation == Equation::Add && destination == Factor::Zero && matches!(source, Factor::One | Factor::SrcAlpha);
    enabled && !replaces
}

/// Whether a `discard` tests what the alpha is made from. A dissolve's tests its noise, and leaves clear parts solid.
fn discards_what_is_clear(alpha: Sources, tests: Sources) -> bool {
    if alpha.has_any(Sources::SPRITE_ALPHA) {
        return tests.has_any(Sources::SPRITE_ALPHA);
    }
    let both_have = |source: Sources| alpha.has_any(source) && tests.has_any(source);
    let pictures = Sources::SPRITE | Sources::TEXTURE;
    both_have(Sources::PLACE) && (both_have(pictures) || !tests.has_any(pictures))
}
