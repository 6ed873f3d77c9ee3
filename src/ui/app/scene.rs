//! Opens a scene, and keeps the document in step with the node that is picked.

use std::path::{Path, PathBuf};

use super::App;
use super::actions::would_lose_work;
use super::dialogs::Dialog;
use crate::source::paths;
use crate::ui::Command;
use crate::ui::scene::SceneView;
use crate::ui::settings::InspectorTab;

impl App {
    pub(super) fn open_scene(&mut self, path: &Path, node: Option<usize>) {
        let path = paths::absolute(path);
        if self.grid.is_on() {
            self.grid.toggle(&mut self.session);
        }
        if self.viewport.debugger.is_on() {
            self.viewport.debugger.toggle(&mut self.session);
        }
        if self.scene.as_ref().is_some_and(|scene| scene.path == path) {
            return self.session.commands.extend(node.map(Command::TuneNode));
        }
        self.close_scene();
        let session = &mut self.session;
        session.settings.remember(&path);
        session.notices.clear_errors();
        self.scene = Some(SceneView::open(&path, node, session));
        self.project.open_around(session, &[path]);
        self.viewport.camera.fit();
    }

    pub(super) fn close_scene(&mut self) {
        let Some(scene) = self.scene.take() else { return };
        // Freeing thousands of nodes takes longer than a frame.
        self.session.spawn(move || drop(scene), |_, ()| {});
        self.viewport.camera.fit();
    }

    /// A look that is being tried goes along to the node.
    pub(super) fn pick_node(&mut self, node: usize) {
        match &mut self.scene {
            Some(scene) if scene.is_trying => scene.pick(node),
            _ => self.ask_to_tune(node),
        }
    }

    /// The selection stays as it is unless the user agrees to leave unsaved work.
    pub(super) fn ask_to_tune(&mut self, node: usize) {
        let opening = self.material_to_open(node).map(Command::Open);
        if opening.is_some_and(|command| would_lose_work(&self.session.document, &command)) {
            self.dialog = Some(Dialog::Unsaved(Command::TuneNode(node)));
        } else {
            self.tune(node);
        }
    }

    pub(super) fn tune(&mut self, node: usize) {
        match self.material_to_open(node) {
            Some(material) => self.begin_opening(material),
            // The material of the node before may still be on its way.
            None => self.opening.cancel(),
        }
        if let Some(scene) = &mut self.scene {
            scene.is_trying = false;
            scene.pick(node);
        }
    }

    fn material_to_open(&self, node: usize) -> Option<PathBuf> {
        let material = self.scene.as_ref()?.material_of(node)?;
        (material != self.session.document.path()).then(|| material.to_owned())
    }

    /// Makes the scene the document's sprite, as a render texture on a full-size Sprite is.
    pub(super) fn run_over_scene(&mut self) {
        let Some(scene) = &self.scene else { return };
        let session = &mut self.session;
        session.document.preset.stage.screen.get_or_insert_default().scene = Some(scene.path.clone());
        (session.settings.shows_inspector, session.settings.inspector_tab) = (true, InspectorTab::Stage);
        self.close_scene();
    }
}
