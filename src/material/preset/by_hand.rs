//! Takes a preset as people type it. The schema says what each key holds, so a quoted number, a colour in hex or a word
//! in capitals has one meaning, and a key that the schema lacks can be pointed out.

use std::sync::{Arc, LazyLock};

use serde_json::{Map, Value as Json};

use crate::material::Value;
use crate::recipe::{Recipe, RecipeProblem};
use crate::source::{SourceFile, Span, nearest_name};

static SCHEMA: LazyLock<Json> = LazyLock::new(|| super::schema().to_value());

/// Beyond these, a file is not one that someone typed.
const MAX_UNKNOWN_KEYS: usize = 20;

/// The keys and list places that lead to a value.
#[derive(Clone, Default)]
pub struct KeyPath(pub Vec<String>);

pub struct UnknownKey {
    pub path: KeyPath,
    /// The known key that it is a near spelling of.
    pub meant: Option<&'static str>,
}

/// Rewrites `json` in the strict form, as far as its meaning is plain. Also gives the first mistake in a recipe.
pub fn normalise(json: &mut Json) -> (Vec<UnknownKey>, Option<(KeyPath, RecipeProblem)>) {
    let mut walk = Walk { path: KeyPath::default(), unknown: Vec::new(), mistake: None };
    walk.visit(json, &SCHEMA);
    (walk.unknown, walk.mistake)
}

struct Walk {
    path: KeyPath,
    unknown: Vec<UnknownKey>,
    mistake: Option<(KeyPath, RecipeProblem)>,
}

impl Walk {
    fn visit(&mut self, json: &mut Json, schema: &'static Json) {
        if schema["$ref"] == "#/$defs/Value" {
            match Recipe::from_json(json) {
                Some(Ok(recipe)) => *json = serde_json::json!(recipe),
                Some(Err(fault)) => {
                    self.mistake.get_or_insert((KeyPath([&self.path.0[..], &fault.within].concat()), fault.problem));
                }
                None => normalise_property(json),
            }
            return;
        }
        let forms = forms_of(schema);
        match json {
            Json::Object(entries) => self.visit_object(entries, &forms),
            Json::Array(items) => {
                let Some(item_schema) = forms.iter().find_map(|form| form.get("items")) else { return };
                for (index, item) in items.iter_mut().enumerate() {
                    self.visit_child(index.to_string(), item, item_schema);
                }
            }
            _ => normalise_scalar(json, &forms),
        }
    }

