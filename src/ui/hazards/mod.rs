//! The run-time hazards as switches on the viewport, and side by side.

use egui::Ui;

use super::Session;
use crate::material::Material;
use crate::render::{Scene, Shot};
use crate::stage::Stage;

#[derive(Default)]
pub struct Hazards {}

/// What the viewport draws in place of the document's own frame. Anything with this `shot` method will do.
pub struct Altered {
    scene: Scene,
    material: Material,
    stage: Stage,
    time_secs: f64,
}

impl Altered {
    pub fn shot(&self) -> Shot<'_> {
        Shot { scene: &self.scene, material: &self.material, stage: &self.stage, time_secs: self.time_secs }
    }
}

impl Hazards {
    /// The right end of the viewport's toolbar, laid out from the right. Called on every frame.
    pub fn toolbar_ui(&mut self, _ui: &mut Ui, _session: &mut Session) {}

    /// Nothing while every switch is off. The viewport draws again only when the result differs (`Scene::is_same`).
    pub fn alter(&mut self, _session: &mut Session) -> Option<Altered> {
        None
    }

    /// Fills the viewport with the side-by-side view and returns true, if that is showing.
    pub fn overview_ui(&mut self, _ui: &mut Ui, _session: &mut Session) -> bool {
        false
    }
}
