//! A function or macro that is given the sprite in one call and another texture in the next gets a twin for the sprite.

use crate::effect::Effect;
use crate::fix::code::{Code, unused_name};
use crate::fix::draft::Patch;
use crate::fix::flow::Flow;
use crate::fix::layout::indent;

/// Splits one such routine, if there is any.
pub fn split(effect: &Effect, codes: &[Code<'_>], sprite: &Flow) -> Option<Patch> {
    let (mixed, (_, routine)) = sprite.mixing().find_map(|source| Some((source, source.call?)))?;
    let code = &codes[mixed.code];
    let name = &code.routines[routine].name.text;
    let twin = unused_name(effect, &format!("{name}OfSprite"));
    let mut patch = Patch::default();
    for source in sprite.sources.iter().filter(|source| source.to == mixed.to && sprite.passes_value(source)) {
        let (call, _) = source.call?;
        patch.replace(&codes[source.code].tree.tokens[call].span, &twin);
    }
    // Its prototype too, and what stands for it in other branches.
    let count = code.routines[routine].parameters.as_ref().map(Vec::len);
    for routine in &code.routines {
        if routine.name.text != *name || routine.parameters.as_ref().map(Vec::len) != count {
            continue;
        }
        let whole = code.span(&routine.range);
        let copy = Patch::from(vec![(routine.name.span.clone(), twin.clone())]).take_text(&whole).ok()?;
        let gap = if copy.contains('\n') { "\n\n" } else { "\n" };
        patch.replace(&whole.after(), format!("{gap}{}{copy}", indent(&whole)));
    }
    Some(patch)
}
