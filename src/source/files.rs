//! Reads files for one load, and remembers which, so that they can be watched.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::{Diagnostic, SourceFile, builtin, held, lock, paths};

#[derive(Default)]
pub struct Files {
    unsaved: HashMap<PathBuf, Vec<u8>>,
    wanted: Mutex<BTreeSet<PathBuf>>,
}

impl Files {
    pub const MAX_TEXT_BYTES: u64 = 16 << 20;

    /// Makes `path` read as `contents`, whatever is on disk.
    pub fn with(mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        self.unsaved.insert(path.into(), contents.into());
        self
    }

    /// Every path on disk that was asked for, found or not.
    pub fn wanted(&self) -> BTreeSet<PathBuf> {
        lock(&self.wanted).clone()
    }

    /// Records a dependency without reading it.
    pub fn want(&self, path: &Path) {
        if builtin::name(path).is_none() {
            lock(&self.wanted).insert(path.to_owned());
        }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.want(path);
        self.unsaved.contains_key(path)
            || builtin::name(path).map_or_else(|| path.is_file(), |name| builtin::file(name).is_some())
    }

    pub fn bytes(&self, path: &Path, max_bytes: u64) -> Result<Cow<'_, [u8]>, Diagnostic> {
        let fault = |message: String| Diagnostic::error("file", message).in_file(path);
        if let Some(contents) = self.unsaved.get(path) {
            return Ok(contents.into());
        }
        if let Some(name) = builtin::name(path) {
            let missing = || fault(format!("nothing built in is called \"{name}\"")).suggesting(name, builtin::names());
            return builtin::file(name).map(|file| file.contents().into()).ok_or_else(missing);
        }
        if paths::remote(path).is_some() {
            let help =
                "copy it to this computer, map the share to a drive letter, or keep both files on the same share";
            return Err(fault("this file is on another computer, which a link may not contact".into()).with_help(help));
        }
        self.want(path);
        let unreadable = |error: std::io::Error| fault(format!("cannot read this file: {error}"));
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(fault("this is not a file".into()));
        }
        if metadata.len() > max_bytes {
            return Err(fault(format!("this file is larger than the limit of {} MiB", max_bytes >> 20)));
        }
        held::read(path).map(Cow::Owned).map_err(unreadable)
    }

    pub fn text(&self, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        self.text_within(path, Self::MAX_TEXT_BYTES)
    }

    pub fn text_within(&self, path: &Path, max_bytes: u64) -> Result<Arc<SourceFile>, Diagnostic> {
        Ok(Self::decode(path, &self.bytes(path, max_bytes)?))
    }

    /// UTF-8, or UTF-16 with a byte-order mark. Other bytes, such as GBK in a comment, become U+FFFD.
    pub fn decode(path: &Path, bytes: &[u8]) -> Arc<SourceFile> {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        SourceFile::decoded(path.into(), text.into(), is_lossy)
    }
}
