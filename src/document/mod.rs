//! What is open: loads a path, applies edits, undoes them. Knows nothing of egui.

mod follow;
mod history;
mod imports;
mod links;
mod load;
mod material;
mod overrides;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use load::{Loaded, Loader, Request, compile};
pub use overrides::Overrides;

use self::history::History;
use self::links::Links;
use crate::material::mtl::MaterialFile;
use crate::material::{Material, Preset, follow_starters};
use crate::source::{Diagnostic, Files, builtin, paths, save};

const DEFAULT_EFFECT: &str = "color-rotate";

/// The file that the values came from, and go back to.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// An effect opened alone: the values have no file yet.
    Effect,
    /// `bytes` are the file's as last read or written, by which an outside change is noticed.
    Preset { path: PathBuf, bytes: Vec<u8> },
    /// A Cocos `.mtl`, which holds no stage and no drivers.
    Material { path: PathBuf, bytes: Vec<u8> },
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Edit it freely; [`Self::checkpoint`] makes what changed one step of undo.
    pub preset: Preset,
    pub origin: Origin,
    /// The starter values given so far. Only an effect opened alone gets any.
    starters: Option<Material>,
    saved: Preset,
    saved_baseline: Material,
    history: History,
    links: Links,
    /// A material is written by what its effect says of each value.
    last_load: Option<Arc<Loaded>>,
    save_notes: Vec<Diagnostic>,
}

impl Document {
    /// Opens an effect, a script, a preset or a material. The effect's faults show when the document is loaded.
    pub fn open(path: &Path, files: &Files) -> Result<Self, Diagnostic> {
        let path = paths::absolute(path);
        let extension = paths::extension(&path);
        if extension != "json" && extension != "mtl" {
            return Ok(Self::of_effect(&path));
        }
        let bytes = files.bytes(&path, Files::MAX_TEXT_BYTES)?.into_owned();
        let file = Files::decode(&path, &bytes);
        if extension == "json" {
            return Ok(Self::new(Preset::parse(&file)?, Origin::Preset { path, bytes }));
        }
        let (preset, links) = Links::resolve(&path, &MaterialFile::parse(file)?, files);
        Ok(Self { links, ..Self::new(preset, Origin::Material { path, bytes }) })
    }

    /// Reads the document's file again, dropping unsaved changes. On a fault, nothing changes.
    pub fn reload(&mut self) -> Result<(), Diagnostic> {
        self.replace_with(Self::open(self.path(), &Files::default())?);
        Ok(())
    }

    /// Takes the same file as opened afresh. A material keeps the stage and drivers, which its file does not hold.
    pub fn replace_with(&mut self, mut fresh: Self) {
        if matches!(fresh.origin, Origin::Material { .. }) {
            fresh.preset.stage.clone_from(&self.preset.stage);
            fresh.preset.material.drivers.clone_from(&self.preset.material.drivers);
            fresh.start_here();
        }
        *self = fresh;
    }

    pub fn of_effect(path: &Path) -> Self {
        Self::new(Preset::of_effect(path), Origin::Effect)
    }

    pub fn default_effect() -> Self {
        Self::of_effect(&builtin::path(DEFAULT_EFFECT))
    }

    /// A Sprite with no material of its own. Its starter values turn the texture on.
    pub fn plain_sprite() -> Self {
        Self::of_effect(&builtin::path("sprite"))
    }

    pub fn new(preset: Preset, origin: Origin) -> Self {
        let starters = (origin == Origin::Effect).then(Material::default);
        let (saved, history) = (preset.clone(), History::new(&preset));
        Self {
            preset,
            origin,
            starters,
            saved,
            saved_baseline: Material::default(),
            history,
            links: Links::default(),
            last_load: None,
            save_notes: Vec::new(),
        }
    }

