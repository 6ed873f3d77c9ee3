//! Files as they are stored, whatever is unsaved. For saving, for listing a project, and for spritefx's own files.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::{Diagnostic, SourceFile, SourceProblem, builtin, held, paths, reason_of};
use crate::words::text;

pub const MAX_TEXT_BYTES: u64 = 16 << 20;

/// A file's size and time, by which a change is noticed without reading it.
pub type Stamp = (u64, SystemTime);

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

pub fn exists(path: &Path) -> bool {
    match builtin::name(path) {
        Some(name) => builtin::file(name).is_some(),
        None => path.is_file(),
    }
}

pub fn bytes(path: &Path, max_bytes: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
    let fault = |problem: SourceProblem| problem.error().in_file(path);
    if let Some(name) = builtin::name(path) {
        let Some(file) = builtin::file(name) else {
            return Err(fault(SourceProblem::NoSuchBuiltin { name: name.into() }).suggesting(name, builtin::names()));
        };
        return Ok(file.contents().into());
    }
    if paths::remote(path).is_some() {
        return Err(fault(SourceProblem::Remote).with_help(text!(source_remote_help)));
    }
    let unreadable = |error: std::io::Error| fault(SourceProblem::Unreadable { reason: reason_of(&error) });
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(fault(SourceProblem::NotFile));
    }
    check_size(path, metadata.len(), max_bytes)?;
    held::read(path).map(Cow::Owned).map_err(unreadable)
}

/// The bytes of a text file.
pub fn undecoded(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    bytes(path, MAX_TEXT_BYTES).map(Cow::into_owned)
}

pub fn text(path: &Path) -> Result<Arc<SourceFile>, Diagnostic> {
    text_within(path, MAX_TEXT_BYTES)
}

pub fn text_within(path: &Path, max_bytes: u64) -> Result<Arc<SourceFile>, Diagnostic> {
    Ok(SourceFile::decode(path, &bytes(path, max_bytes)?))
}

pub(super) fn check_size(path: &Path, bytes: u64, max_bytes: u64) -> Result<(), Diagnostic> {
    if bytes > max_bytes {
        return Err(SourceProblem::TooLarge { max_bytes }.error().in_file(path));
    }
    Ok(())
}
