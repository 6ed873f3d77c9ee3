//! Keeps a drawable scene in step with a document, and keeps the last good one when the effect is broken.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Activity, Live, LoadOrder};
use crate::document::{Document, Loaded, Request};
use crate::material::{Controls, Preset};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, Workspace};
use crate::stage::StageText;

pub struct Preview {
    live: Live,
    generation: u64,
    /// The request as the loading thread has it.
    sent: Request,
    /// While the test texture shows in place of the sprite: the picture or text that it stands in for.
    test_texture_for: Option<(Option<PathBuf>, Option<StageText>)>,
    is_loading: bool,
    latest: Option<Arc<Loaded>>,
    good: Option<Arc<Loaded>>,
    /// Whether `good` is left over from the previous document, to fill the moment until this one has loaded.
    is_leftover: bool,
}

impl Preview {
    /// See [`Live::start`].
    pub fn start(
        document: &Document,
        workspace: Workspace,
        gpu: impl FnOnce() -> Gpu + Send + 'static,
        on_update: impl Fn() + Send + 'static,
    ) -> Self {
        let order =
            LoadOrder { request: document.request(), workspace, document_path: document.path().into(), generation: 0 };
        Self {
            sent: order.request.clone(),
            live: Live::start(order, gpu, on_update),
            generation: 0,
            test_texture_for: None,
            is_loading: true,
            latest: None,
            good: None,
            is_leftover: false,
        }
    }

    /// For another document or another file for this one, and after a change to the workspace.
    pub fn restart(&mut self, document: &Document) {
        self.generation += 1;
        self.sent = self.request(document);
        self.is_leftover = self.good.as_ref().is_some_and(|good| good.request.preset.effect != document.preset.effect);
        self.live.edit(|order| {
            order.request = self.sent.clone();
            order.document_path = document.path().into();
            order.generation = self.generation;
        });
        self.reload();
    }

    pub fn reload(&mut self) {
        self.is_loading = true;
        self.live.reload();
    }

    /// Takes in a finished load, and starts one if the document now needs it. Returns whether a load came in.
    pub fn update(&mut self, document: &mut Document) -> bool {
        let arrived = self
            .live
            .poll()
            .filter(|update| update.generation == self.generation)
            .map(|update| Arc::new(update.loaded));
        if let Some(loaded) = &arrived {
            document.adopt_starters(loaded);
            if loaded.faults.is_empty()
                || self.good.as_ref().is_none_or(|good| self.is_leftover || !good.faults.is_empty())
            {
                self.good = if loaded.scene.is_some() { Some(loaded.clone()) } else { None };
            }
            (self.latest, self.is_loading, self.is_leftover) = (Some(loaded.clone()), false, false);
        }
        let stage = &document.preset.stage;
        self.test_texture_for.take_if(|(sprite, text)| *sprite != stage.sprite || *text != stage.text);
        let shown = self.shown(&document.preset);
        if self.sent.preset != *shown || self.sent.starters.as_ref() != document.starters() {
            self.sent = self.request(document);
            self.live.edit(|order| order.request = self.sent.clone());
        }
        // A number can be what the device refused, as with a loop's step of zero, so after a fault any change is tried.
        let is_current = |latest: &Arc<Loaded>| {
            if latest.faults.is_empty() { latest.request.serves(&shown) } else { latest.request.preset == *shown }
        };
        if !self.is_loading && !self.latest.as_ref().is_some_and(is_current) {
            self.reload();
        }
        arrived.is_some()
    }

    /// Shows the test texture in place of the sprite, or the sprite again. This is a way of looking, and no edit.
    pub fn toggle_test_texture(&mut self, preset: &Preset) {
        if self.test_texture_for.take().is_none() && !preset.stage.shows_test_texture() {
            self.test_texture_for = Some((preset.stage.sprite.clone(), preset.stage.text.clone()));
        }
    }

    pub fn shows_test_texture(&self) -> bool {
        self.sent.preset.stage.shows_test_texture()
    }

    /// The document as it is shown.
    pub fn request(&self, document: &Document) -> Request {
        Request { preset: self.shown(&document.preset).into_owned(), ..document.request() }
    }

    fn shown<'a>(&self, preset: &'a Preset) -> Cow<'a, Preset> {
        let mut shown = Cow::Borrowed(preset);
        if self.test_texture_for.is_some() {
            shown.to_mut().stage.set_sprite(None);
        }
        shown
    }

    pub fn activity(&self) -> Activity {
        self.live.activity.clone()
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// The newest load, good or not.
    pub fn latest(&self) -> Option<&Arc<Loaded>> {
        self.latest.as_ref()
    }

    /// The load that is shown.
    pub fn good(&self) -> Option<&Arc<Loaded>> {
        self.good.as_ref()
    }

    pub fn faults(&self) -> &[Diagnostic] {
        self.latest.as_ref().map_or(&[], |latest| &latest.faults)
    }

    /// The load whose controls are offered.
    pub fn tunable(&self) -> Option<&Arc<Loaded>> {
        if self.is_leftover { None } else { self.good.as_ref().or(self.latest.as_ref()) }
    }

    pub fn controls(&self) -> Option<&Controls> {
        self.tunable().map(|loaded| &loaded.controls)
    }

    /// The last good scene, with the preset's present values if they fit it.
    pub fn shot<'a>(&'a self, preset: &'a Preset, time_secs: f64) -> Option<Shot<'a>> {
        let (good, preset) =
            (self.good.as_ref()?, if self.test_texture_for.is_some() { &self.sent.preset } else { preset });
        let Preset { material, stage, .. } = if good.request.serves(preset) { preset } else { &good.request.preset };
        Some(Shot { scene: good.scene.as_ref()?, material, stage, time_secs })
    }
}
