//! A material's recipes as the pictures that Creator needs, and those pictures as recipes again.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::DocumentProblem;
use super::links::Links;
use crate::material::mtl::{MaterialFile, Shape};
use crate::material::{Controls, Material, Value};
use crate::recipe::{Baking, Recipe};
use crate::source::save::Planned;
use crate::source::{Diagnostic, Workspace, disk};

/// What a material's recipes became.
#[derive(Default)]
pub(super) struct Baked {
    /// How the material names each picture.
    pub uuids: HashMap<PathBuf, String>,
    pub files: Vec<Planned>,
}

/// Puts a picture in place of each recipe that the effect has a property for. `path` is where the material will be.
/// `as_opened` is for the material's own file: a picture that someone has renewed since is not replaced.
pub(super) fn bake(
    material: &mut Material,
    as_opened: Option<&Material>,
    controls: &Controls,
    path: &Path,
    shape: Shape,
    workspace: &Workspace,
) -> Result<Baked, Diagnostic> {
    let recipes: Vec<&Recipe> = material.recipes().collect();
    if recipes.is_empty() {
        return Ok(Baked::default());
    }
    let replaced = disk::text(path).and_then(MaterialFile::parse);
    let earlier = replaced.map(|file| Links::resolve(path, &file, &workspace.files()).1.uuids).unwrap_or_default();
    let is_known = |picture: &PathBuf| {
        let recipe = Recipe::of_picture(picture);
        as_opened.is_none_or(|opened| opened.recipes().any(|known| Some(known) == recipe.as_ref()))
    };
    let earlier = earlier.into_keys().filter(is_known);
    let mut baking = Baking::new(path, shape.traits().generation, earlier, material.textures(), &recipes);
    let mut uuids = HashMap::new();
    for (name, value) in material.values_mut() {
        let (Value::Recipe(recipe), Some(control)) = (&*value, controls.properties.get(name)) else { continue };
        if control.numbers().is_some() || control.is_cube() {
            continue;
        }
        let (picture, meta) = baking.picture(name, recipe)?;
        let uuid = meta.uuid().ok_or_else(|| DocumentProblem::NoUuid.error().in_file(&picture))?;
        let link = match meta.texture() {
            Some(texture) if shape.traits().links_sub_textures => format!("{uuid}@{}", texture.id),
            _ => uuid.to_owned(),
        };
        uuids.insert(picture.clone(), link);
        *value = Value::Texture(picture);
    }
    Ok(Baked { uuids, files: baking.files })
}

/// Puts its recipe in place of each baked picture that is as it was written.
pub(super) fn restore_recipes(material: &mut Material) {
    for (_, value) in material.values_mut() {
        if let Value::Texture(picture) = value
            && let Some(recipe) = Recipe::of_picture(picture)
        {
            *value = Value::Recipe(recipe);
        }
    }
}
