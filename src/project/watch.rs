//! Lists a project on another thread, and again whenever its files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::{EventKindMask, RecursiveMode, Watcher};

use super::{AssetKind, Listing, Scope, Uuids, Version, version_of_project};
use crate::source::Workspace;

/// Changes are gathered until there has been none for this long...
const QUIET: Duration = Duration::from_millis(100);
/// ...or for this long in all, so that the list keeps up with a long checkout.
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
    signals: Sender<Signal>,
    updates: Receiver<Update>,
}

pub struct Update {
    pub listing: Arc<Listing>,
    pub version: Option<Version>,
    /// The assets that were written since the last update, themselves or their `.meta`.
    pub changed: HashSet<PathBuf>,
}

enum Signal {
    /// With no paths, events were lost.
    Changed(Vec<PathBuf>),
    Stop,
}

impl ProjectWatch {
    /// `wake` is called, on the other thread, whenever there is an update to take.
    pub fn start(folder: &Path, workspace: Workspace, wake: impl Fn() + Send + 'static) -> Self {
        let ((signals, signalled), (updated, updates)) = (mpsc::channel(), mpsc::channel());
        let (folder, events) = (folder.to_owned(), signals.clone());
        std::thread::spawn(move || {
            follow(&folder, &workspace, events, &signalled, |update| {
                updated.send(update).ok();
                wake();
            });
        });
        Self { signals, updates }
    }

    /// Never waits.
    pub fn updates(&self) -> impl Iterator<Item = Update> {
        self.updates.try_iter()
    }
}

impl Drop for ProjectWatch {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
    }
}

fn follow(
    folder: &Path,
    workspace: &Workspace,
    events: Sender<Signal>,
    signals: &Receiver<Signal>,
    publish: impl Fn(Update),
) {
    let forward = move |event: notify::Result<notify::Event>| {
        events.send(Signal::Changed(event.map(|event| event.paths).unwrap_or_default())).ok();
    };
    let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_poll_interval(POLL);
    let mut watcher = SystemWatcher::new(forward, config).ok();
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
        let Some(paths) = next_burst(scope, signals, if is_watched { Duration::MAX } else { POLL }) else { return };
        // A folder that was replaced needs a new watch.
        watched.retain(|folder| !paths.contains(folder));
        let asset_of = |path: PathBuf| {
            if path.extension().is_some_and(|own| own == "meta") { path.with_extension("") } else { path }
        };
        changed = paths.into_iter().map(asset_of).filter(|path| AssetKind::of(path).is_some()).collect();
    }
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

/// Waits up to `patience` for a change that matters, and gathers those that follow. Nothing once told to stop.
fn next_burst(scope: &Scope, signals: &Receiver<Signal>, patience: Duration) -> Option<HashSet<PathBuf>> {
    let (mut paths, mut began) = (HashSet::new(), None::<Instant>);
    while began.is_none_or(|began| began.elapsed() < LONGEST_BURST) {
        match signals.recv_timeout(if began.is_some() { QUIET } else { patience }) {
            Ok(Signal::Changed(new)) if new.is_empty() || new.iter().any(|path| scope.holds(path)) => {
                paths.extend(new);
                began.get_or_insert_with(Instant::now);
            }
            Ok(Signal::Changed(_)) => {}
            Err(RecvTimeoutError::Timeout) => break,
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
    Some(paths)
}
