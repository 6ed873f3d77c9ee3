//! What is open: loads a path, applies edits, undoes them. Knows nothing of egui.

mod baked;
mod borrowing;
mod companion;
mod compile;
mod copies;
mod flatten;
mod follow;
mod history;
mod imports;
mod layers;
pub mod library;
mod links;
mod load;
mod loaded;
mod material;
mod merge;
mod misfits;
pub mod new_effect;
pub(crate) mod overrides;
pub mod presets;
mod problem;
mod request;
mod saving;
mod unheld;
mod users;
mod worlds;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use companion::{companion_of, has_companion};
pub use compile::compile;
pub use layers::{layers_in, stack_path};
pub use load::stale_names;
pub use loaded::{Loaded, LoadedLayer};
pub use overrides::Overrides;
pub use problem::{DocumentProblem, Missing};
pub use request::Request;
pub use users::{Usage, UserNode, Users};
pub use worlds::{load_world, load_world_showing};

use self::borrowing::NodeSource;
use self::companion::Companion;
use self::history::{FileEdit, History};
use self::links::Links;
use crate::material::mtl::MaterialFile;
use crate::material::{Material, Preset, follow_starters};
use crate::source::{Diagnostic, Files, SourceFile, Workspace, builtin, disk, paths};

const DEFAULT_EFFECT: &str = "color-rotate";

/// The file that the values came from, and go back to.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// An effect opened alone, or a ready stack: the values have no file yet.
    Effect,
    /// `bytes` are the file's as last read or written, by which an outside change is noticed.
    Preset { path: PathBuf, bytes: Vec<u8> },
    /// A Cocos `.mtl`, whose stage and drivers are kept in a companion file.
    Material { path: PathBuf, bytes: Vec<u8> },
}

impl Origin {
    fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Effect => None,
            Self::Preset { bytes, .. } | Self::Material { bytes, .. } => Some(bytes),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Document {
    /// Edit it freely; [`Self::checkpoint`] makes what changed one step of undo.
    pub preset: Preset,
    pub origin: Origin,
    /// The ready stack of the library that the values began as.
    ready_stack: Option<PathBuf>,
    /// The starter values given so far. Only an effect opened alone gets any.
    starters: Option<Material>,
    saved: Preset,
    saved_baseline: Material,
    history: History,
    links: Links,
    companion: Companion,
    node_source: NodeSource,
    /// Whether the values were recovered from work on an earlier version of the document's file.
    is_outdated: bool,
    /// A material is written by what its effect says of each value.
    last_load: Option<Arc<Loaded>>,
    /// The last load that compiled. Its controls are the ones on show while the effect is broken.
    last_compiled: Option<Arc<Loaded>>,
    save_notes: Vec<Diagnostic>,
}

impl Document {
    /// Opens an effect, a script, a preset or a material. The effect's faults show when the document is loaded.
    pub fn open(path: &Path, workspace: &Workspace) -> Result<Self, Diagnostic> {
        let path = paths::absolute(path);
        let extension = paths::extension(&path);
        if extension != "json" && extension != "mtl" {
            return Ok(Self::of_effect(&path));
        }
        // A preset's paths lead from where the file really is.
        let path = if extension == "json" { through_link(path) } else { path };
        let files = &workspace.files();
        let bytes = files.bytes(&path, Files::MAX_TEXT_BYTES)?.into_owned();
        let file = SourceFile::decode(&path, &bytes);
        let mut remarks = Vec::from_iter(file.check_decoded().err().map(Diagnostic::into_warning));
        let mut document = if extension == "json" {
            let (preset, found) = Preset::parse_with_remarks(&file)?;
            remarks.extend(found);
            if builtin::name(&path).is_some() {
                // Like a library effect, it has no file to go back to.
                Self { ready_stack: Some(path), ..Self::new(preset, Origin::Effect) }
            } else {
                Self::new(preset, Origin::Preset { path, bytes })
            }
        } else {
            let (mut preset, links) = Links::resolve(&path, &MaterialFile::parse(file)?, files);
            baked::restore_recipes(&mut preset.material);
            let companion = Companion::read(&path, &mut remarks);
            companion.apply(&mut preset);
            Self { links, companion, ..Self::new(preset, Origin::Material { path, bytes }) }
        };
        document.links.remarks.extend(remarks);
        Ok(document)
    }

