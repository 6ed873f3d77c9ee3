//! The Project tab, and the sprite's frame and type in the Stage tab.

use std::path::Path;

use egui::Ui;

use super::Session;

#[derive(Default)]
pub struct Project {}

impl Project {
    /// Called at the start of every frame. `session.document.path()` is what is open.
    pub fn update(&mut self, _session: &mut Session) {}

    /// A folder was chosen, dropped or named on the command line.
    pub fn open(&mut self, _session: &mut Session, _folder: &Path) {}

    /// The tab's contents. `Command::Open` opens an asset, and `session.thumbnails.show` draws one.
    pub fn ui(&mut self, _ui: &mut Ui, _session: &mut Session) {}

    /// Rows under "Picture" in the Stage tab; see `inspector::optional`.
    pub fn sprite_ui(&mut self, _ui: &mut Ui, _session: &mut Session) {}
}
