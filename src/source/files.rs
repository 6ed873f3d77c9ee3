//! Reads files for one load, and remembers which, so that they can be watched.

use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::workspace::Inputs;
use super::{Diagnostic, SourceFile, Workspace, builtin, disk, lock, paths};

/// Comes from [`Workspace::files`].
pub struct Files {
    workspace: Workspace,
    inputs: Inputs,
    wanted: Mutex<BTreeSet<PathBuf>>,
}

impl Workspace {
    /// A reader for one load. It keeps the unsaved text and the chunk folder as they are now.
    pub fn files(&self) -> Files {
        Files { workspace: self.clone(), inputs: self.inputs(), wanted: Mutex::default() }
    }
}

impl Files {
    pub const MAX_TEXT_BYTES: u64 = disk::MAX_TEXT_BYTES;

    /// Makes `path` read as `contents`, for this reader alone.
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.inputs.set_unsaved(path.as_ref(), contents.as_ref());
        self
    }

    /// Uses our own chunks, for this reader alone.
    pub fn without_chunks(mut self) -> Self {
        self.inputs.chunks = None;
        self
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// See [`Workspace::chunks`].
    pub fn chunks(&self) -> Option<&Path> {
        self.inputs.chunks.as_deref()
    }

    /// See [`Workspace::cache`].
    pub fn cache<C: Any + Default + Send + Sync>(&self) -> Arc<C> {
        self.workspace.cache()
    }

    /// Every path on this computer that was asked for, found or not.
    pub fn wanted(&self) -> BTreeSet<PathBuf> {
        lock(&self.wanted).clone()
    }

    /// Records a dependency without reading it.
    pub fn want(&self, path: &Path) {
        if builtin::name(path).is_none() && paths::remote(path).is_none() {
            lock(&self.wanted).insert(path.to_owned());
        }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.want(path);
        self.inputs.unsaved(path).is_some() || disk::exists(path)
    }

    pub fn bytes(&self, path: &Path, max_bytes: u64) -> Result<Cow<'_, [u8]>, Diagnostic> {
        self.want(path);
        let Some(contents) = self.inputs.unsaved(path) else { return disk::bytes(path, max_bytes) };
        disk::check_size(path, contents.len() as u64, max_bytes)?;
        Ok(contents.into())
    }

    pub fn text(&self, path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
        self.text_within(path, Self::MAX_TEXT_BYTES)
    }

    pub fn text_within(&self, path: &Path, max_bytes: u64) -> Result<Arc<SourceFile>, Diagnostic> {
        Ok(SourceFile::decode(path, &self.bytes(path, max_bytes)?))
    }
}
