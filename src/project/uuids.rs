//! Finds an asset by the UUID in its `.meta`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::{AssetKind, Meta, Scope};
use crate::source::disk::Stamp;
use crate::source::{Workspace, disk, lock};

/// Those of effects, pictures and atlases, for eight projects.
const MAX_INDEXES: usize = 24;

/// What was last read of the `.meta` files of one kind of asset.
#[derive(Default)]
struct Index {
    by_path: HashMap<PathBuf, (Stamp, Vec<String>)>,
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
        self.search(uuid, &[kind], user, |path| Vec::from_iter(uuid_of(path)))
    }

    /// The picture or atlas that holds a sprite frame. In 2.x, the frame's UUID is unlike its asset's.
    pub fn find_frame(&mut self, uuid: &str, user: &Path) -> Option<PathBuf> {
        self.search(uuid, &[AssetKind::Image, AssetKind::Atlas], user, uuids_in)
    }

    fn search(
        &mut self,
        uuid: &str,
        kinds: &[AssetKind],
        user: &Path,
        read: fn(&Path) -> Vec<String>,
    ) -> Option<PathBuf> {
        let uuid = uuid.split('@').next().unwrap_or(uuid).to_lowercase();
        let nearness = |path: &&PathBuf| path.components().zip(user.components()).take_while(|(a, b)| a == b).count();
        let look_in = |index: Arc<Index>| {
            let still_true = |path: &&PathBuf| path.is_file() && read(path).contains(&uuid);
            index.by_uuid.get(&uuid)?.iter().filter(still_true).max_by_key(nearness).cloned()
        };
        let known = kinds.iter().find_map(|kind| look_in(self.remembered(*kind)?));
        known.or_else(|| kinds.iter().find_map(|kind| look_in(self.refresh(*kind))))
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
            let uuids = match old.by_path.get(&path) {
                Some((old_stamp, uuids)) if *old_stamp == stamp => uuids.clone(),
                _ => uuids_in(&path),
            };
            Some((path, (stamp, uuids)))
        };
        let paths: Vec<_> = self.scope.files().filter(|path| AssetKind::of(path) == Some(kind)).collect();
        let mut index = Index { by_path: paths.into_par_iter().filter_map(read).collect(), ..Index::default() };
        for (path, (_, uuids)) in &index.by_path {
            for uuid in uuids {
                index.by_uuid.entry(uuid.clone()).or_default().push(path.clone());
            }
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

/// In lower case: the asset's own, and those of its 2.x sub-assets.
fn uuids_in(asset: &Path) -> Vec<String> {
    let Ok(Some(meta)) = Meta::on_disk(asset) else { return Vec::new() };
    let inner = meta.sub_assets().map(|(_, uuid)| uuid).filter(|uuid| !uuid.contains('@'));
    meta.uuid().into_iter().chain(inner).map(str::to_lowercase).collect()
}
