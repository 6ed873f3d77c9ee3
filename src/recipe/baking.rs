//! Chooses the PNG file for each recipe of a material or a script, and plans what to write.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Recipe;
use crate::project::{AssetKind, Generation, Meta, Scope};
use crate::source::save::{self, Kind, Planned, Target};
use crate::source::{Diagnostic, disk, paths};
use crate::words::text;

/// Plans first and writes later. It replaces only a picture that was baked for the same file and property, and is unedited.
pub struct Baking<'a> {
    /// The file that will use the pictures, which they lie beside and are named after.
    user: &'a Path,
    generation: Generation,
    /// The unedited pictures that the file used before.
    earlier: Vec<(PathBuf, Recipe)>,
    /// Pictures that must stay as they are, or as they have been planned.
    taken: HashSet<PathBuf>,
    baked: Vec<(Recipe, PathBuf, Meta)>,
    pub files: Vec<Planned>,
}

impl<'a> Baking<'a> {
    /// `earlier` are the pictures that the file used before. It will use `pictures` and `recipes` now.
    pub fn new<'b>(
        user: &'a Path,
        generation: Generation,
        earlier: impl IntoIterator<Item = PathBuf>,
        pictures: impl IntoIterator<Item = &'b PathBuf>,
        recipes: &[&Recipe],
    ) -> Self {
        let mut earlier: Vec<_> =
            earlier.into_iter().filter_map(|path| Recipe::of_picture(&path).map(|recipe| (path, recipe))).collect();
        earlier.sort_by(|first, second| first.0.cmp(&second.0));
        let unchanged = earlier.iter().filter(|(_, recipe)| recipes.contains(&recipe)).map(|(path, _)| path.clone());
        let taken = pictures.into_iter().cloned().chain(unchanged).collect();
        Self { user, generation, earlier, taken, baked: Vec::new(), files: Vec::new() }
    }

    /// The name that a property's picture has unless it is taken.
    pub fn usual_path(user: &Path, property: &str) -> PathBuf {
        let plain: String = property.chars().filter(|c| c.is_alphanumeric() || *c == '_').collect();
        user.with_file_name(format!("{}-{plain}.png", paths::stem(user)))
    }

    /// The recipe's picture, and its `.meta`.
    pub fn picture(&mut self, property: &str, recipe: &Recipe) -> Result<(PathBuf, Meta), Diagnostic> {
        if let Some((_, path, meta)) = self.baked.iter().find(|(known, ..)| known == recipe) {
            return Ok((path.clone(), meta.clone()));
        }
        let unchanged = self.earlier.iter().find(|(_, known)| known == recipe).map(|(path, _)| path.clone());
        let path = match unchanged {
            Some(path) => path,
            None => self.plan(property, recipe)?,
        };
        let meta = Meta::on_disk(&path)?.unwrap_or_else(|| {
            let mut meta = Meta::new(AssetKind::Image, self.generation, self.sibling().as_ref());
            meta.import_as_texture(&paths::stem(&path), recipe.sampling());
            self.files.push((Target::new(Meta::path_for(&path), Kind::New), meta.to_json().into()));
            meta
        });
        self.taken.insert(path.clone());
        self.baked.push((recipe.clone(), path.clone(), meta.clone()));
        Ok((path, meta))
    }

    fn plan(&mut self, property: &str, recipe: &Recipe) -> Result<PathBuf, Diagnostic> {
        // Its `.meta` stays, so the new picture must be sampled as the old one was.
        let is_renewable =
            |path: &Path| self.earlier.iter().any(|(own, old)| own == path && old.sampling() == recipe.sampling());
        let is_free = |path: &Path| [path, &Meta::path_for(path)].iter().all(|path| path.symlink_metadata().is_err());
        let usual = Self::usual_path(self.user, property);
        let names = || paths::numbered(&usual).filter(|path| !self.taken.contains(path));
        let path = names().find(|path| is_renewable(path) || is_free(path)).unwrap_or_default();
        let kind = if is_renewable(&path) { Kind::Revision(disk::undecoded(&path)?) } else { Kind::New };
        let bytes = recipe
            .to_png()
            .map_err(|error| save::unwritable(&path, text!(recipe_unwritable, reason = error.to_string())))?;
        self.files.push((Target::new(&path, kind), bytes));
        Ok(path)
    }

    fn sibling(&self) -> Option<Meta> {
        Scope::around(self.user).any_meta(AssetKind::Image)
    }
}
