//! Names for the merged effect. A layer keeps its own unless something already has it.

use std::collections::{HashMap, HashSet};

use super::Layer;
use crate::frame::PER_SPRITE_BLOCK;
use crate::glsl::Tree;
use crate::glsl::tree::Meaning;

/// What the merged programs themselves declare.
#[rustfmt::skip]
const OWN_NAMES: &[&str] = &[
    "main", "vert", "frag", "texture", "Params", PER_SPRITE_BLOCK, "a_position", "a_texCoord", "a_uv0", "a_color",
    "v_stackPlace", "v_stackColor", "v_stackValues", "v_stackPosition", "stackPlace", "clearOutside", "place", "drawn",
    "plain", "moved",
];

pub struct Names {
    /// Global in the merged effect, or built in and used by some layer.
    taken: HashSet<String>,
    /// Every word of every layer. A new name is none of them, so no local hides it.
    written: HashSet<String>,
    /// By name, the code of each function and constant, so that layers which have the same one share it.
    helpers: HashMap<String, String>,
}

impl Names {
    pub fn new(layers: &[Layer<'_>]) -> Self {
        let mut taken: HashSet<String> = OWN_NAMES.iter().map(|name| (*name).to_owned()).collect();
        let mut written = HashSet::new();
        for stage in layers.iter().flat_map(|layer| layer.compiled.program.stages()) {
            let tree = Tree::parse(&stage.source);
            for (at, token) in stage.source.iter().enumerate().filter(|(_, token)| token.is_word()) {
                written.insert(token.text.to_string());
                if tree.meaning(at) == Meaning::Free {
                    taken.insert(token.text.to_string());
                }
            }
        }
        Self { taken, written, helpers: HashMap::new() }
    }

    pub fn has_helper(&self, name: &str, code: &str) -> bool {
        self.helpers.get(name).is_some_and(|known| known == code)
    }

    pub fn add_helper(&mut self, name: &str, code: String) {
        self.helpers.insert(name.to_owned(), code);
    }

    /// A layer's own name, or if that is taken the same with the layer's before it.
    pub fn keep(&mut self, name: &str, layer: &str) -> String {
        if !crate::frame::is_in_own_code(name) && self.taken.insert(name.to_owned()) {
            return name.to_owned();
        }
        self.invent(&format!("{layer}_{}", name.trim_start_matches('_')))
    }

    /// A name that no layer has written.
    pub fn invent(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            if !self.written.contains(&name) && self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{wanted}{number}");
        }
        name
    }
}

/// `hitFlash` for `hit-flash`. A file named in Chinese, or like the engine's own names, is `layer3`.
pub fn identifier(stem: &str, place: usize) -> String {
    let mut name = String::new();
    for word in stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        name += &if name.is_empty() { first.to_lowercase() } else { first.to_uppercase() };
        name += rest;
    }
    let is_usable = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !["gl", "cc", "fx", "webgl"].contains(&name.as_str())
        && !crate::frame::is_in_own_code(&name);
    if is_usable { name } else { format!("layer{}", place + 1) }
}

/// `HIT_FLASH` for `hitFlash`.
pub fn in_capitals(name: &str) -> String {
    let mut capitals = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() {
            capitals.push('_');
        }
        capitals.push(letter.to_ascii_uppercase());
    }
    capitals
}