    /// Reads the document's file again, dropping unsaved changes. On a fault, nothing changes.
    pub fn reload(&mut self, workspace: &Workspace) -> Result<(), Diagnostic> {
        self.replace_with(Self::open(self.path(), workspace)?);
        Ok(())
    }

    /// Takes the same file as opened afresh. Creator's change to a material leaves its stage, drivers and clips alone.
    pub fn replace_with(&mut self, mut fresh: Self) {
        if matches!(fresh.origin, Origin::Material { .. }) && fresh.companion.bytes == self.companion.bytes {
            for (new, old) in [(&mut fresh.preset, &self.preset), (&mut fresh.saved, &self.saved)] {
                new.stage.clone_from(&old.stage);
                new.material.drivers.clone_from(&old.material.drivers);
                new.material.clips.clone_from(&old.material.clips);
            }
            (fresh.history, fresh.node_source) = (History::new(&fresh.preset), self.node_source.clone());
        }
        fresh.play(self.preset.material.playing.clone());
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
        let starters = if origin == Origin::Effect { Some(Material::default()) } else { None };
        let (saved, history) = (preset.clone(), History::new(&preset));
        Self {
            preset,
            origin,
            ready_stack: None,
            starters,
            saved,
            saved_baseline: Material::default(),
            history,
            links: Links::default(),
            companion: Companion::default(),
            node_source: NodeSource::default(),
            is_outdated: false,
            last_load: None,
            last_compiled: None,
            save_notes: Vec::new(),
        }
    }

