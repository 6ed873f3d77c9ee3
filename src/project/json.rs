//! Reads Creator's JSON files, naming the line of a mistake.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::source::{Diagnostic, SourceFile};

/// `kind` is what the file is, such as "material": the diagnostic's code, and a word of its message.
pub fn parse_json<T: DeserializeOwned>(file: &Arc<SourceFile>, kind: &'static str) -> Result<T, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| {
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message);
        let fault = Diagnostic::error(kind, format!("this {kind} file cannot be read: {message}"));
        // A diagnostic quotes its line, and a file that is not JSON at all may be anything.
        if !file.text.trim_start().starts_with(['{', '[']) {
            return fault.in_file(&file.path);
        }
        let fault = fault.at(&file.span_at(error.line(), error.column()));
        if file.line_text(error.line()).starts_with("<<<<<<<") {
            fault.with_help("finish the merge: the file still holds conflict markers")
        } else {
            fault
        }
    })
}
