//! Keeps text that could not be decoded, such as GBK, from being written back damaged.

use std::sync::Arc;

use super::{Diagnostic, SourceFile, SourceProblem, paths};
use crate::words::text;

impl SourceFile {
    /// Fails if some of the file could not be decoded.
    pub fn check_decoded(self: &Arc<Self>) -> Result<(), Diagnostic> {
        if !self.is_lossy {
            return Ok(());
        }
        let at = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();

        let span = self.span(at..at + char::REPLACEMENT_CHARACTER.len_utf8());
        let help = text!(source_not_utf8_help, name = paths::file_name(&self.path));
        Err(SourceProblem::NotUtf8.error().at(&span).with_help(help))
    }

    /// Fails if `output`, which was made from this file, took over text that could not be decoded.
    pub fn check_copied_into(self: &Arc<Self>, output: &str) -> Result<(), Diagnostic> {
        if output.contains(char::REPLACEMENT_CHARACTER) { self.check_decoded() } else { Ok(()) }
    }
}
