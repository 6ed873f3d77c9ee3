//! Keeps a copy of unsaved work, so that a crash loses nothing.
//!
//! Each window writes `recovery/ID.json` and holds a lock on `ID.lock`. A copy whose lock is free was left by a crash.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use crate::document::Document;
use crate::material::Preset;
use crate::source::{Files, save};

/// The key, in the copy, for the file that the work was opened from.
const ORIGIN: &str = "recoveredFrom";

pub struct Recovery {
    kept: Option<Preset>,
    writer: Option<(Sender<Option<Preset>>, JoinHandle<()>)>,
}

pub struct Orphan {
    pub origin: PathBuf,
    pub preset: Preset,
    copy: PathBuf,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let copy = home.join("recovery").join(format!("{}.json", uuid::Uuid::new_v4()));
        let (sender, states) = channel::<Option<Preset>>();
        let thread = std::thread::spawn(move || {
            let mut lock = None;
            while let Ok(first) = states.recv() {
                let Some(preset) = states.try_iter().last().unwrap_or(first) else {
                    lock = None;
                    remove(&copy);
                    continue;
                };
                lock = lock.or_else(|| {
                    std::fs::create_dir_all(copy.parent()?).ok()?;
                    File::create(copy.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
                });
                // With a full disk there is no copy, and the user's own save will say why.
                save::write(&copy, preset.to_json(&copy).as_bytes()).ok();
            }
        });
        Self { kept: None, writer: Some((sender, thread)) }
    }

    /// Call it when an edit is complete. With nothing, or nothing unsaved, the copy is removed.
    pub fn keep(&mut self, document: Option<&Document>) {
        let unsaved = document.filter(|document| document.has_unsaved_changes());
        if self.kept.as_ref() == unsaved.map(|document| &document.preset) {
            return;
        }
        self.kept = unsaved.map(|document| document.preset.clone());
        let marked = unsaved.map(|document| {
            let mut preset = document.preset.clone();
            preset.unknown.insert(ORIGIN.into(), document.path().to_string_lossy().into());
            preset
        });
        self.writer.iter().for_each(|(sender, _)| _ = sender.send(marked.clone()));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

impl Orphan {
    pub fn find(home: &Path) -> Option<Self> {
        let copies = std::fs::read_dir(home.join("recovery")).ok()?.flatten().map(|entry| entry.path());
        copies.filter(|path| path.extension().is_some_and(|extension| extension == "json")).find_map(|copy| {
            if File::open(copy.with_extension("lock")).is_ok_and(|lock| lock.try_lock().is_err()) {
                return None;
            }
            let mut preset = Preset::parse(&Files::default().text(&copy).ok()?).ok()?;
            let origin = preset.unknown.shift_remove(ORIGIN)?.as_str()?.into();
            Some(Self { origin, preset, copy })
        })
    }

    pub fn discard(&self) {
        remove(&self.copy);
    }
}

fn remove(copy: &Path) {
    std::fs::remove_file(copy).ok();
    std::fs::remove_file(copy.with_extension("lock")).ok();
}
