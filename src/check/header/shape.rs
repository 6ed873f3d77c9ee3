//! Which parts of a header must be maps and which lists.

use crate::check::fixes;
use crate::effect::Importer;
use crate::effect::header::{Data, Entry, Node};
use crate::source::{Diagnostic, Span};

pub fn pass(node: &Node, importer: &Importer, found: &mut Vec<Diagnostic>) {
    colons(node, true, found);
    for key in importer.pass_maps {
        optional_map(node, key, found);
    }
    if let Some(targets) = optional_map(node, "blendState", found).and_then(|state| given(state, "targets")) {
        if !matches!(targets.value.data, Data::List(_)) {
            let fault = Diagnostic::error("EFX1002", "\"targets\" must be a list").at(&targets.key_span);
            found.push(fault.with_help("start its first line with `- `, as in `- blend: true`"));
        }
        for target in targets.value.items() {
            map(target, "each of the targets", &target.span, found);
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
                map(&entry.value, &format!("\"{}\"", entry.key), &entry.key_span, found);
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
    map(&entry.value, &format!("\"{key}\""), &entry.key_span, found)
}

fn map<'a>(node: &'a Node, name: &str, at: &Span, found: &mut Vec<Diagnostic>) -> Option<&'a Node> {
    if matches!(node.data, Data::Map(_)) {
        colons(node, true, found);
        return Some(node);
    }
    let fault = Diagnostic::error("EFX1003", format!("{name} must be a mapping of keys to values")).at(at);
    found.push(match node.data {
        Data::List(_) => fault.with_help("remove the `- ` before its keys"),
        _ => with_spaces(fault.with_help("write it as `{ key: value }`"), &node.span),
    });
    None
}

fn bare_property(entry: &Entry) -> Diagnostic {
    let (value, name) = (&entry.value, &entry.key);
    let fault = Diagnostic::error("EFX1003", format!("the property \"{name}\" must be a mapping")).at(&entry.key_span);
    let is_inline = value.span.line() == entry.key_span.line() && !matches!(value.data, Data::Null);
    if !is_inline || value.span.text().contains(':') {
        return with_spaces(fault.with_help(format!("write it as `{name}: {{ value: 1.0 }}`")), &value.span);
    }
    let edits = vec![(fixes::before(&value.span), "{ value: ".into()), (value.span.after(), " }".into())];
    fault
        .with_help(format!("write it as `{name}: {{ value: {} }}`", value.span.text()))
        .with_fix("Put it under \"value\"", edits)
}

/// The reader splits `value:1` for us, and leaves the colon in the key's span.
pub fn lacks_space(entry: &Entry) -> bool {
    entry.key_span.text().contains(':')
}

/// `is_refused` says whether Creator looks at this map's keys at all.
pub fn colons(map: &Node, is_refused: bool, found: &mut Vec<Diagnostic>) {
    for entry in map.entries().iter().filter(|entry| lacks_space(entry)) {
        let message = format!("YAML reads `{}` as one word, because no space follows the colon", entry.key_span.text());
        let fault = if is_refused {
            Diagnostic::error("EFX1004", message)
        } else {
            Diagnostic::warning("unknown-key", message)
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
            .with_help("put a space after the colon")
            .with_fix("Add the space", vec![(span.file.span(start + at..start + at), " ".into())]),
        None => fault,
    }
}
