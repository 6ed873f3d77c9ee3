//! Saves a document as a Cocos material.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::imports::Imports;
use super::{Document, Loaded, Loader, Origin};
use crate::effect::Dialect;
use crate::material::mtl::{self, Contents, MaterialFile, Shape};
use crate::material::{Material, Preset, Value, tidy};
use crate::project::{self, AssetKind};
use crate::render::Shot;
use crate::source::{Diagnostic, Files, paths, save};

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Document {
    /// What would be left out of a `.mtl`, as of the last load.
    pub fn material_cannot_hold(&self) -> Vec<Diagnostic> {
        let Some((loaded, effect)) = self.last_load.as_ref().and_then(|loaded| Some((loaded, loaded.effect.as_ref()?)))
        else {
            return Vec::new();
        };
        let own = match &self.origin {
            Origin::Material { path, bytes } => {
                MaterialFile::parse(Files::decode(path, bytes)).ok().map(|file| file.shape)
            }
            _ => shape_of_project(&self.preset.effect),
        };
        mtl::cannot_hold(&self.preset, &loaded.controls, own.unwrap_or(Shape::of_dialect(effect.dialect)))
    }

    /// Returns the bytes that were written.
    pub(super) fn save_material(&mut self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let loaded = self.current_load();
        let effect = loaded.effect.as_deref().filter(|_| !self.links.lacks_effect(&self.preset));
        let base = self.base_for(path)?;
        let shape = match (&base, &loaded.effect) {
            (Some((_, file)), _) => file.shape,
            (None, Some(effect)) => shape_of_project(path).unwrap_or(Shape::of_dialect(effect.dialect)),
            (None, None) => {
                return Err(loaded
                    .faults
                    .first()
                    .cloned()
                    .unwrap_or_else(|| save::write_fault(path, &"its effect cannot be read")));
            }
        };
        let mut imports = Imports::new(path, shape);
        let stays = matches!(self.origin, Origin::Material { .. }) && !imports.leaves_project_of(self.path());
        let mut uuids = if stays { self.links.uuids.clone() } else { HashMap::new() };
        if let Some(effect) = effect.filter(|_| !uuids.contains_key(&self.preset.effect)) {
            check_fit(&self.preset.effect, effect.dialect, shape, path)?;
        }
        let material = held_values(&self.preset, &loaded);
        let effect_path = Some(&self.preset.effect).filter(|_| !self.links.lacks_effect(&self.preset));
        let textures = used_textures(&material, &loaded).map(|path| (path, AssetKind::Image));
        for (asset, kind) in effect_path.map(|path| (path, AssetKind::Effect)).into_iter().chain(textures) {
            if !uuids.contains_key(asset) {
                uuids
                    .insert(asset.clone(), imports.uuid(asset, kind, loaded.controls.reads_as_cube(&material, asset))?);
            }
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
            Some((bytes, file)) => encoded_like(bytes, file, &file.rewritten(&contents)?, path)?,
            None => MaterialFile::new(path, shape, &contents).text().into(),
        };

        let is_own = self.is_own_file(path);
        if is_own && self.changed_outside() {
            return Err(save::changed_outside(path));
        }
        imports.write()?;
        match &base {
            // Writing it again would make Creator import it again.
            _ if std::fs::read(path).is_ok_and(|current| current == bytes) => {}
            Some((expected, _)) if is_own || !matches!(self.origin, Origin::Material { .. }) => {
                save::replace(path, expected, &bytes)?
            }
            _ => save::write(path, &bytes)?,
        }
        self.links.uuids = uuids;
        imports.copies.iter().for_each(|(original, copy)| self.move_asset(original, copy));
        // The material is saved whatever becomes of this, and Creator makes a `.meta` that is missing.
        let unwritten = imports.write_own_meta().err();
        self.links.own_uuid = project::uuid_of(path);
        self.save_notes = imports.notes.into_iter().chain(unwritten).collect();
        self.links.remarks.retain(|remark| remark.code != "missing-asset" || is_quoted_in(remark, &bytes));
        Ok(bytes)
    }

    /// The file to make the least change to: the material that is open, or else the one that is being replaced.
    fn base_for(&self, path: &Path) -> Result<Option<(Vec<u8>, MaterialFile)>, Diagnostic> {
        let (source, bytes) = match &self.origin {
            Origin::Material { path, bytes } => (path.as_path(), bytes.clone()),
            _ if path.exists() => (path, Files::default().bytes(path, Files::MAX_TEXT_BYTES)?.into_owned()),
            _ => return Ok(None),
        };
        if bytes.is_empty() {
            return Ok(None);
        }
        let file = MaterialFile::parse(Files::decode(source, &bytes))?;
        // Another project's Creator may not read this shape.
        let changes_project =
            project::root_of(source) != project::root_of(path) && !self.links.lacks_effect(&self.preset);
        let fits = !changes_project || shape_of_project(path).is_none_or(|wanted| wanted == file.shape);
        Ok(fits.then_some((bytes, file)))
    }

    fn current_load(&self) -> Arc<Loaded> {
        let last = self.last_load.clone().filter(|loaded| loaded.request.serves(&self.preset));
        last.unwrap_or_else(|| Arc::new(Loader::default().load(self.preset.clone().into(), &Files::default())))
    }
}

