//! The only way to write, replace or delete a file. Each is judged by [`Target::judge`], and is always whole: old or new.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

pub use super::consent::{Consent, Kind, Target, picture_mark};
pub use super::faults::{changed_outside, unwritable, write_fault};
pub use super::scratch::{Claim, abandon_and_exit, sweep};
use super::scratch::{Scratch, hold_off_exit};
pub use super::stamp::{Comment, descends_from, is_intact};
use super::{Diagnostic, SourceProblem, builtin, held, lock, paths, reason_of, stamp};
use crate::words::text;

/// An encoder's or the disk's error, or a [`Diagnostic`].
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A file to write, and its contents.
pub type Planned = (Target, Vec<u8>);

/// Files that belong together. All are judged before any is written, and none is in place until all are written.
/// Dropping it changes nothing. Several threads may write to it at once.
pub struct Batch {
    targets: Vec<Target>,
    places: HashMap<PathBuf, usize>,
    consent: Consent,
    /// By place in `targets`: the file as written, and where it goes.
    written: Mutex<BTreeMap<usize, (TempPath, PathBuf)>>,
    /// By folder. Dropped after the files that it guards.
    scratch: Mutex<HashMap<PathBuf, Scratch>>,
}

impl Batch {
    pub fn begin(targets: Vec<Target>, consent: &Consent) -> Result<Self, Diagnostic> {
        // A file comes after those that it names, and is the one that a refusal should speak of.
        for target in targets.iter().rev() {
            if builtin::name(&target.path).is_some() {
                return Err(SourceProblem::BuiltinUnchangeable.error().in_file(&target.path));
            }
            target.judge(consent)?;
        }
        let places = targets.iter().enumerate().map(|(place, target)| (target.path.clone(), place)).collect();
        Ok(Self { targets, places, consent: consent.clone(), written: Mutex::default(), scratch: Mutex::default() })
    }

    /// Gives a target its contents. Generated text gets its stamp here.
    pub fn put(&self, path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
        let stamped;
        let contents = match self.targets[self.place_of(path)?].kind {
            Kind::Generated(comment) => {
                let text = str::from_utf8(contents).map_err(|error| write_fault(path, &error))?;
                stamped = stamp::stamped(text, comment);
                stamped.as_bytes()
            }
            _ => contents,
        };
        // Writing the same bytes again would make Creator import the file again.
        let has_same_size = path.metadata().is_ok_and(|metadata| metadata.len() == contents.len() as u64);
        if has_same_size && held::read(path).is_ok_and(|current| current == contents) {
            return Ok(());
        }
        self.stream(path, |file| Ok(file.write_all(contents)?))
    }

    /// Like [`Self::put`], for a picture that is encoded as it is drawn.
    pub fn stream(
        &self,
        path: &Path,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<(), Error>,
    ) -> Result<(), Diagnostic> {
        let place = self.place_of(path)?;
        // Write through a symbolic link instead of replacing it.
        let destination = paths::real(&paths::absolute(path));
        let write_temporary = || -> Result<TempPath, Error> {
            let (file, temporary) = self.temporary_for(path, &destination, place)?;
            let mut file = BufWriter::new(file);
            write(&mut file)?;
            file.flush()?;
            // Without the sync, a power cut after the rename can leave an empty file in place of the old one.
            if destination.exists() {
                file.get_ref().sync_all()?;
            }
            Ok(temporary)
        };
        let temporary = write_temporary().map_err(|error| fault_of(error, path))?;
        lock(&self.written).insert(place, (temporary, destination));
        Ok(())
    }

    /// Puts the files in place, in the order of their targets.
    pub fn commit(self) -> Result<(), Diagnostic> {
        // An export can take minutes, in which a file may appear or change.
        for target in &self.targets {
            target.judge(&self.consent)?;
        }
        let written = std::mem::take(&mut *lock(&self.written));
        let _exit = hold_off_exit();
        for (temporary, destination) in written.into_values() {
            held::rename(&temporary, &destination).map_err(|error| write_fault(&destination, &error))?;
        }
        Ok(())
    }

    fn place_of(&self, path: &Path) -> Result<usize, Diagnostic> {
        self.places.get(path).copied().ok_or_else(|| unwritable(path, text!(source_was_not_judged)))
    }

    fn temporary_for(&self, path: &Path, destination: &Path, place: usize) -> Result<(File, TempPath), Error> {
        let permissions = destination.metadata().ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(unwritable(path, text!(source_is_read_only)).into());
        }
        let folder = destination.parent().unwrap_or(destination);
        let (file, temporary) = match lock(&self.scratch).entry(folder.to_owned()) {
            Entry::Occupied(scratch) => scratch.get().create(place)?,
            Entry::Vacant(free) => free.insert(Scratch::new(folder)?).create(place)?,
        };
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok((file, temporary))
    }
}

pub fn write(path: &Path, kind: Kind, contents: &[u8], consent: &Consent) -> Result<(), Diagnostic> {
    write_all(vec![(Target::new(path, kind), contents.to_vec())], consent)
}

/// Writes files as one [`Batch`].
pub fn write_all(files: Vec<Planned>, consent: &Consent) -> Result<(), Diagnostic> {
    let batch = Batch::begin(files.iter().map(|(target, _)| target.clone()).collect(), consent)?;
    for (target, contents) in &files {
        batch.put(&target.path, contents)?;
    }
    batch.commit()
}

/// Changes a file that the user asked to have changed, unless it no longer holds `expected`, the bytes that were read.
pub fn replace(path: &Path, expected: &[u8], contents: &[u8]) -> Result<(), Diagnostic> {
    write(path, Kind::Revision(expected.to_vec()), contents, &Consent::NONE)
}

/// Deletes a file that could have been replaced by one of this kind.
#[expect(clippy::disallowed_methods, reason = "it is judged first")]
pub fn delete(path: &Path, kind: Kind, consent: &Consent) -> Result<(), Diagnostic> {
    Target::new(path, kind).judge(consent)?;
    std::fs::remove_file(path)
        .map_err(|error| SourceProblem::Undeletable { reason: reason_of(&error) }.error().in_file(path))
}

/// Makes the folder that a file is to go in.
pub fn make_folder_for(path: &Path) -> Result<(), Diagnostic> {
    std::fs::create_dir_all(path.parent().unwrap_or(path)).map_err(|error| write_fault(path, &error))
}

/// The diagnostic in an error or, if it is another error, one about writing `path`.
pub fn fault_of(error: Error, path: &Path) -> Diagnostic {
    error.downcast().map_or_else(|other| write_fault(path, &*other), |diagnostic| *diagnostic)
}
