//! A property of a pass: its default, where it goes, and how to edit it.

use super::EffectProblem;
use super::header::{Data, Entry, Node};
use crate::source::{Diagnostic, Span};
use crate::words::text;

pub(super) const MAX_PROPERTIES: usize = 4096;
/// Each property gets a copy of `__metadata__`.
const MAX_SHARED_BYTES: usize = 1024;

#[derive(Clone, Debug)]
pub struct Property {
    pub name: String,
    /// The name in the header.
    pub span: Span,
    pub default: Option<PropertyDefault>,
    pub target: Option<Target>,
    /// Whether a colour set on the material is squared.
    pub linear: bool,
    /// The `sampler:` options, by key.
    pub sampler: Option<serde_json::Value>,
    pub editor: Editor,
    /// All that the header says of it. A script's parameter has nothing.
    pub node: Option<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyDefault {
    Numbers(Vec<f64>),
    /// One of the engine's textures, such as `white`.
    Texture(String),
}

/// The components of a uniform that a property is packed into.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub uniform: String,
    pub first: usize,
    /// Nothing for the whole uniform.
    pub count: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Editor {
    pub display_name: Option<String>,
    pub tooltip: Option<String>,
    /// `color`, `boolean`, `int` and so on.
    pub kind: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub step: Option<f64>,
    /// The macro that must be on for this to show.
    pub parent: Option<String>,
    pub hidden: bool,
    /// For a length in pixels: the side of the image that its default suits.
    pub for_image_px: Option<f64>,
}

impl Property {
    pub fn named(name: &str, span: &Span) -> Self {
        Self {
            name: name.into(),
            span: span.clone(),
            default: None,
            target: None,
            linear: false,
            sampler: None,
            editor: Editor::default(),
            node: None,
        }
    }

    /// The uniform that it fills.
    pub fn uniform(&self) -> &str {
        self.target.as_ref().map_or(&self.name, |target| &target.uniform)
    }
}

pub(super) fn parse_all(
    properties: Option<&Node>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Property>, Diagnostic> {
    let Some(properties) = properties else { return Ok(Vec::new()) };
    if properties.entries().len() > MAX_PROPERTIES {
        return Err(too_many(&properties.span));
    }
    let shared = properties.get("__metadata__");
    if let Some(shared) = shared.filter(|shared| shared.to_json().to_string().len() > MAX_SHARED_BYTES) {
        let problem = EffectProblem::MetadataTooLarge { limit: MAX_SHARED_BYTES };
        return Err(problem.error().at(&shared.span));
    }
    let entries = properties.entries().iter().filter(|entry| entry.key != "__metadata__");
    Ok(entries.map(|entry| parse(entry, shared, diagnostics)).collect())
}

pub(super) fn too_many(span: &Span) -> Diagnostic {
    EffectProblem::TooManyProperties { limit: MAX_PROPERTIES }.error().at(span)
}

fn parse(entry: &Entry, shared: Option<&Node>, diagnostics: &mut Vec<Diagnostic>) -> Property {
    let node = &entry.value;
    let get = |key: &str| node.get(key).or_else(|| shared?.get(key));
    // Authors also put editor keys under `inspector` or directly in the property.
    let editor_maps =
        [node.get("editor"), node.get("inspector"), Some(node), shared.and_then(|shared| shared.get("editor"))];
    let value = if matches!(node.data, Data::Map(_)) { node.get("value") } else { Some(node) };
    Property {
        default: value.and_then(|value| default(value, diagnostics)),
        target: node
            .get("target")
            .and_then(|target| Target::parse(target).map_err(|fault| diagnostics.push(fault)).ok()),
        linear: get("linear").and_then(Node::as_bool).unwrap_or(false),
        sampler: get("sampler").map(Node::to_json),
        editor: Editor::parse(&editor_maps.into_iter().flatten().collect::<Vec<_>>()),
        node: Some(node.clone()),
        ..Property::named(&entry.key, &entry.key_span)
    }
}

fn default(value: &Node, diagnostics: &mut Vec<Diagnostic>) -> Option<PropertyDefault> {
    let mut number = |item: &Node| {
        item.as_number().unwrap_or_else(|| {
            let problem = EffectProblem::NotANumber { written: item.span.text().to_string() };
            diagnostics.push(problem.warning().at(&item.span).with_help(text!(effect_not_a_number_help)));
            0.0
        })
    };
    match &value.data {
        Data::Null | Data::Map(_) => None,
        Data::Text(name) if value.as_number().is_none() => Some(PropertyDefault::Texture(name.to_string())),
        Data::List(items) => Some(PropertyDefault::Numbers(items.iter().map(number).collect())),
        _ => Some(PropertyDefault::Numbers(vec![number(value)])),
    }
}

impl Target {
    fn parse(node: &Node) -> Result<Self, Diagnostic> {
        let text = node.to_text().unwrap_or_default();
        let (uniform, swizzle) =
            text.split_once('.').map_or((text.as_str(), None), |(uniform, swizzle)| (uniform, Some(swizzle)));
        let is_name = !uniform.is_empty() && uniform.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let spells =
            |set: &&str| swizzle.is_none_or(|swizzle| !swizzle.is_empty() && swizzle.chars().all(|c| set.contains(c)));
        let (true, Some(set)) = (is_name, ["xyzw", "rgba"].into_iter().find(spells)) else {
            let fault = EffectProblem::BadTarget { target: text.to_string() }.error().at(&node.span);
            return Err(fault.with_help(text!(effect_bad_target_help)));
        };
        let first = set.find(swizzle.unwrap_or_default()).ok_or_else(|| {
            let fault = EffectProblem::ScatteredTarget { target: text.to_string() }.error().at(&node.span);
            fault.with_help(text!(effect_scattered_target_help))
        })?;
        Ok(Self { uniform: uniform.into(), first, count: swizzle.map(str::len) })
    }
}

impl Editor {
    /// Each key comes from the first map that has it.
    pub(super) fn parse(maps: &[&Node]) -> Self {
        let get = |key: &str| maps.iter().find_map(|map| map.get(key));
        let text = |key: &str| get(key).and_then(Node::to_text);
        let bound = |index: usize, key: &str| {
            get("range").and_then(|range| range.items().get(index)).or(get(key)).and_then(Node::as_number)
        };
        Self {
            display_name: text("displayName"),
            tooltip: text("tooltip"),
            kind: text("type").map(|kind| kind.to_lowercase()),
            min: bound(0, "min"),
            max: bound(1, "max"),
            step: bound(2, "step").filter(|step| *step > 0.0),
            parent: text("parent"),
            for_image_px: get("forImageSize").and_then(Node::as_number).filter(|side| *side >= 1.0),
            hidden: get("visible").and_then(Node::as_bool) == Some(false),
        }
    }
}
