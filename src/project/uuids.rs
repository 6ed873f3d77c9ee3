//! Finds an asset by the UUID in its `.meta`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::{AssetKind, Meta, Scope};
use crate::source::disk::Stamp;
use crate::source::{Workspace, disk, lock, paths};

/// Those of each kind of asset, for about eight projects.
const MAX_INDEXES: usize = 64;

/// The files that give a material a texture, besides the pictures that spritefx reads.
const OTHER_TEXTURE_EXTENSIONS: [&str; 15] =
    ["rt", "cubemap", "fbx", "gltf", "glb", "hdr", "exr", "psd", "tif", "tiff", "gif", "pvr", "pkm", "astc", "ktx"];

/// The assets of one index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Of(AssetKind),
    OtherTextures,
}

impl Group {
    fn holds(self, path: &Path) -> bool {
        match self {
            Self::Of(kind) => AssetKind::of(path) == Some(kind),
            Self::OtherTextures => OTHER_TEXTURE_EXTENSIONS.contains(&paths::extension(path).as_str()),
        }
    }
}

/// What was last read of the `.meta` files of one kind of asset.
#[derive(Default)]
struct Index {
    by_path: HashMap<PathBuf, (Stamp, Vec<String>)>,
    /// Copying a folder outside Creator leaves several assets with one UUID.
    by_uuid: HashMap<String, Vec<PathBuf>>,
    /// Whether a miss is believed, and does not look at the disk again.
    is_final: bool,
}

type Key = (Scope, Group);

/// A workspace's indexes, the newest first.
#[derive(Default)]
struct Indexes(Mutex<Vec<(Key, Arc<Index>)>>);

/// One round of look-ups. Indexes outlive it, since a large project takes a while to read; so every answer is checked
/// against its `.meta`, and the first miss of a round looks at the disk again.
pub struct Uuids {
    scope: Scope,
    indexes: Arc<Indexes>,
    refreshed: HashMap<Group, Arc<Index>>,
}

impl Uuids {
    pub fn new(scope: Scope, workspace: &Workspace) -> Self {
        Self { scope, indexes: workspace.cache(), refreshed: HashMap::new() }
    }

    /// The asset with this UUID, or that holds the 3.x sub-asset `UUID@id`. Of several, the one nearest to `user`.
    pub fn find(&mut self, uuid: &str, kind: AssetKind, user: &Path) -> Option<PathBuf> {
        self.search(uuid, &[Group::Of(kind)], user, |path| Vec::from_iter(uuid_of(path)))
    }

    /// The picture or atlas that holds a sprite frame. In 2.x, the frame's UUID is unlike its asset's.
    pub fn find_frame(&mut self, uuid: &str, user: &Path) -> Option<PathBuf> {
        self.search(uuid, &[AssetKind::Image, AssetKind::Atlas].map(Group::Of), user, uuids_in)
    }

    /// The render texture, model, cube map or unread kind of picture that holds a texture.
    pub fn find_other_texture(&mut self, uuid: &str, user: &Path) -> Option<PathBuf> {
        self.search(uuid, &[Group::OtherTextures], user, uuids_in)
    }

    fn search(&mut self, uuid: &str, groups: &[Group], user: &Path, read: fn(&Path) -> Vec<String>) -> Option<PathBuf> {
        let uuid = uuid.split('@').next().unwrap_or(uuid).to_lowercase();
        let nearness = |path: &&PathBuf| path.components().zip(user.components()).take_while(|(a, b)| a == b).count();
        let look_in = |index: Arc<Index>| {
            let still_true = |path: &&PathBuf| path.is_file() && read(path).contains(&uuid);
            index.by_uuid.get(&uuid)?.iter().filter(still_true).max_by_key(nearness).cloned()
        };
        let known = groups.iter().find_map(|group| look_in(self.remembered(*group)?));
        known.or_else(|| groups.iter().find_map(|group| look_in(self.refresh(*group))))
    }

    /// Reads now what a material's look-ups will need.
    pub fn prepare(&mut self) {
        self.refresh(Group::Of(AssetKind::Effect));
        self.refresh(Group::Of(AssetKind::Image));
    }

    /// The same, once and for all, for a command that opens many materials: each lost asset would cost a search.
    pub fn prepare_for_good(&self) {
        let files: Vec<_> = self.scope.files().collect();
        for group in [Group::Of(AssetKind::Effect), Group::Of(AssetKind::Image), Group::OtherTextures] {
            self.remember(group, Index { is_final: true, ..self.read_index(group, &files) });
        }
    }

    fn remembered(&self, group: Group) -> Option<Arc<Index>> {
        let indexes = lock(&self.indexes.0);
        let (_, index) = indexes.iter().find(|(key, _)| key.0 == self.scope && key.1 == group)?;
        Some(index.clone())
    }

    fn refresh(&mut self, group: Group) -> Arc<Index> {
        if let Some(index) = self.refreshed.get(&group) {
            return index.clone();
        }
        let index = match self.remembered(group) {
            Some(index) if index.is_final => index,
            _ => self.remember(group, self.read_index(group, &Vec::from_iter(self.scope.files()))),
        };
        self.refreshed.insert(group, index.clone());
        index
    }

    fn read_index(&self, group: Group, files: &[PathBuf]) -> Index {
        let old = self.remembered(group).unwrap_or_default();
        let read = |path: PathBuf| {
            let stamp = disk::stamp(&Meta::path_for(&path))?;
            let uuids = match old.by_path.get(&path) {
                Some((old_stamp, uuids)) if *old_stamp == stamp => uuids.clone(),
                _ => uuids_in(&path),
            };
            Some((path, (stamp, uuids)))
        };
        let paths: Vec<_> = files.iter().filter(|path| group.holds(path)).cloned().collect();
        let mut index = Index { by_path: paths.into_par_iter().filter_map(read).collect(), ..Index::default() };
        for (path, (_, uuids)) in &index.by_path {
            for uuid in uuids {
                index.by_uuid.entry(uuid.clone()).or_default().push(path.clone());
            }
        }
        for paths in index.by_uuid.values_mut() {
            paths.sort();
        }
        index
    }

    fn remember(&self, group: Group, index: Index) -> Arc<Index> {
        let (key, index) = ((self.scope.clone(), group), Arc::new(index));
        let mut all = lock(&self.indexes.0);
        all.retain(|(other, _)| *other != key);
        all.insert(0, (key, index.clone()));
        all.truncate(MAX_INDEXES);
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
