//! Looking inside the fragment program: one pixel's values beside the source, and any value over the picture.
//!
//! All compiling and drawing is done by jobs. A frame of the window only shows what they last gave.

mod analysis;
mod bar;
mod lines;
mod marks;
mod numbers;
mod picture;
mod pins;
mod stepper;
mod tracked;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use self::analysis::{Analysis, Reading};
pub use self::lines::{COST_WIDTH, Lines, Row};
use self::marks::Marked;
use self::tracked::{Pace, Tracked};
use self::watch::{View, Watch};
use super::Session;
use super::canvas::Channel;
use super::job::{AFTER_LOAD_SECS, Job};
use super::session::Purpose;
use super::still::Still;
use crate::scene::Shot;
use crate::shader::Program;
use crate::source::{Diagnostic, Span};
use crate::trace::{Spot, Steps};

#[derive(Default)]
pub struct Debugger {
    is_on: bool,
    /// Whether the left panel is to give way, for values take as much width as their code.
    pub wants_room: bool,
    /// The line whose code the pointer has entered. Its values stand clear of the code, even if out of view.
    uncovered_line: Option<usize>,
    /// Whether the viewport has shown the picture since the source was last drawn. Other views leave the values stale.
    is_live: bool,
    /// From the picture's top-left. It starts at the centre.
    pixel: Option<[u32; 2]>,
    steps: Steps,
    /// For code that several passes share: whose values are listed. The last pass's, if this is absent.
    draw: Option<usize>,
    watches: Vec<Watch>,
    is_stretched: bool,
    hides_marks: bool,
    /// An undefined result, to which the pixel moves once the marks are known.
    sought: Option<Span>,
    /// Whether the source is still to be scrolled to the fragment program.
    wants_code: bool,
    /// The effect that the watches and the steps are of.
    effect: PathBuf,
    /// Those that the analysis is of, or will be.
    programs: Vec<Arc<Program>>,
    analysing: Job<Result<(Analysis, Steps), Diagnostic>>,
    analysis: Option<Result<Arc<Analysis>, Diagnostic>>,
    reading: Tracked<([u32; 2], Steps), Reading>,
    marks: Tracked<(), Marked>,
}

impl Debugger {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn turn_on(&mut self, session: &mut Session) {
        (self.is_on, self.wants_room, self.wants_code) = (true, true, true);
        session.settings.show_source();
    }

    /// The pixel and the pins are kept for the next time.
    pub fn toggle(&mut self, session: &mut Session) {
        if !self.is_on {
            return self.turn_on(session);
        }
        self.show(None);
        let watches = self.watches.iter().map(Watch::rested).collect();
        *self = Self { pixel: self.pixel, effect: std::mem::take(&mut self.effect), watches, ..Self::default() };
    }

    /// Goes to a pixel that the undefined result at a span reaches.
    pub fn seek(&mut self, span: &Span) {
        self.wants_room |= !self.is_on;
        (self.is_on, self.hides_marks, self.sought) = (true, false, Some(span.clone()));
    }

    /// Keeps all that is shown in step with what the viewport draws. Called on each frame that draws it.
    pub fn update(&mut self, session: &Session, shot: &Shot<'_>, channel: Channel) {
        // While the source is open, any click on the picture begins a probe, so the compiling is done beforehand.
        if self.is_on || session.settings.is_showing_source() {
            self.follow_programs(session, shot);
        } else {
            self.rest();
        }
        if !self.is_on {
            return;
        }
        self.is_live = true;
        let canvas_px = shot.layout().canvas;
        let wanted = self.pixel.unwrap_or(canvas_px.map(|side| side / 2));
        let pixel = [0, 1].map(|axis| wanted[axis].min(canvas_px[axis].saturating_sub(1)));
        self.pixel = Some(pixel);
        let Some(Ok(analysis)) = self.analysis.clone() else { return };

        let own = analysis.clone();
        self.reading.update(
            session,
            shot,
            (pixel, self.steps.clone()),
            Pace::Eager,
            move |gpu, shot, (pixel, steps)| own.read(gpu, shot, *pixel, steps),
        );
        for watch in &mut self.watches {
            let (channel, is_stretched) =
                if watch.is_shown { (channel, self.is_stretched) } else { (Channel::All, false) };
            watch.update(session, shot, &analysis, View { pixel, steps: self.steps.clone(), channel, is_stretched });
        }
        // The marks take the longest, so the values go first.
        if !self.hides_marks && self.reading.result().is_some() {
            let ctx = session.ctx.clone();
            self.marks.update(session, shot, (), Pace::Sparing, move |gpu, shot, ()| {
                Ok(Marked::new(&ctx, analysis.marks(gpu, shot)?))
            });
        }
        if let Some(marked) = self.marks.value()
            && let Some(sought) = self.sought.take()
        {
            self.pixel = marked.pixel_of(&sought).or(self.pixel);
            session.ctx.request_repaint();
        }
    }

