//! Gives each asset of a new material a UUID that its project knows, bringing the asset in if need be.

use std::path::{Path, PathBuf};

use super::DocumentProblem;
use crate::effect::{self, LoadOptions};
use crate::material::mtl::Shape;
use crate::project::{AssetKind, Meta, Scope, Uuids};
use crate::source::{Diagnostic, Workspace, disk, on_large_stack, paths};
use crate::stage::Image;
use crate::words::text;

/// Plans first and writes later, so that a save that is refused leaves nothing behind. Only ever adds files.
pub(super) struct Imports<'a> {
    material: &'a Path,
    workspace: &'a Workspace,
    shape: Shape,
    scope: Scope,
    uuids: Uuids,
    new_files: Vec<(PathBuf, Vec<u8>)>,
    /// Each asset that was brought in, and its copy.
    pub copies: Vec<(PathBuf, PathBuf)>,
    pub notes: Vec<Diagnostic>,
}

impl<'a> Imports<'a> {
    pub fn new(material: &'a Path, shape: Shape, workspace: &'a Workspace) -> Self {
        let scope = Scope::around(material);
        Self {
            material,
            workspace,
            shape,
            uuids: Uuids::new(scope.clone(), workspace),
            scope,
            new_files: Vec::new(),
            copies: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Whether the material is being saved into a project other than that of `file`.
    pub fn leaves_project_of(&self, file: &Path) -> bool {
        self.scope.is_project && !self.scope.holds(file)
    }

    /// `is_cube` is for a picture that a cube sampler reads.
    pub fn uuid(&mut self, asset: &Path, kind: AssetKind, is_cube: bool) -> Result<String, Diagnostic> {
        if Shape::is_sprite_effect(asset) {
            return Ok(self.shape.sprite_effect().1.into());
        }
        let meta = match Meta::on_disk(asset)? {
            Some(meta) if self.scope.imports(asset) || self.knows(&meta, kind) => meta,
            Some(meta) if !self.scope.is_project => {
                self.notes.push(
                    DocumentProblem::NamedByUuid { asset: paths::file_name(asset) }.note().in_file(self.material),
                );
                meta
            }
            None if self.scope.imports(asset) => self.add_meta(asset, kind, None, is_cube),
            meta => self.copy(asset, kind, meta, is_cube)?,
        };
        let Some(uuid) = meta.uuid() else {
            return Err(DocumentProblem::NoUuid.error().in_file(&Meta::path_for(asset)));
        };
        if kind != AssetKind::Image || !self.shape.traits().links_sub_textures {
            return Ok(uuid.to_owned());
        }
        match meta.texture() {
            Some(texture) if texture.is_cube == is_cube => Ok(format!("{uuid}@{}", texture.id)),
            _ => {
                let wanted = if is_cube { "texture cube" } else { "texture" };
                let help = text!(document_wrong_picture_type_help, wanted);
                Err(DocumentProblem::WrongPictureType { wanted }.error().in_file(asset).with_help(help))
            }
        }
    }

    /// The files that were planned since the last call, with their contents.
    pub fn take_files(&mut self) -> Vec<(PathBuf, Vec<u8>)> {
        std::mem::take(&mut self.new_files)
    }

    /// Plans the material's own `.meta`, if it needs one.
    pub fn add_own_meta(&mut self) -> Option<Meta> {
        let is_needed =
            self.scope.is_project && self.scope.imports(self.material) && is_free(&Meta::path_for(self.material));
        if is_needed { Some(self.add_meta(self.material, AssetKind::Material, None, false)) } else { None }
    }

    pub fn into_notes(mut self) -> Vec<Diagnostic> {
        if self.scope.is_project && !self.scope.imports(self.material) {
            self.notes.push(DocumentProblem::OutsideAssets.warning().in_file(self.material));
        }
        self.notes
    }

    fn knows(&mut self, meta: &Meta, kind: AssetKind) -> bool {
        meta.uuid().is_some_and(|uuid| self.uuids.find(uuid, kind, self.material).is_some())
    }

    fn add_meta(&mut self, asset: &Path, kind: AssetKind, original: Option<Meta>, is_cube: bool) -> Meta {
        let generation = self.shape.traits().generation;
        let meta = match original {
            Some(meta) if meta.generation() == generation => meta,
            _ => {
                let mut meta = Meta::new(kind, generation, self.scope.any_meta(kind).as_ref());
                if is_cube {
                    meta.import_as_cube();
                }
                meta
            }
        };
        self.new_files.push((Meta::path_for(asset), meta.to_json().into()));
        meta
    }

    /// Beside the material, under a free name. A copy that is already there is used again.
    fn copy(
        &mut self,
        asset: &Path,
        kind: AssetKind,
        original: Option<Meta>,
        is_cube: bool,
    ) -> Result<Meta, Diagnostic> {
        if AssetKind::of(asset) != Some(kind) || (kind == AssetKind::Effect && includes_files(asset, self.workspace)) {
            return Err(DocumentProblem::Uncopyable.error().in_file(asset).with_help(text!(document_uncopyable_help)));
        }
        let contents = disk::bytes(asset, Image::MAX_FILE_BYTES)?;
        let wanted = self.material.with_file_name(format!("{}.{}", paths::stem(asset), paths::extension(asset)));
        let is_same = |path: &Path| disk::bytes(path, Image::MAX_FILE_BYTES).is_ok_and(|bytes| bytes == contents);
        let is_usable = |path: &PathBuf| {
            !self.copies.iter().any(|(_, copy)| copy == path)
                && (is_same(path) || (is_free(path) && is_free(&Meta::path_for(path))))
        };
        let copy = paths::numbered(&wanted).find(is_usable).unwrap_or_default();
        self.copies.push((asset.to_owned(), copy.clone()));
        if is_free(&copy) {
            self.notes.push(DocumentProblem::Copied { asset: paths::file_name(asset) }.note().in_file(&copy));
            self.new_files.push((copy.clone(), contents.into_owned()));
        }
        Ok(Meta::on_disk(&copy)?.unwrap_or_else(|| self.add_meta(&copy, kind, original, is_cube)))
    }
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

fn includes_files(effect: &Path, workspace: &Workspace) -> bool {
    let files = workspace.files().without_chunks();
    on_large_stack(|| drop(effect::load(effect, &LoadOptions::default(), &files))).ok();
    files
        .wanted()
        .iter()
        .any(|path| path != effect && path.is_file() && !matches!(paths::extension(path).as_str(), "meta" | "json"))
}
