//! A result that is worked out from the viewport's shot on another thread, and again when the shot changes.

use super::still::Still;
use crate::material::Material;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::ui::Session;
use crate::ui::job::Job;
use crate::ui::session::Purpose;

/// How long the values must rest before slow work starts, so that it never competes with a drag or a reload.
const REST_SECS: f64 = 0.6;

/// What a result depends on.
#[derive(Clone, Copy, PartialEq)]
pub enum Follows {
    /// The programs and pictures. The work starts at once, on the window's device.
    Scene,
    /// Those, the material without its clips, and the stage. The work waits for them to rest, runs on the second
    /// device, and stops if they change.
    Values,
}

pub struct Derived<T> {
    /// The shot as last seen.
    input: Option<Still>,
    job: Job<Result<T, Diagnostic>>,
    result: Option<Result<T, Diagnostic>>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { input: None, job: Job::default(), result: None }
    }
}

impl<T: Send + 'static> Derived<T> {
    /// Call it on each frame that wants the result. At most one job runs at a time.
    pub fn update(
        &mut self,
        session: &Session,
        follows: Follows,
        work: impl FnOnce(&Gpu, &Shot<'_>) -> Result<T, Diagnostic> + Send + 'static,
    ) {
        let Some(shot) = session.shot() else { return *self = Self::default() };
        let material = &Material { clips: Default::default(), playing: None, ..shot.material.clone() };
        let shot = Shot { material, ..shot };
        let is_seen = |seen: &Still| {
            seen.scene.is_same(shot.scene)
                && (follows == Follows::Scene || (seen.material == *shot.material && seen.stage == *shot.stage))
        };
        if !self.input.as_ref().is_some_and(is_seen) {
            let seen = self.input.replace(Still::from(shot));
            if seen.is_some_and(|seen| seen.scene.effect.file.path != shot.scene.effect.file.path) {
                self.job.cancel();
                self.result = None;
            } else if follows == Follows::Values {
                self.job.cancel();
            }
            self.job.schedule(&session.workers, if follows == Follows::Values { REST_SECS } else { 0.0 });
        }
        if let Some(outcome) = self.job.take() {
            self.result = Some(outcome.flatten());
        }
        if self.job.is_due(&session.workers) {
            let still = Still::from(shot);
            let purpose = if follows == Follows::Scene { Purpose::Showing } else { Purpose::Reading };
            session.start_drawing(&mut self.job, purpose, move |gpu| work(gpu, &still.shot()));
        }
    }

    /// Has the work done again although the shot is the same.
    pub fn invalidate(&mut self) {
        self.input = None;
    }

    /// The newest result for this effect, which may be for earlier values.
    pub fn value(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.result.as_ref()?.as_ref().err()
    }

    pub fn is_current(&self) -> bool {
        self.result.is_some() && !self.job.is_pending()
    }
}
