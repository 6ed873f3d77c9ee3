//! Works out cures for an effect and proves them. It writes nothing until it is told to, and knows nothing of egui.

mod atlas;
mod batching;
mod chunks;
mod clipped;
mod code;
mod double_alpha;
mod draft;
mod flow;
mod layout;
mod lowering;
mod mechanical;
mod opacity;
mod precision;
mod problem;
mod proof;
mod runtime;
mod script;
mod uptime;
mod values;
mod wrap;

use std::sync::Arc;

pub use draft::Patch;
pub use problem::{FixProblem, Reason};
pub use runtime::Cure;
pub use script::Supply;
use similar::TextDiff;
pub use values::cure_values;

use self::draft::Draft;
use crate::document::Request;
use crate::render::Gpu;
use crate::source::save::{Comment, is_intact};
use crate::source::{Diagnostic, SourceFile, Workspace, builtin, edit, on_large_stack, paths};
use crate::stack;
use crate::words::Text;

/// Which cures to look for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    /// Those that take drawing, as well as the mechanical ones.
    pub runtime: bool,
    /// If there are any, only these codes are cured, whatever `runtime` says.
    pub only: Vec<String>,
}

impl Wanted {
    pub fn needs_device(&self) -> bool {
        Cure::ALL.into_iter().any(|cure| self.has_cure(cure))
    }

    fn has_cure(&self, cure: Cure) -> bool {
        (self.runtime || !self.only.is_empty()) && self.has_code(cure.code())
    }

    fn has_code(&self, code: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|wanted| wanted.eq_ignore_ascii_case(code))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// What the proved cures come to.
    pub changes: Vec<Change>,
    pub cured: Vec<Cured>,
    pub offers: Vec<Offer>,
    /// The wanted errors and warnings that stay, and for each hazard that stays, why.
    pub left: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Change {
    /// The file as it was read.
    pub before: Arc<SourceFile>,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cured {
    pub code: &'static str,
    /// What was done.
    pub title: Text,
}

/// A cure that is for the author to decide on.
#[derive(Clone, Debug)]
pub struct Offer {
    pub code: &'static str,
    pub reason: Reason,
    /// To be made in place of [`Outcome::changes`], which they include.
    pub changes: Vec<Change>,
}

/// The cures for a request's effect, with its values. With no device, those that take drawing are left.
pub fn cures(request: &Request, workspace: &Workspace, wanted: &Wanted, gpu: Option<&Gpu>) -> Outcome {
    if request.preset.is_stack() {
        return cures_of_layers(request, workspace, wanted, gpu);
    }
    let effect = &request.preset.effect;
    let mut outcome = Outcome::default();
    if builtin::name(effect).is_some() {
        outcome.left.push(FixProblem::Builtin.note().in_file(effect));
        return outcome;
    }
    let is_merged = |text: &str| text.starts_with(stack::OPENING) && is_intact(text, Comment::Slashes);
    if workspace.files().text(effect).is_ok_and(|file| is_merged(&file.text)) {
        outcome.left.push(FixProblem::MergedStack.note().in_file(effect));
        return outcome;
    }
    let work = || {
        let mut draft = cure_errors(Draft::new(request, workspace), wanted, gpu, &mut outcome);
        if wanted.needs_device() {
            draft = runtime::cure(draft, wanted, gpu, &mut outcome);
        }
        lowering::offer_guard(&draft, &mut outcome);
        outcome.changes = draft.changes();
        outcome
    };
    on_large_stack(work).unwrap_or_else(|bug| Outcome { left: vec![bug.in_file(effect)], ..Outcome::default() })
}

/// Lowering goes first, or the `min(i, 5)` of valid code would be cured as a slip. A slip may keep it waiting, though.
fn cure_errors<'a>(start: Draft<'a>, wanted: &Wanted, gpu: Option<&Gpu>, outcome: &mut Outcome) -> Draft<'a> {
    if let Some(lowered) = lowering::cure(&start, wanted, gpu, outcome) {
        return mechanical::cure(lowered, wanted, outcome);
    }
    let mut first = Outcome::default();
    let mended = mechanical::cure(start, wanted, &mut first);
    let may_lower = !first.cured.is_empty() && outcome.left.is_empty();
    outcome.cured.extend(first.cured);
    if may_lower && let Some(lowered) = lowering::cure(&mended, wanted, gpu, outcome) {
        return mechanical::cure(lowered, wanted, outcome);
    }
    outcome.left.extend(first.left);
    mended
}

/// Each of the user's effects in a stack is cured alone, with the values of its lowest layer.
fn cures_of_layers(request: &Request, workspace: &Workspace, wanted: &Wanted, gpu: Option<&Gpu>) -> Outcome {
    let (mut all, mut seen) = (Outcome::default(), Vec::new());
    for (place, layer) in request.preset.all_layers().into_iter().enumerate() {
        if layer.hidden || builtin::name(&layer.effect).is_some() || seen.contains(&layer.effect) {
            continue;
        }
        seen.push(layer.effect);
        let mut own = cures(&request.preset.layer_alone(place).into(), workspace, wanted, gpu);
        // A chunk that two layers include takes one's cures now, and the other's on the next run.
        if own.changes.iter().any(|change| all.changes.iter().any(|known| known.before.path == change.before.path)) {
            continue;
        }
        for offer in &mut all.offers {
            offer.changes.extend(own.changes.iter().cloned());
        }
        for offer in &mut own.offers {
            offer.changes.extend(all.changes.iter().cloned());
        }
        all.changes.extend(own.changes);
        all.cured.extend(own.cured);
        all.offers.extend(own.offers);
        all.left.extend(own.left);
    }
    all
}

/// Writes all of the changes or none. Each file keeps its encoding, and must still hold the text that was read.
pub fn save(changes: &[Change]) -> Result<(), Diagnostic> {
    edit::rewrite_files(changes.iter().map(|change| (&*change.before, change.after.as_str())))
}

impl Change {
    /// As a unified diff.
    pub fn diff(&self) -> String {
        let path = paths::shown(&self.before.path);
        TextDiff::from_lines(&self.before.text, &self.after).unified_diff().header(&path, &path).to_string()
    }
}

impl Offer {
    /// What it changes besides the outcome's own changes.
    pub fn beyond(&self, outcome: &Outcome) -> Vec<Change> {
        let mut further = Vec::new();
        for change in &self.changes {
            let path = &change.before.path;
            let cured = outcome.changes.iter().find(|cured| cured.before.path == *path);
            let before = cured.map_or(change.before.clone(), |cured| SourceFile::new(path, &cured.after));
            if before.text != change.after {
                further.push(Change { before, after: change.after.clone() });
            }
        }
        further
    }
}
