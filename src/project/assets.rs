//! Finds the files of a project that spritefx can open.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{AssetKind, Meta, natural, root_of};
use crate::source::{SourceFile, disk, paths};

/// What Creator makes or keeps for itself. Inside `assets`, these are ordinary names.
const GENERATED: [&str; 9] =
    ["library", "temp", "build", "local", "profiles", "settings", "native", "build-templates", "preview-template"];

/// The folders of a project that Creator imports from.
const IMPORTED: [&str; 3] = ["assets", "extensions", "packages"];

/// How deep a UUID is looked for around a file that is in no project, and may lie in a home folder.
const LOOSE_DEPTH: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Asset {
    pub kind: AssetKind,
    pub path: PathBuf,
    /// The path from the project's `assets`, or else from its folder, with `/`.
    pub label: String,
    lower_label: String,
}

/// A folder whose assets can name each other by UUID.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub folder: PathBuf,
    pub is_project: bool,
    max_depth: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Listing {
    /// In natural order.
    pub assets: Vec<Asset>,
    /// Whether there were more than [`Scope::MAX_FILES`] to look at.
    pub is_cut_short: bool,
}

impl Asset {
    /// The folder and the file's name.
    pub fn split_label(&self) -> (&str, &str) {
        self.label.rsplit_once('/').unwrap_or(("", &self.label))
    }
}

impl Scope {
    pub const MAX_FILES: usize = 1_000_000;

    pub fn whole(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), is_project: root_of(folder) == Some(folder), max_depth: usize::MAX }
    }

    /// The file's project. Failing that, the `assets` folder that it is in, or its own folder.
    pub fn around(file: &Path) -> Self {
        let folders = || file.ancestors().skip(1);
        let project = root_of(file).map(Self::whole).filter(|project| project.holds(file));
        let assets = || folders().filter(|folder| folder.ends_with("assets")).last().map(Self::whole);
        project.or_else(assets).unwrap_or_else(|| Self {
            folder: folders().next().unwrap_or(file).to_owned(),
            is_project: false,
            max_depth: LOOSE_DEPTH,
        })
    }

    /// Whether a path lies in the folder, and in no part of it that is skipped.
    pub fn holds(&self, path: &Path) -> bool {
        let mut inside = path.ancestors().take_while(|part| *part != self.folder);
        path.starts_with(&self.folder)
            && inside.clone().count() <= self.max_depth
            && !inside.any(|part| self.skips(part))
    }

    /// Whether Creator would import a file here.
    pub fn imports(&self, path: &Path) -> bool {
        self.is_in_imported_folder(path) && self.holds(path)
    }

    fn is_in_imported_folder(&self, path: &Path) -> bool {
        !self.is_project
            || path.strip_prefix(&self.folder).is_ok_and(|inside| IMPORTED.iter().any(|top| inside.starts_with(top)))
    }

    fn skips(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_in_assets = || {
            let mut folders = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.folder));
            folders.any(|folder| folder.ends_with("assets"))
        };
        name.starts_with('.')
            || name == "node_modules"
            || (GENERATED.iter().any(|generated| name.eq_ignore_ascii_case(generated)) && !is_in_assets())
    }

    /// What Creator would import, and what cannot be read. Teams link shared folders into projects, so links are followed.
    pub fn walk(&self) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
        let walk = WalkDir::new(&self.folder).min_depth(1).max_depth(self.max_depth).follow_links(true).into_iter();
        let mut is_first_visit = paths::first_visits();
        let is_entered = move |entry: &walkdir::DirEntry| {
            self.is_in_imported_folder(entry.path()) && !self.skips(entry.path()) && is_first_visit(entry)
        };
        walk.filter_entry(is_entered)
    }

    /// Every file that Creator would import.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let kept = self.walk().flatten();
        kept.filter(|entry| entry.file_type().is_file()).take(Self::MAX_FILES + 1).map(walkdir::DirEntry::into_path)
    }

    /// The `.meta` of some asset of this kind.
    pub fn any_meta(&self, kind: AssetKind) -> Option<Meta> {
        self.files().filter(|path| AssetKind::of(path) == Some(kind)).find_map(|path| Meta::on_disk(&path).ok()?)
    }

    /// The first TypeScript file whose text passes `test`.
    pub fn find_script(&self, test: impl Fn(&str) -> bool + Sync) -> Option<PathBuf> {
        let scripts = self.files_ending(&["ts"]).into_par_iter();
        scripts.find_first(|path| disk::text(path).is_ok_and(|file| test(&file.text)))
    }

    /// Each file with one of the extensions that can be read, in order of name.
    /// It uses no pool of threads, since each of those may be waiting for the caller.
    pub fn texts(&self, extensions: &[&str]) -> Vec<Arc<SourceFile>> {
        self.files_ending(extensions).iter().filter_map(|path| disk::text(path).ok()).collect()
    }

    pub(super) fn asset(&self, path: PathBuf, kind: AssetKind) -> Option<Asset> {
        let relative =
            path.strip_prefix(self.folder.join("assets")).or_else(|_| path.strip_prefix(&self.folder)).ok()?;
        let label = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some(Asset { kind, lower_label: label.to_lowercase(), label, path })
    }

    /// Those with one of the extensions, in order.
    pub fn files_ending(&self, extensions: &[&str]) -> Vec<PathBuf> {
        let mut found: Vec<_> =
            self.files().filter(|path| extensions.contains(&paths::extension(path).as_str())).collect();
        found.sort();
        found
    }

    pub fn list(&self) -> Listing {
        let files: Vec<_> = self.files().collect();
        let is_cut_short = files.len() > Self::MAX_FILES;
        let asset = |path: PathBuf| {
            let kind = AssetKind::of(&path).filter(|kind| is_for_sprites(*kind, &path))?;
            self.asset(path, kind)
        };
        let mut assets: Vec<_> = files.into_par_iter().filter_map(asset).collect();
        assets.par_sort_by_cached_key(|asset| natural::sort_key(&asset.label));
        Listing { assets, is_cut_short }
    }
}

impl Listing {
    /// The places of the assets whose label holds every word of the query, in any case.
    pub fn search(&self, query: &str) -> impl Iterator<Item = usize> {
        let words: Vec<_> = query.split_whitespace().map(|word| word.to_lowercase().replace('\\', "/")).collect();
        (0..self.assets.len())
            .filter(move |index| words.iter().all(|word| self.assets[*index].lower_label.contains(word)))
    }
}

/// A particle system is a `.plist` too, and most clips only move nodes.
fn is_for_sprites(kind: AssetKind, path: &Path) -> bool {
    let mark = match kind {
        AssetKind::Atlas => "<key>frames</key>",
        AssetKind::Clip => "\"spriteFrame\"",
        AssetKind::Font => return false,
        _ => return true,
    };
    disk::text(path).is_ok_and(|file| file.text.contains(mark))
}
