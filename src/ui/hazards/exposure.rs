//! The viewport's shot under some of the game's conditions.

use crate::check::runtime::Condition;
use crate::scene::{Scene, Shot};
use crate::source::Diagnostic;
use crate::ui::Session;
use crate::ui::derived::{Derived, Follows};
use crate::ui::still::Still;

#[derive(Default)]
pub struct Exposure {
    conditions: Vec<Condition>,
    scene: Derived<Scene>,
}

impl Exposure {
    /// Nothing until the first scene is ready. After a change, the previous scene fills the wait.
    pub fn still(&mut self, session: &Session, conditions: Vec<Condition>) -> Option<Still> {
        if self.conditions != conditions {
            self.conditions.clone_from(&conditions);
            self.scene.invalidate();
        }
        self.scene.update(session, Follows::Scene, move |gpu, shot| {
            let mut scene = shot.scene.clone();
            for condition in conditions {
                scene = condition.scene(&scene, shot.material)?;
            }
            // Builds the pipeline and uploads the atlas here, not on the window's thread.
            gpu.try_out(&Shot { scene: &scene, ..*shot })?;
            Ok(scene)
        });
        let mut still = Still::from(Shot { scene: self.scene.value()?, ..session.shot()? });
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
