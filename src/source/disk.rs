//! Files as they are stored, whatever is unsaved. For saving, for listing a project, and for spritefx's own files.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::{Diagnostic, SourceFile, builtin, held, paths};

pub const MAX_TEXT_BYTES: u64 = 16 << 20;

pub fn exists(path: &Path) -> bool {
    match builtin::name(path) {
        Some(name) => builtin::file(name).is_some(),
        None => path.is_file(),
    }
}

pub fn bytes(path: &Path, max_bytes: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
    let fault = |message: String| Diagnostic::error("file", message).in_file(path);
    if let Some(name) = builtin::name(path) {
        let missing = || fault(format!("nothing built in is called \"{name}\"")).suggesting(name, builtin::names());
        return builtin::file(name).map(|file| file.contents().into()).ok_or_else(missing);
    }
    if paths::remote(path).is_some() {
        let help = "copy it to this computer, map the share to a drive letter, or keep both files on the same share";
        return Err(fault("this file is on another computer, which a link may not contact".into()).with_help(help));
    }
    let unreadable = |error: std::io::Error| fault(format!("cannot read this file: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(fault("this is not a file".into()));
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
        let message = format!("this file is larger than the limit of {} MiB", max_bytes >> 20);
        return Err(Diagnostic::error("file", message).in_file(path));
    }
    Ok(())
}
