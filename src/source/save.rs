//! Writes a file so that it is always whole: old or new.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::{Diagnostic, builtin, held, paths};

/// A file being written beside its destination. Dropping it leaves the destination untouched.
pub struct PendingFile {
    destination: PathBuf,
    temporary: NamedTempFile,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        if builtin::name(path).is_some() {
            return Err(Diagnostic::error("save", "a built-in file cannot be changed").in_file(path));
        }
        // Write through a symbolic link instead of replacing it.
        let destination = dunce::canonicalize(path).unwrap_or_else(|_| paths::absolute(path));
        let create = || {
            let temporary = tempfile::Builder::new()
                .prefix(".spritefx-")
                .suffix(".tmp")
                .make_in(destination.parent().unwrap_or(&destination), |path| std::fs::File::create_new(path))?;
            if let Ok(existing) = destination.metadata() {
                if !existing.is_file() {
                    return Err(io::Error::other("it is a folder or a device"));
                }
                if existing.permissions().readonly() {
                    return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
                }
                temporary.as_file().set_permissions(existing.permissions())?;
            }
            Ok(temporary)
        };
        let temporary = create().map_err(|error| write_fault(path, &error))?;
        Ok(Self { destination, temporary })
    }

    pub fn file(&mut self) -> &mut std::fs::File {
        self.temporary.as_file_mut()
    }

    /// Closes the file, so that a long sequence of them needs no open handles.
    pub fn finish(self) -> Result<FinishedFile, Diagnostic> {
        // Without the sync, a power cut after the rename can leave an empty file in place of the old one.
        if self.destination.exists() {
            self.temporary.as_file().sync_all().map_err(|error| write_fault(&self.destination, &error))?;
        }
        Ok(FinishedFile { destination: self.destination, temporary: self.temporary.into_temp_path() })
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        self.finish()?.commit()
    }
}

/// A file that is written and closed, but not yet in place. Dropping it leaves the destination untouched.
pub struct FinishedFile {
    destination: PathBuf,
    temporary: TempPath,
}

impl FinishedFile {
    pub fn commit(self) -> Result<(), Diagnostic> {
        held::rename(&self.temporary, &self.destination).map_err(|error| write_fault(&self.destination, &error))
    }
}

pub fn write(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    pending_with(path, contents)?.commit()
}

/// Like [`write`], but refuses when the file no longer holds `expected`, the bytes that we last read.
pub fn replace(path: &Path, expected: &[u8], contents: &[u8]) -> Result<(), Diagnostic> {
    let pending = pending_with(path, contents)?;
    if std::fs::read(path).is_ok_and(|current| current != expected) {
        return Err(changed_outside(path));
    }
    pending.commit()
}

pub fn changed_outside(path: &Path) -> Diagnostic {
    Diagnostic::error("changed-outside", "another program changed this file, so it was not overwritten").in_file(path)
}

pub fn write_fault(path: &Path, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error("save", format!("cannot write this file: {error}")).in_file(path)
}

fn pending_with(path: &Path, contents: &[u8]) -> Result<PendingFile, Diagnostic> {
    let mut pending = PendingFile::create(path)?;
    pending.file().write_all(contents).map_err(|error| write_fault(path, &error))?;
    Ok(pending)
}
