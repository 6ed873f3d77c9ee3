//! Finds the assets that a scene names by UUID, from their `.meta` files alone.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{NodesProblem, look_alikes};
use crate::project::{AssetKind, Atlas, Meta, Region, Sampling, Scope, Uuids};
use crate::source::{Diagnostic, Files, paths};

/// A sprite frame, as Creator last imported it.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameAsset {
    /// The picture or the `.plist` atlas that holds it.
    pub file: PathBuf,
    /// Its name in the atlas.
    pub name: Option<String>,
    pub picture: PathBuf,
    pub region: Region,
    /// The region's rectangle, which a packer may leave fractional.
    pub exact_rect: [f64; 4],
    /// Whether its `.meta` lets the engine move it into the dynamic atlas.
    pub is_packable: bool,
}

/// A 3.x `.rt` file.
#[derive(Clone, Debug, PartialEq)]
pub struct RenderTexture {
    pub path: PathBuf,
    pub size_px: [u32; 2],
    pub sampling: Sampling,
}

/// One round of look-ups for one scene.
pub struct Assets<'a> {
    files: &'a Files,
    scene: PathBuf,
    uuids: Uuids,
    /// With every frame of each atlas that was met, so that its `.meta` is read once.
    frames: HashMap<String, Result<Arc<FrameAsset>, Diagnostic>>,
}

impl<'a> Assets<'a> {
    pub fn new(scene: &Path, files: &'a Files) -> Self {
        let uuids = Uuids::new(Scope::around(scene), files.workspace());
        Self { files, scene: scene.to_owned(), uuids, frames: HashMap::new() }
    }

    pub fn find(&mut self, uuid: &str, kind: AssetKind) -> Option<PathBuf> {
        self.uuids.find(uuid, kind, &self.scene)
    }

    pub fn is_in_model(&mut self, uuid: &str) -> bool {
        let holder = self.uuids.find_other_texture(uuid, &self.scene);
        holder.is_some_and(|path| matches!(paths::extension(&path).as_str(), "fbx" | "gltf" | "glb"))
    }

    /// For the UUID of a render texture or of its frame.
    pub fn render_texture(&mut self, uuid: &str) -> Option<RenderTexture> {
        let path = self.uuids.find_other_texture(uuid, &self.scene).filter(|path| paths::extension(path) == "rt")?;
        let (size_px, sampling) = Meta::of(&path, self.files).ok()??.render_texture();
        Some(RenderTexture { path, size_px, sampling })
    }

    /// A frame that comes with Creator gets a look-alike. The fault of a lost one names no file.
    pub fn frame(&mut self, uuid: &str) -> Result<Arc<FrameAsset>, Diagnostic> {
        if !self.frames.contains_key(uuid) {
            if let Some(frame) = look_alikes::frame(uuid) {
                self.frames.insert(uuid.to_owned(), Ok(Arc::new(frame)));
            } else if let Some(file) = self.uuids.find_frame(uuid, &self.scene)
                && let Err(fault) = self.read_frames(&file)
            {
                self.frames.insert(uuid.to_owned(), Err(fault));
            }
        }
        let lost = || Err(NodesProblem::LostFrame { uuid: uuid.into() }.error());
        self.frames.entry(uuid.to_owned()).or_insert_with(lost).clone()
    }

    fn read_frames(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let Some(meta) = Meta::of(file, self.files)? else { return Ok(()) };
        let (frames, is_atlas) = (meta.sprite_frames(), AssetKind::of(file) == Some(AssetKind::Atlas));
        let mut picture = file.to_owned();
        if is_atlas {
            picture = match frames.first().and_then(|frame| self.find(frame.texture?, AssetKind::Image)) {
                Some(picture) => picture,
                None => Atlas::load(file, self.files)?.picture,
            };
        }
        for frame in frames {
            let asset = FrameAsset {
                file: file.to_owned(),
                name: is_atlas.then(|| frame.name.to_owned()),
                picture: picture.clone(),
                region: frame.region,
                exact_rect: frame.exact_rect,
                is_packable: frame.is_packable,
            };
            self.frames.insert(frame.uuid.to_lowercase(), Ok(Arc::new(asset)));
        }
        Ok(())
    }
}
