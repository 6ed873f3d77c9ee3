//! Converting the open effect to Creator 3.8.

use super::Session;

#[derive(Default)]
pub struct Convert {}

impl Convert {
    /// `Command::Convert`.
    pub fn open(&mut self, _session: &mut Session) {}

    /// The dialog. Called on every frame, after the panels.
    pub fn ui(&mut self, _ctx: &egui::Context, _session: &mut Session) {}
}
