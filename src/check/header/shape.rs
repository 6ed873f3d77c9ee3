//! Which parts of a header must be maps and which lists.

use crate::check::{HeaderProblem, fixes};
use crate::effect::Importer;
use crate::effect::header::{Data, Entry, Node};
use crate::source::{Diagnostic, Span};
use crate::words::text;

pub fn pass(node: &Node, importer: &Importer, found: &mut Vec<Diagnostic>) {
    colons(node, true, found);
    for key in importer.pass_maps {
        optional_map(node, key, found);
    }
    if let Some(targets) = optional_map(node, "blendState", found).and_then(|state| given(state, "targets")) {
        if !matches!(targets.value.data, Data::List(_)) {
            let fault = HeaderProblem::TargetsNotAList.error().at(&targets.key_span);
            found.push(fault.with_help(text!(check_targets_not_a_list_help)));
        }
        for target in targets.value.items() {
            map(target, HeaderProblem::TargetNotAMapping, &target.span, found);
        }
    }
    let (checked, unchecked) = importer.editor_keys;
    for entry in optional_map(node, "properties", found).map(Node::entries).unwrap_or_default() {
        if matches!(entry.value.data, Data::Map(_)) {
            colons(&entry.value, true, found);
            optional_map(&entry.value, "sampler", found);
            optional_map(&entry.value, checked, found);
            if let Some(map) = entry.value.get(unchecked) {
                colons(map, false, found);
            }
        } else if !lacks_space(entry) {
            found.push(bare_property(entry));
        }
    }
    if importer.has_migrations
        && let Some(migrations) = optional_map(node, "migrations", found)
    {
        for key in ["properties", "macros"] {
            for entry in optional_map(migrations, key, found).map(Node::entries).unwrap_or_default() {
                map(&entry.value, HeaderProblem::NotAMapping { key: entry.key.to_string() }, &entry.key_span, found);
            }
        }
    }
}

/// An entry, unless JavaScript would take its value for false.
pub fn given<'a>(parent: &'a Node, key: &str) -> Option<&'a Entry> {
    parent.entry(key).filter(|entry| match &entry.value.data {
        Data::Null | Data::Bool(false) => false,
        Data::Number(number) => *number != 0.0,
        Data::Text(text) => !text.is_empty(),
        _ => true,
    })
}

fn optional_map<'a>(parent: &'a Node, key: &str, found: &mut Vec<Diagnostic>) -> Option<&'a Node> {
    let entry = given(parent, key).filter(|entry| !lacks_space(entry))?;
    map(&entry.value, HeaderProblem::NotAMapping { key: key.to_string() }, &entry.key_span, found)
}

fn map<'a>(node: &'a Node, problem: HeaderProblem, at: &Span, found: &mut Vec<Diagnostic>) -> Option<&'a Node> {
    if matches!(node.data, Data::Map(_)) {
        colons(node, true, found);
        return Some(node);
    }
    let fault = problem.error().at(at);
    found.push(match node.data {
        Data::List(_) => fault.with_help(text!(check_remove_dash_help)),
        _ => with_spaces(fault.with_help(text!(check_not_a_mapping_help)), &node.span),
    });
    None
}

fn bare_property(entry: &Entry) -> Diagnostic {
    let (value, name) = (&entry.value, &entry.key);
    let fault = HeaderProblem::BareProperty { name: name.to_string() }.error().at(&entry.key_span);
    let is_inline = value.span.line() == entry.key_span.line() && !matches!(value.data, Data::Null);
    if !is_inline || value.span.text().contains(':') {
        return with_spaces(fault.with_help(text!(check_bare_property_help, name, value = "1.0")), &value.span);
    }
    let edits = vec![(fixes::before(&value.span), "{ value: ".into()), (value.span.after(), " }".into())];
    fault
        .with_help(text!(check_bare_property_help, name, value = value.span.text()))
        .with_fix(text!(check_bare_property_fix), edits)
}

/// The reader splits `value:1` for us, and leaves the colon in the key's span.
pub fn lacks_space(entry: &Entry) -> bool {
    entry.key_span.text().contains(':')
}

/// `is_refused` says whether Creator looks at this map's keys at all.
pub fn colons(map: &Node, is_refused: bool, found: &mut Vec<Diagnostic>) {
    for entry in map.entries().iter().filter(|entry| lacks_space(entry)) {
        let written = entry.key_span.text().to_owned();
        let fault = if is_refused {
            HeaderProblem::UnspacedColon { written }.error()
        } else {
            HeaderProblem::IgnoredUnspacedColon { written }.warning()
        };
        found.push(with_spaces(fault.at(&entry.key_span), &entry.key_span));
    }
}

fn with_spaces(fault: Diagnostic, span: &Span) -> Diagnostic {
    let (text, start) = (span.text(), span.range().start);
    let unspaced =
        text.match_indices(':').map(|(at, _)| at + 1).find(|at| !text[*at..].starts_with(char::is_whitespace));
    match unspaced {
        Some(at) => fault
            .with_help(text!(check_unspaced_colon_help))
            .with_fix(text!(check_unspaced_colon_fix), vec![(span.file.span(start + at..start + at), " ".into())]),
        None => fault,
    }
}
