//! Rewrites what WebGL 1 lacks, and offers to keep from it what has no equal there.

use super::chunks::can_rewrite;
use super::draft::{Draft, Patch};
use super::proof::{Attempt, Subject};
use super::{Cured, FixProblem, Offer, Outcome, Reason, Wanted};
use crate::effect::Effect;
use crate::lower::{self, CODE, GUARD_CODE, Step};
use crate::render::Gpu;
use crate::source::{Diagnostic, builtin};
use crate::words::text;

/// Nothing unless the effect is right as it stands on WebGL 2, which is what gives its code a meaning to keep.
pub fn cure<'a>(draft: &Draft<'a>, wanted: &Wanted, gpu: Option<&Gpu>, outcome: &mut Outcome) -> Option<Draft<'a>> {
    let mut codes = lower::REFUSALS.into_iter().chain([CODE, GUARD_CODE]);
    if !codes.any(|code| wanted.has_code(code))
        || !draft.verdict().iter().any(lower::may_cure)
        || !can_rewrite(&draft.effect().ok()?)
    {
        return None;
    }
    let sizes = draft.request.clone().load(&draft.files()).shot(0.0).ok()?.texture_sizes();
    let path = &draft.request.preset.effect;
    let attempt = after_every_step(draft.clone(), |effect| lower::next_step(effect, &sizes)).and_then(|lowered| {
        if !is_same(draft, &lowered) {
            outcome.left.extend(prove(draft, &lowered, gpu)?);
            outcome.cured.push(Cured { code: CODE, title: text!(lower_cured) });
        }
        Ok(lowered)
    });
    let lowered = match attempt {
        Ok(lowered) => lowered,
        Err(reason) => {
            outcome.left.push(FixProblem::NotCured { code: CODE, reason }.warning().in_file(path));
            return None;
        }
    };
    let is_guard_wanted = !wanted.only.is_empty() && wanted.has_code(GUARD_CODE);
    let cured = match guarded(&lowered).filter(|_| is_guard_wanted) {
        Some(guarded) => {
            outcome.cured.push(Cured { code: GUARD_CODE, title: text!(lower_guarded) });
            guarded
        }
        None => lowered,
    };
    if !is_same(draft, &cured) {
        outcome.left.extend(lower::remarks(&cured.effect().ok()?).into_iter().filter(|remark| !remark.is_error()));
    }
    Some(cured)
}

/// For a draft that has had every other cure.
pub fn offer_guard(draft: &Draft<'_>, outcome: &mut Outcome) {
    if !outcome.left.iter().any(lower::may_cure) {
        return;
    }
    let (Some(guarded), Ok(effect)) = (guarded(draft), draft.effect()) else { return };
    // The compiler's own errors are echoes of these.
    outcome.left.retain(|fault| !lower::may_cure(fault));
    outcome.left.extend(lower::remarks(&effect).into_iter().filter(Diagnostic::is_error));
    let (code, reason) = (GUARD_CODE, Reason::BlankOnWebgl1);
    outcome.left.push(FixProblem::Offered { code, reason: reason.clone() }.warning().in_file(&effect.file.path));
    outcome.offers.push(Offer { code, reason, changes: guarded.changes() });
}

/// Nothing unless Creator then compiles it, and it still draws.
fn guarded<'a>(draft: &Draft<'a>) -> Option<Draft<'a>> {
    let effect = draft.effect().ok()?;
    if !can_rewrite(&effect) || !effect.dialect.rules().prefers_webgl2() {
        return None;
    }
    let guarded = after_every_step(draft.clone(), lower::next_guard).ok()?;
    let draws = || draft.request.clone().load(&guarded.files()).faults.is_empty();
    (!is_same(draft, &guarded) && !guarded.verdict().iter().any(lower::may_cure) && draws()).then_some(guarded)
}

fn after_every_step<'a>(mut draft: Draft<'a>, next: impl Fn(&Effect) -> Option<Step>) -> Result<Draft<'a>, Reason> {
    for _ in 0..lower::MAX_STEPS {
        let is_authors = |step: &Step| step.iter().all(|(span, _)| builtin::name(&span.file.path).is_none());
        let Some(step) = next(&draft.effect()?).filter(is_authors) else { break };
        draft = draft.with(&Patch::from(step))?;
    }
    Ok(draft)
}

fn is_same(first: &Draft<'_>, second: &Draft<'_>) -> bool {
    first.changes().iter().map(|change| &change.after).eq(second.changes().iter().map(|change| &change.after))
}

/// With no device, the warning that the pictures are unchecked.
fn prove(before: &Draft<'_>, after: &Draft<'_>, gpu: Option<&Gpu>) -> Result<Option<Diagnostic>, Reason> {
    // The other cures that `check` marks need no device, so a command may have started none.
    let own = if gpu.is_none() { Gpu::new().ok() } else { None };
    let Some(gpu) = gpu.or(own.as_ref()) else {
        return match after.request.clone().load(&after.files()).faults.into_iter().next() {
            Some(fault) => Err(fault.into()),
            None => Ok(Some(FixProblem::UnprovedLowering.warning().in_file(&after.request.preset.effect))),
        };
    };
    match Subject::new(gpu, before.clone())?.judge(after.clone(), None)? {
        Attempt::Offered(_, reason) => Err(reason),
        Attempt::Proved(_) | Attempt::Needless => Ok(None),
    }
}
