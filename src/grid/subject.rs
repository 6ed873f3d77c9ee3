//! One sprite of a grid, and the sprites that a path stands for.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{GridProblem, MAX_SPRITES};
use crate::project::{AssetKind, Atlas, Scope};
use crate::source::{Diagnostic, Files, paths};
use crate::stage::{Frame, Play, Stage};

/// The part of a stage that says which sprite it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub path: PathBuf,
    pub frame: Option<Frame>,
    pub play: Option<Play>,
    pub size: Option<[u32; 2]>,
}

/// Its numbers come from JSON or from fields, which hold no NaN.
impl Eq for Subject {}

impl Hash for Subject {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.frame.as_ref().map(|frame| &frame.name)).hash(state);
    }
}

impl Subject {
    pub fn whole(path: PathBuf) -> Self {
        Self { path, frame: None, play: None, size: None }
    }

    pub fn of_stage(stage: &Stage) -> Self {
        Self { path: stage.sprite_path(), frame: stage.frame.clone(), play: stage.play.clone(), size: stage.size }
    }

    pub(super) fn on(&self, stage: &Stage) -> Stage {
        let Self { path, frame, play, size } = self.clone();
        Stage { sprite: Some(path), text: None, frame, play, size, ..stage.clone() }
    }

    /// Adds a picture, each frame of an atlas, or all of those under a folder. A fault adds nothing.
    pub fn add_from(path: &Path, files: &Files, subjects: &mut Vec<Self>) -> Result<(), Diagnostic> {
        let path = paths::absolute(path);
        let found = if path.is_dir() { Self::under(&path, files)? } else { Self::in_file(&path, files)? };
        Self::add_all(found, subjects).map_err(|fault| fault.in_file(&path))
    }

    /// Adds those that are not there yet, or none if there is no room for them all.
    pub fn add_all(mut found: Vec<Self>, subjects: &mut Vec<Self>) -> Result<(), Diagnostic> {
        let known: HashSet<&Self> = subjects.iter().collect();
        found.retain(|subject| !known.contains(subject));
        if subjects.len() + found.len() > MAX_SPRITES {
            return Err(too_many());
        }
        subjects.extend(found);
        Ok(())
    }

    fn in_file(path: &Path, files: &Files) -> Result<Vec<Self>, Diagnostic> {
        if AssetKind::of(path) == Some(AssetKind::Atlas) {
            return Ok(Self::frames_of(&Atlas::load(path, files)?));
        }
        Ok(vec![Self::whole(path.to_owned())])
    }

    fn frames_of(atlas: &Atlas) -> Vec<Self> {
        let frame = |name: &String| Self { frame: Some(Frame::named(name)), ..Self::whole(atlas.path.clone()) };
        atlas.frames.keys().map(frame).collect()
    }

    /// An atlas's sheet is left out, since its frames are there.
    fn under(folder: &Path, files: &Files) -> Result<Vec<Self>, Diagnostic> {
        let (mut found, mut sheets) = (Vec::new(), HashSet::new());
        for asset in Scope::whole(folder).list().assets {
            match asset.kind {
                AssetKind::Image => found.push(Self::whole(asset.path)),
                AssetKind::Atlas => match Atlas::load(&asset.path, files) {
                    Ok(atlas) => {
                        found.extend(Self::frames_of(&atlas));
                        sheets.insert(atlas.picture);
                    }
                    // Its cells will say why.
                    Err(_) => found.push(Self::whole(asset.path)),
                },
                _ => {}
            }
            if found.len() > MAX_SPRITES + sheets.len() * 2 {
                return Err(too_many().in_file(folder));
            }
        }
        found.retain(|subject| !sheets.contains(&subject.path));
        if found.is_empty() {
            return Err(GridProblem::EmptyFolder.error().in_file(folder));
        }
        Ok(found)
    }

    /// The frame's name, if that is all that sets it apart from the atlas's other frames.
    pub(super) fn plain_frame(&self) -> Option<&str> {
        let (frame, None) = (self.frame.as_ref()?, &self.play) else { return None };
        let name = frame.name.as_deref()?;
        (*frame == Frame::named(name)).then_some(name)
    }

    /// A short name and a long one.
    pub(super) fn names(&self) -> [String; 2] {
        let file = paths::stem(&self.path);
        match (self.frame.as_ref().and_then(|frame| frame.name.as_ref()), &self.play) {
            (Some(frame), None) => {
                let is_file_name = AssetKind::of(frame.as_ref()).is_some();
                let short = if is_file_name { paths::stem(frame.as_ref()) } else { frame.clone() };
                [short, format!("{file}/{frame}")]
            }
            _ => [file, with_folder(&self.path)],
        }
    }
}

pub(super) fn with_folder(path: &Path) -> String {
    match path.parent().and_then(Path::file_name) {
        Some(folder) => format!("{}/{}", folder.display(), paths::file_name(path)),
        None => paths::file_name(path),
    }
}

fn too_many() -> Diagnostic {
    GridProblem::TooManySprites { limit: MAX_SPRITES }.error()
}
