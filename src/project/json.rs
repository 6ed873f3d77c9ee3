//! Reads Creator's JSON files, naming the line of a mistake.

use std::sync::Arc;

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::source::{Diagnostic, Problem, Severity, SourceFile, Span};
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

/// Each key of this name, without its quotes, in an object or a list of them that lies under one of `sections`.
pub fn json_keys(file: &Arc<SourceFile>, sections: &[&str], name: &str) -> Vec<Span> {
    let parsed = parse_to_ast(&file.text, &CollectOptions::default(), &ParseOptions::default());
    let Some(root) = parsed.ok().and_then(|parsed| parsed.value) else { return Vec::new() };
    let (mut found, mut unvisited) = (Vec::new(), vec![(&root, false)]);
    while let Some((value, is_section)) = unvisited.pop() {
        match value {
            ast::Value::Array(list) => unvisited.extend(list.elements.iter().map(|item| (item, is_section))),
            ast::Value::Object(map) if is_section => {
                let keys = map.properties.iter().map(|entry| &entry.name).filter(|key| key.as_str() == name);
                found.extend(keys.map(|key| file.span(key.start() + 1..key.end() - 1)));
            }
            ast::Value::Object(map) => {
                unvisited
                    .extend(map.properties.iter().map(|entry| (&entry.value, sections.contains(&entry.name.as_str()))));
            }
            _ => {}
        }
    }
    found
}