    /// Drops a probe that was readied and never asked for, which would keep the second device open.
    pub fn rest(&mut self) {
        if !self.is_on {
            (self.programs, self.analysing, self.analysis) = Default::default();
        }
    }

    fn follow_programs(&mut self, session: &Session, shot: &Shot<'_>) {
        let Some(loaded) = session.preview.good() else { return };
        if self.is_on && self.effect != loaded.request.preset.effect {
            self.effect.clone_from(&loaded.request.preset.effect);
            (self.watches, self.steps, self.draw) = Default::default();
            self.wants_code = self.sought.is_none();
        }
        let programs = shot.scene.programs.iter().map(|(_, program)| program);
        if !programs.clone().map(Arc::as_ptr).eq(self.programs.iter().map(Arc::as_ptr)) {
            self.programs = programs.cloned().collect();
            (self.analysis, self.reading, self.marks) = Default::default();
            self.watches.iter_mut().for_each(Watch::restart);
            self.analysing.cancel();
            self.analysing.schedule(&session.workers, AFTER_LOAD_SECS);
        }
        if (self.is_on && self.analysing.is_scheduled()) || self.analysing.is_due(&session.workers) {
            let (still, loaded, steps) = (Still::from(*shot), loaded.clone(), self.steps.clone());
            session.start_drawing(&mut self.analysing, Purpose::Reading, move |gpu| {
                let analysis = Analysis::new(gpu, &still.shot(), &loaded)?;
                let steps = steps.successor(&analysis.reader);
                Ok((analysis, steps))
            });
        }
        if let Some(outcome) = self.analysing.take() {
            self.analysis = Some(outcome.flatten().map(|(analysis, steps)| {
                self.steps = steps;
                Arc::new(analysis)
            }));
            session.ctx.request_repaint();
        }
    }

    /// Shows a value in place of the picture, or with none the picture again.
    fn show(&mut self, spot: Option<&Spot>) {
        for watch in &mut self.watches {
            watch.is_shown = spot.is_some_and(|spot| spot.is_at(watch.spot()));
        }
        if let Some(spot) = spot.filter(|_| self.shown().is_none()) {
            self.watches.push(Watch::shown(spot.clone()));
        }
        self.watches.retain(|watch| watch.is_shown || watch.is_pinned);
    }

    /// Shows the value, or the picture if the value is shown already.
    fn toggle_shown(&mut self, spot: &Spot) {
        let is_shown = self.shown().is_some_and(|watch| spot.is_at(watch.spot()));
        self.show(Some(spot).filter(|_| !is_shown));
    }

    fn shown(&self) -> Option<&Watch> {
        self.watches.iter().find(|watch| watch.is_shown)
    }

    fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.analysis.as_ref()?.as_ref().ok()
    }

    /// The place, among the drawn passes, of the one whose values are listed.
    fn listed_draw(&self) -> usize {
        let last = self.programs.len().saturating_sub(1);
        self.draw.map_or(last, |draw| draw.min(last))
    }

    /// Why something is missing from what is shown.
    fn fault(&self) -> Option<&Diagnostic> {
        let of_analysis = self.analysis.as_ref().and_then(|analysis| analysis.as_ref().err());
        of_analysis.or(self.shown().and_then(Watch::fault)).or(self.reading.fault()).or(self.marks.fault())
    }
}