fn shape_of_project(file: &Path) -> Option<Shape> {
    project::version_of_project(project::root_of(file)?, &Files::default()).map(Shape::of_version)
}

/// Refuses a material that Creator could not use.
fn check_fit(effect: &Path, dialect: Dialect, shape: Shape, material: &Path) -> Result<(), Diagnostic> {
    let is_3x = shape_of_project(material).unwrap_or(shape).is_3x();
    let convert = "`spritefx convert` rewrites it as an effect for Creator 3.8";
    let (message, help) = match (dialect == Dialect::V3, is_3x) {
        _ if paths::extension(effect) != "effect" => {
            ("a material needs an .effect file, and this is not one".into(), convert)
        }
        _ if Shape::is_sprite_effect(effect) && shape.is_3x() == is_3x => return Ok(()),
        (false, true) => (format!("this effect is for Creator {dialect}, and the material would be for 3.x"), convert),
        (true, false) => {
            ("this effect is for Creator 3.x, and the material would be for 2.x".into(), "save it in a 3.x project")
        }
        _ => return Ok(()),
    };
    Err(Diagnostic::error("material", message).in_file(effect).with_help(help))
}

/// A driven property gets its value of the moment, unless that is one instant of many and it has a value of its own.
fn held_values(preset: &Preset, loaded: &Loaded) -> Material {
    let (mut material, stage) = (preset.material.clone(), &preset.stage);
    let Some(scene) = &loaded.scene else { return material };
    let inputs =
        Shot { scene, material: &preset.material, stage, time_secs: stage.time.unwrap_or(0.0) }.driver_inputs();
    for (name, driver) in &preset.material.drivers {
        let Some(control) = loaded.controls.properties.get(name) else { continue };
        let has_value = control.passes.iter().any(|pass| material.value(*pass, name).is_some());
        if let Some(kind) = control.numbers().filter(|_| !(has_value && driver.motion.depends_on_time())) {
            let numbers: Vec<_> = driver.motion.numbers(&inputs, kind.default().len()).into_iter().map(tidy).collect();
            material.set(name, Some(kind.value(&numbers)));
        }
    }
    material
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
        Err(_) => {
            Err(Diagnostic::error("material", "this material is not in UTF-8, so changing it would damage its text")
                .in_file(path)
                .with_help("save it as UTF-8, which is what Creator reads"))
        }
    }
}

/// Whether the file still holds the text that a remark points at.
fn is_quoted_in(remark: &Diagnostic, bytes: &[u8]) -> bool {
    remark.span.as_ref().is_none_or(|span| String::from_utf8_lossy(bytes).contains(span.text()))
}
