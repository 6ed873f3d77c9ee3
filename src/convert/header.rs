//! Edits the YAML header of a 2.x effect where 3.8 would read it differently.
//!
//! Passes share text through YAML aliases, so what one pass changes another may remove. Changes here are touch-ups.

use std::ops::Range;

use super::programs::Programs;
use super::states;
use super::uniforms::{self, Slot};
use crate::effect::header::{Data, Entry, Node};
use crate::effect::{Effect, Pass, Property};
use crate::shader::ShaderStage;
use crate::source::edit::{Edits, indented};

/// The keys of a pass that 2.4 passes over, and 3.8 obeys.
pub const IGNORED_KEYS: [&str; 2] = ["switch", "propertyIndex"];

pub fn rewrite(effect: &Effect, header: &Node, programs: &Programs, edits: &mut Edits<'_>) {
    let mut yaml = Yaml { text: &effect.file.text, edits };
    for (technique, node) in effect.techniques.iter().zip(header.list("techniques")) {
        for (pass, node) in technique.passes.iter().zip(node.list("passes")) {
            for (key, unit, stage) in
                [("vert", &pass.vert, ShaderStage::Vertex), ("frag", &pass.frag, ShaderStage::Fragment)]
            {
                let written = node.get(key).map_or(&unit.span, |value| &value.span);
                let quote = written.text().get(..1).filter(|first| ["\"", "'"].contains(first)).unwrap_or_default();
                yaml.edits.touch_up(written.range(), format!("{quote}{}{quote}", programs.reference(unit, stage)));
            }
            for key in IGNORED_KEYS {
                yaml.remove_key(node, key);
            }
            yaml.states(pass, node);
            yaml.properties(pass, node, programs);
        }
    }
    yaml.space_colons(header);
}

struct Yaml<'a, 'e> {
    text: &'a str,
    edits: &'a mut Edits<'e>,
}

impl Yaml<'_, '_> {
    fn states(&mut self, pass: &Pass, node: &Node) {
        let target = node.get("blendState").and_then(|state| state.get("targets")?.items().first());
        if let Some(target) = target {
            self.remove_key(target, "blendColorMask");
            if pass.state.blend.enabled {
                self.complete(target, Some("blend"), &states::blend(&pass.state));
            }
        }
        let depth = states::depth(&pass.state);
        match node.entry("depthStencilState") {
            Some(entry) if !entry.value.entries().is_empty() => self.complete(&entry.value, None, &depth),
            _ => {
                self.remove_key(node, "depthStencilState");
                self.add(node, Some("frag"), &[("depthStencilState", states::flow(&depth))]);
            }
        }
        if let Some(entry) = node.entry("stage") {
            if pass.in_default_phase {
                self.remove(node, entry);
            } else {
                self.edits.touch_up(self.extent(entry), "phase: shadow-caster");
            }
        }
    }

    fn properties(&mut self, pass: &Pass, node: &Node, programs: &Programs) {
        let slots = uniforms::slots(pass, programs);
        let mut added: Vec<(&str, String)> = Vec::new();
        for (name, slot) in &slots {
            let renamed = programs.renames.get(name);
            // As a property, a renamed uniform keeps the name that materials and scripts know.
            let needs_property = slot.starts_differently() || renamed.is_some();
            if needs_property && !pass.properties.iter().any(|property| property.uniform() == name) {
                let mut keys = vec![("value", slot.value(&[]))];
                keys.extend(renamed.map(|uniform| ("target", uniform.clone())));
                added.push((name, states::flow(&keys)));
            }
        }
        let first_kept = pass.properties.iter().find(|property| slots.contains_key(property.uniform()));
        let (Some(listed), Some(first_kept)) = (node.entry("properties"), first_kept) else {
            self.remove_key(node, "properties");
            if !added.is_empty() {
                self.add(node, Some("frag"), &[("properties", states::flow(&added))]);
            }
            return;
        };
        self.add_before(&listed.value, listed.value.entry(&first_kept.name), &added);
        for property in &pass.properties {
            let Some(entry) = listed.value.entry(&property.name) else { continue };
            match slots.get(property.uniform()) {
                Some(slot) => self.property(property, entry, *slot, programs.renames.get(&property.name)),
                None => self.remove(&listed.value, entry),
            }
        }
    }

