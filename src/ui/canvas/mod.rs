//! Keeps a drawn frame, and draws a slow one without holding the window.

mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::screen::{Channel, Screen, size_of_px};
use super::job::Job;
use super::still::Still;
use crate::render::{DrawSource, Gpu, Gradual, Target};
use crate::scene::Shot;
use crate::source::Diagnostic;

/// A slow picture is drawn on another thread, in spells this long. After each, the window can show it or give it up.
const SPELL: Duration = Duration::from_millis(100);
/// Most pictures that might be slow are not, and this much waiting shows them a frame sooner.
const SHORT_WAIT: Duration = Duration::from_millis(4);
/// New values wait for a picture younger than this, so that a drag still shows some. An older one is given up.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a canvas keeps of the thing that it draws.
pub trait Kept: Send + Sync + 'static {
    fn source(&self) -> impl DrawSource;

    fn may_be_slow(&self, gpu: &Gpu) -> bool;

    /// Whether it is too much for the window's thread, although it needs no bands.
    fn is_large(&self, _: &Gpu) -> bool {
        false
    }
}

impl Kept for Still {
    fn source(&self) -> impl DrawSource {
        self.shot()
    }

    fn may_be_slow(&self, gpu: &Gpu) -> bool {
        gpu.may_be_slow(self.scene.programs.iter().map(|(_, program)| &**program), self.shot().layout().canvas)
            || self.scene.screen.as_ref().is_some_and(|screen| screen.may_be_slow(gpu))
    }
}

/// What a frame has in common with the one that was drawn before it.
#[derive(Default)]
pub struct Sameness {
    pub values: bool,
    pub time: bool,
}

/// A frame that is drawn again only when something that it depends on has changed.
pub struct Canvas<T = Still> {
    /// What the newest drawing is of, finished or not.
    drawn: Option<Arc<T>>,
    target: Option<Target>,
    unfinished: Option<Unfinished>,
    /// What that is drawn into, while `target` is on show.
    spare: Option<Target>,
    /// The last such drawing, which knows how long it took.
    finished: Option<Gradual>,
    fault: Option<Diagnostic>,
    /// Goes up with each drawing.
    pub version: u64,
}

/// A slow drawing, which goes on over several of the window's frames.
struct Unfinished {
    began: Instant,
    /// Gives the frame once it is whole.
    spell: Job<(Gradual, Result<Option<Target>, Diagnostic>)>,
    so_far: Option<Target>,
}

impl Unfinished {
    fn draw_more(&mut self, screen: &Screen, drawn: Arc<impl Kept>, mut gradual: Gradual) {
        let gpu = screen.gpu.clone();
        self.spell.start(&screen.workers, move || {
            let outcome = gpu.draw_more(&drawn.source(), &mut gradual, SPELL);
            (gradual, outcome)
        });
    }
}

impl<T> Default for Canvas<T> {
    fn default() -> Self {
        Self { drawn: None, target: None, unfinished: None, spare: None, finished: None, fault: None, version: 0 }
    }
}

impl Canvas {
    /// See [`Self::show`].
    pub fn draw(&mut self, screen: &Screen, shot: &Shot<'_>) -> Option<&Target> {
        let time_secs = if shot.scene.is_animated(shot.material) { shot.time_secs } else { 0.0 };
        let compare =
            |drawn: &Still| Sameness { values: drawn.has_values_of(shot), time: drawn.time_secs == time_secs };
        self.show(screen, compare, || Still::from(Shot { time_secs, ..*shot }))
    }
}

impl<T: Kept> Canvas<T> {
    /// The frame, or if it cannot be drawn, or not yet, the last one that could.
    pub fn show(
        &mut self,
        screen: &Screen,
        compare: impl FnOnce(&T) -> Sameness,
        keep: impl FnOnce() -> T,
    ) -> Option<&Target> {
        let same = self.drawn.as_deref().map(compare).unwrap_or_default();
        self.go_on(screen, Duration::ZERO);
        self.unfinished.take_if(|unfinished| !same.values && unfinished.began.elapsed() > PATIENCE);
        if self.unfinished.is_none() && !(same.values && same.time) {
            self.begin(screen, Arc::new(keep()), &same);
        }
        self.target.as_ref().or_else(|| self.unfinished.as_ref()?.so_far.as_ref())
    }

    fn begin(&mut self, screen: &Screen, drawn: Arc<T>, same: &Sameness) {
        self.drawn = Some(drawn.clone());
        let may_be_slow = drawn.may_be_slow(&screen.gpu);
        if !may_be_slow && !drawn.is_large(&screen.gpu) {
            self.spare = None;
            return self.finish(screen.gpu.draw(&drawn.source(), self.target.clone()));
        }
        // A new value can make a loop much longer, so only a new time goes by the last drawing.
        let gradual = match self.finished.take() {
            _ if !may_be_slow => Gradual::whole(self.spare.take()),
            Some(last) if same.values => last.next_frame(self.spare.take()),
            _ => Gradual::new(self.spare.take()),
        };
        let unfinished = Unfinished { began: Instant::now(), spell: Job::default(), so_far: None };
        self.unfinished.insert(unfinished).draw_more(screen, drawn, gradual);
        if screen.workers.claim_wait() {
            self.go_on(screen, SHORT_WAIT);
        }
    }

    fn go_on(&mut self, screen: &Screen, patience: Duration) {
        let (Some(unfinished), Some(drawn)) = (&mut self.unfinished, &self.drawn) else { return };
        match unfinished.spell.take_within(patience) {
            None => {}
            Some(Ok((gradual, Ok(None)))) => {
                unfinished.so_far = gradual.target().cloned();
                unfinished.draw_more(screen, drawn.clone(), gradual);
            }
            Some(Ok((gradual, Ok(Some(whole))))) => {
                (self.finished, self.spare) = (Some(gradual), self.target.take());
                self.finish(Ok(whole));
            }
            Some(Ok((_, Err(fault))) | Err(fault)) => self.finish(Err(fault)),
        }
    }

    fn finish(&mut self, outcome: Result<Target, Diagnostic>) {
        match outcome {
            Ok(target) => (self.target, self.fault) = (Some(target), None),
            Err(fault) => self.fault = Some(fault),
        }
        self.unfinished = None;
        self.version += 1;
    }

    /// Why the last drawing failed.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }
}
