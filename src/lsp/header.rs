//! The header's keys, and the names in it that stand for something in the programs.

use std::collections::HashSet;

use super::view::part_of;
use crate::effect::Effect;
use crate::effect::header::{Entry, Node};
use crate::frame::Growth;
use crate::source::Span;

/// What a map's keys are, by the key that it is under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Within<'a> {
    Top,
    /// Under the name of this property.
    Property(&'a str),
    Key(&'a str),
}

#[derive(Clone, Copy)]
pub struct Keyed<'a> {
    pub within: Within<'a>,
    /// The map that it is in.
    pub map: &'a Node,
    pub entry: &'a Entry,
}

/// Every entry, at any depth. One that an alias repeats comes once for each kind of place.
pub fn entries(header: &Node) -> Vec<Keyed<'_>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut unvisited = vec![(Within::Top, header)];
    while let Some((within, map)) = unvisited.pop() {
        unvisited.extend(map.items().iter().rev().map(|item| (within, item)));
        for entry in map.entries() {
            let (inner, place) = match within {
                Within::Key("properties") => (Within::Property(&entry.key), "properties"),
                Within::Key(key) => (Within::Key(&entry.key), key),
                Within::Top | Within::Property(_) => (Within::Key(&entry.key), ""),
            };
            if seen.insert((entry.key_span.range().start, place)) {
                found.push(Keyed { within, map, entry });
                unvisited.push((inner, &entry.value));
            }
        }
    }
    found
}

pub struct Mention {
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Program,
    /// The function that a pass calls in this program.
    Entry(String),
    /// The key that makes a property.
    Property,
    /// Of a property, a uniform or a macro.
    Use,
}

pub fn mentions(effect: &Effect) -> Vec<Mention> {
    let mut found = Vec::new();
    let mut add =
        |span: &Span, name: &str, role: Role| found.extend(part_of(span, name).map(|span| Mention { span, role }));
    for Keyed { within, entry, .. } in effect.header.as_ref().map(entries).unwrap_or_default() {
        let (key, value, text) = (entry.key.as_str(), &entry.value.span, entry.value.as_str().unwrap_or_default());
        match (within, key) {
            (Within::Key("properties"), "__metadata__") => {}
            (Within::Key("properties"), _) => match Growth::split_wish(key) {
                Some((prefix, followed)) => add(&tail(&entry.key_span, prefix), followed, Role::Use),
                None => add(&entry.key_span, key, Role::Property),
            },
            (Within::Key("embeddedMacros"), _) => add(&entry.key_span, key, Role::Use),
            _ if text.is_empty() => {}
            (Within::Key("passes"), "vert" | "frag") => {
                let (program, function) = text.split_once(':').unwrap_or((text, ""));
                add(value, program.trim(), Role::Program);
                if !function.is_empty() {
                    add(&tail(value, ":"), function.trim(), Role::Entry(program.trim().into()));
                }
            }
            (Within::Property(_), "target") => add(value, text.split('.').next().unwrap_or(text), Role::Use),
            (Within::Key("passes"), "switch") | (_, "parent") => add(value, text.trim_start_matches('!'), Role::Use),
            _ => {}
        }
    }
    found
}

/// What follows the first `mark` in a span.
fn tail(span: &Span, mark: &str) -> Span {
    part_of(span, mark).map_or_else(|| span.clone(), |mark| mark.after().to(span))
}
