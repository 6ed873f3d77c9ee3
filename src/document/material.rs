//! Saves a document as a Cocos material.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::baked::bake;
use super::companion::Companion;
use super::copies::copy_in_project;
use super::imports::Imports;
use super::unheld::as_held;
use super::{Document, DocumentProblem, Loaded, Origin, Request};
use crate::effect::Dialect;
use crate::game::{Needs, Scripts};
use crate::material::mtl::{self, Contents, MaterialFile, Shape};
use crate::material::{Material, Preset, Value, tidy};
use crate::project::{self, AssetKind, Generation, Meta};
use crate::scene::Shot;
use crate::source::save::{self, Batch, Consent, Kind, Planned, Target};
use crate::source::{Diagnostic, SourceFile, Workspace, disk, paths};
use crate::words::text;

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Document {
    /// What would be left out of a `.mtl`, as of the last load.
    pub fn material_cannot_hold(&self, workspace: &Workspace) -> Vec<Diagnostic> {
        let Some((loaded, effect)) = self.last_load.as_ref().and_then(|loaded| Some((loaded, loaded.effect.as_ref()?)))
        else {
            return Vec::new();
        };
        let shape = match &self.origin {
            Origin::Material { path, bytes } => {
                MaterialFile::parse(SourceFile::decode(path, bytes)).ok().map(|file| file.shape)
            }
            _ => shape_of_project(&self.preset.effect, workspace),
        };
        mtl::cannot_hold(&self.preset, &loaded.controls, shape.unwrap_or(Shape::of_dialect(effect.dialect)))
    }

    /// Writes the material, what it needs in its project, its scripts and its companion: all of them, or none.
    pub(super) fn save_material(
        &mut self,
        path: &Path,
        merged_effect: Option<Planned>,
        consent: &Consent,
        workspace: &Workspace,
    ) -> Result<(), Diagnostic> {
        let target = Target::new(path, self.kind_at(path, Kind::Material));
        let loaded = self.current_load(workspace);
        let (effect_path, effect) = if self.links.lacks_effect(&self.preset) {
            (None, None)
        } else {
            (Some(&self.preset.effect), loaded.effect.as_deref())
        };
        let base = self.base_for(path, workspace)?;
        let shape = match (&base, &loaded.effect) {
            (Some((.., file)), _) => file.shape,
            (None, Some(effect)) => shape_of_project(path, workspace).unwrap_or(Shape::of_dialect(effect.dialect)),
            (None, None) => {
                return Err(loaded
                    .faults
                    .first()
                    .cloned()
                    .unwrap_or_else(|| save::unwritable(path, text!(document_effect_unreadable))));
            }
        };
        let mut imports = Imports::new(path, shape, workspace);
        let stays = matches!(self.origin, Origin::Material { .. }) && !imports.leaves_project_of(self.path());
        let mut uuids = if stays { self.links.uuids.clone() } else { HashMap::new() };
        if let Some(effect) = effect
            && !uuids.contains_key(&self.preset.effect)
        {
            check_fit(&self.preset.effect, effect.dialect, shape, path, workspace)?;
        }
        let mut material = self.held_values(&loaded);
        let as_opened = self.is_own_file(path).then_some(&self.saved.material);
        let baked = bake(&mut material, as_opened, &loaded.controls, path, shape, workspace)?;
        uuids.extend(baked.uuids);
        let mut moves = Vec::new();

        let textures = used_textures(&material, &loaded).map(|path| (path, AssetKind::Image));
        for (asset, kind) in effect_path.map(|path| (path, AssetKind::Effect)).into_iter().chain(textures) {
            if uuids.contains_key(asset) {
                continue;
            }
            let (copy, is_cube) = (copy_in_project(asset, kind, path), loaded.controls.reads_as_cube(&material, asset));
            uuids.insert(asset.clone(), imports.uuid(copy.as_ref().unwrap_or(asset), kind, is_cube)?);
            moves.extend(copy.map(|copy| (asset.clone(), copy)));
        }
        let contents = Contents {
            material: &material,
            effect,
            controls: if effect.is_some() { &loaded.controls } else { &Default::default() },
            effect_uuid: effect_path.and_then(|path| uuids.get(path)).map(String::as_str),
            texture_uuids: &uuids,
            missing_uuids: &self.links.missing_textures,
        };
        let bytes = match &base {
            Some((source, bytes, file)) => encoded_like(bytes, file, &file.rewritten(&contents)?, source)?,
            None => MaterialFile::new(path, shape, &contents).text().into(),
        };

        let file = MaterialFile::parse(SourceFile::decode(path, &bytes))?;
        if base.as_ref().is_none_or(|(_, old, _)| *old != bytes) {
            self.check_undamaged(file.text())?;
        }
        moves.append(&mut imports.copies);

        let mut files = Vec::from_iter(merged_effect);
        files.extend(new_files(&mut imports));
        for (original, _) in &moves {
            check_meta_decoded(original)?;
        }
        files.extend(baked.files);
        files.push((target, bytes.clone()));
        // After the material, since Creator deletes a `.meta` that it finds alone.
        let own_meta = imports.add_own_meta();
        files.extend(new_files(&mut imports));
        let opened = self.is_own_file(path).then_some(&self.companion);
        let new_uuid = own_meta.as_ref().and_then(Meta::uuid);
        let (companion, companion_file) =
            Companion::plan(opened, path, new_uuid, &self.own_preset(), &loaded.controls, consent)?;
        if let Some((_, text)) = &companion_file {
            self.check_undamaged(&String::from_utf8_lossy(text))?;
        }
        let compiled = if loaded.scene.is_some() { effect } else { None };
        let needs = Needs::of(compiled, &self.preset.material, &loaded.controls, shape);
        let uuid = new_uuid.map(str::to_owned).or_else(|| project::uuid_of(path));
        let had_motion =
            opened.is_some_and(Companion::has_motion) || Companion::read(path, &mut Vec::new()).has_motion();
        let mut scripts = Scripts::plan(&needs, path, uuid.as_deref(), had_motion, consent, workspace)?;
        for (_, text) in &scripts.files {
            self.check_undamaged(&String::from_utf8_lossy(text))?;
        }
        files.append(&mut scripts.files);
        write_together(files, companion_file, consent)?;
        scripts.remove_unneeded();

        let is_kept = |name: &str| companion.holds(name) || self.preset.material.drivers.contains_key(name);
        let (held, unheld) = as_held(&self.preset.material, &file, effect, &loaded.controls, is_kept);
        self.saved = Preset { material: held, ..self.preset.clone() };
        (self.companion, self.links.uuids, self.links.own_uuid) = (companion, uuids, project::uuid_of(path));
        for (original, copy) in &moves {
            self.move_asset(original, copy);
        }
        self.save_notes = [imports.into_notes(), scripts.notes].concat();
        if !unheld.is_empty() {
            let warning = DocumentProblem::Unheld { names: unheld }.warning().in_file(path);
            self.save_notes.push(warning.with_help(text!(document_unheld_help)));
        }
        self.links.remarks.retain(|remark| !is_mended(remark, &bytes));
        self.origin = Origin::Material { path: path.into(), bytes };
        Ok(())
    }

    /// The file to make the least change to: the material that is open, or else the one that is being replaced.
    fn base_for(
        &self,
        path: &Path,
        workspace: &Workspace,
    ) -> Result<Option<(PathBuf, Vec<u8>, MaterialFile)>, Diagnostic> {
        let (source, bytes) = match &self.origin {
            Origin::Material { path, bytes } => (path.as_path(), bytes.clone()),
            _ if path.is_file() => (path, disk::undecoded(path)?),
            _ => return Ok(None),
        };
        let Ok(file) = MaterialFile::parse(SourceFile::decode(source, &bytes)) else { return Ok(None) };
        // Another project's Creator may not read this shape.
        let changes_project =
            project::root_of(source) != project::root_of(path) && !self.links.lacks_effect(&self.preset);
        let fits = !changes_project || shape_of_project(path, workspace).is_none_or(|wanted| wanted == file.shape);
        Ok(fits.then_some((source.to_owned(), bytes, file)))
    }

    /// While the effect is broken, the load whose controls the values were tuned with.
    fn current_load(&self, workspace: &Workspace) -> Arc<Loaded> {
        let current = match &self.last_load {
            Some(last) if last.request.serves(&self.preset) => last.clone(),
            _ => Arc::new(Request::from(self.preset.clone()).load(&workspace.files())),
        };
        let subject = |preset: &Preset| (preset.effect.clone(), preset.material.technique);
        match &self.last_compiled {
            Some(good) if current.scene.is_none() && subject(&good.request.preset) == subject(&self.preset) => {
                good.clone()
            }
            _ => current,
        }
    }

    /// A driven property gets its value of the moment. It keeps a value of its own if that moment is one of many,
    /// or if it is the file's and the driver is as it was saved.
    pub(super) fn held_values(&self, loaded: &Loaded) -> Material {
        let Preset { material: driven, stage, .. } = &self.preset;
        let mut material = driven.clone();
        let Some(scene) = &loaded.scene else { return material };
        let inputs = Shot { scene, material: driven, stage, time_secs: stage.time.unwrap_or(0.0) }.driver_inputs();
        let is_as_saved = matches!(self.origin, Origin::Material { .. }) && *stage == self.saved.stage;
        for (name, driver) in &driven.drivers {
            let Some(control) = loaded.controls.properties.get(name) else { continue };
            let Some(kind) = control.numbers() else { continue };
            let has_value = control.passes.iter().any(|pass| material.value(*pass, name).is_some());
            let is_unchanged = is_as_saved && self.saved.material.drivers.get(name) == Some(driver);
            if has_value && (is_unchanged || driver.motion.depends_on_time()) {
                continue;
            }
            let numbers: Vec<_> = driver.motion.numbers(&inputs, kind.default().len()).into_iter().map(tidy).collect();
            material.set(name, Some(kind.value(&numbers)));
        }
        material
    }
}

