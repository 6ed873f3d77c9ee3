//! Lets alpha count once: the blending stops applying it, or else the code does.

use super::Reason;
use super::chunks::{Step, rewritten};
use super::draft::Patch;
use super::proof::{Attempt, Subject};
use crate::check::fixes;
use crate::check::runtime::{Flaw, Hazard, draw_alike_on_opaque_art, follow, times_alpha_applies};
use crate::effect::Effect;
use crate::source::Span;

/// The dark edges are the fault, so they may change. A cure that changes opaque art too is only offered.
pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    let Some(flaw) = subject.flaw(Flaw::DoubleAlpha)? else { return Ok(Attempt::Needless) };
    let mut guilty = Vec::new();
    let mut in_code = Patch::default();
    for pass in follow(&subject.shot()) {
        let places = &pass.outlook.fragment.premultiplying;
        if !places.is_empty() {
            guilty.push(pass.index);
        }
        for place in places {
            match (&place.statement, &place.factor) {
                (Some(whole), _) if can_lose_line(whole) => in_code.replace(&fixes::whole_lines(whole), ""),
                (_, Some(factor)) => in_code.replace(factor, "1.0"),
                _ => {}
            }
        }
    }
    let keeps_opaque_art = |after: &Subject<'_>| draw_alike_on_opaque_art(subject.gpu, &subject.shot(), &after.shot());
    let mut offer = None;
    if let Some(after) = cured_by_blending(subject, &guilty)? {
        if keeps_opaque_art(&after)? {
            return Ok(Attempt::Proved(Box::new(after)));
        }
        offer = Some(after.draft);
    }
    let by_code = subject.patched(in_code).and_then(|draft| subject.rid_of(draft, Flaw::DoubleAlpha));
    let by_code = by_code.and_then(|after| match times_alpha_applies(subject.gpu, &after.shot())? {
        Some(1) => Ok(after),
        _ => Err(Reason::Remains(flaw.message())),
    });
    match (by_code, offer) {
        (Ok(after), _) if keeps_opaque_art(&after)? => Ok(Attempt::Proved(Box::new(after))),
        (_, Some(draft)) => Ok(Attempt::Offered(draft, Reason::ChangesPicture)),
        (by_code, None) => Ok(Attempt::Offered(by_code?.draft, Reason::ChangesPicture)),
    }
}

/// After an `#endif`, the statement may be the body of an `if` in another variant.
fn can_lose_line(statement: &Span) -> bool {
    let file = &statement.file;
    file.line_text(statement.line()).trim() == format!("{};", statement.text())
        && !file.text[..statement.range().start].trim_end().ends_with("#endif")
}

fn cured_by_blending<'a>(subject: &Subject<'a>, guilty: &[usize]) -> Result<Option<Subject<'a>>, Reason> {
    // No blending undoes an alpha that the code has squared.
    if times_alpha_applies(subject.gpu, &subject.shot())? != Some(2) {
        return Ok(None);
    }
    let technique = subject.material().technique;
    let in_header = rewritten(&subject.draft, |effect| unweighted(effect, technique, guilty).map(Step::Finish));
    let Ok(after) = in_header.and_then(|draft| subject.rid_of(draft, Flaw::DoubleAlpha)) else { return Ok(None) };
    // Blending that no longer applies alpha does not apply the node's opacity either, unless the code does.
    let still_fades = after.finding(Hazard::Opacity)?.is_none() || subject.finding(Hazard::Opacity)?.is_some();
    Ok(still_fades.then_some(after))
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
