//! Keeps a copy of unsaved work, so that a crash loses nothing.
//!
//! Each window writes `recovery/ID.json` and holds a claim on `ID.lock`. A copy with no claim was left by a crash.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use crate::document::{Document, Origin};
use crate::material::Preset;
use crate::source::save::{self, Claim, Consent, Kind};
use crate::source::{Workspace, disk, paths};

/// The key, in the copy, for the file that the work was opened from.
const ORIGIN: &str = "recoveredFrom";
/// The key for [`Document::checksum`], by which a change made to that file since is noticed.
const CHECKSUM: &str = "recoveredChecksum";

pub struct Recovery {
    /// The values in the copy, and the file and its bytes that they were compared with.
    kept: Option<(Preset, Origin)>,
    writer: Option<(Sender<Option<Preset>>, JoinHandle<()>)>,
}

pub struct Orphan {
    pub origin: PathBuf,
    preset: Preset,
    checksum: Option<u32>,
    copy: PathBuf,
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let copy = home.join("recovery").join(format!("{}.json", uuid::Uuid::new_v4()));
        let (sender, states) = channel::<Option<Preset>>();
        let thread = std::thread::spawn(move || {
            let mut claim = None;
            while let Ok(first) = states.recv() {
                let Some(preset) = states.try_iter().last().unwrap_or(first) else {
                    remove(&copy);
                    claim = None;
                    continue;
                };
                // With a full disk there is no copy, and the user's own save will say why.
                if claim.is_none() && save::make_folder_for(&copy).is_ok() {
                    claim = Claim::take(&copy.with_extension("lock")).ok();
                }
                save::write(&copy, Kind::Private, preset.to_json(&copy).as_bytes(), &Consent::NONE).ok();
            }
        });
        Self { kept: None, writer: Some((sender, thread)) }
    }

    /// Call it when an edit is complete. With nothing, or nothing unsaved, the copy is removed.
    pub fn keep(&mut self, document: Option<&Document>) {
        let unsaved = document.filter(|document| document.has_unsaved_changes());
        let kept = self.kept.as_ref().map(|(preset, origin)| (preset, origin));
        if kept == unsaved.map(|document| (&document.preset, &document.origin)) {
            return;
        }
        self.kept = unsaved.map(|document| (document.preset.clone(), document.origin.clone()));
        let marked = unsaved.map(|document| {
            let mut preset = document.own_preset();
            preset.unknown.insert(ORIGIN.into(), document.path().to_string_lossy().into());
            preset.unknown.insert(CHECKSUM.into(), document.checksum().into());
            preset
        });
        if let Some((sender, _)) = &self.writer {
            sender.send(marked).ok();
        }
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
            if !Claim::is_abandoned(&copy.with_extension("lock")) {
                return None;
            }
            let mut preset = Preset::parse(&disk::text(&copy).ok()?).ok()?;
            // We wrote this copy, from files that the user had open, so its links to other computers are theirs.
            for path in preset.paths_mut() {
                if let Some(link) = paths::remote(path) {
                    *path = paths::absolute(link.as_ref());
                }
            }
            let origin = preset.unknown.shift_remove(ORIGIN)?.as_str()?.into();
            let checksum = preset.unknown.shift_remove(CHECKSUM).and_then(|json| serde_json::from_value(json).ok());
            Some(Self { origin, preset, checksum, copy })
        })
    }

    /// The file as it is now, with the work as unsaved changes.
    pub fn document(&self, workspace: &Workspace) -> Document {
        let opened = Document::open(&self.origin, workspace);
        let mut document = opened.unwrap_or_else(|_| Document::of_effect(&self.preset.effect));
        document.recover(self.preset.clone(), self.checksum);
        document
    }

    pub fn discard(&self) {
        remove(&self.copy);
        remove(&self.copy.with_extension("lock"));
    }
}

fn remove(path: &Path) {
    save::delete(path, Kind::Private, &Consent::NONE).ok();
}
