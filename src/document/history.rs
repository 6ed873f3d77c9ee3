//! Undo and redo, as whole presets: they are small, and nothing can then be left out.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::material::Preset;
use crate::source::Diagnostic;
use crate::source::save::{self, Consent, Kind, Target};

const MAX_STEPS: usize = 1000;

#[derive(Clone, Debug)]
pub struct History {
    steps: VecDeque<Step>,
    /// The index of the last step recorded or returned to.
    position: usize,
}

#[derive(Clone, Debug)]
struct Step {
    preset: Preset,
    /// What was done to the author's files on the way here from the step before.
    edits: Vec<FileEdit>,
}

#[derive(Clone, Debug)]
pub struct FileEdit {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl History {
    pub fn new(initial: &Preset) -> Self {
        Self { steps: [Step { preset: initial.clone(), edits: Vec::new() }].into(), position: 0 }
    }

    pub fn record(&mut self, current: &Preset, edits: Vec<FileEdit>) {
        if self.steps[self.position].preset == *current && edits.is_empty() {
            return;
        }
        self.steps.truncate(self.position + 1);
        self.steps.push_back(Step { preset: current.clone(), edits });
        if self.steps.len() > MAX_STEPS {
            self.steps.pop_front();
        }
        self.position = self.steps.len() - 1;
    }

    pub fn can_undo(&self, current: &Preset) -> bool {
        self.position > 0 || self.steps[0].preset != *current
    }

    pub fn can_redo(&self, current: &Preset) -> bool {
        self.position + 1 < self.steps.len() && self.steps[self.position].preset == *current
    }

    /// The values go back even if a file cannot, having been changed since.
    pub fn undo(&mut self, current: &mut Preset) -> Result<(), Diagnostic> {
        self.record(current, Vec::new());
        if self.position == 0 {
            return Ok(());
        }
        self.position -= 1;
        current.clone_from(&self.steps[self.position].preset);
        self.steps[self.position + 1].turn_files()
    }

    /// Values that had moved into a file stay if the file cannot take them again.
    pub fn redo(&mut self, current: &mut Preset) -> Result<(), Diagnostic> {
        self.record(current, Vec::new());
        let Some(next) = self.steps.get_mut(self.position + 1) else { return Ok(()) };
        if let Err(fault) = next.turn_files() {
            self.steps.truncate(self.position + 1);
            return Err(fault);
        }
        current.clone_from(&next.preset);
        self.position += 1;
        Ok(())
    }

    /// The last step recorded or returned to.
    pub fn present_mut(&mut self) -> &mut Preset {
        &mut self.steps[self.position].preset
    }

    pub fn states_mut(&mut self) -> impl Iterator<Item = &mut Preset> {
        self.steps.iter_mut().map(|step| &mut step.preset)
    }
}

impl Step {
    /// Takes the files to the other side of the step, so that calling it again takes them back.
    fn turn_files(&mut self) -> Result<(), Diagnostic> {
        let mut files = Vec::new();
        for edit in &mut self.edits {
            files.push((Target::new(&edit.path, Kind::Revision(edit.after.clone())), edit.before.clone()));
            std::mem::swap(&mut edit.before, &mut edit.after);
        }
        save::write_all(files, &Consent::NONE)
    }
}
