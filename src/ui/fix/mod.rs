//! The dialog that shows what `spritefx fix` would change, and makes the change as one step of undo.

mod diff;

use egui::{RichText, Ui};

use self::diff::Diff;
use super::Session;
use super::job::Job;
use super::session::Purpose;
use super::theme::palette;
use super::widgets::{Icon, banner, diagnostics_list, dialog, dialog_buttons, primary_button};
use crate::fix::{self, Change, Cured, FixProblem, Outcome, Supply, Wanted};
use crate::game::{MissingScript, ScriptSearch};
use crate::source::paths;
use crate::words::{text, tr};

const WIDTH: f32 = 720.0;
const WINDOW_MARGIN: f32 = 80.0;

#[derive(Default)]
pub struct Fix {
    working: Job<Proposal>,
    proposal: Option<Proposal>,
}

struct Proposal {
    outcome: Outcome,
    /// Of the proved changes, then of each offer's.
    diffs: Vec<Diff>,
    /// In the same order.
    supplies: Vec<Supply>,
    /// Each offer was worked out without the others, so only one can be taken at a time.
    accepted: Option<usize>,
}

impl Fix {
    pub fn open(&mut self, session: &Session, wanted: Wanted) {
        let (mut request, workspace) = (session.document.request(), session.workspace.clone());
        request.preset.material.playing = None;
        self.proposal = None;
        session.start_drawing(&mut self.working, Purpose::Reading, move |gpu| {
            let mut search = ScriptSearch::default();
            let outcome = fix::cures(&request, &workspace, &wanted, Some(gpu));
            Proposal::new(outcome, |changes| Supply::plan(&request, changes, &workspace, &wanted, &mut search))
        });
    }

    /// Called on every frame, after the panels.
    pub fn ui(&mut self, ctx: &egui::Context, session: &mut Session) {
        match self.working.take() {
            Some(Ok(proposal)) => self.proposal = Some(proposal),
            Some(Err(bug)) => session.report(&bug),
            None => {}
        }
        if self.proposal.is_none() && !self.working.is_pending() {
            return;
        }
        let mut is_done = false;
        let width = WIDTH.min(ctx.content_rect().width() - WINDOW_MARGIN);
        let is_dismissed = dialog(ctx, tr!(fixer_title), width, |ui| match &mut self.proposal {
            Some(proposal) => is_done = proposal.ui(ui, session),
            None => {
                // A spinner would redraw the window without pause, on the device that the proofs need.
                banner(ui, Icon::Hourglass, palette(ui).accent, tr!(fixer_working));
                dialog_buttons(ui, |ui| is_done = ui.button(tr!(window_cancel)).clicked());
            }
        });
        if is_done || is_dismissed {
            *self = Self::default();
        }
    }
}

impl Proposal {
    fn new(mut outcome: Outcome, mut supply: impl FnMut(&[Change]) -> Supply) -> Self {
        outcome.left.retain(|left| !matches!(left.problem(), Some(FixProblem::Offered { .. })));
        let choices = [&outcome.changes].into_iter().chain(outcome.offers.iter().map(|offer| &offer.changes));
        let (diffs, supplies) = choices.map(|changes| (Diff::of(changes), supply(changes))).unzip();
        Self { diffs, supplies, outcome, accepted: None }
    }

    fn changes(&self) -> &[Change] {
        self.accepted.map_or(&self.outcome.changes, |offer| &self.outcome.offers[offer].changes)
    }

    /// Returns whether to close.
    fn ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let Outcome { cured, offers, left, .. } = &self.outcome;
        let supply = &self.supplies[self.accepted.map_or(0, |offer| offer + 1)];
        let cured: Vec<_> = cured.iter().cloned().chain(supply.scripts.iter().map(Cured::from)).collect();
        let left: Vec<_> = left.iter().chain(&supply.left).cloned().collect();
        let palette = palette(ui);
        if !cured.is_empty() {
            let titles: indexmap::IndexSet<_> = cured.iter().map(|cured| cured.title.clone()).collect();
            banner(ui, Icon::CircleCheck, palette.success, &tr!(fixer_proved, cures = Vec::from_iter(titles)));
        } else if offers.is_empty() && left.is_empty() {
            banner(ui, Icon::Info, palette.accent, tr!(fixer_nothing));
        }
        for (index, offer) in offers.iter().enumerate() {
            let mut is_accepted = self.accepted == Some(index);
            let reason = tr!(fixer_offered, code = offer.code, reason = offer.reason.text());
            banner(ui, Icon::TriangleAlert, palette.warning, &reason);
            if ui.checkbox(&mut is_accepted, tr!(fixer_accept, code = offer.code)).changed() {
                self.accepted = is_accepted.then_some(index);
            }
        }
        if !left.is_empty() {
            diagnostics_list(ui, left.iter());
        }
        // An offer is shown before it is accepted, if there is nothing else to show.
        let shown = self.accepted.map_or(usize::from(cured.is_empty() && !offers.is_empty()), |offer| offer + 1);
        self.diffs[shown].ui(ui);

        let mut is_done = false;
        dialog_buttons(ui, |ui| {
            if cured.is_empty() && offers.is_empty() {
                is_done = ui.button(tr!(window_close)).clicked();
                return;
            }
            let has_work = !self.changes().is_empty() || !supply.scripts.is_empty();
            if ui.add_enabled_ui(has_work, |ui| primary_button(ui, tr!(fixer_apply))).inner.clicked() {
                apply(session, self.changes(), &supply.scripts);
                is_done = true;
            }
            is_done |= ui.button(tr!(window_cancel)).clicked();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.label(RichText::new(tr!(fixer_can_undo)).weak())
            });
        });
        is_done
    }
}

/// Undo leaves the script, which other effects may have come to need.
fn apply(session: &mut Session, changes: &[Change], scripts: &[MissingScript]) {
    if !changes.is_empty() {
        let files = changes.iter().map(|change| change.before.path.clone()).collect();
        if let Err(fault) = session.document.edit_with_files(files, |_| fix::save(changes)) {
            return session.report(&fault);
        }
    }
    let written = changes.iter().map(|change| &change.before.path).chain(scripts.iter().map(|script| &script.path));
    let names: Vec<_> = written.map(|path| paths::file_name(path)).collect();
    match scripts.iter().try_for_each(MissingScript::write) {
        Ok(()) => {
            session.confirm(text!(fixer_done, names));
            session.needs_check = true;
        }
        Err(fault) => session.report(&fault),
    }
}