/// The companion's folder is made last, so that a save which is refused leaves none.
fn write_together(files: Vec<Planned>, companion: Option<Planned>, consent: &Consent) -> Result<(), Diagnostic> {
    let targets = files.iter().chain(&companion).map(|(target, _)| target.clone()).collect();
    let batch = Batch::begin(targets, consent)?;
    for (target, contents) in files {
        batch.put(&target.path, &contents)?;
    }
    if let Some((target, contents)) = companion {
        save::make_folder_for(&target.path)?;
        batch.put(&target.path, &contents)?;
    }
    batch.commit()
}

fn new_files(imports: &mut Imports<'_>) -> Vec<Planned> {
    imports.take_files().into_iter().map(|(path, contents)| (Target::new(path, Kind::New), contents)).collect()
}

/// The `.meta` of a copy is written from the text of its original's.
fn check_meta_decoded(original: &Path) -> Result<(), Diagnostic> {
    disk::text(&Meta::path_for(original)).map_or(Ok(()), |meta| meta.check_decoded())
}

pub(super) fn shape_of_project(file: &Path, workspace: &Workspace) -> Option<Shape> {
    project::version_of_project(project::root_of(file)?, &workspace.files()).map(Shape::of_version)
}

/// Refuses a material that Creator could not use.
fn check_fit(
    effect: &Path,
    dialect: Dialect,
    shape: Shape,
    material: &Path,
    workspace: &Workspace,
) -> Result<(), Diagnostic> {
    let generation = shape_of_project(material, workspace).unwrap_or(shape).traits().generation;
    let (problem, help) = match (Shape::of_dialect(dialect).traits().generation, generation) {
        _ if paths::extension(effect) != "effect" => (DocumentProblem::NotEffectFile, text!(document_convert_help)),
        _ if Shape::is_sprite_effect(effect) && shape.traits().generation == generation => return Ok(()),
        (Generation::Two, Generation::Three) => {
            (DocumentProblem::EffectTooOld { dialect }, text!(document_convert_help))
        }
        (Generation::Three, Generation::Two) => (DocumentProblem::EffectTooNew, text!(document_effect_too_new_help)),
        _ => return Ok(()),
    };
    Err(problem.error().in_file(effect).with_help(help))
}

