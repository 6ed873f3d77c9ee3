//! Edits JSON text where its meaning changed, and leaves every other byte.

use std::collections::HashMap;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstContainerNode, CstInputValue, CstLeafNode, CstNode, CstObject, CstRootNode};
use jsonc_parser::errors::ParseError;
use serde_json::{Map, Value as Json};

/// `old` is what `text` means.
pub(super) fn patched(text: &str, old: &Json, new: &Json) -> Result<String, ParseError> {
    if old == new {
        return Ok(text.to_owned());
    }
    let root = CstRootNode::parse(text, &ParseOptions::default())?;
    if let Some(node) = root.value() {
        patch(node, old, new);
    }
    Ok(root.to_string())
}

fn patch(node: CstNode, old: &Json, new: &Json) {
    if old == new || (old.is_number() && old.as_f64() == new.as_f64()) {
        return;
    }
    match (node, old, new) {
        (CstNode::Container(CstContainerNode::Object(node)), Json::Object(old), Json::Object(new))
            if old.get("__type__") == new.get("__type__") =>
        {
            patch_object(&node, old, new);
        }
        (CstNode::Container(CstContainerNode::Array(node)), Json::Array(old), Json::Array(new)) => {
            patch_array(&node, old, new)
        }
        (node, ..) => replace(node, input(new)),
    }
}

fn patch_object(node: &CstObject, old: &Map<String, Json>, new: &Map<String, Json>) {
    // Of two members with one name, JavaScript reads the last.
    let mut members = HashMap::new();
    for (name, member) in node.properties().into_iter().filter_map(|member| Some((member.decoded_name()?, member))) {
        if new.contains_key(&name) {
            members.insert(name, member);
        } else {
            member.remove();
        }
    }
    for (name, value) in new {
        match members.get(name).and_then(|member| member.value()).zip(old.get(name)) {
            Some((node, old)) => patch(node, old, value),
            // Not at the end, where the line before would gain a comma.
            None => drop(node.insert(node.properties().len().saturating_sub(1), name, input(value))),
        }
    }
}

fn patch_array(node: &CstArray, old: &[Json], new: &[Json]) {
    for (index, element) in node.elements().into_iter().enumerate() {
        match old.get(index).zip(new.get(index)) {
            Some((old, new)) => patch(element, old, new),
            None => element.remove(),
        }
    }
    for value in new.iter().skip(old.len()) {
        node.append(input(value));
    }
}

fn replace(node: CstNode, value: CstInputValue) {
    match node {
        CstNode::Container(CstContainerNode::Object(node)) => node.replace_with(value),
        CstNode::Container(CstContainerNode::Array(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::BooleanLit(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::NullKeyword(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::NumberLit(node)) => node.replace_with(value),
        CstNode::Leaf(CstLeafNode::StringLit(node)) => node.replace_with(value),
        _ => None,
    };
}

fn input(json: &Json) -> CstInputValue {
    match json {
        Json::Null => CstInputValue::Null,
        Json::Bool(on) => CstInputValue::Bool(*on),
        Json::Number(number) => CstInputValue::Number(number.to_string()),
        Json::String(text) => CstInputValue::String(text.clone()),
        Json::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Json::Object(members) => {
            CstInputValue::Object(members.iter().map(|(name, value)| (name.clone(), input(value))).collect())
        }
    }
}
