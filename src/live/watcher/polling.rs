//! Looks at each file's size and time, many times a second, and holds nothing open in between.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::source::disk::{Stamp, stamp};
use crate::source::lock;
use crate::words::Text;

/// About a frame, and longer than a tick of the clock that Windows stamps files with.
const SHORTEST_PAUSE: Duration = Duration::from_millis(16);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// The pause is this many times as long as the looking took, so that many files or a slow disk cost little.
const PAUSE_PER_WORK: u32 = 100;

pub struct Watcher {
    files: Arc<Mutex<BTreeMap<PathBuf, Seen>>>,
}

struct Seen {
    stamp: Option<Stamp>,
    /// A second save within the same tick leaves the stamp as it is, so each change is reported once more.
    has_just_changed: bool,
}

impl Watcher {
    pub fn new(on_change: impl Fn(Vec<PathBuf>) + Send + 'static) -> Self {
        let files = Arc::new(Mutex::new(BTreeMap::new()));
        let watched = Arc::downgrade(&files);
        std::thread::spawn(move || {
            while let Some(files) = watched.upgrade() {
                let began = Instant::now();
                let changed = poll(&mut lock(&files));
                let pause = (began.elapsed() * PAUSE_PER_WORK).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
                if !changed.is_empty() {
                    on_change(changed);
                }
                std::thread::sleep(pause);
            }
        });
        Self { files }
    }

    /// Replaces the set of files. Returns whether anything is watched that was not before.
    pub fn watch(&mut self, wanted: &BTreeSet<PathBuf>) -> bool {
        let mut files = lock(&self.files);
        files.retain(|path, _| wanted.contains(path));
        let kept = files.len();
        for path in wanted.iter().filter(|path| path.is_absolute()) {
            files.entry(path.clone()).or_insert_with(|| Seen { stamp: stamp(path), has_just_changed: false });
        }
        files.len() > kept
    }

    /// Polling cannot fail.
    pub fn fault(&self) -> Option<&Text> {
        None
    }
}

fn poll(files: &mut BTreeMap<PathBuf, Seen>) -> Vec<PathBuf> {
    let mut changed = Vec::new();
    for (path, seen) in files {
        let stamp = stamp(path);
        let has_changed = stamp != seen.stamp;
        if has_changed || seen.has_just_changed {
            changed.push(path.clone());
        }
        *seen = Seen { stamp, has_just_changed: has_changed };
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_is_reported_and_only_new_files_count_as_new() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("later/a.effect");
        let (sender, changes) = std::sync::mpsc::channel();
        let mut watcher = Watcher::new(move |paths| _ = sender.send(paths));
        let wanted = BTreeSet::from([path.clone()]);
        assert!(watcher.watch(&wanted));
        assert!(!watcher.watch(&wanted));
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(&path, "a").unwrap();
        assert_eq!(changes.recv_timeout(Duration::from_secs(60)), Ok(vec![path]));
        assert_eq!(watcher.fault(), None);
    }

    #[test]
    fn a_change_is_reported_twice_and_then_no_more() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut files = BTreeMap::from([(file.path().into(), Seen { stamp: None, has_just_changed: false })]);
        assert_eq!([(); 3].map(|()| poll(&mut files).len()), [1, 1, 0]);
    }
}
