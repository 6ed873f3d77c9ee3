//! A result that is worked out from the viewport's shot on another thread, and again when the shot changes.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use super::Still;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::ui::Session;

/// How long the values must rest before slow work starts, so that it never competes with a drag or a reload.
const REST_SECS: f64 = 0.6;

/// What a result depends on.
#[derive(Clone, Copy, PartialEq)]
pub enum Follows {
    /// The programs and pictures. The work starts at once.
    Scene,
    /// Those, the material and the stage. The work waits for them to rest.
    Values,
}

pub struct Derived<T> {
    /// The shot as last seen.
    input: Option<Still>,
    due_at: Option<f64>,
    running: Option<Receiver<Result<T, Diagnostic>>>,
    result: Option<Result<T, Diagnostic>>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { input: None, due_at: None, running: None, result: None }
    }
}

impl<T: Send + 'static> Derived<T> {
    /// Call it on each frame that wants the result. At most one job runs at a time.
    pub fn update(
        &mut self,
        session: &mut Session,
        follows: Follows,
        work: impl FnOnce(&Gpu, &Shot<'_>) -> Result<T, Diagnostic> + Send + 'static,
    ) {
        let Some(shot) = session.shot() else { return *self = Self::default() };
        let now = session.ctx.input(|input| input.time);
        let is_seen = |seen: &Still| {
            seen.scene.is_same(shot.scene)
                && (follows == Follows::Scene || (seen.material == *shot.material && seen.stage == *shot.stage))
        };
        if !self.input.as_ref().is_some_and(is_seen) {
            let seen = self.input.replace(Still::from(shot));
            if seen.is_some_and(|seen| seen.scene.effect.file.path != shot.scene.effect.file.path) {
                (self.running, self.result) = (None, None);
            }
            self.due_at = Some(now + if follows == Follows::Values { REST_SECS } else { 0.0 });
        }
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(received) => (self.running, self.result) = (None, received.ok()),
            None => {}
        }
        let Some(due_at) = self.due_at else { return };
        if now < due_at {
            return session.ctx.request_repaint_after(Duration::from_secs_f64(due_at - now));
        }
        let (still, gpu, (sender, receiver)) = (Still::from(shot), session.gpu.clone(), channel());
        (self.due_at, self.running) = (None, Some(receiver));
        session.spawn(move || sender.send(work(&gpu, &still.shot())).is_ok(), |_, _| {});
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
        self.result.is_some() && self.due_at.is_none() && self.running.is_none()
    }
}
