//! Finds an asset by the UUID in its `.meta`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::{AssetKind, Meta, Scope};
use crate::source::disk::Stamp;
use crate::source::{Workspace, disk, lock};

/// Those of effects and of pictures, for eight projects.
const MAX_INDEXES: usize = 16;

/// What was last read of the `.meta` files of one kind of asset.
#[derive(Default)]
struct Index {
    by_path: HashMap<PathBuf, (Stamp, Option<String>)>,
    /// Copying a folder outside Creator leaves several assets with one UUID.
    by_uuid: HashMap<String, Vec<PathBuf>>,
}

type Key = (Scope, AssetKind);

/// A workspace's indexes, the newest first.
#[derive(Default)]
struct Indexes(Mutex<Vec<(Key, Arc<Index>)>>);

/// One round of look-ups. Indexes outlive it, since a large project takes a while to read; so every answer is checked
/// against its `.meta`, and the first miss of a round looks at the disk again.
pub struct Uuids {
    scope: Scope,
    indexes: Arc<Indexes>,
    refreshed: HashMap<AssetKind, Arc<Index>>,
}

impl Uuids {
    pub fn new(scope: Scope, workspace: &Workspace) -> Self {
        Self { scope, indexes: workspace.cache(), refreshed: HashMap::new() }
    }

    /// The asset with this UUID, or that holds the 3.x sub-asset `UUID@id`. Of several, the one nearest to `user`.
    pub fn find(&mut self, uuid: &str, kind: AssetKind, user: &Path) -> Option<PathBuf> {
        let uuid = uuid.split('@').next().unwrap_or(uuid).to_lowercase();
        let nearness = |path: &&PathBuf| path.components().zip(user.components()).take_while(|(a, b)| a == b).count();
        let look_in = |index: &Index| {
            let still_true = |path: &&PathBuf| path.is_file() && uuid_of(path).as_ref() == Some(&uuid);
            index.by_uuid.get(&uuid)?.iter().filter(still_true).max_by_key(nearness).cloned()
        };
        self.remembered(kind).and_then(|index| look_in(&index)).or_else(|| look_in(&self.refresh(kind)))
    }

    /// Reads now what a material's look-ups will need.
    pub fn prepare(&mut self) {
        self.refresh(AssetKind::Effect);
        self.refresh(AssetKind::Image);
    }

    fn remembered(&self, kind: AssetKind) -> Option<Arc<Index>> {
        let indexes = lock(&self.indexes.0);
        let (_, index) = indexes.iter().find(|(key, _)| key.0 == self.scope && key.1 == kind)?;
        Some(index.clone())
    }

    fn refresh(&mut self, kind: AssetKind) -> Arc<Index> {
        if let Some(index) = self.refreshed.get(&kind) {
            return index.clone();
        }
        let old = self.remembered(kind).unwrap_or_default();
        let read = |path: PathBuf| {
            let stamp = disk::stamp(&Meta::path_for(&path))?;
            let uuid = match old.by_path.get(&path) {
                Some((old_stamp, uuid)) if *old_stamp == stamp => uuid.clone(),
                _ => uuid_of(&path),
            };
            Some((path, (stamp, uuid)))
        };
        let paths: Vec<_> = self.scope.files().filter(|path| AssetKind::of(path) == Some(kind)).collect();
        let mut index = Index { by_path: paths.into_par_iter().filter_map(read).collect(), ..Index::default() };
        for (path, uuid) in index.by_path.iter().filter_map(|(path, (_, uuid))| Some((path, uuid.clone()?))) {
            index.by_uuid.entry(uuid).or_default().push(path.clone());
        }
        for paths in index.by_uuid.values_mut() {
            paths.sort();
        }

        let (key, index) = ((self.scope.clone(), kind), Arc::new(index));
        let mut all = lock(&self.indexes.0);
        all.retain(|(other, _)| *other != key);
        all.insert(0, (key, index.clone()));
        all.truncate(MAX_INDEXES);
        self.refreshed.insert(kind, index.clone());
        index
    }
}

/// In lower case. Nothing if the asset has no readable `.meta`.
pub fn uuid_of(asset: &Path) -> Option<String> {
    Meta::on_disk(asset).ok()??.uuid().map(str::to_lowercase)
}
