//! Reads a YAML header as loosely as Creator does.

use std::collections::HashMap;

use indexmap::IndexMap;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::EffectProblem;
use super::container::blank_hash_comments;
use super::header::{Data, Entry, MAX_DEPTH, Node};
use crate::source::{Diagnostic, Span};
use crate::words::text;

/// How many values a header may hold, counting each use of an alias in full, and long text as several.
const MAX_VALUES: usize = 500_000;

pub fn parse(span: &Span, diagnostics: &mut Vec<Diagnostic>) -> Result<Node, Diagnostic> {
    let read = |joins_lines: bool| {
        let (text, offsets) = normalise(span, joins_lines);
        let mut builder = Builder::new(span, &offsets);
        builder.run(&text).map(|()| (builder.root, builder.found))
    };
    // Creator's parser lets a bracketed value go on at any indentation; the specification does not.
    let (node, found) = read(false).or_else(|fault| read(true).map_err(|_| fault))?;
    diagnostics.extend(found);
    Ok(node)
}

/// What comes before the first fault in a header, as if it ended there.
pub fn parse_start(span: &Span) -> Node {
    if let Ok(whole) = parse(span, &mut Vec::new()) {
        return whole;
    }
    let (text, offsets) = normalise(span, false);
    let mut builder = Builder::new(span, &offsets);
    // Past a limit there is nothing worth keeping.
    if let Err(fault) = builder.run(&text)
        && !fault.problem().is_some_and(EffectProblem::is_limit)
        && let Some(place) = &fault.span
    {
        builder.close_all(place);
    }
    builder.root
}

/// The header as strict YAML, and for each of its characters the offset in the file.
fn normalise(span: &Span, joins_lines: bool) -> (String, Vec<usize>) {
    let (mut text, mut offsets) = (String::new(), Vec::new());
    let mut context = Context::default();
    for (at, character) in blank_hash_comments(span.text()).char_indices() {
        let in_brackets = context.brackets > 0;
        let mut buffer = [0; 4];
        let written = match character {
            '\t' => "  ",
            '\r' | '\n' if in_brackets && joins_lines => " ",
            '[' if in_brackets && context.quote.is_none() && text.ends_with(':') => " [",
            '{' if in_brackets && context.quote.is_none() && text.ends_with(':') => " {",
            // The parser would take it for the end of the text, and drop the rest unseen.
            '\0' => "\u{fffd}",
            _ => character.encode_utf8(&mut buffer),
        };
        text.push_str(written);
        offsets.extend(written.chars().map(|_| span.range().start + at));
        context.step(character);
    }
    (text, offsets)
}

/// Where a character stands. Brackets and quotes count only at the start of a value, as in `tip: don't [sic`.
#[derive(Default)]
struct Context {
    brackets: usize,
    quote: Option<char>,
    escaped: bool,
    in_word: bool,
    in_anchor: bool,
}

impl Context {
    fn step(&mut self, character: char) {
        if let Some(quote) = self.quote {
            if character == quote && !self.escaped {
                self.quote = None;
            }
            self.escaped = !self.escaped && quote == '"' && character == '\\';
            return;
        }
        self.in_anchor &= !character.is_whitespace();
        match character {
            '"' | '\'' if !self.in_word => self.quote = Some(character),
            '&' if !self.in_word => self.in_anchor = true,
            '[' | '{' if !self.in_word || self.brackets > 0 => {
                (self.brackets, self.in_word) = (self.brackets + 1, false)
            }
            ']' | '}' => self.brackets = self.brackets.saturating_sub(1),
            ',' if self.brackets > 0 => self.in_word = false,
            ':' | '\n' => self.in_word = false,
            _ => self.in_word |= !self.in_anchor && !character.is_whitespace() && character != '-',
        }
    }
}

struct Collection {
    is_list: bool,
    start: Span,
    anchor: usize,
    children: Vec<Node>,
    values_before: usize,
    height: usize,
}

#[derive(Clone)]
struct Built {
    node: Node,
    values: usize,
    height: usize,
}

struct Builder<'a> {
    span: &'a Span,
    offsets: &'a [usize],
    open: Vec<Collection>,
    anchors: HashMap<usize, Built>,
    values: usize,
    found: Vec<Diagnostic>,
    root: Node,
}

impl<'a> Builder<'a> {
    fn new(span: &'a Span, offsets: &'a [usize]) -> Self {
        let root = Node { span: span.clone(), data: Data::Null };
        Self { span, offsets, open: Vec::new(), anchors: HashMap::new(), values: 0, found: Vec::new(), root }
    }

    fn run(&mut self, text: &str) -> Result<(), Diagnostic> {
        for event in Parser::new_from_str(text) {
            let (event, place) = event.map_err(|error| {
                let at = error.marker().index();
                EffectProblem::InvalidYaml { said: error.info().to_string() }.error().at(&self.span_of(at, at + 1))
            })?;
            let span = self.span_of(place.start.index(), place.end.index());
            let completed = self.step(event, &span);
            let depth = self.open.len() + completed.as_ref().map_or(0, |(built, _)| built.height);
            if self.values > MAX_VALUES || depth > MAX_DEPTH {
                let problem = EffectProblem::HeaderTooLarge { values: MAX_VALUES, depth: MAX_DEPTH };
                return Err(problem.error().at(&span));
            }
            if let Some((built, anchor)) = completed {
                self.attach(built, anchor);
            }
        }
        Ok(())
    }

