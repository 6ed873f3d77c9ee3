//! Edits that cures share, each laid out like the lines around it.

use crate::effect::header::{Entry, Node};
use crate::source::{Diagnostic, Span, nearest_name};
use crate::words::text;

/// Keeps a file with thousands of unknown names from comparing each with all the others.
const MAX_CANDIDATES: usize = 300;

const BLENDING: [(&str, &str); 4] = [
    ("blend", "true"),
    ("blendSrc", "src_alpha"),
    ("blendDst", "one_minus_src_alpha"),
    ("blendDstAlpha", "one_minus_src_alpha"),
];

pub type Edit = (Span, String);

pub fn before(span: &Span) -> Span {
    span.file.span(span.range().start..span.range().start)
}

/// The lines that a span touches, with the last one's line end.
pub fn whole_lines(span: &Span) -> Span {
    let file = &span.file;
    file.span(file.line_range(span.line()).start..file.line_range(file.line_of(span.range().end) + 1).start)
}

fn indent(span: &Span) -> &str {
    let line = span.file.line_text(span.line());
    &line[..line.len() - line.trim_start().len()]
}

fn line_end(span: &Span) -> Span {
    let end = span.file.line_range(span.line()).end;
    span.file.span(end..end)
}

/// A new line before the span's. If the program opens on that very line, it goes just inside.
pub fn line_above(span: &Span, text: &str) -> Edit {
    let start = span.file.line_range(span.line()).start;
    match span.file.text[start..span.range().start].rfind("%{") {
        Some(at) => (span.file.span(start + at + 2..start + at + 2), format!("\n  {text}\n ")),
        None => (span.file.span(start..start), format!("{}{text}\n", indent(span))),
    }
}

pub fn line_below(span: &Span, text: &str) -> Edit {
    (line_end(span), format!("\n{}{text}", indent(span)))
}

fn is_braced(map: &Node) -> bool {
    map.span.text().starts_with('{')
}

/// Adds `key: value` pairs to a map, after an entry whose value is one word.
pub fn add_entries(map: &Node, after: &Entry, pairs: &[&str]) -> Edit {
    let key = &after.key_span;
    let lead = &key.file.text[key.file.line_range(key.line()).start..key.range().start];
    let (at, separator) = match is_braced(map) {
        true => (after.value.span.after(), ", ".to_owned()),
        false => (line_end(key), format!("\n{}", lead.replace('-', " "))),
    };
    (at, pairs.iter().flat_map(|pair| [separator.as_str(), pair]).collect())
}

/// Adds `key: value` pairs at the start of a map.
pub fn add_first(map: &Node, pairs: &[String]) -> Option<Edit> {
    let Some(first) = map.entries().first() else {
        return is_braced(map).then(|| (map.span.clone(), format!("{{ {} }}", pairs.join(", "))));
    };
    let key = &first.key_span;
    let separator = if key.column() - 1 == indent(key).len() {
        format!("{}\n{}", if is_braced(map) { "," } else { "" }, indent(key))
    } else if is_braced(map) {
        ", ".to_owned()
    } else {
        return None;
    };
    Some((before(key), pairs.iter().flat_map(|pair| [pair, separator.as_str()]).collect()))
}

/// Adds pairs to one of a pass's maps, such as `properties`, which it may not have yet.
pub fn add_to_pass(pass: &Node, key: &str, pairs: &[String]) -> Option<Edit> {
    let braced = format!("{{ {} }}", pairs.join(", "));
    match (pass.get(key), pass.entry(key)) {
        (Some(map), _) => add_first(map, pairs),
        (None, Some(empty)) => {
            let colon = empty.key_span.after().range().start;
            Some((empty.key_span.file.span(colon..colon + 1), format!(": {braced}")))
        }
        (None, None) => Some(add_entries(pass, pass.entry("frag")?, &[&format!("{key}: {braced}")])),
    }
}

/// Gives a pass the usual blending of a sprite.
pub fn blending_on(pass: &Node) -> Option<Vec<Edit>> {
    let pair = |(key, value): &(&str, &str)| format!("{key}: {value}");
    let Some(target) = pass.get("blendState").and_then(|state| state.list("targets").first()) else {
        let targets = format!("targets: [{{ {} }}]", BLENDING.each_ref().map(pair).join(", "));
        return Some(vec![add_to_pass(pass, "blendState", &[targets])?]);
    };
    let (mut edits, mut lacked) = (Vec::new(), Vec::new());
    for entry @ (key, value) in &BLENDING {
        match target.entry(key) {
            Some(old) => edits.push((old.value.span.clone(), (*value).to_owned())),
            None => lacked.push(pair(entry)),
        }
    }
    edits.push(match target.entries().last() {
        Some(last) => add_entries(target, last, &lacked.iter().map(String::as_str).collect::<Vec<_>>()),
        None => add_first(target, &lacked)?,
    });
    Some(edits)
}

/// Removes an entry whose value is one word.
pub fn remove_entry(map: &Node, entry: &Entry) -> Edit {
    let span = entry.key_span.to(&entry.value.span);
    let (text, range) = (&span.file.text, span.range());
    let (lead, trail) = (text[..range.start].trim_end(), text[range.end..].trim_start());
    match (lead.strip_suffix(','), trail.strip_prefix(',')) {
        _ if !is_braced(map) && map.entries().len() == 1 => (span, "{}".into()),
        _ if !is_braced(map) => (whole_lines(&span), String::new()),
        (_, Some(rest)) => (span.file.span(range.start..text.len() - rest.trim_start().len()), String::new()),
        (Some(rest), None) => (span.file.span(rest.len()..range.end), String::new()),
        (None, None) => (span, String::new()),
    }
}

/// Says "did you mean" and offers the change, when a candidate is a near spelling of `name`, which `span` starts with.
pub fn respelling<'a>(
    fault: Diagnostic,
    span: &Span,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let Some(near) = nearest_name(name, candidates.into_iter().take(MAX_CANDIDATES)) else { return fault };
    let fault = fault.with_help(text!(did_you_mean, name = near));
    let Some(start) = span.text().find(name).map(|at| span.range().start + at) else { return fault };
    fault.with_fix(
        text!(effect_change_to_name, name = near),
        vec![(span.file.span(start..start + name.len()), near.into())],
    )
}
