//! Lets alpha count once: the blending stops applying it, or else the code does.

use super::Reason;
use super::chunks::{Step, rewritten};
use super::draft::Patch;
use super::proof::{Attempt, Subject};
use crate::check::fixes;
use crate::check::runtime::{Flaw, Hazard, follow};
use crate::effect::Effect;

/// The dark edges are the fault, so the picture may change.
pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    if subject.flaw(Flaw::DoubleAlpha)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let passes = follow(&subject.shot());
    let mut guilty = Vec::new();
    let mut in_code = Patch::default();
    for pass in &passes {
        let Some(place) = &pass.outlook.fragment.premultiplying else { continue };
        guilty.push(pass.index);
        match (&place.assignment, &place.factor) {
            (Some(whole), _) if whole.file.line_text(whole.line()).trim() == format!("{};", whole.text()) => {
                in_code.replace(&fixes::whole_lines(whole), "");
            }
            (_, Some(factor)) => in_code.replace(factor, "1.0"),
            _ => {}
        }
    }
    let technique = subject.material().technique;
    let in_header = rewritten(&subject.draft, |effect| unweighted(effect, technique, &guilty).map(Step::Finish));
    let by_header = in_header.and_then(|draft| subject.rid_of(draft, Flaw::DoubleAlpha));
    // Blending that no longer applies alpha does not apply the node's opacity either, unless the code does.
    if let Ok(after) = by_header
        && (after.finding(Hazard::Opacity)?.is_none() || subject.finding(Hazard::Opacity)?.is_some())
    {
        return Ok(Attempt::Proved(Box::new(after)));
    }
    let after = subject.rid_of(subject.patched(in_code)?, Flaw::DoubleAlpha)?;
    Ok(Attempt::Proved(Box::new(after)))
}

fn unweighted(effect: &Effect, technique: usize, passes: &[usize]) -> Result<Patch, Reason> {
    let mut patch = Patch::default();
    for index in passes {
        let state = effect.pass_node(technique, *index).and_then(|pass| pass.get("blendState"));
        let target = state.and_then(|state| state.list("targets").first()).ok_or(Reason::UnknownBlending)?;
        match (target.get("blendSrc"), target.entry("blend")) {
            (Some(factor), _) => patch.replace(&factor.span, "one"),
            (None, Some(blend)) => patch.edits.push(fixes::add_entries(target, blend, &["blendSrc: one"])),
            (None, None) => return Err(Reason::UnknownBlending),
        }
    }
    Ok(patch)
}
