//! Finds what there is to convert in a project, and what has to be left to a person.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Entry, MigrationProblem};
use crate::effect;
use crate::material::mtl::MaterialFile;
use crate::project::{self, AssetKind, Meta, Scope, Uuids, Version};
use crate::source::{Diagnostic, SourceProblem, Workspace, disk, paths, reason_of};
use crate::words::text;

/// Only shader code has one of these.
const SHADER_WORDS: [&str; 2] = ["gl_FragColor", "mainImage"];

#[derive(Default)]
pub(super) struct Survey {
    pub root: PathBuf,
    pub release: Option<Version>,
    pub chunks: Vec<PathBuf>,
    /// Those that materials use, and the sprites that must stay out of the dynamic atlas.
    pub pictures: Vec<PathBuf>,
    pub effects: Vec<PathBuf>,
    pub materials: Vec<PathBuf>,
    /// What is named and not converted.
    pub left: Vec<Entry>,
    /// How many other assets there are, such as scenes and scripts.
    pub others: usize,
    /// Every folder that holds an asset, with its links followed.
    pub real_folders: HashSet<PathBuf>,
}

impl Survey {
    pub fn of(root: &Path, workspace: &Workspace) -> Result<Self, Diagnostic> {
        if !root.join("assets").is_dir() {
            let help = match project::root_of(root) {
                Some(folder) => text!(migrate_use_root_help, folder = paths::shown(folder)),
                None => text!(migrate_not_project_help),
            };
            return Err(MigrationProblem::NotProject.error().in_file(root).with_help(help));
        }
        let scope = Scope::whole(&if project::root_of(root) == Some(root) { root.into() } else { root.join("assets") });
        let release = project::version_of_project(root, &workspace.files());
        let mut survey = Self { root: root.to_owned(), release, ..Self::default() };
        let files = survey.list(&scope)?;
        let (mut pictures, mut others) = (Vec::new(), Vec::new());
        for path in files {
            match (AssetKind::of(&path), paths::extension(&path).as_str()) {
                (Some(AssetKind::Effect), _) => survey.effects.push(path),
                (Some(AssetKind::Material), _) if !is_wavefront(&path) => survey.materials.push(path),
                (Some(AssetKind::Image), _) => pictures.push(path),
                (_, "chunk") => survey.chunks.push(path),
                (_, "inc") => survey.leave(&path, MigrationProblem::OldChunk.note()),
                (_, "meta") => {}
                _ => others.push(path),
            }
        }
        let (shaders, others): (Vec<_>, Vec<_>) = others.into_par_iter().partition(|path| holds_shader(path));
        for path in shaders {
            let help = text!(migrate_shader_in_script_help);
            survey.leave(&path, MigrationProblem::ShaderInScript.warning().with_help(help));
        }
        if survey.effects.is_empty()
            && survey.materials.is_empty()
            && survey.chunks.is_empty()
            && survey.left.is_empty()
        {
            return Err(MigrationProblem::NothingToConvert.error().in_file(root));
        }
        let used = textures_of(&survey.materials, scope, workspace);
        let is_wanted = |path: &PathBuf| {
            used.contains(path) || matches!(Meta::on_disk(path), Ok(Some(meta)) if meta.was_kept_from_atlas())
        };
        let (wanted, unwanted): (Vec<_>, Vec<_>) = pictures.into_par_iter().partition(is_wanted);
        (survey.pictures, survey.others) = (wanted, others.len() + unwanted.len());
        Ok(survey)
    }

    fn list(&mut self, scope: &Scope) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut files = Vec::new();
        for found in scope.walk() {
            match found {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(entry) => drop(self.real_folders.insert(paths::real(entry.path()))),
                // A link back to a folder above it hides nothing.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => {
                    let reason = error.io_error().map_or_else(|| reason_of(&error), |cause| reason_of(cause));
                    let path = error.path().unwrap_or(&scope.folder);
                    if scope.imports(path) {
                        self.leave(path, SourceProblem::Unreadable { reason }.error());
                    }
                }
            }
            if files.len() > Scope::MAX_FILES {
                return Err(MigrationProblem::TooManyFiles { limit: Scope::MAX_FILES }.error().in_file(&self.root));
            }
        }
        for link in files.iter().filter(|path| path.is_symlink()) {
            self.real_folders.extend(paths::real(link).parent().map(Path::to_owned));
        }
        files.sort();
        Ok(files)
    }

    fn leave(&mut self, path: &Path, why: Diagnostic) {
        let mut entry = Entry::new(&self.root, path);
        entry.finish(vec![why]);
        self.left.push(entry);
    }
}

fn is_wavefront(path: &Path) -> bool {
    disk::text(path).is_ok_and(|file| MaterialFile::is_wavefront(&file))
}

fn holds_shader(path: &Path) -> bool {
    // Type declarations of the engine mention such words too.
    effect::is_effect_path(path)
        && !paths::file_name(path).ends_with(".d.ts")
        && disk::text(path).is_ok_and(|file| SHADER_WORDS.iter().any(|word| file.text.contains(word)))
}

/// A material that cannot be read, or a texture that is missing, is reported with the material.
fn textures_of(materials: &[PathBuf], scope: Scope, workspace: &Workspace) -> HashSet<PathBuf> {
    let mut uuids = Uuids::new(scope, workspace);
    uuids.prepare();
    let mut textures = HashSet::new();
    for path in materials {
        let Ok(file) = disk::text(path).and_then(MaterialFile::parse) else { continue };
        textures.extend(file.texture_uuids().into_iter().filter_map(|uuid| uuids.find(uuid, AssetKind::Image, path)));
    }
    textures
}
