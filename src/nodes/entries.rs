//! One file: a JSON array of objects that name each other by their place in it.

use std::path::Path;
use std::sync::Arc;

use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::NodesProblem;
use crate::project::{Generation, json_number, parse_json};
use crate::source::{Diagnostic, SourceFile, paths};
use crate::stage::Color;

pub(super) struct Entries {
    pub file: Arc<SourceFile>,
    /// Every instance of a prefab shares its entries, until it overrides one.
    list: Vec<Arc<Value>>,
    /// The place of the `cc.Scene`, or of a prefab's root node.
    pub root: usize,
    pub is_prefab: bool,
}

impl Entries {
    pub fn parse(file: Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let list: Vec<Arc<Value>> = match parse_json(&file, |reason| NodesProblem::NotJson { reason })? {
            Value::Array(list) => list.into_iter().map(Arc::new).collect(),
            _ => Vec::new(),
        };
        let asset = list.first().map_or(&Value::Null, Arc::as_ref);
        let is_prefab = asset.get("scene").is_none();
        match place(&asset[if is_prefab { "data" } else { "scene" }]) {
            Some(root) if list.get(root).is_some_and(|entry| is_node(entry)) => {
                Ok(Self { file, list, root, is_prefab })
            }
            _ => Err(NodesProblem::NoRoot.error().at(&file.span(0..1))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn generation(&self) -> Generation {
        let is_three = match paths::extension(self.path()).as_str() {
            "fire" => false,
            "scene" => true,
            _ => self.list.iter().any(|entry| is_only_in_3x(entry)),
        };
        if is_three { Generation::Three } else { Generation::Two }
    }

    pub fn get(&self, place: usize) -> Option<&Arc<Value>> {
        self.list.get(place)
    }

    /// What `{ "__id__": 3 }` stands for. Any other value is itself.
    pub fn follow<'a>(&'a self, link: &'a Value) -> &'a Value {
        match place(link) {
            Some(place) => self.get(place).map_or(&Value::Null, Arc::as_ref),
            None => link,
        }
    }

    /// Points at a field of an entry. It parses the file again, so it is for errors alone.
    pub fn at(&self, diagnostic: Diagnostic, place: usize, key: &str) -> Diagnostic {
        let range = || {
            let root = jsonc_parser::parse_to_ast(&self.file.text, &Default::default(), &Default::default());
            let root = root.ok()?.value?;
            let entry = root.as_array()?.elements.get(place)?;
            let field = entry.as_object().and_then(|object| object.get(key));
            Some(field.map_or(entry.range(), |field| field.name.range()))
        };
        match range() {
            Some(range) => diagnostic.at(&self.file.span(range.start..range.end)),
            None => diagnostic.in_file(self.path()),
        }
    }
}

/// A script's fields can have any name, so only the engine's own classes tell.
fn is_only_in_3x(entry: &Value) -> bool {
    if is_node(entry) {
        return entry.get("_lpos").is_some() || entry.get("_layer").is_some();
    }
    class(entry) == "cc.PrefabInfo" && entry.get("instance").is_some()
}

/// A script's class is its compressed UUID, which has no dot.
pub(super) fn is_script(component: &Value) -> bool {
    !class(component).is_empty() && !class(component).contains('.')
}

pub(super) fn place(link: &Value) -> Option<usize> {
    usize::try_from(link["__id__"].as_u64()?).ok()
}

pub(super) fn is_node(entry: &Value) -> bool {
    matches!(class(entry), "cc.Node" | "cc.Scene" | "cc.PrivateNode")
}

/// Before 3.0, the names of the engine's components ended in `Component`.
pub(super) fn class(entry: &Value) -> &str {
    entry["__type__"].as_str().unwrap_or_default().trim_end_matches("Component")
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// In lower case.
pub(super) fn uuid(link: &Value) -> Option<String> {
    link["__uuid__"].as_str().map(str::to_lowercase)
}

pub(super) fn number(value: &Value, default: f64) -> f64 {
    json_number(value).unwrap_or(default)
}

pub(super) fn numbers<const COUNT: usize>(value: &Value, keys: [&str; COUNT], default: f64) -> [f64; COUNT] {
    keys.map(|key| number(&value[key], default))
}

pub(super) fn color(value: &Value) -> Color {
    Color(numbers(value, ["r", "g", "b", "a"], 255.0).map(|level| level as u8))
}

pub(super) fn is_enabled(component: &Value) -> bool {
    component["_enabled"] != false
}
