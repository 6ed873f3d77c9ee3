//! The run-time hazards as switches on the viewport, and side by side.

mod card;
mod cost;
mod exposure;
mod overview;
mod switches;
mod words;

pub use self::card::{cure_button_ui, fix_button_ui};
use egui::{Align2, Area, Button, Frame, Rect, RichText, Ui, vec2};

use self::exposure::Exposure;
use self::overview::Overview;
use self::switches::Switches;
use super::derived::{Derived, Follows};
use super::problem::WindowProblem;
use super::still::Still;
use super::theme::{GAP, PADDING, palette};
use super::widgets::{Icon, icon_toggle};
use super::{Command, Session};
use crate::check::runtime::{BlankProblem, Hazard, Search};
use crate::source::{Diagnostic, Severity, return_freed_memory};
use crate::trace::TraceProblem;
use crate::words::{text, tr};

/// A narrower toolbar has no room for a word beside the viewport's own tools.
const ROOMY_TOOLBAR: f32 = 520.0;

#[derive(Default)]
pub struct Hazards {
    switches: Switches,
    exposure: Exposure,
    findings: Derived<Vec<Diagnostic>>,
    /// Present while it shows.
    overview: Option<Overview>,
}

impl Hazards {
    /// Keeps the search in step with the document. Called on every frame.
    pub fn update(&mut self, session: &mut Session) {
        let second_device = session.second_device.clone();
        self.findings.update(session, Follows::Values, move |gpu, shot| {
            let packed = Search::packed_sprites(gpu, shot);
            let found = Search::run(gpu, shot).whole();
            second_device.keep_while_open(packed);
            // The search's atlases are 16 MB each.
            gpu.free_unused_textures();
            return_freed_memory();
            found
        });
        if self.is_searching(session) {
            return;
        }
        let (Some(material), Ok(findings)) = (session.saved_material.take(), self.found()) else { return };
        let warnings = findings.iter().filter(|found| found.severity == Severity::Warning);
        let symptoms: Vec<_> = warnings.map(Diagnostic::message).collect();
        if !symptoms.is_empty() {
            let warning = WindowProblem::SavedWithHazards { symptoms }.warning().in_file(&material);
            let cure = Command::fix_all();
            let may_be_cured = |found: &Diagnostic| found.problem::<TraceProblem>().is_none();
            if cure.is_enabled(session) && findings.iter().any(may_be_cured) {
                session.notices.offer(&session.ctx, &warning.with_help(text!(fixer_saved_help)), cure);
            } else {
                session.report(&warning);
            }
        }
    }

    /// Whether [`Self::found`] may be out of date.
    pub fn is_searching(&self, session: &Session) -> bool {
        session.preview.is_loading() || (session.shot().is_some() && !self.findings.is_current())
    }

    /// What the last search found, or why it failed.
    pub fn found(&self) -> Result<&[Diagnostic], &Diagnostic> {
        self.findings.fault().map_or(Ok(self.findings.value().map_or(&[], Vec::as_slice)), Err)
    }

    /// Why the picture is empty or flat, if it is.
    pub fn blankness(&self) -> Option<&Diagnostic> {
        let found = if self.findings.is_current() { self.findings.value() } else { None };
        found?.iter().find(|found| found.problem::<BlankProblem>().is_some())
    }

    /// The right end of the viewport's toolbar, laid out from the right.
    pub fn toolbar_ui(&mut self, ui: &mut Ui) {
        self.overview_button_ui(ui);
        ui.add_space(GAP);
        for hazard in Hazard::ALL.into_iter().rev() {
            let (is_on, finding) = (self.switches.on.contains(&hazard), self.findings.of(hazard));
            let response = icon_toggle(ui, words::icon(hazard), words::name(hazard), is_on);
            if finding.is_some() {
                ui.painter().circle_filled(response.rect.right_top() + vec2(-3.0, 3.0), 2.5, palette(ui).warning);
            }
            let response = response.on_hover_ui(|ui| {
                if let Some(finding) = finding {
                    ui.colored_label(palette(ui).warning, words::sentence(finding));
                }
                ui.weak(hazard.cause().plain());
            });
            if response.clicked() {
                if is_on {
                    self.switches.on.retain(|other| *other != hazard);
                } else {
                    self.switches.on.push(hazard);
                }
                self.overview = None;
            }
        }
    }

    /// What the viewport draws in place of the document's own frame. Nothing while every switch is off.
    pub fn alter(&mut self, session: &mut Session) -> Option<Still> {
        if self.switches.on.is_empty() && !session.shows_fresh_material() {
            self.exposure = Exposure::default();
            return None;
        }
        let conditions = self.switches.on.iter().map(|hazard| self.switches.condition(*hazard, &self.findings));
        let still = self.exposure.still(session, conditions.collect());
        if let Some(fault) = self.exposure.fault() {
            session.report(fault);
            self.switches.on.clear();
            session.fresh_material_of = None;
        }
        still
    }

    /// Fills the viewport with the side-by-side view and returns true, if that is showing.
    pub fn overview_ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let (Some(overview), Some(_)) = (&mut self.overview, session.shot()) else {
            self.legend_ui(ui, session, ui.max_rect());
            return false;
        };
        if let Some(enlarged) = overview.ui(ui, session, &mut self.switches, &self.findings) {
            (self.switches.on, self.overview) = (enlarged, None);
            ui.ctx().request_repaint();
        }
        true
    }

    fn overview_button_ui(&mut self, ui: &mut Ui) {
        let (name, is_open) = (tr!(overview_hazards), self.overview.is_some());
        let has_any = Hazard::ALL.into_iter().any(|hazard| self.findings.of(hazard).is_some());
        let (icon, ink) =
            if has_any { (Icon::ShieldAlert, palette(ui).warning) } else { (Icon::Shield, palette(ui).subdued) };
        let response = if ui.max_rect().width() < ROOMY_TOOLBAR {
            icon_toggle(ui, icon, name, is_open)
        } else {
            let button = Button::new((RichText::new(icon.unicode()).size(14.0).color(ink), name));
            ui.add(button.selected(is_open).frame_when_inactive(is_open)).accessible_name(name)
        };
        let hint = tr!(overview_button_tip);
        if response.on_hover_text(hint).clicked() {
            self.overview = if is_open { None } else { Some(Overview::default()) };
        }
    }

    /// Says over the picture which switches are on, and offers their forms.
    fn legend_ui(&mut self, ui: &Ui, session: &mut Session, viewport: Rect) {
        if self.switches.on.is_empty() {
            return;
        }
        let area = Area::new(ui.scope_id().with("hazard-legend"))
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(viewport.shrink(PADDING).right_bottom());
        let rows = |ui: &mut Ui| {
            for hazard in self.switches.on.clone() {
                let finding = self.findings.of(hazard);
                let ink = if finding.is_some() { palette(ui).warning } else { palette(ui).accent };
                ui.label(RichText::new(words::icon(hazard).unicode()).size(14.0).color(ink));
                ui.label(words::name(hazard));
                ui.horizontal(|ui| self.switches.variants_ui(ui, hazard, &self.findings));
                if finding.is_some() {
                    cure_button_ui(ui, session, hazard);
                }
                ui.end_row();
            }
        };
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| egui::Grid::new("switches").min_col_width(0.0).show(ui, rows))
        });
    }
}
