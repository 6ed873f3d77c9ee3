//! One moment of a scene that owns its parts, so that another thread can draw it.

use std::sync::Arc;

use crate::material::Material;
use crate::render::{DrawSource, Gpu};
use crate::scene::Scene;
use crate::ui::canvas::{Kept, Sameness};
use crate::world::{Trial, Wearers, World, WorldShot};

#[derive(Clone)]
pub struct WorldStill {
    pub world: Arc<World>,
    trial: Option<(Scene, Material, Wearers)>,
    time_secs: f64,
}

impl WorldStill {
    pub fn new(world: &Arc<World>, trial: Option<Trial<'_>>, time_secs: f64) -> Self {
        let trial = trial.map(|trial| (trial.scene.clone(), trial.material.clone(), trial.on.clone()));
        Self { world: world.clone(), trial, time_secs }
    }

    pub fn shot(&self) -> WorldShot<'_> {
        let trial = self.trial.as_ref().map(|(scene, material, on)| Trial { scene, material, on });
        WorldShot { world: &self.world, time_secs: self.time_secs, background: None, trial }
    }

    /// Whether the same programs draw the same nodes, with whatever values.
    pub fn has_draws_of(&self, world: &Arc<World>, trial: Option<Trial<'_>>) -> bool {
        let is_same_trial = match (&self.trial, trial) {
            (Some((scene, _, on)), Some(new)) => scene.is_same(new.scene) && on == new.on,
            (old, new) => old.is_none() && new.is_none(),
        };
        is_same_trial && Arc::ptr_eq(&self.world, world)
    }

    pub fn sameness(&self, world: &Arc<World>, trial: Option<Trial<'_>>, time_secs: f64) -> Sameness {
        let has_values = self.trial.as_ref().map(|(_, material, _)| material) == trial.map(|trial| trial.material);
        Sameness { values: has_values && self.has_draws_of(world, trial), time: self.time_secs == time_secs }
    }
}

impl Kept for WorldStill {
    fn source(&self) -> impl DrawSource {
        self.shot()
    }

    fn may_be_slow(&self, gpu: &Gpu) -> bool {
        self.shot().has_slow_materials(gpu)
    }

    fn is_large(&self, gpu: &Gpu) -> bool {
        self.world.may_be_slow(gpu)
    }
}
