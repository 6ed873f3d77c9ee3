//! Findings for other programs to read: a line as compilers print it, or a JSON object.

use std::path::Path;

use serde_json::{Value, json};

use crate::check::runtime::{Cost, RuntimeProblem, Work};
use crate::check::{CheckProblem, Summary};
use crate::source::{Diagnostic, Fix, Severity, Span, paths};

/// `file:line:column: severity: message [code]`, as GCC has it. Editors know only the English severities.
pub fn line(fault: &Diagnostic) -> String {
    let severity = match fault.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    let file = fault.path.as_deref().map_or("spritefx".into(), paths::shown);
    let (line, column) = fault.span.as_ref().map_or((1, 1), |span| (span.line(), span.column()));
    let message = fault.message().to_string().replace(['\r', '\n'], " ");
    format!("{file}:{line}:{column}: {severity}: {message} [{}]", fault.code())
}

pub fn object(fault: &Diagnostic, judge: Option<&str>) -> Value {
    let mut object = place(fault.path.as_deref(), fault.span.as_ref());
    object["severity"] = json!(fault.severity);
    object["code"] = json!(fault.code());
    object["message"] = json!(fault.message().to_string());
    object["help"] = json!(fault.help().map(|help| help.to_string()));
    object["fix"] = json!(fault.fix.as_ref().map(fix));
    object["judge"] = json!(judge);
    if let Some(RuntimeProblem::Cost { cost: Cost { work, timing } }) = fault.problem() {
        object["cost"] = cost(work);
        object["cost"]["ms_per_megapixel"] = json!(timing.ms_per_megapixel);
    }
    object
}

pub fn summary(material: &Path, summary: &Summary, judge: Option<&str>) -> Value {
    let mut object = object(&CheckProblem::Summary { summary: summary.clone() }.note().in_file(material), judge);
    let variant = &summary.variant;
    object["variant"] = json!({
        "effect": paths::shown(&variant.effect),
        "technique": variant.technique,
        "macros": variant.macros(),
        "passes": variant.drawn_passes(),
    });
    object["cost"] = json!(summary.work.as_ref().map(cost));
    object
}

fn place(path: Option<&Path>, span: Option<&Span>) -> Value {
    let end = span.map(Span::after);
    json!({
        "file": path.map(paths::shown),
        "line": span.map(Span::line),
        "column": span.map(Span::column),
        "end_line": end.as_ref().map(Span::line),
        "end_column": end.as_ref().map(Span::column),
    })
}

fn fix(fix: &Fix) -> Value {
    let edit = |(span, text): &(Span, String)| {
        let mut edit = place(Some(&span.file.path), Some(span));
        edit["text"] = json!(text);
        edit
    };
    json!({"title": fix.title.to_string(), "edits": Vec::from_iter(fix.edits.iter().map(edit))})
}

fn cost(work: &Work) -> Value {
    json!({
        "texture_reads": work.texture_reads,
        "transcendentals": work.transcendentals,
        "arithmetic": work.arithmetic,
        "open_ended": work.is_open_ended,
    })
}
