//! Exports from the window.

use super::Session;

#[derive(Default)]
pub struct Export {}

impl Export {
    /// `Command::Export`. `session.snapshot()` is what to export.
    pub fn open(&mut self, _session: &mut Session) {}

    /// `Command::ExportComponent`.
    pub fn component(&mut self, _session: &mut Session) {}

    /// `Command::CopyPicture`.
    pub fn copy(&mut self, _session: &mut Session) {}

    /// The dialog and the progress. Called on every frame, after the panels.
    pub fn ui(&mut self, _ctx: &egui::Context, _session: &mut Session) {}
}
