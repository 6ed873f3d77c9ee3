//! Repeats a picture in the code, which works whatever its wrap mode is.

use super::Reason;
use super::draft::Patch;
use super::proof::{Attempt, Subject};
use crate::check::runtime::{Flaw, FlawProblem, follow, runs_off, scrolls};

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    let Some(fault) = subject.flaw(Flaw::Wrap)? else { return Ok(Attempt::Needless) };
    let Some(FlawProblem::Wrap { name }) = fault.problem() else { return Ok(Attempt::Needless) };
    let passes = follow(&subject.shot());
    let reads = || passes.iter().flat_map(|pass| pass.outlook.reads_of(name)).filter(|read| runs_off(read));
    let mut patch = Patch::default();
    for place in reads().filter_map(|read| read.place_text.as_ref()) {
        patch.surround(place, "fract(", ")");
    }
    let after = subject.rid_of(subject.patched(patch)?, Flaw::Wrap)?;
    // A picture that shrinks may be meant to have nothing round it, and not copies of itself.
    if reads().any(scrolls) {
        Ok(Attempt::Proved(Box::new(after)))
    } else {
        Ok(Attempt::Offered(after.draft, Reason::ChangesPicture))
    }
}
