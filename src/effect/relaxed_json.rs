//! Reads the header of a Creator 2.1 effect: JSON with bare words, comments and optional commas.
//!
//! It is nearly Hjson, but there a bare word runs to the end of the line, commas included.

use super::EffectProblem;
use super::header::{Data, Entry, MAX_DEPTH, Node};
use crate::source::{Diagnostic, Span};
use crate::words::{Text, text};

pub fn parse(span: &Span) -> Result<Node, Diagnostic> {
    let mut reader = Reader { span, rest: span.text() };
    Ok(Node { span: span.clone(), data: reader.map(None, 0)? })
}

struct Reader<'a> {
    span: &'a Span,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn value(&mut self, depth: usize) -> Result<Node, Diagnostic> {
        self.skip_gaps();
        let start = self.offset();
        let data = if depth > MAX_DEPTH {
            return Err(self.fault(text!(effect_needs_less_nesting)));
        } else if self.eat('{') {
            self.map(Some('}'), depth)?
        } else if self.eat('[') {
            let mut items = Vec::new();
            while !self.eat(']') {
                items.push(self.value(depth + 1)?);
            }
            Data::List(items.into())
        } else if let Some(text) = self.quoted()? {
            Data::Text(text.into())
        } else {
            Data::plain(self.bare(&[',', ']', '}', '\n'], text!(effect_needs_value))?)
        };
        Ok(Node { span: self.span.file.span(start..self.offset()), data })
    }

    fn map(&mut self, close: Option<char>, depth: usize) -> Result<Data, Diagnostic> {
        let mut entries = Vec::new();
        loop {
            self.skip_gaps();
            if close.map_or(self.rest.is_empty(), |close| self.eat(close)) {
                return Ok(Data::Map(entries.into()));
            }
            let start = self.offset();
            let key = self
                .quoted()?
                .map_or_else(|| self.bare(&[':', '{', '}', '[', ']', '\n'], text!(effect_needs_key)), Ok)?
                .to_owned();
            let key_span = self.span.file.span(start..self.offset());
            if !self.eat(':') {
                return Err(self.fault(text!(effect_needs_colon)));
            }
            entries.push(Entry { key, key_span, value: self.value(depth + 1)? });
        }
    }

    fn quoted(&mut self) -> Result<Option<&'a str>, Diagnostic> {
        let Some(quote) = self.rest.chars().next().filter(|first| "\"'".contains(*first)) else { return Ok(None) };
        let (text, rest) = self.rest[1..].split_once(quote).ok_or_else(|| self.fault(text!(effect_needs_quote)))?;
        self.rest = rest;
        Ok(Some(text))
    }

    fn bare(&mut self, stops: &[char], what: Text) -> Result<&'a str, Diagnostic> {
        let word =
            self.rest.split(stops).next().and_then(|word| word.split("//").next()).unwrap_or_default().trim_end();
        if word.is_empty() {
            return Err(self.fault(what));
        }
        self.rest = &self.rest[word.len()..];
        Ok(word)
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_gaps();
        self.rest.strip_prefix(wanted).inspect(|rest| self.rest = rest).is_some()
    }

    fn skip_gaps(&mut self) {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            let Some((_, end)) =
                [("//", "\n"), ("#", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| self.rest.starts_with(start))
            else {
                return;
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }

    fn offset(&self) -> usize {
        self.span.range().end - self.rest.len()
    }

    fn fault(&self, expected: Text) -> Diagnostic {
        EffectProblem::HeaderNeeds { expected }.error().at(&self.span.file.span(self.offset()..self.offset()))
    }
}
