//! What lasts from one load to the next: unsaved text, the chunk folder and the caches.

use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::paths::identity;
use super::{Caches, lock};

/// The window or a command makes one. Its clones are the same workspace, on any thread.
#[derive(Clone, Default)]
pub struct Workspace(Arc<Shared>);

#[derive(Default)]
struct Shared {
    inputs: Mutex<Inputs>,
    caches: Caches,
}

impl Workspace {
    pub fn with_chunks(folder: Option<PathBuf>) -> Self {
        let workspace = Self::default();
        workspace.set_chunks(folder);
        workspace
    }

    pub(super) fn inputs(&self) -> Inputs {
        lock(&self.0.inputs).clone()
    }

    /// Makes `path` read as `text` under any of its names, whatever is on disk.
    pub fn set_unsaved(&self, path: &Path, text: &str) {
        lock(&self.0.inputs).set_unsaved(path, text.as_bytes());
    }

    pub fn clear_unsaved(&self, path: &Path) {
        lock(&self.0.inputs).clear_unsaved(path);
    }

    /// The chunk folder of a Creator install, used in place of our chunks.
    pub fn chunks(&self) -> Option<PathBuf> {
        lock(&self.0.inputs).chunks.clone()
    }

    pub fn set_chunks(&self, folder: Option<PathBuf>) {
        lock(&self.0.inputs).chunks = folder;
    }

    /// The workspace's one cache of this type.
    pub fn cache<C: Any + Default + Send + Sync>(&self) -> Arc<C> {
        self.0.caches.get()
    }
}

/// What a load depends on besides the disk.
#[derive(Clone, Default)]
pub(super) struct Inputs {
    /// By [`identity`].
    unsaved: HashMap<PathBuf, Arc<[u8]>>,
    pub chunks: Option<PathBuf>,
}

impl Inputs {
    pub fn set_unsaved(&mut self, path: &Path, contents: &[u8]) {
        self.unsaved.insert(identity(path), contents.into());
    }

    pub fn clear_unsaved(&mut self, path: &Path) {
        self.unsaved.remove(&identity(path));
    }

    pub fn unsaved(&self, path: &Path) -> Option<&[u8]> {
        // Working out an identity asks the disk.
        if self.unsaved.is_empty() {
            return None;
        }
        self.unsaved.get(&identity(path)).map(AsRef::as_ref)
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::paths;

    #[test]
    fn a_reader_keeps_the_text_that_it_began_with_and_records_what_it_read() {
        let (workspace, path) = (Workspace::default(), paths::absolute("nowhere/a.chunk".as_ref()));
        workspace.set_unsaved(&path, "first");
        let early = workspace.files();
        workspace.clone().set_unsaved(&path, "second");
        assert_eq!(early.text(&path).unwrap().text, "first");
        assert_eq!(early.wanted(), [path.clone()].into());
        assert_eq!(workspace.files().text(&path).unwrap().text, "second");
        assert!(workspace.files().text_within(&path, 3).is_err());
        workspace.clear_unsaved(&path);
        assert!(!workspace.files().exists(&path));
    }

    #[cfg(unix)]
    #[test]
    fn unsaved_text_is_found_through_a_linked_folder_before_and_after_the_file_exists() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        std::fs::create_dir(&real).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        let workspace = Workspace::default();
        workspace.set_unsaved(&link.join("a.chunk"), "typed");
        assert_eq!(workspace.files().text(&real.join("a.chunk")).unwrap().text, "typed");
        std::fs::write(real.join("a.chunk"), "saved").unwrap();
        assert_eq!(workspace.files().text(&link.join("a.chunk")).unwrap().text, "typed");
    }

    #[test]
    fn clones_share_a_cache_and_other_workspaces_do_not() {
        let workspace = Workspace::default();
        *lock(&workspace.clone().cache::<Mutex<u8>>()) = 7;
        assert_eq!(*lock(&workspace.files().cache::<Mutex<u8>>()), 7);
        assert_eq!(*lock(&Workspace::default().cache::<Mutex<u8>>()), 0);
    }
}
