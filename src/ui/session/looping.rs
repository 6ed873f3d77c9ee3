//! Turns the timeline's loop on, once the picture's period has been found.

use super::Session;
use crate::document::Loaded;
use crate::material::tidy;
use crate::period::Period;
use crate::render::Gpu;
use crate::source::Diagnostic;
use crate::ui::job::Job;

#[derive(Default)]
pub struct PeriodSearch(Job<Result<Period, Diagnostic>>);

impl PeriodSearch {
    pub fn start(&mut self, session: &Session, loaded: Loaded) {
        self.start_with(session, move |gpu| match &loaded.scene {
            Some(scene) => Period::find(gpu, scene, &loaded.request.preset),
            None => Ok(Period::Needless),
        });
    }

    pub fn start_with(
        &mut self,
        session: &Session,
        find: impl FnOnce(&Gpu) -> Result<Period, Diagnostic> + Send + 'static,
    ) {
        session.start_drawing(&mut self.0, super::Purpose::Reading, find);
    }

    /// The result, once. A fault is reported, and leaves the usual length.
    pub fn take(&mut self, session: &mut Session) -> Option<Period> {
        Some(self.0.take()?.flatten().unwrap_or_else(|fault| {
            session.report(&fault);
            Period::Needless
        }))
    }

    pub fn is_pending(&self) -> bool {
        self.0.is_pending()
    }
}

impl Session {
    pub(in crate::ui) fn set_looping(&mut self, is_on: bool) {
        let mut search = PeriodSearch::default();
        match self.snapshot() {
            _ if !is_on => self.document.preset.stage.loop_secs = None,
            Some(loaded) => search.start(self, loaded),
            None => self.loop_over(Period::Needless),
        }
        self.loop_search = search;
    }

    pub(in crate::ui) fn is_finding_loop(&self) -> bool {
        self.loop_search.is_pending()
    }

    pub(super) fn finish_finding_loop(&mut self) {
        let mut search = std::mem::take(&mut self.loop_search);
        match search.take(self) {
            Some(period) => self.loop_over(period),
            None => self.loop_search = search,
        }
    }

    fn loop_over(&mut self, period: Period) {
        let preset = &mut self.document.preset;
        preset.stage.loop_secs = Some(period.loop_secs(preset).map(tidy));
        if let Some(remark) = period.remark() {
            self.report(&remark);
        }
    }
}
