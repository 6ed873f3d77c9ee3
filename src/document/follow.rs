//! Keeps an open material linked to its project's files as they move, vanish and turn up.

use std::path::{Path, PathBuf};

use super::links::Links;
use super::{Document, Origin};
use crate::material::{Material, Preset, Value};
use crate::project::{AssetKind, Meta, Scope, Uuids};
use crate::recipe::Recipe;
use crate::source::{Workspace, disk};

impl Document {
    /// Whether the material, or an effect or texture that it names, is missing, or no longer where it was.
    pub fn has_broken_links(&self) -> bool {
        let Links { uuids, missing_textures, stand_in, own_uuid, .. } = &self.links;
        stand_in.is_some()
            || !missing_textures.is_empty()
            || (own_uuid.is_some() && !disk::exists(self.path()))
            || uuids.keys().any(|path| !disk::exists(path))
    }

    /// Whether the material has a recipe, and one of these files is a picture that it names or its `.meta`.
    pub fn may_be_rebaked<'a>(&self, changed: impl IntoIterator<Item = &'a PathBuf>) -> bool {
        let is_linked =
            |file: &PathBuf| self.links.uuids.keys().any(|path| path == file || Meta::path_for(path) == *file);
        self.saved.material.recipes().next().is_some() && changed.into_iter().any(is_linked)
    }

    /// The material opened afresh, wherever it is now. This may search the whole project.
    pub fn found_again(&self, workspace: &Workspace) -> Option<Self> {
        let path = self.path();
        let found = match &self.links.own_uuid {
            Some(uuid) if !path.exists() => {
                Uuids::new(Scope::around(path), workspace).find(uuid, AssetKind::Material, path)
            }
            _ => None,
        };
        Self::open(found.as_deref().unwrap_or(path), workspace).ok()
    }

    /// Follows what moved or turned up, given [`Self::found_again`]. Edits and their history stay.
    /// Returns whether anything changed.
    pub fn adopt_links(&mut self, fresh: &Self) -> bool {
        let (Origin::Material { path, bytes }, Origin::Material { path: new_path, bytes: new_bytes }) =
            (&mut self.origin, &fresh.origin)
        else {
            return false;
        };
        let has_moved = path != new_path && fresh.links.own_uuid == self.links.own_uuid && !path.exists();
        if has_moved {
            path.clone_from(new_path);
        }
        if path != new_path || bytes != new_bytes {
            return has_moved;
        }
        let is_rebaked = self.adopt_recipes(&fresh.preset.material);
        if fresh.links == self.links {
            return has_moved || is_rebaked;
        }
        if self.links.stand_in.is_some() && fresh.links.stand_in.is_none() {
            // Nothing could be tuned without the effect.
            self.replace_with(fresh.clone());
            return true;
        }
        for (old, uuid) in self.links.uuids.clone() {
            if let Some((new, _)) = fresh.links.uuids.iter().find(|(_, fresh_uuid)| **fresh_uuid == uuid) {
                self.move_asset(&old, new);
            }
        }
        let was_missing =
            |path: &PathBuf| fresh.links.uuids.get(path).is_some_and(|uuid| self.links.missing_textures.contains(uuid));
        let found_pictures: Vec<_> = fresh.links.uuids.keys().filter(|path| was_missing(path)).collect();
        let is_found = |value: &Value| match value {
            Value::Texture(path) => found_pictures.contains(&path),
            Value::Recipe(recipe) => {
                found_pictures.iter().any(|path| Recipe::of_picture(path).as_ref() == Some(recipe))
            }
            _ => false,
        };
        let Material { properties, passes, .. } = &fresh.preset.material;
        let by_pass = passes
            .iter()
            .enumerate()
            .flat_map(|(pass, values)| values.properties.iter().map(move |entry| (Some(pass), entry)));
        let found: Vec<_> = properties
            .iter()
            .map(|entry| (None, entry))
            .chain(by_pass)
            .filter(|(_, (_, value))| is_found(value))
            .collect();
        for preset in self.presets_mut() {
            for (pass, (name, value)) in found.iter().copied() {
                match pass {
                    _ if preset.material.value(pass.unwrap_or(0), name).is_some() => {}
                    Some(pass) => preset.material.set_in_pass(pass, name, Some(value.clone())),
                    None => drop(preset.material.properties.insert(name.clone(), value.clone())),
                }
            }
        }
        // What vanished keeps its link, so that saving does not drop it.
        self.links.missing_textures.retain(|uuid| fresh.links.missing_textures.contains(uuid));
        self.links.uuids.extend(fresh.links.uuids.clone());
        self.links.remarks.clone_from(&fresh.links.remarks);
        true
    }

    /// Where a baked picture has been renewed or painted on, what it holds now takes the place of its old recipe.
    fn adopt_recipes(&mut self, fresh: &Material) -> bool {
        let (saved, mut changes) = (&self.saved.material, Vec::new());
        for pass in 0..saved.passes.len().max(1) {
            for name in saved.properties.keys().chain(saved.passes.iter().flat_map(|values| values.properties.keys())) {
                if let (Some(old @ Value::Recipe(_)), Some(new)) = (saved.value(pass, name), fresh.value(pass, name))
                    && old != new
                {
                    changes.push((name.clone(), old.clone(), new.clone()));
                }
            }
        }
        for (name, value) in self.presets_mut().flat_map(|preset| preset.material.values_mut()) {
            if let Some((.., new)) = changes.iter().find(|(changed, old, _)| changed == name && old == value) {
                *value = new.clone();
            }
        }
        !changes.is_empty()
    }

    pub(super) fn move_asset(&mut self, old: &Path, new: &Path) {
        for path in self.presets_mut().flat_map(Preset::paths_mut) {
            if path == old {
                *path = new.to_owned();
            }
        }
        if let Some(uuid) = self.links.uuids.remove(old) {
            self.links.uuids.insert(new.to_owned(), uuid);
        }
    }
}
