//! Where each generation of Creator keeps things in a material.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json, json};

use crate::effect::Dialect;
use crate::project::{Generation, Version};
use crate::source::builtin;

/// No real technique comes near this, and a file may claim any number.
const MAX_PASSES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// 3.x: `_defines`, `_states` and `_props` are lists, by pass.
    Lists,
    /// 2.3 and 2.4: `_techniqueData` maps a pass to its `defines` and `props`.
    Keyed,
    /// 2.1 and 2.2: one `_defines` and one `_props` serve every pass.
    Flat,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Defines,
    Properties,
    States,
}

/// What a generation's materials can say, and how.
pub struct Traits {
    pub generation: Generation,
    /// The effect of a Sprite with no material of its own: our name for it, and Creator's UUID.
    sprite_effect: (&'static str, &'static str),
    pub(super) technique_key: Option<&'static str>,
    /// Whether it can override a pass's states. A new material then has an entry for every pass.
    pub(super) has_states: bool,
    /// Whether a link to an asset states its class.
    pub(super) links_state_class: bool,
    /// Whether a link names a texture inside a picture, as `UUID@id`.
    pub links_sub_textures: bool,
    /// Whether an array is a list of vectors, and not of bare numbers.
    pub(super) groups_array_elements: bool,
    /// Whether `true` and `false` serve as values.
    pub(super) takes_bools: bool,
}

const LISTS: Traits = Traits {
    generation: Generation::Three,
    sprite_effect: ("sprite", "60f7195c-ec2a-45eb-ba94-8955f60e81d0"),
    technique_key: Some("_techIdx"),
    has_states: true,
    links_state_class: true,
    links_sub_textures: true,
    groups_array_elements: true,
    takes_bools: false,
};

const KEYED: Traits = Traits {
    generation: Generation::Two,
    sprite_effect: ("sprite-2x", "2874f8dd-416c-4440-81b7-555975426e93"),
    technique_key: Some("_techniqueIndex"),
    has_states: false,
    links_state_class: false,
    links_sub_textures: false,
    groups_array_elements: false,
    takes_bools: true,
};

const FLAT: Traits = Traits { technique_key: None, ..KEYED };

impl Shape {
    pub(super) fn of(json: &Json) -> Self {
        if json.get("_techIdx").is_some() || json["_props"].is_array() || json["_defines"].is_array() {
            Self::Lists
        } else if !json["_techniqueData"].is_object() && (json["_props"].is_object() || json["_defines"].is_object()) {
            Self::Flat
        } else {
            Self::Keyed
        }
    }

    pub fn of_version(version: Version) -> Self {
        match (version.major, version.minor) {
            (3.., _) => Self::Lists,
            (_, 3..) => Self::Keyed,
            _ => Self::Flat,
        }
    }

    pub fn of_dialect(dialect: Dialect) -> Self {
        match dialect {
            Dialect::V3 => Self::Lists,
            Dialect::V2 => Self::Keyed,
            Dialect::V21 | Dialect::V20 => Self::Flat,
        }
    }

    pub fn traits(self) -> &'static Traits {
        match self {
            Self::Lists => &LISTS,
            Self::Keyed => &KEYED,
            Self::Flat => &FLAT,
        }
    }

    /// Our stand-in for this generation's built-in sprite effect, and the UUID of the real one.
    pub fn sprite_effect(self) -> (PathBuf, &'static str) {
        let (name, uuid) = self.traits().sprite_effect;
        (builtin::path(name), uuid)
    }

    pub fn is_sprite_effect(effect: &Path) -> bool {
        let name = builtin::name(effect).map(|name| name.trim_end_matches(".effect"));
        [LISTS, KEYED].iter().any(|traits| name == Some(traits.sprite_effect.0))
    }

    /// A material that sets nothing.
    pub(super) fn blank(self, name: &str) -> Json {
        let mut json =
            json!({"__type__": "cc.Material", "_name": name, "_objFlags": 0, "_native": "", "_effectAsset": null});
        let rest = match self {
            Self::Lists => json!({"_techIdx": 0, "_defines": [], "_states": [], "_props": []}),
            Self::Keyed => json!({"_techniqueIndex": 0, "_techniqueData": {}}),
            Self::Flat => json!({"_defines": {}, "_props": {}}),
        };
        object(&mut json).extend(rest.as_object().cloned().into_iter().flatten());
        json
    }

    /// The number of passes that the file says something of.
    pub(super) fn pass_count(self, json: &Json) -> usize {
        let count = match self {
            Self::Lists => {
                ["_defines", "_states", "_props"].iter().filter_map(|key| json[key].as_array()).map(Vec::len).max()
            }
            Self::Keyed => {
                let keys = json["_techniqueData"].as_object().into_iter().flat_map(Map::keys);
                keys.filter_map(|key| key.parse::<usize>().ok()?.checked_add(1)).max()
            }
            Self::Flat => Some(1),
        };
        count.unwrap_or(0).min(MAX_PASSES)
    }

    pub(super) fn section(self, json: &Json, section: Section, pass: usize) -> Option<&Map<String, Json>> {
        match (self, section) {
            (Self::Lists, _) => json[section.key()][pass].as_object(),
            (_, Section::States) => None,
            (Self::Keyed, _) => json["_techniqueData"][pass.to_string()][&section.key()[1..]].as_object(),
            (Self::Flat, _) => json[section.key()].as_object(),
        }
    }

    /// Makes the section if the file lacks it.
    pub(super) fn section_mut(self, json: &mut Json, section: Section, pass: usize) -> &mut Map<String, Json> {
        object(match self {
            Self::Lists => {
                let list = member(json, section.key());
                let mut passes = list.as_array().cloned().unwrap_or_default();
                passes.resize(passes.len().max(pass + 1), json!({}));
                *list = passes.into();
                &mut list[pass]
            }
            Self::Keyed => member(member(member(json, "_techniqueData"), &pass.to_string()), &section.key()[1..]),
            Self::Flat => member(json, section.key()),
        })
    }
}

impl Section {
    fn key(self) -> &'static str {
        match self {
            Self::Defines => "_defines",
            Self::Properties => "_props",
            Self::States => "_states",
        }
    }
}

fn member<'a>(json: &'a mut Json, key: &str) -> &'a mut Json {
    object(json).entry(key).or_insert(Json::Null)
}

/// Anything else, such as a null, gives way to an empty object.
fn object(json: &mut Json) -> &mut Map<String, Json> {
    if !json.is_object() {
        *json = json!({});
    }
    json.as_object_mut().expect("it was just made an object")
}
