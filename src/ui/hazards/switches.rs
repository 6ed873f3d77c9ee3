//! Which hazards are switched on, and in which of their forms.

use std::collections::HashMap;

use egui::Ui;

use super::words;
use crate::check::runtime::{Condition, Finding, Hazard};
use crate::source::Diagnostic;
use crate::ui::derived::Derived;
use crate::ui::widgets::segmented;

#[derive(Default)]
pub struct Switches {
    pub on: Vec<Hazard>,
    chosen: HashMap<Hazard, Condition>,
}

impl Switches {
    /// The user's choice, or else the most telling form: the harsher one, if only that makes the effect fail.
    pub fn condition(&self, hazard: Hazard, findings: &Derived<Vec<Diagnostic>>) -> Condition {
        let telling = match hazard {
            Hazard::Atlas => Condition::Packed,
            Hazard::Uptime => Condition::AfterDay,
            Hazard::Precision if findings.of(hazard).is_some() => Condition::PhoneAfterMinutes,
            // A later time is another phase, which would look like a fault.
            Hazard::Precision => Condition::Phone,
            Hazard::Opacity => Condition::HalfOpacity,
        };
        let harsher = hazard.conditions()[1];
        match self.chosen.get(&hazard) {
            Some(chosen) => *chosen,
            None if findings.of(hazard).is_some_and(|finding| finding.condition == harsher) => harsher,
            None => telling,
        }
    }

    pub fn variants_ui(&mut self, ui: &mut Ui, hazard: Hazard, findings: &Derived<Vec<Diagnostic>>) {
        let mut condition = self.condition(hazard, findings);
        if segmented(ui, &mut condition, &hazard.conditions().map(|form| (form, words::variant(form)))) {
            self.chosen.insert(hazard, condition);
        }
    }
}

impl Derived<Vec<Diagnostic>> {
    pub fn of(&self, hazard: Hazard) -> Option<Finding> {
        self.value()?.iter().filter_map(Finding::of).find(|finding| finding.condition.hazard() == hazard)
    }
}
