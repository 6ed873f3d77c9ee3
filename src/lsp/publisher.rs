//! Keeps what the checkers found, and tells the editor of each file's share.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use gen_lsp_types::{self as types, Uri};
use lsp_server::Connection;

use super::buffers::{Buffer, Buffers};
use super::checker::Depth;
use super::positions;
use crate::source::{Diagnostic, Severity, SourceFile, Span, paths};
use crate::words::tr;

/// For one buffer. More would only slow the editor.
const MAX_PROBLEMS: usize = 200;

pub struct Publisher<'a> {
    connection: &'a Connection,
    /// By the identity of the buffer that was checked. A problem may lie in a file that it includes.
    found: BTreeMap<(PathBuf, Depth), Vec<Diagnostic>>,
    sent: HashMap<Uri, Vec<types::Diagnostic>>,
}

pub fn notify<N: types::Notification>(connection: &Connection, params: N::Params) {
    connection.sender.send(lsp_server::Notification::new(N::METHOD.as_str().into(), params).into()).ok();
}

impl<'a> Publisher<'a> {
    pub fn new(connection: &'a Connection) -> Self {
        Self { connection, found: BTreeMap::new(), sent: HashMap::new() }
    }

    pub fn set(&mut self, checked: &Buffer, depth: Depth, mut found: Vec<Diagnostic>) {
        found.truncate(MAX_PROBLEMS);
        self.found.insert((checked.identity.clone(), depth), found);
    }

    pub fn all(&self) -> Vec<Diagnostic> {
        self.found.values().flatten().cloned().collect()
    }

    /// Sends the lists that have changed, and that of `checked` in any case.
    pub fn publish(&mut self, buffers: &Buffers, checked: Option<&Buffer>) {
        let open = |identity: &PathBuf| buffers.open.iter().find(|buffer| buffer.identity == *identity);
        self.found.retain(|(identity, _), _| open(identity).is_some());
        let known = self.sent.keys().chain(checked.map(|buffer| &buffer.uri));
        let mut lists: HashMap<Uri, Vec<types::Diagnostic>> = known.map(|uri| (uri.clone(), Vec::new())).collect();
        for ((identity, _), found) in &self.found {
            let Some(buffer) = open(identity) else { continue };
            for (uri, shown) in found.iter().flat_map(|fault| placed(fault, buffer, buffers)) {
                // Effects that share a chunk find the same problem in it.
                let list = lists.entry(uri).or_default();
                if !list.contains(&shown) {
                    list.push(shown);
                }
            }
        }
        // An editor spells a file's URI in its own way once it opens it, so clearing our spelling must come first.
        let (cleared, filled): (Vec<_>, Vec<_>) = lists.iter().partition(|(_, list)| list.is_empty());
        for (uri, list) in cleared.into_iter().chain(filled) {
            if self.sent.get(uri) != Some(list) || checked.is_some_and(|buffer| buffer.uri == *uri) {
                let version = buffers.get(uri).map(|buffer| buffer.version);
                let params = types::PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics: list.clone() };
                notify::<types::PublishDiagnosticsNotification>(self.connection, params);
            }
        }
        lists.retain(|_, list| !list.is_empty());
        self.sent = lists;
    }
}

/// A problem where it lies. An error in another file also marks the include, so that the buffer does not look clean.
fn placed(fault: &Diagnostic, checked: &Buffer, buffers: &Buffers) -> Vec<(Uri, types::Diagnostic)> {
    let path = fault.path.as_deref().unwrap_or(&checked.file.path);
    let buffer = if path == checked.file.path { Some(checked) } else { buffers.at(path) };
    let span = match (&fault.span, buffer) {
        (Some(span), Some(buffer)) => match moved(span, &buffer.file) {
            Some(span) => Some(span),
            None => return Vec::new(),
        },
        (span, _) => span.clone(),
    };
    let shown = shown(fault, span.as_ref().map(positions::range).unwrap_or_default());
    if buffer.is_some_and(|buffer| buffer.identity == checked.identity) {
        return vec![(checked.uri.clone(), shown)];
    }
    let (uri, mut all) = (buffers.uri_of(path), Vec::new());
    if fault.is_error() || uri.is_none() {
        let cause = |uri| types::DiagnosticRelatedInformation {
            location: types::Location { uri, range: shown.range },
            message: fault.message().to_string(),
        };
        let echo = types::Diagnostic {
            range: positions::range(&include_of(&checked.file, &paths::stem(path))),
            message: tr!(lsp_in_other_file, file = paths::file_name(path), problem = fault.message()).into(),
            related_information: uri.clone().map(|uri| vec![cause(uri)]),
            ..shown.clone()
        };
        all.push((checked.uri.clone(), echo));
    }
    all.extend(uri.map(|uri| (uri, shown)));
    all
}

pub fn shown(fault: &Diagnostic, range: types::Range) -> types::Diagnostic {
    let severity = match fault.severity {
        Severity::Error => types::DiagnosticSeverity::Error,
        Severity::Warning => types::DiagnosticSeverity::Warning,
        Severity::Note => types::DiagnosticSeverity::Information,
    };
    let help = fault.help().map(|help| format!("\n{help}")).unwrap_or_default();
    let (code, message) = (types::Code::String(fault.code().into()), format!("{}{help}", fault.message()));
    types::Diagnostic::new(
        range,
        Some(severity),
        Some(code),
        None,
        Some("spritefx".into()),
        message.into(),
        None,
        None,
        None,
    )
}

/// A span in a later text of its file. Nothing if the changes between them touch it.
fn moved(span: &Span, now: &Arc<SourceFile>) -> Option<Span> {
    let (old, new, range) = (span.file.text.as_bytes(), now.text.as_bytes(), span.range());
    if new.starts_with(&old[..range.end]) {
        return Some(now.span(range));
    }
    let start = new.strip_suffix(&old[range.start..])?.len();
    Some(now.span(start..start + range.len()))
}

/// The line that includes a chunk of this name, or else the start of the file.
fn include_of(file: &Arc<SourceFile>, name: &str) -> Span {
    let mut lines = (1..=file.line_count()).map(|line| file.span(file.line_range(line)));
    lines.find(|line| line.text().contains("include") && line.text().contains(name)).unwrap_or_else(|| file.span(0..0))
}
