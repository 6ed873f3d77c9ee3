//! Shows a material on the node of its first user. That is a way of looking: no edit, and never saved.

use super::{Document, Origin, Users};
use crate::material::Preset;
use crate::source::Workspace;
use crate::stage::Stage;

/// Where the sprite, size, type and colour of a material's stage come from.
#[derive(Clone, Debug, Default)]
pub(super) enum NodeSource {
    #[default]
    Undecided,
    Borrowed(Box<Stage>),
    Chosen,
}

impl Document {
    /// Does nothing if the user has given the material a node of its own.
    pub fn borrow_node(&mut self, user: &Stage) {
        let shown = self.saved.stage.clone();
        let is_chosen = matches!(self.node_source, NodeSource::Chosen)
            || !self.companion.stage().has_node_of(&Stage::default())
            || !self.preset.stage.has_node_of(&shown);
        if is_chosen || !matches!(self.origin, Origin::Material { .. }) {
            return;
        }
        self.restate(|preset| {
            if preset.stage.has_node_of(&shown) {
                preset.stage = preset.stage.with_node_of(user);
            }
        });
        self.node_source = NodeSource::Borrowed(Box::new(user.clone()));
    }

    /// For a command, which can wait for the search. What shows only on some art is then judged on the game's own.
    pub fn borrow_first_user(&mut self, workspace: &Workspace) {
        if matches!(self.origin, Origin::Material { .. })
            && let Some(stage) = Users::of(self.path(), workspace, || true).and_then(|users| users.first_stage)
        {
            self.borrow_node(&stage);
        }
    }

    /// The node on show is the user's choice, so no other is borrowed.
    pub fn keep_node(&mut self) {
        self.node_source = NodeSource::Chosen;
    }

    pub fn shows_borrowed_node(&self) -> bool {
        let NodeSource::Borrowed(user) = &self.node_source else { return false };
        matches!(self.origin, Origin::Material { .. }) && self.preset.stage.has_node_of(user)
    }

    /// The values without what is borrowed.
    pub fn own_preset(&self) -> Preset {
        let mut preset = self.preset.clone();
        if self.shows_borrowed_node() {
            preset.stage = preset.stage.with_node_of(&Stage::default());
        }
        preset
    }
}
