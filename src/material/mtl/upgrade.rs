//! A material of Creator 2.x as one of 3.8, for the conversion of its effect.

use indexmap::IndexSet;
use serde_json::{Map, Value as Json};

use super::shape::Section;
use super::{MaterialFile, Shape, value, write};
use crate::effect::{Dialect, Effect, MacroKind, MacroValue, Pass, Property};
use crate::material::declared::Declared;
use crate::material::{Material, PassUniforms, Passes, widen};
use crate::project::Meta;
use crate::shader::Uniform;
use crate::source::paths;

/// What a material's effect has become.
pub struct NewEffect<'a> {
    pub uuid: Option<&'a str>,
    /// The original and its conversion. Without them, the values are carried over as they are.
    pub pair: Option<(&'a Effect, &'a Effect)>,
    /// The macros that must be on for it to draw as the original did.
    pub switches: &'a [&'a str],
}

pub struct Upgraded {
    pub text: String,
    /// The macros and values that the effect has no place for.
    pub left_out: Vec<String>,
}

/// One pass of the original effect or of its conversion.
struct Side<'a> {
    pass: &'a Pass,
    declared: Declared<'a>,
    values: PassUniforms<'a>,
}

impl<'a> Side<'a> {
    fn of(effect: &'a Effect, technique: usize, index: usize) -> Option<Self> {
        let passes = Passes::of(effect, technique);
        let pass = passes.all.get(index)?;
        Some(Self {
            pass,
            declared: Declared::of(pass),
            values: PassUniforms::new(passes, index, &Material::default()),
        })
    }

    fn property(&self, name: &str) -> Option<&'a Property> {
        self.pass.properties.iter().find(|property| property.name == name)
    }

    fn uniform_name<'n>(&'n self, name: &'n str) -> &'n str {
        self.property(name).map_or(name, Property::uniform)
    }

    fn uniform(&self, name: &str) -> Option<&Uniform> {
        self.declared.uniforms.get(self.uniform_name(name))
    }
}

impl MaterialFile {
    /// The UUIDs of the textures that it names, but for the sprite's own, which a Sprite replaces.
    pub fn texture_uuids(&self) -> Vec<&str> {
        let mut uuids = Vec::new();
        for pass in 0..self.shape.pass_count(&self.json) {
            for (name, json) in self.entries(Section::Properties, pass) {
                let items = value::links(json).unwrap_or(std::slice::from_ref(json));
                if name != Dialect::V2.rules().sprite_sampler {
                    uuids.extend(items.iter().filter_map(value::uuid));
                }
            }
        }
        uuids
    }

    pub fn upgraded(&self, effect: &NewEffect<'_>) -> Upgraded {
        let shape = Shape::Lists;
        let name = self.json["_name"].as_str().map_or_else(|| paths::stem(&self.file.path), str::to_owned);
        let (mut json, mut left_out) = (shape.blank(&name), IndexSet::new());
        if let Some(uuid) = effect.uuid {
            json["_effectAsset"] = value::link(uuid, &Json::Null, "cc.EffectAsset", shape);
        }
        let technique = self.technique(effect.pair.map(|(old, _)| old));
        json["_techIdx"] = technique.into();
        let count = match effect.pair {
            Some((_, new)) => Passes::of(new, technique).all.len(),
            None => self.shape.pass_count(&self.json).max(1),
        };
        let mut used = IndexSet::new();
        for pass in 0..count {
            let sides =
                effect.pair.and_then(|(old, new)| Side::of(old, technique, pass).zip(Side::of(new, technique, pass)));
            let mut defines = self.new_defines(pass, sides.as_ref());
            defines.extend(effect.switches.iter().map(|name| ((*name).to_owned(), Json::Bool(true))));
            let properties = self.new_properties(pass, sides.as_ref());
            used.extend(defines.keys().chain(properties.keys()).cloned());
            *shape.section_mut(&mut json, Section::Defines, pass) = defines;
            *shape.section_mut(&mut json, Section::Properties, pass) = properties;
            write::set_states(&mut json, pass, None);
        }
        for pass in 0..self.shape.pass_count(&self.json) {
            for (name, stored) in self.entries(Section::Defines, pass).chain(self.entries(Section::Properties, pass)) {
                if !used.contains(name) && !stored.is_null() && name != Dialect::V2.rules().sprite_sampler {
                    left_out.insert(name.clone());
                }
            }
        }
        Upgraded { text: format!("{json:#}"), left_out: left_out.into_iter().collect() }
    }

