//! The run-time hazards as switches on the viewport, and side by side.

mod cost;
mod derived;
mod exposure;
mod overview;
mod words;

use std::collections::HashMap;

use egui::{Align2, Area, Button, Frame, Rect, RichText, Ui, vec2};

use self::derived::{Derived, Follows};
use self::exposure::Exposure;
use self::overview::Overview;
use super::Session;
use super::theme::{GAP, PADDING, palette};
use super::widgets::{Icon, icon_toggle, segmented};
use crate::check::runtime::{Condition, Finding, Hazard, detect};
use crate::material::Material;
use crate::scene::{Scene, Shot};
use crate::stage::Stage;
use crate::words::tr;

/// A narrower toolbar has no room for a word beside the viewport's own tools.
const ROOMY_TOOLBAR: f32 = 520.0;

#[derive(Default)]
pub struct Hazards {
    switches: Switches,
    exposure: Exposure,
    findings: Derived<Vec<Finding>>,
    /// Present while it shows.
    overview: Option<Overview>,
}

/// A shot that owns its parts.
pub struct Still {
    scene: Scene,
    material: Material,
    stage: Stage,
    time_secs: f64,
}

impl From<Shot<'_>> for Still {
    fn from(Shot { scene, material, stage, time_secs }: Shot<'_>) -> Self {
        Self { scene: scene.clone(), material: material.clone(), stage: stage.clone(), time_secs }
    }
}

impl Still {
    pub fn shot(&self) -> Shot<'_> {
        Shot { scene: &self.scene, material: &self.material, stage: &self.stage, time_secs: self.time_secs }
    }
}

impl Hazards {
    /// The right end of the viewport's toolbar, laid out from the right. Called on every frame.
    pub fn toolbar_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        self.search(session);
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
                ui.weak(words::cause(hazard));
            });
            if response.clicked() {
                self.switches.on.retain(|own| *own != hazard);
                self.switches.on.extend((!is_on).then_some(hazard));
                self.overview = None;
            }
        }
    }

    /// What the viewport draws in place of the document's own frame. Nothing while every switch is off.
    pub fn alter(&mut self, session: &mut Session) -> Option<Still> {
        if self.switches.on.is_empty() {
            self.exposure = Exposure::default();
            return None;
        }
        let conditions = self.switches.on.iter().map(|hazard| self.switches.condition(*hazard, &self.findings));
        let still = self.exposure.still(session, conditions.collect());
        if let Some(fault) = self.exposure.fault() {
            session.report(fault);
            self.switches.on.clear();
        }
        still
    }

    /// Fills the viewport with the side-by-side view and returns true, if that is showing.
    pub fn overview_ui(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        let Some(overview) = self.overview.as_mut().filter(|_| session.shot().is_some()) else {
            self.legend_ui(ui, ui.max_rect());
            return false;
        };
        if let Some(enlarged) = overview.ui(ui, session, &mut self.switches, &self.findings) {
            (self.switches.on, self.overview) = (enlarged, None);
            ui.ctx().request_repaint();
        }
        true
    }

    /// A software renderer shares its cores with the window and the next save, so there it searches only when asked.
    fn search(&mut self, session: &mut Session) {
        let is_asked = self.overview.is_some() || !self.switches.on.is_empty();
        if !is_asked && session.gpu.is_software() {
            self.findings = Derived::default();
            return;
        }
        self.findings.update(session, Follows::Values, |gpu, shot| {
            Hazard::ALL.into_iter().filter_map(|hazard| detect(gpu, shot, hazard).transpose()).collect()
        });
    }

    fn overview_button_ui(&mut self, ui: &mut Ui) {
        let (name, is_open) = (tr!(overview_hazards), self.overview.is_some());
        let has_any = self.findings.value().is_some_and(|findings| !findings.is_empty());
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
            self.overview = (!is_open).then(Overview::default);
        }
    }

    /// Says over the picture which switches are on, and offers their forms.
    fn legend_ui(&mut self, ui: &Ui, viewport: Rect) {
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
                ui.end_row();
            }
        };
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| egui::Grid::new("switches").min_col_width(0.0).show(ui, rows))
        });
    }
}

#[derive(Default)]
struct Switches {
    on: Vec<Hazard>,
    chosen: HashMap<Hazard, Condition>,
}

impl Switches {
    /// The user's choice, or else the most telling form: the harsher one, if only that makes the effect fail.
    fn condition(&self, hazard: Hazard, findings: &Derived<Vec<Finding>>) -> Condition {
        let telling = match hazard {
            Hazard::Atlas => Condition::Packed,
            Hazard::Uptime => Condition::AfterDay,
            Hazard::Precision if findings.of(hazard).is_some() => Condition::PhoneAfterMinutes,
            // A later time is another phase, which would look like a fault.
            Hazard::Precision => Condition::Phone,
            Hazard::Opacity => Condition::HalfOpacity,
        };
        let needed = findings.of(hazard).map(|finding| finding.condition).filter(|own| *own == hazard.conditions()[1]);
        self.chosen.get(&hazard).copied().or(needed).unwrap_or(telling)
    }

    fn variants_ui(&mut self, ui: &mut Ui, hazard: Hazard, findings: &Derived<Vec<Finding>>) {
        let mut condition = self.condition(hazard, findings);
        if segmented(ui, &mut condition, &hazard.conditions().map(|own| (own, words::variant(own)))) {
            self.chosen.insert(hazard, condition);
        }
    }
}

impl Derived<Vec<Finding>> {
    fn of(&self, hazard: Hazard) -> Option<Finding> {
        self.value()?.iter().copied().find(|finding| finding.condition.hazard() == hazard)
    }
}
