//! The header of an effect as a tree that remembers where each part was written.

use std::sync::Arc;

use crate::source::Span;

/// How deep lists and maps may nest.
pub(super) const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub data: Data,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    List(Arc<[Node]>),
    Map(Arc<[Entry]>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub key_span: Span,
    pub value: Node,
}

impl Data {
    /// What an unquoted word means.
    pub(super) fn plain(text: &str) -> Self {
        let looks_numeric = text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let hex = || text.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(f64::from);
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "true" | "True" | "TRUE" => Self::Bool(true),
            "false" | "False" | "FALSE" => Self::Bool(false),
            _ => text
                .parse()
                .ok()
                .filter(|number: &f64| looks_numeric && number.is_finite())
                .or_else(hex)
                .map_or_else(|| Self::Text(text.into()), Self::Number),
        }
    }
}

impl Node {
    /// The value under a key, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !matches!(value.data, Data::Null))
    }

    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.key == key)
    }

    pub fn entries(&self) -> &[Entry] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    pub fn items(&self) -> &[Node] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    /// The items under a key, as the loader reads them: a lone map is a list of one that lost its dash.
    pub fn list(&self, key: &str) -> &[Node] {
        match self.get(key) {
            Some(node) if matches!(node.data, Data::Map(_)) => std::slice::from_ref(node),
            node => node.map(Node::items).unwrap_or_default(),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// Any scalar, as text.
    pub fn to_text(&self) -> Option<String> {
        match &self.data {
            Data::Text(text) => Some(text.to_string()),
            Data::Number(number) => Some(number.to_string()),
            Data::Bool(on) => Some(on.to_string()),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match &self.data {
            Data::Number(number) => Some(*number),
            Data::Bool(on) => Some(u8::from(*on).into()),
            Data::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.as_number().map(|number| number != 0.0)
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Null => serde_json::Value::Null,
            Data::Bool(on) => (*on).into(),
            Data::Number(number) => (*number).into(),
            Data::Text(text) => (**text).into(),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Map(entries) => entries.iter().map(|entry| (entry.key.clone(), entry.value.to_json())).collect(),
        }
    }
}