    fn entries(&self, section: Section, pass: usize) -> impl Iterator<Item = (&String, &Json)> {
        self.shape.section(&self.json, section, pass).into_iter().flatten()
    }

    fn new_defines(&self, pass: usize, sides: Option<&(Side<'_>, Side<'_>)>) -> Map<String, Json> {
        let mut defines =
            Map::from_iter(self.entries(Section::Defines, pass).map(|(name, on)| (name.clone(), on.clone())));
        let Some((old, new)) = sides else { return defines };
        defines.retain(|name, _| new.pass.macros.iter().any(|known| known.name == *name));
        // An unset number was 0, and is now the low end of its range.
        for declared in old.pass.macros.iter().filter(|declared| matches!(declared.kind, MacroKind::Number { .. })) {
            let has_moved =
                new.pass.macros.iter().any(|now| now.name == declared.name && now.default != declared.default);
            if let (true, MacroValue::Number(start)) = (has_moved, &declared.default) {
                defines.entry(&declared.name).or_insert((*start).into());
            }
        }
        defines
    }

    fn new_properties(&self, pass: usize, sides: Option<&(Side<'_>, Side<'_>)>) -> Map<String, Json> {
        let mut properties = Map::new();
        for (name, stored) in self.entries(Section::Properties, pass) {
            if stored.is_null() || name == Dialect::V2.rules().sprite_sampler {
                continue;
            }
            let new = match (value::uuid(stored), sides) {
                (Some(_), Some((_, new))) if !new.declared.samplers.contains_key(new.uniform_name(name)) => None,
                (Some(uuid), _) => {
                    Some(value::link(&Meta::texture_link(uuid), &Json::Null, "cc.Texture2D", Shape::Lists))
                }
                (None, Some((old, new))) => numbers(name, stored, old, new),
                (None, None) => Some(stored.clone()),
            };
            properties.extend(new.map(|new| (name.clone(), new)));
        }
        // An array's default went to its first element, and now goes to all.
        let Some((old, new)) = sides else { return properties };
        for Property { name, .. } in &old.pass.properties {
            if let (Some(from), Some(to)) = (old.uniform(name), new.uniform(name))
                && from.count > 1
                && !properties.contains_key(name)
                && widen(&old.values.defaults(from), from.ty, to.ty) != new.values.defaults(to)
            {
                properties.extend(numbers(name, &Json::Array(Vec::new()), old, new).map(|all| (name.clone(), all)));
            }
        }
        properties
    }
}

/// What the old uniform held, as the new one takes it. A short value left the rest at its default.
fn numbers(name: &str, stored: &Json, old: &Side<'_>, new: &Side<'_>) -> Option<Json> {
    let (from, to) = (old.uniform(name)?, new.uniform(name)?);
    // A property that fills a part of a uniform has no type to change.
    if old.property(name).is_some_and(|property| property.target.is_some()) {
        return Some(stored.clone());
    }
    let mut numbers = old.values.defaults(from);
    for (number, set) in numbers.iter_mut().zip(value::read(stored)?.numbers()?) {
        *number = set;
    }
    let numbers = widen(&numbers, from.ty, to.ty);
    let kind = new.property(name).and_then(|property| property.editor.kind.as_deref());
    let is_color = kind.is_some_and(|kind| kind.starts_with("color"));
    if to.count > 1 {
        let elements = numbers.chunks(to.ty.components());
        return Some(elements.map(|element| value::write_element(element, &Json::Null, is_color)).collect());
    }
    let model = if stored.is_object() { stored } else { &Json::Null };
    Some(value::write_element(&numbers, model, is_color))
}
