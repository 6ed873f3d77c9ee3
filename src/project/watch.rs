//! Lists a project on another thread, and again whenever its files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{RecursiveMode, Watcher};

use super::{AssetKind, Listing, Scope, Uuids, Version, version_of_project};
use crate::source::Workspace;
use crate::source::changes::{self, Inbox, News, Remote};

/// A save is several changes, to an asset and to its `.meta`. They are gathered until there is none for this long.
const QUIET: Duration = Duration::from_millis(100);
/// Gathering ends after this long anyway, so that the list keeps up with a long checkout.
const LONGEST_BURST: Duration = Duration::from_secs(1);
/// How often a folder is listed when the system does not watch it.
const POLL: Duration = Duration::from_secs(2);

/// Windows will not rename or move a folder while anything below it is watched, so there the project is polled.
#[cfg(windows)]
type SystemWatcher = notify::PollWatcher;
#[cfg(not(windows))]
type SystemWatcher = notify::RecommendedWatcher;

/// Dropping it ends the thread.
pub struct ProjectWatch {
    _remote: Remote,
    updates: Receiver<Update>,
}

pub struct Update {
    pub listing: Arc<Listing>,
    pub version: Option<Version>,
    /// The assets that were written since the last update, themselves or their `.meta`.
    pub changed: HashSet<PathBuf>,
}

impl ProjectWatch {
    /// `wake` is called, on the other thread, whenever there is an update to take.
    pub fn start(folder: &Path, workspace: Workspace, wake: impl Fn() + Send + 'static) -> Self {
        let ((remote, inbox), (outbox, updates)) = (changes::channel(), mpsc::channel());
        let folder = folder.to_owned();
        std::thread::spawn(move || {
            follow(&folder, &workspace, &inbox, |update| {
                outbox.send(update).ok();
                wake();
            });
        });
        Self { _remote: remote, updates }
    }

    /// Never waits.
    pub fn updates(&self) -> impl Iterator<Item = Update> {
        self.updates.try_iter()
    }
}

fn follow(folder: &Path, workspace: &Workspace, inbox: &Inbox, publish: impl Fn(Update)) {
    let (whole, report) = (Scope::whole(folder), inbox.reporter());
    let forward = move |event: notify::Result<notify::Event>| {
        // With no paths, events were lost.
        let paths = event.map(|event| event.paths).unwrap_or_default();
        if paths.is_empty() || paths.iter().any(|path| whole.holds(path)) {
            report(paths);
        }
    };
    let mut watcher = SystemWatcher::new(forward, changes::watcher_config().with_poll_interval(POLL)).ok();
    let (mut watched, mut changed, mut last) = (HashSet::new(), HashSet::new(), None);
    loop {
        // The folder may have become a project meanwhile.
        let scope = &Scope::whole(folder);
        // Watch before listing, so that nothing falls between the two.
        let is_watched = watcher.as_mut().is_some_and(|watcher| watch_folders(scope, watcher, &mut watched));
        let listing = Arc::new(scope.list());
        if last.as_ref() != Some(&listing) || !changed.is_empty() {
            let version = version_of_project(&scope.folder, &workspace.files());
            publish(Update { listing: listing.clone(), version, changed });
        }
        if last.replace(listing).is_none() {
            Uuids::new(scope.clone(), workspace).prepare();
        }
        let Some(paths) = next_changes(inbox, if is_watched { Duration::MAX } else { POLL }) else { return };
        // A folder that was replaced needs a new watch.
        watched.retain(|folder| !paths.contains(folder));
        let asset_of = |path: PathBuf| {
            if path.extension().is_some_and(|extension| extension == "meta") { path.with_extension("") } else { path }
        };
        changed = paths.into_iter().map(asset_of).filter(|path| AssetKind::of(path).is_some()).collect();
    }
}

/// Nothing once told to stop.
fn next_changes(inbox: &Inbox, patience: Duration) -> Option<HashSet<PathBuf>> {
    let mut paths = match inbox.wait(patience) {
        News::Changed(first) => HashSet::from_iter(first),
        News::Quiet => return Some(HashSet::new()),
        News::Stop => return None,
    };
    let began = Instant::now();
    while began.elapsed() < LONGEST_BURST {
        match inbox.wait(QUIET) {
            News::Changed(more) => paths.extend(more),
            News::Quiet => break,
            News::Stop => return None,
        }
    }
    Some(paths)
}

/// Each top folder has its own watch, since `library` and `temp` are huge and never still. False if any failed.
fn watch_folders(scope: &Scope, watcher: &mut SystemWatcher, watched: &mut HashSet<PathBuf>) -> bool {
    let inside = scope.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let tops = inside.filter(|path| path.is_dir() && scope.imports(path)).map(|path| (path, RecursiveMode::Recursive));
    let mut is_complete = true;
    for (folder, mode) in [(scope.folder.clone(), RecursiveMode::NonRecursive)].into_iter().chain(tops) {
        if watched.contains(&folder) || watcher.watch(&folder, mode).is_ok() {
            watched.insert(folder);
        } else {
            is_complete = false;
        }
    }
    is_complete
}