    /// The file that was opened.
    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::Effect => self.ready_stack.as_ref().unwrap_or(&self.preset.effect),
            Origin::Preset { path, .. } | Origin::Material { path, .. } => path,
        }
    }

    /// What a project would know it as: the material, or else the effect.
    pub fn asset(&self) -> &Path {
        if matches!(self.origin, Origin::Material { .. }) { self.path() } else { &self.preset.effect }
    }

    /// What is amiss in the document's own file, such as a UUID that no asset has. After an error, a plain sprite is drawn.
    pub fn remarks(&self) -> &[Diagnostic] {
        &self.links.remarks
    }

    /// For a material whose effect cannot be found, the remark that says so.
    pub fn missing_effect(&self) -> Option<&Diagnostic> {
        if self.links.lacks_effect(&self.preset) {
            self.remarks().iter().find(|remark| remark.is_error())
        } else {
            None
        }
    }

    /// What the last save did besides writing the file, such as copying the effect into the project.
    pub fn save_notes(&self) -> &[Diagnostic] {
        &self.save_notes
    }

    pub fn request(&self) -> Request {
        let is_material = matches!(self.origin, Origin::Material { .. });
        Request { preset: self.preset.clone(), starters: self.starters.clone(), is_material }
    }

    /// Loads on this thread, takes the starter values, and adds [`Self::remarks`] to the outcome.
    pub fn load(&mut self, workspace: &Workspace) -> Loaded {
        let mut loaded = self.request().load(&workspace.files());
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
        match &self.starters {
            Some(starters) if !self.preset.is_stack() => starters,
            _ => &self.saved_baseline,
        }
    }

    /// Returns every value to its baseline. Clips stay, and so do pass states, which have no control.
    pub fn reset_values(&mut self) {
        let Material { technique, mut passes, clips, playing, .. } = std::mem::take(&mut self.preset.material);
        for pass in &mut passes {
            pass.defines.clear();
            pass.properties.clear();
        }
        self.preset.material = Material { technique, passes, clips, playing, ..self.baseline().clone() };
    }

    /// A change that is not an edit, such as a new name: it applies to every step of the history alike.
    pub fn restate(&mut self, change: impl Fn(&mut Preset)) {
        for preset in self.presets_mut() {
            change(preset);
        }
    }

    /// Chooses the clip that is shown. That is no step of undo, but each step returns to the clip that it was made in.
    pub fn play(&mut self, clip: Option<String>) {
        self.checkpoint();
        self.history.present_mut().material.playing.clone_from(&clip);
        self.preset.material.playing = clip;
    }

    fn update_saved_baseline(&mut self) {
        let (mut baseline, saved) =
            (self.last_load.as_ref().map(|loaded| loaded.suggested.clone()).unwrap_or_default(), &self.saved.material);
        let is_preset = matches!(self.origin, Origin::Preset { .. });
        // Layers are added with their starter values, saved or not.
        if !self.preset.is_stack() {
            baseline.defines.retain(|name, _| saved.define(0, name).is_some());
            baseline.properties.retain(|name, _| is_preset && saved.value(0, name).is_some());
            baseline.drivers.retain(|name, _| is_preset && saved.drivers.contains_key(name));
        }
        self.saved_baseline = baseline;
    }

    /// Starter values are not an edit: they apply to every step of the history alike.
    pub fn adopt_starters(&mut self, loaded: &Loaded) {
        self.last_load = Some(Arc::new(loaded.clone()));
        if loaded.scene.is_some() {
            self.last_compiled.clone_from(&self.last_load);
            self.update_saved_baseline();
        }
        let (Some(old), Some(new)) = (self.starters.clone(), &loaded.request.starters) else { return };
        if old != *new {
            self.restate(|preset| follow_starters(&mut preset.material, &old, new));
            self.starters = Some(new.clone());
        }
    }

    /// Takes the present state as the one that was opened: nothing to undo, nothing to save.
    pub fn start_here(&mut self) {
        (self.saved, self.history) = (self.preset.clone(), History::new(&self.preset));
    }

    /// The values as last opened or saved.
    pub fn saved(&self) -> &Preset {
        &self.saved
    }

    /// Shows another sprite. Going back to the saved one brings back the frame and the size that were saved with it.
    pub fn try_sprite(&mut self, sprite: Option<PathBuf>) {
        let (stage, saved) = (&mut self.preset.stage, &self.saved.stage);
        if stage.sprite == sprite && stage.text.is_none() {
            return;
        }
        stage.set_sprite(sprite);
        if stage.sprite == saved.sprite {
            (stage.frame, stage.play, stage.size) = (saved.frame.clone(), saved.play.clone(), saved.size);
        }
    }

    /// Starter values then stay as they are, since the bottom layer may become another effect.
    pub fn add_layers(&mut self, layers: &Preset) {
        self.preset.add_layers(layers);
        self.starters = None;
    }

    pub fn checkpoint(&mut self) {
        self.history.record(&self.preset, Vec::new());
    }

    /// Makes what `edit` does to the values, and to these files of the author's, one step of undo.
    pub fn edit_with_files(
        &mut self,
        paths: BTreeSet<PathBuf>,
        edit: impl FnOnce(&mut Preset) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.checkpoint();
        let mut edits = Vec::new();
        for path in paths {
            edits.push(FileEdit { before: disk::undecoded(&path)?, after: Vec::new(), path });
        }
        edit(&mut self.preset)?;
        for edit in &mut edits {
            edit.after = disk::undecoded(&edit.path)?;
        }
        self.history.record(&self.preset, edits);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo(&self.preset)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo(&self.preset)
    }

    pub fn undo(&mut self) -> Result<(), Diagnostic> {
        self.history.undo(&mut self.preset)
    }

    pub fn redo(&mut self) -> Result<(), Diagnostic> {
        self.history.redo(&mut self.preset)
    }

    /// The present values, the saved ones and every step of the history.
    fn presets_mut(&mut self) -> impl Iterator<Item = &mut Preset> {
        [&mut self.preset, &mut self.saved].into_iter().chain(self.history.states_mut())
    }
}

/// The file that `path` leads to, if it is itself a link. Linked folders keep the names that the user knows them by.
pub fn through_link(path: PathBuf) -> PathBuf {
    if path.is_symlink() { paths::real(&path) } else { path }
}
