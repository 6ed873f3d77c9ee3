//! Reads Creator's JSON files, naming the line of a mistake.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::source::{Diagnostic, Problem, Severity, SourceFile};
use crate::words::text;

/// `problem` is given what the parser said.
pub fn parse_json<T: DeserializeOwned, P: Problem>(
    file: &Arc<SourceFile>,
    problem: impl FnOnce(String) -> P,
) -> Result<T, Diagnostic> {
    serde_json::from_str(&file.text).map_err(|error| {
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message);
        let fault = Diagnostic::of(Severity::Error, problem(message.into()));
        // A diagnostic quotes its line, and a file that is not JSON at all may be anything.
        if !file.text.trim_start().starts_with(['{', '[']) {
            return fault.in_file(&file.path);
        }
        let fault = fault.at(&file.span_at(error.line(), error.column()));
        if file.line_text(error.line()).starts_with("<<<<<<<") {
            fault.with_help(text!(project_conflict_help))
        } else {
            fault
        }
    })
}

/// As JavaScript reads it, which takes a number in quotes too.
pub fn json_number(json: &Value) -> Option<f64> {
    json.as_f64().or_else(|| json.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
}
