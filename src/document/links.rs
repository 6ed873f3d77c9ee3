//! The assets that a material names by UUID, and the files that they are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::effect::{self, LoadOptions};
use crate::material::Preset;
use crate::material::mtl::MaterialFile;
use crate::project::{AssetKind, Scope, Uuids, uuid_of};
use crate::shader;
use crate::source::{Diagnostic, Files, paths, sort_and_dedup};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Links {
    /// The material's own, by which it is found again if it moves.
    pub own_uuid: Option<String>,
    pub uuids: HashMap<PathBuf, String>,
    pub missing_textures: HashSet<String>,
    /// The plain sprite effect, where it stands in for one that is missing.
    pub stand_in: Option<PathBuf>,
    pub remarks: Vec<Diagnostic>,
}

impl Links {
    /// What is missing gets a remark, and the rest is still read.
    pub fn resolve(path: &Path, file: &MaterialFile, files: &Files) -> (Preset, Self) {
        let (scope, mut links) = (Scope::around(path), Self { own_uuid: uuid_of(path), ..Self::default() });
        let help =
            format!("no .meta under {} has it; it may be built into Creator, or deleted", paths::shown(&scope.folder));
        let mut uuids = Uuids::new(scope);
        let (sprite_effect, sprite_uuid) = file.shape.sprite_effect();
        let found = file.effect_uuid().and_then(|uuid| {
            let effect =
                if uuid == sprite_uuid { sprite_effect.clone() } else { uuids.find(uuid, AssetKind::Effect, path)? };
            links.uuids.insert(effect.clone(), uuid.to_owned());
            Some(effect)
        });
        let mut remarks = Vec::new();
        if found.is_none() {
            links.stand_in = Some(sprite_effect.clone());
            remarks.push(match file.effect_uuid() {
                Some(uuid) => {
                    let message = format!("{} wants the effect {uuid}, which cannot be found", paths::file_name(path));
                    file.locate(Diagnostic::error("missing-asset", message).with_help(&help), uuid)
                }
                None => {
                    file.locate(Diagnostic::error("missing-asset", "this material names no effect"), "_effectAsset")
                }
            });
        }
        // Its faults are reported when the document is loaded.
        let load = |effect: &PathBuf| {
            shader::on_large_stack(|| effect::load(effect, &LoadOptions::default(), files)).ok()?.ok()
        };
        let texture = |name: &str, uuid: &str| {
            let picture = uuids.find(uuid, AssetKind::Image, path);
            if let Some(picture) = &picture {
                links.uuids.insert(picture.clone(), uuid.to_owned());
            } else if links.missing_textures.insert(uuid.to_owned()) {
                let message = format!(
                    "{} wants the picture {uuid} for \"{name}\", which cannot be found",
                    paths::file_name(path)
                );
                let help = format!("{help}, or a render texture; the default texture is drawn in its place");
                links.remarks.push(file.locate(Diagnostic::warning("missing-asset", message).with_help(help), uuid));
            }
            picture
        };
        let mut material = file.material(found.as_ref().and_then(load).as_ref(), texture, &mut remarks);
        if found.is_none() {
            material.technique = 0;
        }
        links.remarks.extend(remarks);
        sort_and_dedup(&mut links.remarks);
        (Preset { effect: found.unwrap_or(sprite_effect), material, ..Preset::default() }, links)
    }

    pub fn lacks_effect(&self, preset: &Preset) -> bool {
        self.stand_in.as_ref() == Some(&preset.effect)
    }
}