    fn property(&mut self, property: &Property, entry: &Entry, slot: Slot, renamed: Option<&String>) {
        let (node, numbers) = (&entry.value, uniforms::default_numbers(property));
        let value = slot.value(numbers.unwrap_or_default());
        let mut added: Vec<_> = renamed.map(|name| ("target", name.clone())).into_iter().collect();
        let is_meaningless = |key: &str| matches!(key, "type" | "linear");
        if node.entries().iter().all(|entry| is_meaningless(&entry.key)) {
            added.insert(0, ("value", value));
            return self.edits.touch_up(self.extent(entry), format!("{}: {}", entry.key, states::flow(&added)));
        }
        let fits = |written: &Node| match slot {
            _ if property.target.is_some() => true,
            Slot::Numbers { ty, .. } => {
                let items = if ty.components() == 1 { std::slice::from_ref(written) } else { written.items() };
                items.len() == ty.components() && items.iter().all(|item| matches!(item.data, Data::Number(_)))
            }
            Slot::Texture { .. } => false,
        };
        match node.entry("value") {
            Some(written) if !fits(&written.value) => {
                self.edits.touch_up(self.extent(written), format!("value: {value}"))
            }
            None if slot.starts_differently() => added.push(("value", value)),
            _ => {}
        }
        self.add_before(node, node.entries().iter().find(|entry| !is_meaningless(&entry.key)), &added);
        for meaningless in node.entries().iter().filter(|entry| is_meaningless(&entry.key)) {
            self.remove(node, meaningless);
        }
        if let Some(old) = node.entry("inspector")
            && node.entry("editor").is_none()
        {
            self.edits.touch_up(old.key_span.range(), "editor");
        }
    }

    /// YAML reads `value:1` as one word.
    fn space_colons(&mut self, node: &Node) {
        for entry in node.entries() {
            let written = entry.key_span.text();
            if written.len() > entry.key.len() + 1 && written.starts_with(&format!("{}:", entry.key)) {
                self.insert(entry.key_span.range().start + entry.key.len() + 1, " ");
            }
            self.space_colons(&entry.value);
        }
        for item in node.items() {
            self.space_colons(item);
        }
    }

    /// Adds the keys that a map lacks. One given as a WebGL number gets its name, as 3.8 numbers them differently.
    fn complete(&mut self, map: &Node, after: Option<&str>, keys: &[(&str, String)]) {
        for (written, value) in keys.iter().filter_map(|(key, value)| Some((map.get(key)?, value))) {
            if matches!(written.data, Data::Number(_)) {
                self.edits.touch_up(written.span.range(), value.as_str());
            }
        }
        let missing: Vec<_> = keys.iter().filter(|(key, _)| map.entry(key).is_none()).cloned().collect();
        self.add(map, after, &missing);
    }

    fn add(&mut self, map: &Node, after: Option<&str>, keys: &[(&str, String)]) {
        if keys.is_empty() {
            return;
        }
        let Some(entry) = after.and_then(|key| map.entry(key)) else {
            return self.add_before(map, map.entries().first(), keys);
        };
        let extent = self.extent(entry);
        if is_flow(map) {
            self.insert(extent.end, format!(", {}", states::pairs(keys).join(", ")));
        } else {
            let lines = indented(&states::pairs(keys).join("\n"), &self.margin(entry));
            self.insert(self.edits.lines(&extent).end, lines);
        }
    }

    fn add_before(&mut self, map: &Node, entry: Option<&Entry>, keys: &[(&str, String)]) {
        let (Some(entry), [_, ..]) = (entry, keys) else { return };
        let separator = if is_flow(map) { ", ".to_owned() } else { format!("\n{}", self.margin(entry)) };
        self.insert(entry.key_span.range().start, states::pairs(keys).join(&separator) + &separator);
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.edits.touch_up(at..at, text);
    }

    /// White space as wide as what stands before a key.
    fn margin(&self, entry: &Entry) -> String {
        let key = entry.key_span.range();
        self.text[self.edits.lines(&key).start..key.start].replace(|letter: char| letter != '\t', " ")
    }

    fn remove_key(&mut self, map: &Node, key: &str) {
        if let Some(entry) = map.entry(key) {
            self.remove(map, entry);
        }
    }

    fn remove(&mut self, map: &Node, entry: &Entry) {
        let Range { start, mut end } = self.extent(entry);
        let rest = &self.text[end..];
        if let Some(after_comma) = rest.trim_start().strip_prefix(',')
            && is_flow(map)
        {
            end += rest.len() - after_comma.len();
        }
        // The next key moves up to a list item's dash.
        if self.text[..start].trim_end_matches(' ').ends_with('-') && map.entries().len() > 1 {
            return self.edits.cut(start..self.text.len() - self.text[end..].trim_start().len());
        }
        self.edits.remove(start..end);
    }

    /// From the key to the end of its value.
    fn extent(&self, entry: &Entry) -> Range<usize> {
        let (key, value) = (entry.key_span.range(), &entry.value);
        let last_child = || match (value.entries().last(), value.items().last()) {
            (Some(last), _) => Some(self.extent(last).end),
            (_, Some(last)) => {
                Some(last.entries().last().map_or(last.span.range().end, |entry| self.extent(entry).end))
            }
            _ => None,
        };
        // An alias, or nothing at all, has no place of its own in the tree.
        if value.span.range().start < key.start || value.span.text().trim().is_empty() {
            let length = self.text[key.end..].find([',', '}', '#', '\r', '\n']).unwrap_or(0);
            return key.start..key.end + self.text[key.end..key.end + length].trim_end().len();
        }
        let end = if is_flow(value) { None } else { last_child() };
        key.start..end.unwrap_or(value.span.range().end).max(key.end)
    }
}

fn is_flow(node: &Node) -> bool {
    node.span.text().starts_with(['{', '['])
}
