//! A shot that owns its parts.

use crate::material::Material;
use crate::scene::{Scene, Shot};
use crate::stage::Stage;

pub struct Still {
    pub scene: Scene,
    pub material: Material,
    pub stage: Stage,
    pub time_secs: f64,
}

impl From<Shot<'_>> for Still {
    fn from(Shot { scene, material, stage, time_secs }: Shot<'_>) -> Self {
        Self { scene: scene.clone(), material: material.clone(), stage: stage.clone(), time_secs }
    }
}

impl Still {
    /// Whether the two differ at most in their time.
    pub fn has_values_of(&self, shot: &Shot<'_>) -> bool {
        self.scene.is_same(shot.scene) && self.material == *shot.material && self.stage == *shot.stage
    }

    pub fn shot(&self) -> Shot<'_> {
        Shot { scene: &self.scene, material: &self.material, stage: &self.stage, time_secs: self.time_secs }
    }
}