    /// The file that was opened.
    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::Effect => &self.preset.effect,
            Origin::Preset { path, .. } | Origin::Material { path, .. } => path,
        }
    }

    /// What is amiss in the document's own file, such as a UUID that no asset has. After an error, a plain sprite is drawn.
    pub fn remarks(&self) -> &[Diagnostic] {
        &self.links.remarks
    }

    /// What the last save did besides writing the file, such as copying the effect into the project.
    pub fn save_notes(&self) -> &[Diagnostic] {
        &self.save_notes
    }

    pub fn request(&self) -> Request {
        Request { preset: self.preset.clone(), starters: self.starters.clone() }
    }

    /// Loads on this thread, takes the starter values, and adds [`Self::remarks`] to the outcome.
    pub fn load(&mut self, loader: &Loader) -> Loaded {
        let mut loaded = loader.load(self.request(), &Files::default());
        self.adopt_starters(&loaded);
        if self.links.lacks_effect(&self.preset) {
            loaded.remarks.clear();
        }
        for remark in self.remarks() {
            if remark.is_error() { &mut loaded.faults } else { &mut loaded.remarks }.push(remark.clone());
        }
        loaded
    }

    pub fn starters(&self) -> Option<&Material> {
        self.starters.as_ref()
    }

    /// What a value is reset to, and marked against: its starter value, or else the effect's default.
    /// A saved file is held only to the starters for what it sets, and a Cocos material only to those for macros.
    pub fn baseline(&self) -> &Material {
        self.starters.as_ref().unwrap_or(&self.saved_baseline)
    }

    /// Returns every value to its baseline. Pass states have no control, and stay.
    pub fn reset_values(&mut self) {
        let Material { technique, mut passes, .. } = std::mem::take(&mut self.preset.material);
        passes.iter_mut().for_each(|pass| (pass.defines, pass.properties) = Default::default());
        self.preset.material = Material { technique, passes, ..self.baseline().clone() };
    }

    /// A change that is not an edit, such as a new name: it applies to every step of the history alike.
    pub fn restate(&mut self, change: impl Fn(&mut Preset)) {
        self.presets_mut().for_each(change);
    }

    fn update_saved_baseline(&mut self) {
        let (mut baseline, saved) =
            (self.last_load.as_ref().map(|loaded| loaded.suggested.clone()).unwrap_or_default(), &self.saved.material);
        let is_preset = matches!(self.origin, Origin::Preset { .. });
        baseline.defines.retain(|name, _| saved.define(0, name).is_some());
        baseline.properties.retain(|name, _| is_preset && saved.value(0, name).is_some());
        baseline.drivers.retain(|name, _| is_preset && saved.drivers.contains_key(name));
        self.saved_baseline = baseline;
    }

    /// Starter values are not an edit: they apply to every step of the history alike.
    pub fn adopt_starters(&mut self, loaded: &Loaded) {
        self.last_load = Some(Arc::new(loaded.clone()));
        if loaded.scene.is_some() {
            self.update_saved_baseline();
        }
        let Some((old, new)) =
            self.starters.clone().zip(loaded.request.starters.clone()).filter(|(old, new)| old != new)
        else {
            return;
        };
        self.presets_mut().for_each(|preset| follow_starters(&mut preset.material, &old, &new));
        self.starters = Some(new);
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
        match self.origin {
            Origin::Material { .. } => {
                (&self.preset.effect, &self.preset.material) != (&self.saved.effect, &self.saved.material)
            }
            _ => self.preset != self.saved,
        }
    }

    /// Writes the values to `path`, as a material if it ends in `.mtl` and else as a preset, and makes it the
    /// document's file. Its own file is never written over an outside change.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let path = paths::absolute(path);
        self.origin = if paths::extension(&path) == "mtl" {
            Origin::Material { bytes: self.save_material(&path)?, path }
        } else {
            Origin::Preset { bytes: self.save_preset(&path)?, path }
        };
        (self.starters, self.saved) = (None, self.preset.clone());
        self.update_saved_baseline();
        Ok(())
    }

    /// Names a preset, in its file too, and leaves unsaved edits unsaved.
    pub fn rename(&mut self, name: &str) -> Result<(), Diagnostic> {
        let Origin::Preset { path, bytes } = &mut self.origin else { return Ok(()) };
        let renamed = Preset { name: Some(name.into()), ..self.saved.clone() }.to_json(path).into_bytes();
        save::replace(path, bytes, &renamed)?;
        *bytes = renamed;
        self.restate(|preset| preset.name = Some(name.into()));
        Ok(())
    }

    fn save_preset(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        if let Some(missing_effect) = self.remarks().first().filter(|_| self.links.lacks_effect(&self.preset)) {
            return Err(missing_effect.clone());
        }
        let bytes = self.preset.to_json(path).into_bytes();
        match &self.origin {
            Origin::Preset { bytes: expected, .. } if self.is_own_file(path) => save::replace(path, expected, &bytes)?,
            _ => save::write(path, &bytes)?,
        }
        (self.links, self.save_notes) = Default::default();
        Ok(bytes)
    }

    /// Under any name: a link or another letter case leads to the same file.
    fn is_own_file(&self, path: &Path) -> bool {
        paths::real(self.path()) == paths::real(path)
    }

    /// Whether another program has changed the document's own file since it was read or written.
    pub fn changed_outside(&self) -> bool {
        match &self.origin {
            Origin::Effect => false,
            Origin::Preset { path, bytes } | Origin::Material { path, bytes } => {
                std::fs::read(path).is_ok_and(|current| current != *bytes)
            }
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

    /// The present values, the saved ones and every step of the history.
    fn presets_mut(&mut self) -> impl Iterator<Item = &mut Preset> {
        [&mut self.preset, &mut self.saved].into_iter().chain(self.history.states_mut())
    }
}
