//! An effect with its values, and the cells that it makes of a grid's sprites.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Subject;
use super::subject::with_folder;
use crate::document::{Document, Loaded};
use crate::material::{Material, Preset};
use crate::render::Gpu;
use crate::scene::{Scene, Shot};
use crate::source::{Diagnostic, Files, paths};
use crate::stage::{Sprite, Stage};

pub struct Look {
    /// The effect, preset or material that it came from.
    pub path: PathBuf,
    pub preset: Preset,
    /// The faults are never none.
    pub scene: Result<Scene, Vec<Diagnostic>>,
    /// For one from a file. An effect alone has no values of its own, and starts with those that suit each sprite.
    loaded: Option<Loaded>,
}

/// A look on every sprite.
pub struct Series {
    pub look: Arc<Look>,
    /// The look's, with the grid's clip playing.
    material: Material,
    members: Vec<Result<Member, Diagnostic>>,
}

struct Member {
    subject: Subject,
    sprite: Sprite,
    /// In place of the series' own.
    material: Option<Material>,
    canvas_px: [u32; 2],
    moves: bool,
}

/// A look on one sprite.
pub struct Cell<'a> {
    pub scene: Scene,
    pub material: &'a Material,
    pub stage: Stage,
}

impl Look {
    pub fn new(path: &Path, preset: &Preset, shot: Result<Shot<'_>, Vec<Diagnostic>>) -> Self {
        let mut preset = preset.clone();
        if let Ok(shot) = &shot {
            preset.material.clone_from(shot.material);
        }
        preset.stage = for_any_sprite(preset.stage);
        Self { path: path.to_owned(), preset, scene: shot.map(|shot| shot.scene.clone()), loaded: None }
    }

    pub(super) fn load(path: &Path, files: &Files) -> Self {
        files.want(path);
        let mut document = match Document::open(path, files.workspace()) {
            Ok(document) => document,
            Err(fault) => return Self::new(path, &Preset::default(), Err(vec![fault])),
        };
        document.preset.stage = for_any_sprite(std::mem::take(&mut document.preset.stage));
        let mut loaded = document.request().load(files);
        loaded.faults.extend(document.remarks().iter().filter(|remark| remark.is_error()).cloned());
        let look = Self::new(path, &loaded.request.preset, loaded.shot(0.0));
        Self { loaded: Some(loaded), ..look }
    }

    /// Fails if the device refuses it, or its loops do not end.
    pub(super) fn try_out(&self, gpu: &Gpu) -> Result<(), Diagnostic> {
        let (Ok(scene), Preset { material, stage, effect, .. }) = (&self.scene, &self.preset) else { return Ok(()) };
        gpu.try_out(&Shot { scene, material, stage, time_secs: 0.0 }).map_err(|fault| fault.in_file(effect))
    }

    /// A short name and a long one.
    pub(super) fn names(&self) -> [String; 2] {
        match &self.preset.name {
            Some(name) => [name.clone(), format!("{name} ({})", paths::file_name(&self.path))],
            None => [paths::stem(&self.path), with_folder(&self.path)],
        }
    }
}

/// Drops what was chosen to suit one sprite. Packing goes too, since it takes a whole atlas for each.
fn for_any_sprite(mut stage: Stage) -> Stage {
    stage.set_sprite(None);
    Stage { canvas: None, position: None, backdrop: None, screen: None, packed: false, ..stage }
}

impl Series {
    pub(super) fn new(
        look: Arc<Look>,
        subjects: &[Subject],
        clip: Option<&String>,
        mut sprite_of: impl FnMut(&Subject, &Stage) -> Result<Sprite, Diagnostic>,
    ) -> Self {
        let material = Material { playing: clip.cloned(), ..look.preset.material.clone() };
        let mut members = Vec::new();
        if let Ok(mut scene) = look.scene.clone() {
            for subject in subjects {
                members.push(sprite_of(subject, &look.preset.stage).map(|sprite| {
                    scene.sprite = sprite.clone();
                    let stage = subject.on(&look.preset.stage);
                    let own = look.loaded.as_ref().and_then(|loaded| loaded.material_on(&stage, &sprite));
                    let (canvas_px, moves) = (scene.layout(&stage).canvas, scene.is_animated(&material));
                    Member { subject: subject.clone(), sprite, material: own, canvas_px, moves }
                }));
            }
        }
        Self { look, material, members }
    }

    /// The look's, with the grid's clip playing.
    pub fn preset(&self) -> Preset {
        Preset { material: self.material.clone(), ..self.look.preset.clone() }
    }

    fn member(&self, sprite: usize) -> Result<(&Scene, &Member), &Diagnostic> {
        let scene = self.look.scene.as_ref().map_err(|faults| &faults[0])?;
        Ok((scene, self.members[sprite].as_ref()?))
    }

    pub fn cell(&self, sprite: usize) -> Result<Cell<'_>, Diagnostic> {
        let (scene, member) = self.member(sprite).map_err(Clone::clone)?;
        Ok(Cell {
            scene: Scene { sprite: member.sprite.clone(), ..scene.clone() },
            material: member.material.as_ref().unwrap_or(&self.material),
            stage: member.subject.on(&self.look.preset.stage),
        })
    }

    pub fn canvas_px(&self, sprite: usize) -> Result<[u32; 2], &Diagnostic> {
        Ok(self.member(sprite)?.1.canvas_px)
    }

    pub fn moves(&self, sprite: usize) -> bool {
        self.member(sprite).is_ok_and(|(_, member)| member.moves)
    }

    pub(super) fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_sprites = self.members.iter().filter_map(|member| member.as_ref().err());
        self.look.scene.as_ref().err().into_iter().flatten().chain(of_sprites)
    }
}

impl Cell<'_> {
    pub fn shot(&self, time_secs: f64) -> Shot<'_> {
        Shot { scene: &self.scene, material: self.material, stage: &self.stage, time_secs }
    }
}
