//! Hidden files that last only as long as some work, and clearing those that a killed process left.
#![expect(clippy::disallowed_methods, reason = "these files are never the user's")]

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use tempfile::TempPath;

use super::{lock, paths};

const PREFIX: &str = ".spritefx-";
const TEMPORARY: &str = ".tmp";
const LOCK: &str = ".lock";

/// The stem of each [`Scratch`] of this process.
static IN_USE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static EXIT: RwLock<()> = RwLock::new(());

/// A lock file that shows other processes that this one is still at work. The system frees it if the process dies.
pub struct Claim {
    // Closed before it is removed.
    _file: File,
    _path: TempPath,
}

impl Claim {
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::create_new(path)?;
        // Where a file system has no locks, `is_abandoned` fails too, and so leaves the work alone.
        file.lock().ok();
        Ok(Self { _file: file, _path: TempPath::try_from_path(path)? })
    }

    pub fn is_abandoned(path: &Path) -> bool {
        match File::open(path) {
            Ok(file) => file.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        }
    }
}

/// The temporary files of one batch in one folder: `.spritefx-ID.N.tmp`, under the claim `.spritefx-ID.lock`.
pub(super) struct Scratch {
    stem: PathBuf,
    _claim: Claim,
}

impl Scratch {
    pub fn new(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        let stem = folder.join(format!("{PREFIX}{}", uuid::Uuid::new_v4().simple()));
        let mut in_use = lock(&IN_USE);
        let claim = Claim::take(&paths::with_suffix(&stem, LOCK))?;
        in_use.insert(stem.clone());
        Ok(Self { stem, _claim: claim })
    }

    /// Dropping the path removes the file.
    pub fn create(&self, number: usize) -> io::Result<(File, TempPath)> {
        let path = paths::with_suffix(&self.stem, &format!(".{number}{TEMPORARY}"));
        let _exit = hold_off_exit();
        Ok((File::create_new(&path)?, TempPath::try_from_path(path)?))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        lock(&IN_USE).remove(&self.stem);
    }
}

/// [`abandon_and_exit`] waits for as long as this is held.
pub(super) fn hold_off_exit() -> RwLockReadGuard<'static, ()> {
    EXIT.read().unwrap_or_else(PoisonError::into_inner)
}

/// Ends the process without waiting for other threads, unless one is putting files in place. Whatever else they were
/// writing is removed.
pub fn abandon_and_exit(status: i32) -> ! {
    let (_exit, in_use) = (EXIT.write(), lock(&IN_USE));
    for stem in in_use.iter() {
        let name = paths::file_name(stem);
        for entry in stem.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(&name) {
                std::fs::remove_file(entry.path()).ok();
            }
        }
    }
    std::process::exit(status)
}

/// Removes the temporary files in a folder that no running process has a claim to.
pub fn sweep(folder: &Path) {
    let mut by_claim: HashMap<PathBuf, Vec<PathBuf>> = HashMap::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(rest) = name.to_str().and_then(|name| name.strip_prefix(PREFIX)) else { continue };
        let Some((id, _)) = rest.split_once('.') else { continue };
        let claim = folder.join(format!("{PREFIX}{id}{LOCK}"));
        if rest.ends_with(TEMPORARY) {
            by_claim.entry(claim).or_default().push(entry.path());
        } else if rest.ends_with(LOCK) && !is_fresh(&claim) {
            by_claim.entry(claim).or_default();
        }
    }
    for (claim, files) in by_claim {
        if Claim::is_abandoned(&claim) {
            for file in files.iter().chain([&claim]) {
                std::fs::remove_file(file).ok();
            }
        }
    }
}

/// A claim with no temporary file yet may have been made this instant, and be about to be locked.
fn is_fresh(claim: &Path) -> bool {
    const FRESH_SECS: u64 = 60;
    let age = claim.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_none_or(|age| age.as_secs() < FRESH_SECS)
}
