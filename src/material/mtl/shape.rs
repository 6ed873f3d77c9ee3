//! Where each generation of Creator keeps things in a material.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json, json};

use crate::effect::Dialect;
use crate::project::Version;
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

/// The effect of a Sprite with no material of its own, in 2.x and in 3.x: our name for it, and Creator's UUID.
const SPRITE_EFFECTS: [(&str, &str); 2] =
    [("sprite-2x", "2874f8dd-416c-4440-81b7-555975426e93"), ("sprite", "60f7195c-ec2a-45eb-ba94-8955f60e81d0")];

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

    pub fn is_3x(self) -> bool {
        self == Self::Lists
    }

    /// Our stand-in for this generation's built-in sprite effect, and the UUID of the real one.
    pub fn sprite_effect(self) -> (PathBuf, &'static str) {
        let (name, uuid) = SPRITE_EFFECTS[usize::from(self.is_3x())];
        (builtin::path(name), uuid)
    }

    pub fn is_sprite_effect(effect: &Path) -> bool {
        let name = builtin::name(effect).map(|name| name.trim_end_matches(".effect"));
        SPRITE_EFFECTS.iter().any(|(own, _)| name == Some(own))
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

    pub(super) fn technique_key(self) -> Option<&'static str> {
        match self {
            Self::Lists => Some("_techIdx"),
            Self::Keyed => Some("_techniqueIndex"),
            Self::Flat => None,
        }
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
