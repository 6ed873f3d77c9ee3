//! Tries each cure that takes drawing, and keeps those that are proved.

use super::draft::Draft;
use super::proof::{Attempt, Subject};
use super::{
    Cured, FixProblem, Offer, Outcome, Reason, Wanted, atlas, batching, clipped, double_alpha, opacity, precision,
    uptime, wrap,
};
use crate::check::allowed_by;
use crate::check::runtime::{Flaw, Hazard};
use crate::effect::{Effect, Unit, out_of_scope};
use crate::render::Gpu;
use crate::source::Diagnostic;
use crate::words::{Text, text};

/// A rewrite for the running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cure {
    Of(Hazard),
    OfFlaw(Flaw),
    /// Lets sprites that play clips share a draw call.
    Batching,
}

impl Cure {
    /// In the order that they are tried. Batching needs the frame, and a clock is best judged at full precision.
    pub const ALL: [Self; 8] = [
        Self::OfFlaw(Flaw::Wrap),
        Self::OfFlaw(Flaw::DoubleAlpha),
        Self::Of(Hazard::Atlas),
        Self::OfFlaw(Flaw::Clipped),
        Self::Batching,
        Self::Of(Hazard::Precision),
        Self::Of(Hazard::Opacity),
        Self::Of(Hazard::Uptime),
    ];

    pub fn code(self) -> &'static str {
        match self {
            Self::Of(hazard) => hazard.code(),
            Self::OfFlaw(flaw) => flaw.code(),
            Self::Batching => "batching",
        }
    }

    fn title(self) -> Text {
        match self {
            Self::Of(Hazard::Atlas) => text!(fix_cured_atlas),
            Self::Of(Hazard::Uptime) => text!(fix_cured_uptime),
            Self::Of(Hazard::Precision) => text!(fix_cured_precision),
            Self::Of(Hazard::Opacity) => text!(fix_cured_opacity),
            Self::OfFlaw(Flaw::DoubleAlpha) => text!(flaw_double_alpha_cured),
            Self::OfFlaw(Flaw::Wrap) => text!(flaw_wrap_cured),
            Self::OfFlaw(Flaw::Clipped) => text!(flaw_clipped_cured),
            Self::Batching => text!(fix_cured_batching),
        }
    }

    fn attempt<'a>(self, subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
        match self {
            Self::Of(Hazard::Atlas) => atlas::cure(subject),
            Self::Of(Hazard::Uptime) => uptime::cure(subject),
            Self::Of(Hazard::Precision) => precision::cure(subject),
            Self::Of(Hazard::Opacity) => opacity::cure(subject),
            Self::OfFlaw(Flaw::DoubleAlpha) => double_alpha::cure(subject),
            Self::OfFlaw(Flaw::Wrap) => wrap::cure(subject),
            Self::OfFlaw(Flaw::Clipped) => clipped::cure(subject),
            Self::Batching => batching::cure(subject),
        }
    }
}

pub fn cure<'a>(draft: Draft<'a>, wanted: &Wanted, gpu: Option<&'a Gpu>, outcome: &mut Outcome) -> Draft<'a> {
    let path = &draft.request.preset.effect;
    if draft.effect().is_ok_and(|effect| !is_for_sprites(&effect)) {
        outcome.left.push(FixProblem::NotForSprites.note().in_file(path));
        return draft;
    }
    let Some(gpu) = gpu else {
        outcome.left.push(FixProblem::NoDevice.warning().in_file(path));
        return draft;
    };
    let mut subject = match Subject::new(gpu, draft.clone()) {
        Ok(subject) => subject,
        Err(fault) => {
            let problem = FixProblem::CannotDraw { code: fault.code(), reason: fault.message() };
            let mut warning = fault.restated(problem).in_file(path).into_warning();
            warning.fix = None;
            outcome.left.push(warning);
            return draft;
        }
    };
    // One cure can clear the way for another, so what fails is tried again after the last success.
    let mut pending: Vec<Cure> = Cure::ALL.into_iter().filter(|cure| wanted.has_cure(*cure)).collect();
    let allowed = draft.files().text(path).map_or(Vec::new(), |file| allowed_by(&file));
    pending.retain(|cure| !allowed.contains(&cure.code()));
    let mut failures: Vec<(Cure, Option<Offer>, Diagnostic)> = Vec::new();
    while !pending.is_empty() {
        let cure = pending.remove(0);
        let code = cure.code();
        match cure.attempt(&subject) {
            Ok(Attempt::Needless) => {}
            Ok(Attempt::Proved(after)) => {
                subject = *after;
                outcome.left.extend(subject.caution.take());
                outcome.cured.push(Cured { code, title: cure.title() });
                pending.extend(failures.drain(..).map(|(cure, ..)| cure));
            }
            Ok(Attempt::Offered(after, reason)) => {
                let warning = FixProblem::Offered { code, reason: reason.clone() }.warning();
                failures.push((cure, Some(Offer { code, reason, changes: after.changes() }), warning));
            }
            Err(reason) => failures.push((cure, None, FixProblem::NotCured { code, reason }.warning())),
        }
    }
    for (_, offer, warning) in failures {
        outcome.offers.extend(offer);
        outcome.left.push(warning.in_file(path));
    }
    subject.draft
}

/// A project's folders also hold effects for models, particles and skeletons, which have no use for these cures.
fn is_for_sprites(effect: &Effect) -> bool {
    let mentions = |word: &str| effect.units().flat_map(|unit| &unit.tokens).any(|token| token.is(word));
    let sampler = effect.dialect.rules().sprite_sampler;
    let declares_sprite =
        |unit: &Unit| unit.tokens.array_windows().any(|[ty, name]| ty.is("sampler2D") && name.is(sampler));
    effect.passes().all(|pass| out_of_scope(pass).is_none())
        && (effect.units().any(declares_sprite) || !mentions("a_normal"))
}
