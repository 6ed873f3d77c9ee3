//! The viewport's shot under some of the game's conditions, or with a fresh material.

use crate::check::runtime::Condition;
use crate::document;
use crate::material::Material;
use crate::scene::{Scene, Shot};
use crate::shader::Options;
use crate::source::Diagnostic;
use crate::ui::Session;
use crate::ui::derived::{Derived, Follows};
use crate::ui::still::Still;

#[derive(Default)]
pub struct Exposure {
    conditions: Vec<Condition>,
    is_fresh: bool,
    scene: Derived<Scene>,
}

impl Exposure {
    /// Nothing until the first scene is ready. After a change, the previous scene fills the wait.
    pub fn still(&mut self, session: &Session, conditions: Vec<Condition>) -> Option<Still> {
        let is_fresh = session.shows_fresh_material();
        if self.conditions != conditions || self.is_fresh != is_fresh {
            self.is_fresh = is_fresh;
            self.conditions.clone_from(&conditions);
            self.scene.invalidate();
        }
        let second_device = session.second_device.clone();
        self.scene.update(session, Follows::Scene, move |gpu, shot| {
            let (mut scene, fresh) = (shot.scene.clone(), fresh_material(shot));
            let shot = &Shot { material: if is_fresh { &fresh } else { shot.material }, ..*shot };
            if is_fresh {
                // The engine draws nothing of what does not compile. The list of problems says why.
                let compiled = document::compile(&scene.effect, &fresh, Options::default(), &scene.workspace.cache());
                scene.programs = compiled.unwrap_or_default();
            }
            for condition in conditions {
                scene = condition.scene(&scene, shot.material)?;
            }
            // Builds the pipeline and uploads the atlas here, not on the window's thread.
            let exposed = Shot { scene: &scene, ..*shot };
            second_device.rehearse(&exposed);
            gpu.try_out(&exposed)?;
            Ok(scene)
        });
        let mut still = Still::from(Shot { scene: self.scene.value()?, ..session.shot()? });
        if is_fresh {
            still.material = fresh_material(&still.shot());
        }
        for condition in &self.conditions {
            (still.stage, still.time_secs) = (condition.stage(&still.stage), condition.time_secs(still.time_secs));
        }
        Some(still)
    }

    /// Why the effect cannot be drawn under the conditions.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.scene.fault()
    }
}

fn fresh_material(shot: &Shot<'_>) -> Material {
    Material { technique: shot.scene.technique, ..Material::default() }
}
