//! What is open: loads a path, applies edits, undoes them. Knows nothing of egui.

mod history;
mod load;
mod overrides;

use std::path::{Path, PathBuf};

pub use load::{Loaded, Loader, Request, compile};
pub use overrides::Overrides;

use self::history::History;
use crate::material::{Material, Preset, follow_starters};
use crate::source::{Diagnostic, Files, builtin, paths, save};

pub const DEFAULT_EFFECT: &str = "color-rotate";

/// The file that the values came from, and go back to.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// An effect opened alone: the values have no file yet.
    Effect,
    /// `bytes` are the file's as last read or written, by which an outside change is noticed.
    Preset { path: PathBuf, bytes: Vec<u8> },
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Edit it freely; [`Self::checkpoint`] makes what changed one step of undo.
    pub preset: Preset,
    pub origin: Origin,
    /// The starter values given so far. Only an effect opened alone gets any.
    starters: Option<Material>,
    saved: Preset,
    history: History,
}

impl Document {
    /// Opens an effect, a script or a preset. The effect itself is not read until the document is loaded.
    pub fn open(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let path = paths::absolute(path);
        if paths::extension(&path) != "json" {
            return Ok(Self::of_effect(&path));
        }
        let bytes = files.bytes(&path, Files::MAX_TEXT_BYTES)?.into_owned();
        Ok(Self::new(Preset::parse(&Files::decode(&path, &bytes))?, Origin::Preset { path, bytes }))
    }

    pub fn of_effect(path: &Path) -> Self {
        Self::new(Preset::of_effect(path), Origin::Effect)
    }

    pub fn default_effect() -> Self {
        Self::of_effect(&builtin::path(DEFAULT_EFFECT))
    }

    pub fn new(preset: Preset, origin: Origin) -> Self {
        let starters = (origin == Origin::Effect).then(Material::default);
        Self { saved: preset.clone(), history: History::new(&preset), preset, origin, starters }
    }

    /// The file that was opened.
    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::Effect => &self.preset.effect,
            Origin::Preset { path, .. } => path,
        }
    }

    pub fn request(&self) -> Request {
        Request { preset: self.preset.clone(), starters: self.starters.clone() }
    }

    /// Loads on this thread, and takes the starter values.
    pub fn load(&mut self, loader: &Loader) -> Loaded {
        let loaded = loader.load(self.request(), &Files::default());
        self.adopt_starters(&loaded);
        loaded
    }

    pub fn starters(&self) -> Option<&Material> {
        self.starters.as_ref()
    }

    /// Starter values are not an edit: they apply to every step of the history alike.
    pub fn adopt_starters(&mut self, loaded: &Loaded) {
        let Some((old, new)) =
            self.starters.as_mut().zip(loaded.request.starters.as_ref()).filter(|(old, new)| old != new)
        else {
            return;
        };
        for preset in [&mut self.preset, &mut self.saved].into_iter().chain(self.history.states_mut()) {
            follow_starters(&mut preset.material, old, new);
        }
        old.clone_from(new);
    }

    /// Takes the present state as the one that was opened: nothing to undo, nothing to save.
    pub fn start_here(&mut self) {
        (self.saved, self.history) = (self.preset.clone(), History::new(&self.preset));
    }

    /// The values as last opened or saved.
    pub fn saved(&self) -> &Preset {
        &self.saved
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.preset != self.saved
    }

    /// Writes the values to `path`, which becomes the document's file. Its own file is never written over an outside change.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let path = paths::absolute(path);
        let bytes = self.preset.to_json(&path).into_bytes();
        match &self.origin {
            Origin::Preset { path: own, bytes: expected } if *own == path => save::replace(&path, expected, &bytes)?,
            _ => save::write(&path, &bytes)?,
        }
        (self.origin, self.starters, self.saved) = (Origin::Preset { path, bytes }, None, self.preset.clone());
        Ok(())
    }

    /// Whether another program has changed the document's own file since it was read or written.
    pub fn changed_outside(&self) -> bool {
        match &self.origin {
            Origin::Effect => false,
            Origin::Preset { path, bytes } => std::fs::read(path).is_ok_and(|current| current != *bytes),
        }
    }

    pub fn checkpoint(&mut self) {
        self.history.record(&self.preset);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo(&self.preset)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo(&self.preset)
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.preset);
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.preset);
    }
}