    fn visit_object(&mut self, entries: &mut Map<String, Json>, forms: &[&'static Json]) {
        // A driver has one form for each `kind`.
        let kind = entries.get("kind").and_then(Json::as_str).unwrap_or_default();
        let fits = |form: &&&Json| {
            let its_kind = form["properties"]["kind"]["const"].as_str();
            allows(form, "object") && its_kind.is_none_or(|its_kind| its_kind.eq_ignore_ascii_case(kind))
        };
        let Some(&form) = forms.iter().find(fits) else { return };
        let known = form["properties"].as_object();
        for (key, value) in entries {
            match known {
                None => self.visit_child(key.clone(), value, &form["additionalProperties"]),
                Some(known) if known.contains_key(key) => self.visit_child(key.clone(), value, &known[key]),
                // Editors read `$schema`.
                Some(known) if key != "$schema" && self.unknown.len() < MAX_UNKNOWN_KEYS => {
                    let path = KeyPath([&self.path.0[..], std::slice::from_ref(key)].concat());
                    self.unknown.push(UnknownKey { path, meant: nearest_name(key, known.keys().map(String::as_str)) });
                }
                Some(_) => {}
            }
        }
    }

    fn visit_child(&mut self, step: String, json: &mut Json, schema: &'static Json) {
        self.path.0.push(step);
        self.visit(json, schema);
        self.path.0.pop();
    }
}

/// The alternatives that a schema allows, with references followed.
fn forms_of(schema: &'static Json) -> Vec<&'static Json> {
    if let Some(target) = schema["$ref"].as_str().and_then(|name| SCHEMA.pointer(name.trim_start_matches('#'))) {
        return forms_of(target);
    }
    match schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        Some(alternatives) => alternatives.iter().flat_map(forms_of).collect(),
        None => vec![schema],
    }
}

fn allows(form: &Json, type_name: &str) -> bool {
    form["type"] == type_name || form["type"].as_array().is_some_and(|names| names.contains(&type_name.into()))
}

fn normalise_scalar(json: &mut Json, forms: &[&Json]) {
    let takes = |type_name: &str| forms.iter().any(|form| allows(form, type_name));
    if let Some(text) = json.as_str().map(str::trim) {
        let listed =
            forms.iter().flat_map(|form| form["enum"].as_array().into_iter().flatten().chain(form.get("const")));
        if let Some(word) = listed.filter_map(Json::as_str).find(|word| word.eq_ignore_ascii_case(text)) {
            *json = word.into();
            return;
        }
        match serde_json::from_str(&text.to_lowercase()) {
            Ok(unquoted @ Json::Bool(_)) if takes("boolean") => *json = unquoted,
            // One of a macro's options may be a fraction, and is then a word.
            Ok(Json::Number(number)) if takes("string") && !number.is_i64() => {}
            Ok(unquoted @ Json::Number(_)) if takes("number") || takes("integer") => *json = unquoted,
            _ => {}
        }
    }
    if let Some(number) = json.as_f64()
        && json.is_f64()
        && number.fract() == 0.0
        && takes("integer")
    {
        *json = (number as i64).into();
    }
}

/// Text means what it does after `--set`, and an object what it does in a Cocos material.
fn normalise_property(json: &mut Json) {
    let numbers =
        |parts: &[&Json]| parts.iter().map(|part| crate::project::json_number(part)).collect::<Option<Vec<_>>>();
    let value = match &*json {
        Json::String(text) => Value::from_literal(text),
        Json::Array(items) => numbers(&Vec::from_iter(items)).map(Value::List),
        Json::Object(fields) => {
            let components =
                |names: [&str; 4]| numbers(&Vec::from_iter(names.iter().map_while(|name| fields.get(*name))));
            let is_whole = |numbers: &Vec<f64>| numbers.len() >= 2 && numbers.len() == fields.len();
            let levels = |bytes: Vec<f64>| bytes.iter().map(|byte| byte / 255.0).collect();
            let color = components(["r", "g", "b", "a"]).filter(is_whole).map(levels);
            color.or(components(["x", "y", "z", "w"]).filter(is_whole)).map(Value::List)
        }
        _ => None,
    };
    if let Some(value) = value {
        *json = serde_json::json!(value);
    }
}

impl KeyPath {
    /// The last key of the path that the file holds.
    pub fn span_in(&self, file: &Arc<SourceFile>) -> Option<Span> {
        use jsonc_parser::common::Ranged;

        let root = jsonc_parser::parse_to_ast(&file.text, &Default::default(), &Default::default()).ok()?.value?;
        let (mut node, mut range) = (&root, None);
        for step in &self.0 {
            if let Some(entry) = node.as_object().and_then(|object| object.get(step)) {
                (node, range) = (&entry.value, Some(entry.name.range()));
            } else if let Some(item) = node.as_array().and_then(|list| list.elements.get(step.parse::<usize>().ok()?)) {
                (node, range) = (item, Some(item.range()));
            }
        }
        range.map(|range| file.span(range.start..range.end))
    }
}

impl From<&serde_path_to_error::Path> for KeyPath {
    fn from(path: &serde_path_to_error::Path) -> Self {
        use serde_path_to_error::Segment;

        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } => Some(key.clone()),
            Segment::Enum { .. } | Segment::Unknown => None,
        };
        Self(path.iter().filter_map(step).collect())
    }
}

impl std::fmt::Display for KeyPath {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
