//! Has the system watch the files' folders, so that a save by rename, or a file that does not exist yet, is seen too.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::source::{changes, lock, reason_of};
use crate::words::Text;

pub struct Watcher {
    backend: Result<RecommendedWatcher, Text>,
    state: Arc<Mutex<State>>,
    folders: BTreeSet<PathBuf>,
    fault: Option<Text>,
}

#[derive(Default)]
struct State {
    /// From each path that an event may name to the files that it concerns.
    triggers: HashMap<String, Vec<PathBuf>>,
    /// Folders that were moved or deleted: their watch is gone, even if another now stands in their place.
    replaced: BTreeSet<String>,
}

impl Watcher {
    pub fn new(on_change: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(State::default()));
        let shared = state.clone();
        let handler = move |event: notify::Result<Event>| {
            let changed = lock(&shared).concerned_by(event.ok());
            if !changed.is_empty() {
                on_change(changed);
            }
        };
        let backend = RecommendedWatcher::new(handler, changes::watcher_config());
        Self { backend: backend.map_err(|error| reason_of(&error)), state, folders: BTreeSet::new(), fault: None }
    }

    /// Replaces the set of files. Returns whether anything is watched that was not before.
    pub fn watch(&mut self, files: &BTreeSet<PathBuf>) -> bool {
        let mut triggers: HashMap<String, Vec<PathBuf>> = HashMap::new();
        let mut holding = BTreeSet::new();
        for file in files.iter().filter(|file| file.is_absolute()) {
            let link_target = dunce::canonicalize(file).ok();
            for (folder, entry) in [file].into_iter().chain(&link_target).filter_map(|path| nearest_existing(path)) {
                for path in entry.ancestors() {
                    triggers.entry(key(path)).or_default().push(file.clone());
                }
                holding.insert(folder);
            }
        }
        // Linux alone says nothing when a folder further up is moved away, so there those are watched too.
        let levels = if cfg!(target_os = "linux") { usize::MAX } else { 1 };
        let folders: BTreeSet<PathBuf> =
            holding.iter().flat_map(|folder| folder.ancestors().take(levels)).map(Path::to_owned).collect();
        let has_new_file = {
            let known = &lock(&self.state).triggers;
            triggers.keys().any(|path| !known.contains_key(path))
        };
        let replaced =
            std::mem::replace(&mut *lock(&self.state), State { triggers, replaced: BTreeSet::new() }).replaced;
        let Ok(backend) = &mut self.backend else { return false };
        for gone in self.folders.extract_if(.., |folder| {
            !folders.contains(folder) || folder.ancestors().any(|above| replaced.contains(&key(above)))
        }) {
            backend.unwatch(&gone).ok();
        }
        let watched_before = self.folders.len();
        self.fault = None;
        for folder in &folders - &self.folders {
            match backend.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => _ = self.folders.insert(folder),
                Err(error) if holding.contains(&folder) => self.fault = Some(reason_of(&error)),
                Err(_) => {}
            }
        }
        has_new_file || self.folders.len() > watched_before
    }

    pub fn fault(&self) -> Option<&Text> {
        self.backend.as_ref().err().or(self.fault.as_ref())
    }
}

impl State {
    fn concerned_by(&mut self, event: Option<Event>) -> Vec<PathBuf> {
        let Some(event) = event.filter(|event| !event.need_rescan()) else {
            // The system dropped events, as in a checkout of thousands of files.
            self.replaced.extend(self.triggers.keys().cloned());
            return self.triggers.values().flatten().cloned().collect();
        };
        let is_gone = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        // A folder's own time changes whenever an entry in it does.
        let is_noise = |path: &Path| matches!(event.kind, EventKind::Modify(_)) && !is_gone && path.is_dir();
        let mut changed = Vec::new();
        for path in &event.paths {
            let Some(files) = self.triggers.get(&key(path)) else { continue };
            if is_noise(path) {
                continue;
            }
            changed.extend(files.iter().cloned());
            if is_gone {
                self.replaced.insert(key(path));
            }
        }
        changed
    }
}

/// The nearest folder above `path` that exists, by its real name as macOS reports it, and the entry in it that leads to `path`.
fn nearest_existing(path: &Path) -> Option<(PathBuf, PathBuf)> {
    path.ancestors().find_map(|entry| {
        let folder = dunce::canonicalize(entry.parent()?).ok()?;
        let entry = folder.join(entry.file_name()?);
        Some((folder, entry))
    })
}

/// macOS ignores letter case, so an include may be spelt otherwise than its file.
fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
