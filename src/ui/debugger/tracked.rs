//! A result that follows the picture's values and its time as fast as another thread can work it out.
//!
//! Unlike a [`Derived`](crate::ui::derived::Derived), work that has begun is finished, so a drag shows results as it goes.

use std::sync::Arc;

use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;
use crate::ui::Session;
use crate::ui::job::Job;
use crate::ui::session::Purpose;
use crate::ui::still::Still;

/// Numbers that change more often than this cannot be read.
const LEAST_GAP_SECS: f64 = 1.0 / 20.0;

/// How much of the device the work may take while the clock plays.
#[derive(Clone, Copy)]
pub enum Pace {
    /// A half.
    Eager,
    /// A quarter.
    Sparing,
}

/// `K` is all else that the result depends on.
pub struct Tracked<K, T> {
    asked: Option<(Arc<Still>, K)>,
    job: Job<Result<T, Diagnostic>>,
    result: Option<Result<T, Diagnostic>>,
    began_secs: f64,
    /// Until then a new time alone starts no work.
    rested_secs: f64,
}

impl<K, T> Default for Tracked<K, T> {
    fn default() -> Self {
        Self { asked: None, job: Job::default(), result: None, began_secs: 0.0, rested_secs: 0.0 }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Tracked<K, T> {
    pub fn update(
        &mut self,
        session: &Session,
        shot: &Shot<'_>,
        key: K,
        pace: Pace,
        work: impl FnOnce(&Gpu, &Shot<'_>, &K) -> Result<T, Diagnostic> + Send + 'static,
    ) {
        let now_secs = session.ctx.input(|input| input.time);
        if let Some(outcome) = self.job.take() {
            // The first result includes the compiling, which says nothing of the next.
            let took_secs = if self.result.is_some() { now_secs - self.began_secs } else { 0.0 };
            let rest_secs = match pace {
                Pace::Eager => took_secs,
                Pace::Sparing => 3.0 * took_secs,
            };
            self.rested_secs = (now_secs + rest_secs).max(self.began_secs + LEAST_GAP_SECS);
            self.result = Some(outcome.flatten());
            // The source has been drawn already in this frame.
            session.ctx.request_repaint();
        }
        let is_resting = session.clock.is_playing && now_secs < self.rested_secs;
        let is_answered = self.asked.as_ref().is_some_and(|(still, asked)| {
            let is_same_time = still.time_secs == shot.time_secs || !shot.scene.is_animated(shot.material);
            *asked == key && still.has_values_of(shot) && (is_same_time || is_resting)
        });
        if is_answered || self.job.is_pending() {
            return;
        }
        let still = Arc::new(Still::from(*shot));
        (self.asked, self.began_secs) = (Some((still.clone(), key.clone())), now_secs);
        session.start_drawing(&mut self.job, Purpose::Reading, move |gpu| work(gpu, &still.shot(), &key));
    }

    /// Has the work done again. The last result stands meanwhile.
    pub fn restart(&mut self) {
        self.job.cancel();
        self.asked = None;
    }

    pub fn result(&self) -> Option<&Result<T, Diagnostic>> {
        self.result.as_ref()
    }

    pub fn value(&self) -> Option<&T> {
        self.result()?.as_ref().ok()
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        self.result()?.as_ref().err()
    }
}
