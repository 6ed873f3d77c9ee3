//! What a load gives.

use std::sync::Arc;

use super::Request;
use crate::effect::Effect;
use crate::material::{Controls, Material, Preset};
use crate::scene::{Scene, Shot};
use crate::source::Diagnostic;

/// As much as could be made of a request.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The request, with its starter values brought up to date.
    pub request: Request,
    /// Of a stack, the merged one.
    pub effect: Option<Arc<Effect>>,
    /// Empty unless it is a stack.
    pub layers: Vec<LoadedLayer>,
    pub controls: Controls,
    /// The starter values that the effect would get if it were opened alone.
    pub suggested: Material,
    /// Present when the effect compiled. A picture that could not be read has a stand-in here, and a fault.
    pub scene: Option<Scene>,
    /// Whether the stage's sprite could not be read.
    pub lacks_sprite: bool,
    /// What keeps the true picture from being drawn.
    pub faults: Vec<Diagnostic>,
    /// Everything else worth saying, what Creator would refuse included.
    pub remarks: Vec<Diagnostic>,
}

impl Loaded {
    /// The frame at a time, or what stops it from being drawn.
    pub fn shot(&self, time_secs: f64) -> Result<Shot<'_>, Vec<Diagnostic>> {
        let Preset { material, stage, .. } = &self.request.preset;
        match &self.scene {
            Some(scene) if self.faults.is_empty() => Ok(Shot { scene, material, stage, time_secs }),
            _ => Err(self.faults.clone()),
        }
    }
}

/// A layer that is shown, loaded alone.
#[derive(Clone, Debug)]
pub struct LoadedLayer {
    /// Among all the preset's layers, from 0 at the bottom.
    pub place: usize,
    pub loaded: Arc<Loaded>,
}
