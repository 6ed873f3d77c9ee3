//! Which UUIDs each material, scene and prefab of a project names. It searches their text, and parses none.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::{Asset, AssetKind, Scope, natural, uuid_of};
use crate::source::disk::{self, Stamp};
use crate::source::{Workspace, lock};

const LINK_KEY: &str = "\"__uuid__\"";
/// Far more than Creator can open.
const MAX_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Mentions {
    files: HashMap<PathBuf, Arc<Mentioner>>,
}

struct Mentioner {
    asset: Asset,
    stamp: Stamp,
    /// In lower case.
    uuids: HashSet<String>,
}

/// The last that a workspace made, of which only the changed files are read again.
#[derive(Default)]
struct Latest(Mutex<Arc<Mentions>>);

impl Mentions {
    pub fn of(scope: &Scope, workspace: &Workspace) -> Arc<Self> {
        let latest = workspace.cache::<Latest>();
        let old = lock(&latest.0).clone();
        let read = |(path, kind): (PathBuf, AssetKind)| {
            let stamp = disk::stamp(&path)?;
            let mentioner = match old.files.get(&path) {
                Some(known) if known.stamp == stamp => known.clone(),
                _ => Arc::new(Mentioner { asset: scope.asset(path.clone(), kind)?, stamp, uuids: uuids_in(&path) }),
            };
            Some((path, mentioner))
        };
        let mut wanted = Vec::new();
        for path in scope.files() {
            if let Some(kind @ (AssetKind::Material | AssetKind::Scene | AssetKind::Prefab)) = AssetKind::of(&path) {
                wanted.push((path, kind));
            }
        }
        let mentions = Arc::new(Self { files: wanted.into_par_iter().filter_map(read).collect() });
        *lock(&latest.0) = mentions.clone();
        mentions
    }

    /// Those that name an effect, by their own UUIDs.
    pub fn materials_of(&self, effect_uuid: &str) -> HashMap<String, PathBuf> {
        let users = self
            .files
            .values()
            .filter(|file| file.asset.kind == AssetKind::Material && file.uuids.contains(effect_uuid));
        users.filter_map(|file| Some((uuid_of(&file.asset.path)?, file.asset.path.clone()))).collect()
    }

    /// The scenes and prefabs that name one of some assets, or a prefab that holds one, in natural order.
    /// Each comes with whether it names one itself.
    pub fn holders_of<'a>(&self, uuids: impl Iterator<Item = &'a String>) -> Vec<(Asset, bool)> {
        let mut others: Vec<_> = self.files.values().filter(|file| file.asset.kind != AssetKind::Material).collect();
        let (mut sought, mut is_direct, mut holders) = (uuids.cloned().collect::<HashSet<_>>(), true, Vec::new());
        while !sought.is_empty() {
            let found: Vec<_> = others.extract_if(.., |file| !file.uuids.is_disjoint(&sought)).collect();
            let prefabs = found.iter().filter(|file| file.asset.kind == AssetKind::Prefab);
            sought = prefabs.filter_map(|file| uuid_of(&file.asset.path)).collect();
            holders.extend(found.into_iter().map(|file| (file.asset.clone(), is_direct)));
            is_direct = false;
        }
        holders.sort_by_cached_key(|(asset, _)| natural::sort_key(&asset.label));
        holders
    }
}

fn uuids_in(path: &Path) -> HashSet<String> {
    let Ok(file) = disk::text_within(path, MAX_BYTES) else { return HashSet::new() };
    let after_keys = file.text.split(LINK_KEY).skip(1);
    after_keys.filter_map(|rest| rest.split('"').nth(1)).map(str::to_lowercase).collect()
}