fn used_textures<'a>(material: &'a Material, loaded: &'a Loaded) -> impl Iterator<Item = &'a PathBuf> {
    let values = loaded
        .controls
        .properties
        .values()
        .flat_map(|control| control.passes.iter().filter_map(|pass| material.value(*pass, &control.name)));
    values.filter_map(|value| if let Value::Texture(path) = value { Some(path) } else { None })
}

/// The new text, with the old file's byte-order mark.
fn encoded_like(old_bytes: &[u8], old: &MaterialFile, text: &str, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    match str::from_utf8(old_bytes) {
        _ if text == old.text() => Ok(old_bytes.to_vec()),
        Ok(old) if old.starts_with(BYTE_ORDER_MARK) => Ok([BYTE_ORDER_MARK, text].concat().into()),
        Ok(_) => Ok(text.into()),
        Err(_) => Err(DocumentProblem::MaterialNotUtf8
            .error()
            .in_file(path)
            .with_help(text!(document_material_not_utf8_help))),
    }
}

/// Whether a remark is about a missing asset that the file no longer names.
fn is_mended(remark: &Diagnostic, bytes: &[u8]) -> bool {
    matches!(remark.problem(), Some(DocumentProblem::MissingAsset { .. }))
        && remark.span.as_ref().is_some_and(|span| !String::from_utf8_lossy(bytes).contains(span.text()))
}
