//! Keys and words in a header that Creator passes over in silence.

use super::shape::lacks_space;
use crate::check::HeaderProblem;
use crate::check::fixes::respelling;
use crate::effect::Importer;
use crate::effect::header::{Entry, Node};
use crate::effect::state::{Compare, Cull, Equation, Factor, Named};
use crate::source::{Diagnostic, nearest_name};
use crate::words::{Text, text};

const TECHNIQUE: &[&str] = &["name", "passes"];
#[rustfmt::skip]
const PASS: &[&str] = &[
    "vert", "frag", "compute", "name", "properties", "blendState", "depthStencilState", "rasterizerState",
    "priority", "primitive", "stage", "phase", "pass", "subpass", "dynamicStates", "dynamics", "switch",
    "embeddedMacros", "propertyIndex", "migrations",
];
const BLEND_STATE: &[&str] = &["targets", "blendColor", "isA2C", "isIndepend"];
#[rustfmt::skip]
const TARGET: &[&str] = &[
    "blend", "blendSrc", "blendDst", "blendEq", "blendSrcAlpha", "blendDstAlpha", "blendAlphaEq", "blendColorMask",
    "blendColor",
];
const DEPTH: &[&str] = &["depthTest", "depthWrite", "depthFunc"];
/// Each may also end in `Front` or `Back`.
#[rustfmt::skip]
const STENCIL: &[&str] = &[
    "stencilTest", "stencilFunc", "stencilReadMask", "stencilWriteMask", "stencilMask", "stencilFailOp",
    "stencilZFailOp", "stencilPassOp", "stencilZPassOp", "stencilRef",
];
#[rustfmt::skip]
const RASTERIZER: &[&str] = &[
    "cullMode", "isFrontFaceCCW", "isDiscard", "polygonMode", "shadeModel", "depthBiasEnabled", "depthBias",
    "depthBiasClamp", "depthBiasSlop", "isDepthClip", "isMultisample", "lineWidth",
];
const PROPERTY: &[&str] = &["value", "target", "sampler", "editor", "inspector", "linear", "type"];
#[rustfmt::skip]
const EDITOR: &[&str] = &[
    "displayName", "tooltip", "type", "range", "min", "max", "step", "slide", "visible", "parent", "deprecated",
];

/// A place in the header, and its keys.
type Home = (fn() -> Text, &'static [&'static str]);

/// Where a key belongs, for the help on one that is elsewhere.
const HOMES: [Home; 7] = [
    (|| text!(check_home_target), TARGET),
    (|| text!(check_home_blend_state), BLEND_STATE),
    (|| text!(check_home_depth_state), DEPTH),
    (|| text!(check_home_rasterizer_state), RASTERIZER),
    (|| text!(check_home_property), &["value", "linear", "target", "sampler"]),
    (|| text!(check_home_editor), EDITOR),
    (|| text!(check_home_pass), PASS),
];

/// The keys of a map, or of a list's maps, that stands under this key.
pub fn under(key: &str) -> Vec<&'static str> {
    match key {
        "techniques" => TECHNIQUE.to_vec(),
        "passes" => PASS.to_vec(),
        "blendState" => BLEND_STATE.to_vec(),
        "targets" => TARGET.to_vec(),
        "depthStencilState" => [DEPTH, STENCIL].concat(),
        "rasterizerState" => RASTERIZER.to_vec(),
        "editor" | "inspector" => EDITOR.to_vec(),
        "sampler" => super::properties::SAMPLER_OPTIONS.to_vec(),
        _ => Vec::new(),
    }
}

pub fn technique(node: &Node, found: &mut Vec<Diagnostic>) {
    found.extend(node.entries().iter().filter_map(|entry| unknown(entry, TECHNIQUE)));
}

