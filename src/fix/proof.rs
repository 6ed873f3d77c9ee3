//! Holds a rewritten effect against the one before it: no new error, the same picture, and the hazard gone.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::Reason;
use super::chunks::can_rewrite;
use super::draft::{Draft, Patch};
use crate::check::runtime::{self, Effort, Finding, Flaw, Hazard};
use crate::document::{Loaded, Request};
use crate::material::Material;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;

/// A draft that draws.
pub struct Subject<'a> {
    pub gpu: &'a Gpu,
    pub draft: Draft<'a>,
    pub loaded: Loaded,
    /// What the author must know of the cure that led here.
    pub caution: Option<Diagnostic>,
    errors: OnceCell<Vec<Diagnostic>>,
}

pub enum Attempt<'a> {
    Needless,
    Proved(Box<Subject<'a>>),
    Offered(Draft<'a>, Reason),
}

impl<'a> Subject<'a> {
    pub fn new(gpu: &'a Gpu, draft: Draft<'a>) -> Result<Self, Diagnostic> {
        let request = draft.request.clone();
        Self::load(gpu, draft, request)
    }

    fn load(gpu: &'a Gpu, draft: Draft<'a>, request: Request) -> Result<Self, Diagnostic> {
        let loaded = request.load(&draft.files());
        match loaded.faults.first() {
            Some(fault) => Err(fault.clone()),
            None => Ok(Self { gpu, draft, loaded, caution: None, errors: OnceCell::new() }),
        }
    }

    /// Another draft under the same values. Starter values are guessed from the code, so they are not guessed again.
    pub fn redrafted(&self, draft: Draft<'a>) -> Result<Self, Diagnostic> {
        Self::load(self.gpu, draft, Request { starters: None, ..self.loaded.request.clone() })
    }

    pub fn material(&self) -> &Material {
        &self.loaded.request.preset.material
    }

    pub fn shot(&self) -> Shot<'_> {
        self.loaded.shot(0.0).expect("a load with no fault has a scene")
    }

    pub fn finding(&self, hazard: Hazard) -> Result<Option<Finding>, Diagnostic> {
        runtime::detect(self.gpu, &self.shot(), hazard)
    }

    pub fn flaw(&self, flaw: Flaw) -> Result<Option<Diagnostic>, Diagnostic> {
        flaw.detect(self.gpu, &self.shot(), &runtime::follow(&self.shot()))
    }

    /// A rewrite that draws, has no error that this one lacks, and is free of the flaw.
    pub fn rid_of(&self, draft: Draft<'a>, flaw: Flaw) -> Result<Self, Reason> {
        let after = self.cured_by(draft, None)?;
        match after.flaw(flaw)? {
            Some(fault) => Err(Reason::Remains(fault.message())),
            None => Ok(after),
        }
    }

    /// With changes to the text that was loaded. Those in a chunk are not made, since other effects include it too.
    pub fn patched(&self, patch: Patch) -> Result<Draft<'a>, Reason> {
        let effect = &self.shot().scene.effect;
        if !can_rewrite(effect) {
            return Err(Reason::OldFormat);
        }
        if patch.is_empty() || patch.spans().any(|span| span.file.path != effect.file.path) {
            return Err(Reason::NothingToRewrite);
        }
        Ok(self.draft.with(&patch)?)
    }

    /// Fails unless the rewrite cures the hazard. If it also changes the picture, it is only offered.
    pub fn judge(&self, draft: Draft<'a>, hazard: Option<Hazard>) -> Result<Attempt<'a>, Reason> {
        let after = self.cured_by(draft, hazard)?;
        match self.check_picture(&after) {
            Ok(()) => Ok(Attempt::Proved(Box::new(after))),
            Err(reason @ Reason::Breaks(_)) => Err(reason),
            Err(reason) => Ok(Attempt::Offered(after.draft, reason)),
        }
    }

    /// A rewrite that draws, has no error that this one lacks, and is free of the hazard.
    pub fn cured_by(&self, draft: Draft<'a>, hazard: Option<Hazard>) -> Result<Self, Reason> {
        let after = self.redrafted(draft)?;
        let known: HashSet<_> = self.errors().iter().map(Diagnostic::code).collect();
        if let Some(new) = after.errors().iter().find(|fault| !known.contains(fault.code())) {
            return Err(new.clone().into());
        }
        if let Some(hazard) = hazard
            && let Some(finding) = after.finding(hazard)?
        {
            return Err(Reason::Remains(finding.message()));
        }
        Ok(after)
    }

    /// Under the given values, then with each other technique, and with each switch flipped.
    fn check_picture(&self, after: &Self) -> Result<(), Reason> {
        if !runtime::draw_alike(self.gpu, &self.shot(), &after.shot(), Effort::Thorough)? {
            return Err(Reason::ChangesPicture);
        }
        for (setting, request) in runtime::variants(&self.loaded) {
            // Not every switch works on its own, in the original either.
            let Ok(old) = Self::load(self.gpu, self.draft.clone(), request) else { continue };
            let new = old.redrafted(after.draft.clone())?;
            if !runtime::draw_alike(self.gpu, &old.shot(), &new.shot(), Effort::Glance)? {
                return Err(Reason::ChangesVariant(setting));
            }
        }
        Ok(())
    }

    /// Under the given values, another technique or a flipped switch.
    pub fn uses_opacity_as_data(&self) -> Result<bool, Diagnostic> {
        for (_, request) in runtime::variants(&self.loaded) {
            let Ok(variant) = Self::load(self.gpu, self.draft.clone(), request) else { continue };
            if runtime::uses_opacity_as_data(self.gpu, &variant.shot())? {
                return Ok(true);
            }
        }
        runtime::uses_opacity_as_data(self.gpu, &self.shot())
    }

    fn errors(&self) -> &[Diagnostic] {
        self.errors.get_or_init(|| self.draft.verdict().into_iter().filter(Diagnostic::is_error).collect())
    }
}
