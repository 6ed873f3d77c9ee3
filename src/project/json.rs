//! Reads Creator's JSON files, naming the line of a mistake.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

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

/// As JavaScript reads it, which takes a number in quotes too.
pub fn json_number(json: &Value) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}
