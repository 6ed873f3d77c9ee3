//! Undo and redo, as whole presets: they are small, and nothing can then be left out.

use std::collections::VecDeque;

use crate::material::Preset;

const MAX_STEPS: usize = 1000;

#[derive(Clone, Debug)]
pub struct History {
    states: VecDeque<Preset>,
    /// The index of the last state recorded or returned to.
    position: usize,
}

impl History {
    pub fn new(initial: &Preset) -> Self {
        Self { states: [initial.clone()].into(), position: 0 }
    }

    pub fn record(&mut self, current: &Preset) {
        if self.states[self.position] == *current {
            return;
        }
        self.states.truncate(self.position + 1);
        self.states.push_back(current.clone());
        if self.states.len() > MAX_STEPS {
            self.states.pop_front();
        }
        self.position = self.states.len() - 1;
    }

    pub fn can_undo(&self, current: &Preset) -> bool {
        self.position > 0 || self.states[0] != *current
    }

    pub fn can_redo(&self, current: &Preset) -> bool {
        self.position + 1 < self.states.len() && self.states[self.position] == *current
    }

    pub fn undo(&mut self, current: &mut Preset) {
        self.record(current);
        self.position = self.position.saturating_sub(1);
        current.clone_from(&self.states[self.position]);
    }

    pub fn redo(&mut self, current: &mut Preset) {
        self.record(current);
        self.position = (self.position + 1).min(self.states.len() - 1);
        current.clone_from(&self.states[self.position]);
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut Preset> {
        self.states.iter_mut()
    }
}