pub fn pass(node: &Node, importer: &Importer, found: &mut Vec<Diagnostic>) {
    let entries = |key: &str| node.get(key).map(Node::entries).unwrap_or_default();
    let targets = node.get("blendState").and_then(|state| state.get("targets")).map(Node::items).unwrap_or_default();
    let depth_and_stencil = [DEPTH, STENCIL].concat();
    let is_one_sided = |entry: &&Entry| {
        let side = entry.key.strip_suffix("Front").or(entry.key.strip_suffix("Back"));
        side.is_some_and(|key| STENCIL.contains(&key))
    };
    let states = (node.entries().iter().map(|entry| (entry, PASS)))
        .chain(entries("blendState").iter().map(|entry| (entry, BLEND_STATE)))
        .chain(targets.iter().flat_map(Node::entries).map(|entry| (entry, TARGET)))
        .chain(
            entries("depthStencilState")
                .iter()
                .filter(|entry| !is_one_sided(entry))
                .map(|entry| (entry, &depth_and_stencil[..])),
        )
        .chain(entries("rasterizerState").iter().map(|entry| (entry, RASTERIZER)));
    found.extend(states.filter_map(|(entry, known)| unknown(entry, known).or_else(|| unknown_word(entry, importer))));
    for property in entries("properties").iter().map(|entry| &entry.value) {
        found.extend(property.entries().iter().filter_map(|entry| unknown(entry, PROPERTY)));
        // The editor's keys are open-ended, so only a near miss or a stray is worth a word.
        let editor = property.get("editor").map(Node::entries).unwrap_or_default();
        let is_suspect = |entry: &&Entry| {
            PROPERTY.contains(&entry.key.as_str()) || nearest_name(&entry.key, EDITOR.iter().copied()).is_some()
        };
        found.extend(editor.iter().filter(is_suspect).filter_map(|entry| unknown(entry, EDITOR)));
    }
}

fn unknown(entry: &Entry, known: &[&str]) -> Option<Diagnostic> {
    let key = entry.key.as_str();
    if known.contains(&key) || lacks_space(entry) {
        return None;
    }
    let fault = HeaderProblem::UnknownKey { key: key.to_string() }.warning().at(&entry.key_span);
    if let Some((home, _)) = HOMES.iter().find(|(_, keys)| keys.contains(&key)) {
        let home = home();
        return Some(fault.with_help(text!(check_unknown_key_help, home)));
    }
    let elsewhere = HOMES.iter().find_map(|(home, keys)| Some((nearest_name(key, keys.iter().copied())?, home())));
    let help = elsewhere.map_or(text!(shader_remove_help), |(near, home)| text!(check_key_elsewhere_help, near, home));
    Some(respelling(fault.with_help(help), &entry.key_span, key, known.iter().copied()))
}

fn names<T: Named>() -> Vec<&'static str> {
    T::NAMES.iter().map(|(_, name, _)| *name).collect()
}

/// Nothing for a key whose words are not checked.
pub fn words_for(key: &str, importer: &Importer) -> Option<Vec<&'static str>> {
    Some(match key {
        "blendSrc" | "blendDst" | "blendSrcAlpha" | "blendDstAlpha" => names::<Factor>(),
        "blendEq" | "blendAlphaEq" => names::<Equation>(),
        "cullMode" => names::<Cull>(),
        "depthFunc" if importer.names_depth_functions => names::<Compare>(),
        "blend" | "depthTest" | "depthWrite" => vec!["true", "false"],
        _ => return None,
    })
}

fn unknown_word(entry: &Entry, importer: &Importer) -> Option<Diagnostic> {
    let word = entry.value.as_str().filter(|word| word.parse::<f64>().is_err())?;
    let known = words_for(&entry.key, importer)?;
    if known.iter().any(|name| name.eq_ignore_ascii_case(word)) {
        return None;
    }
    let fault = HeaderProblem::UnknownValue { word: word.to_string(), key: entry.key.to_string() }.warning();
    let fault = fault.at(&entry.value.span).with_help(text!(check_unknown_value_help, words = known));
    Some(respelling(fault, &entry.value.span, word, known))
}