    fn attach(&mut self, built: Built, anchor: usize) {
        if anchor != 0 {
            self.anchors.insert(anchor, built.clone());
        }
        match self.open.last_mut() {
            Some(parent) => {
                parent.height = parent.height.max(built.height + 1);
                parent.children.push(built.node);
            }
            None => self.root = built.node,
        }
    }

    /// Ends every list and map that is still open. A key that has no value yet is dropped.
    fn close_all(&mut self, place: &Span) {
        while let Some(open) = self.open.last() {
            let end = if open.is_list { Event::SequenceEnd } else { Event::MappingEnd };
            // The parser may blame a bracket that came before what it has already read.
            let last = open.children.last().map_or(&open.start, |child| &child.span);
            let place = if last.range().end > place.range().start { last.after() } else { place.clone() };
            if let Some((built, anchor)) = self.step(end, &place) {
                self.attach(built, anchor);
            }
        }
    }

    /// Takes one event. When that completes a value, returns it with its anchor.
    fn step(&mut self, event: Event<'_>, span: &Span) -> Option<(Built, usize)> {
        let leaf = |data: Data| Built { node: Node { span: span.clone(), data }, values: 1, height: 0 };
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let values = 1 + text.len() / 64;
                self.values += values;
                let data = if style == ScalarStyle::Plain { Data::plain(&text) } else { Data::Text(text.into()) };
                Some((Built { values, ..leaf(data) }, anchor))
            }
            Event::Alias(anchor) => {
                let built = self.anchors.get(&anchor).cloned().unwrap_or_else(|| leaf(Data::Null));
                self.values += built.values;
                Some((built, 0))
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open.push(Collection {
                    is_list: matches!(event, Event::SequenceStart(..)),
                    start: span.clone(),
                    anchor,
                    children: Vec::new(),
                    values_before: self.values,
                    height: 0,
                });
                self.values += 1;
                None
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Collection { is_list, start, anchor, children, values_before, height } = self.open.pop()?;
                let data = if is_list { Data::List(children.into()) } else { self.map(&children) };
                // The event of a closing bracket takes in the white space after it.
                let (whole, from) = (start.to(span), start.range().start);
                let span = whole.file.span(from..from + whole.text().trim_end().len());
                Some((Built { node: Node { span, data }, values: self.values - values_before, height }, anchor))
            }
            _ => None,
        }
    }

    fn map(&mut self, children: &[Node]) -> Data {
        let mut entries: IndexMap<String, (Entry, bool)> = IndexMap::new();
        for [key, value] in children.as_chunks().0 {
            if key.as_str() == Some("<<") {
                for entry in std::iter::once(value).chain(value.items()).flat_map(Node::entries) {
                    entries.entry(entry.key.clone()).or_insert_with(|| (entry.clone(), true));
                }
                continue;
            }
            let entry = self.entry(key, value);
            if let Some((earlier, false)) = entries.insert(entry.key.clone(), (entry, false)) {
                let problem = EffectProblem::DuplicateKey { key: earlier.key.to_string() };
                let help = text!(effect_duplicate_key_help, line = earlier.key_span.line());
                self.found.push(problem.error().at(&key.span).with_help(help));
            }
        }
        Data::Map(entries.into_values().map(|(entry, _)| entry).collect())
    }

    /// YAML reads `value:1` as one word. Its meaning is plain, so split it; `check` reports it from the key's span.
    fn entry(&self, key: &Node, value: &Node) -> Entry {
        let text = key.to_text().unwrap_or_default();
        match text.split_once(':') {
            Some((name, rest)) if matches!(value.data, Data::Null) => {
                let end = key.span.range().end;
                let value = Node {
                    span: key.span.file.span(end.saturating_sub(rest.len())..end),
                    data: Data::plain(rest.trim_matches(['"', '\''])),
                };
                Entry { key: name.to_owned(), key_span: key.span.clone(), value }
            }
            _ => Entry { key: text, key_span: key.span.clone(), value: value.clone() },
        }
    }

    fn span_of(&self, start_char: usize, end_char: usize) -> Span {
        let offset = |index: usize| self.offsets.get(index).copied().unwrap_or(self.span.range().end);
        self.span.file.span(offset(start_char)..offset(end_char))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::source::SourceFile;

    fn read(text: &str) -> Result<Node, Diagnostic> {
        parse(&SourceFile::new("a", text).span(0..text.len()), &mut Vec::new())
    }

    #[test]
    fn takes_what_creator_takes() {
        let header = read("base: &b { x: 1., y: 2 }\nuse:\n\t<<: *b\n\ty: { range:[0, .5,], # 注释\n}\n").unwrap();
        assert_eq!(header.get("use").unwrap().to_json(), json!({ "x": 1.0, "y": { "range": [0.0, 0.5] } }));
    }

    #[test]
    fn takes_a_bracket_straight_after_a_colon() {
        let header = read("t: don't [sic\nx: &x { editor:{range:[0, 1], tip: 'a:[b'} }\n").unwrap();
        assert_eq!(header.get("x").unwrap().to_json(), json!({ "editor": { "range": [0.0, 1.0], "tip": "a:[b" } }));
    }

    #[test]
    fn spans_survive_tabs_and_chinese() {
        let header = read("a:\r\n\tb: { t: 颜色, value: [1, 2] }\r\n").unwrap();
        assert_eq!(header.get("a").unwrap().get("b").unwrap().get("value").unwrap().span.text(), "[1, 2]");
    }

    #[test]
    fn refuses_an_alias_blow_up() {
        let levels: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
        assert_eq!(read(&format!("a0: &a0 1\n{levels}")).unwrap_err().code(), "limit");
    }
}
