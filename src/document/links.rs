//! The assets that a material names by UUID, and the files that they are.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::Missing;
use crate::effect::{self, LoadOptions};
use crate::material::Preset;
use crate::material::mtl::MaterialFile;
use crate::project::{AssetKind, EngineAsset, Meta, Scope, Uuids, uuid_of};
use crate::source::{Diagnostic, Files, on_large_stack, paths, sort_and_dedup};
use crate::words::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Links {
    /// The material's own, by which it is found again if it moves.
    pub own_uuid: Option<String>,
    pub uuids: HashMap<PathBuf, String>,
    pub missing_textures: HashSet<String>,
    /// The properties that name one of those, each with its UUID. In a scene, it may be a render texture.
    pub unfilled: Vec<(String, String)>,
    /// The plain sprite effect, where it stands in for one that is missing.
    pub stand_in: Option<PathBuf>,
    pub remarks: Vec<Diagnostic>,
}

impl Links {
    /// What is missing gets a remark, and the rest is still read.
    pub fn resolve(path: &Path, file: &MaterialFile, files: &Files) -> (Preset, Self) {
        let (scope, mut links) = (Scope::around(path), Self { own_uuid: uuid_of(path), ..Self::default() });
        let folder = paths::shown(&scope.folder);
        let mut uuids = Uuids::new(scope, files.workspace());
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
            remarks.push(missing_effect(path, file, &folder));
        }
        // Its faults are reported when the document is loaded.
        let load =
            |effect: &PathBuf| on_large_stack(|| effect::load(effect, &LoadOptions::default(), files)).ok()?.ok();
        let texture = |name: &str, uuid: &str| {
            let picture = uuids.find(uuid, AssetKind::Image, path);
            if picture.is_none() {
                links.unfilled.push((name.to_owned(), uuid.to_lowercase()));
            }
            if let Some(picture) = &picture {
                let link = link_to(picture, uuid, files);
                if link != uuid {
                    let missing = Missing::Texture { picture: paths::file_name(picture), uuid: uuid.into() };
                    links.remarks.push(file.locate(missing.problem().warning(), uuid));
                }
                links.uuids.insert(picture.clone(), link);
            } else if links.missing_textures.insert(uuid.to_owned()) {
                links.remarks.push(file.locate(unread_texture(name, uuid, path, &mut uuids, &folder), uuid));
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

/// The stored link, with the sub-asset that the picture has now: changing its Type in Creator replaces that.
fn link_to(picture: &Path, stored: &str, files: &Files) -> String {
    if let Some((asset, _)) = stored.split_once('@')
        && let Ok(Some(meta)) = Meta::of(picture, files)
        && let Some(texture) = meta.texture()
    {
        return format!("{asset}@{}", texture.id);
    }
    stored.to_owned()
}

/// A note if the game has the texture, and otherwise a warning. `folder` is where it was looked for.
fn unread_texture(property: &str, uuid: &str, material: &Path, uuids: &mut Uuids, folder: &str) -> Diagnostic {
    let property = property.to_owned();
    if let Some(EngineAsset { name, .. }) = EngineAsset::find(uuid) {
        return Missing::EnginePicture { property, name }.problem().note();
    }
    let Some(holder) = uuids.find_other_texture(uuid, material) else {
        let missing = Missing::Picture { material: paths::file_name(material), uuid: uuid.into(), property };
        return missing.problem().warning().with_help(text!(document_missing_picture_help, folder));
    };
    let file = paths::file_name(&holder);
    match paths::extension(&holder).as_str() {
        "rt" => Missing::RenderTexture { property, file }.problem().note(),
        _ => Missing::UnreadTexture { property, file }.problem().note(),
    }
}

/// `folder` is where it was looked for.
fn missing_effect(path: &Path, file: &MaterialFile, folder: &str) -> Diagnostic {
    let Some(uuid) = file.effect_uuid() else {
        return file.locate(Missing::NoEffectNamed.problem().error(), "_effectAsset");
    };
    let material = paths::file_name(path);
    let (missing, help) = match EngineAsset::find(uuid) {
        Some(EngineAsset { name, .. }) => {
            (Missing::EngineEffect { material, uuid: uuid.into(), name }, text!(document_engine_effect_help))
        }
        None => (Missing::Effect { material, uuid: uuid.into() }, text!(document_missing_effect_help, folder)),
    };
    file.locate(missing.problem().error().with_help(help), uuid)
}
