//! Keeps what was read from a font's file, since a scene has many Labels and few fonts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::source::disk::{self, Stamp};
use crate::source::{Diagnostic, Files, lock};

/// A Chinese font with every weight in one collection is about half of this.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// More than any game has. Past it the cache starts again, so that trying font after font does not fill memory.
const MAX_KEPT: usize = 64;

struct Kept<T>(Mutex<HashMap<PathBuf, (Stamp, Arc<T>)>>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

pub fn load<T: Send + Sync + 'static>(
    path: &Path,
    files: &Files,
    read: impl FnOnce(Vec<u8>) -> Result<T, Diagnostic>,
) -> Result<Arc<T>, Diagnostic> {
    files.want(path);
    let cache = files.cache::<Kept<T>>();
    let stamp = disk::stamp(path);
    if let Some((known, font)) = lock(&cache.0).get(path)
        && Some(*known) == stamp
    {
        return Ok(font.clone());
    }
    let font = Arc::new(read(files.bytes(path, MAX_FILE_BYTES)?.into_owned()).map_err(|fault| fault.in_file(path))?);
    if let Some(stamp) = stamp {
        let mut kept = lock(&cache.0);
        if kept.len() >= MAX_KEPT {
            kept.clear();
        }
        kept.insert(path.to_owned(), (stamp, font.clone()));
    }
    Ok(font)
}
