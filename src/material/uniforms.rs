//! The numbers and textures that a pass's uniforms get from defaults, values, drivers and clips.

use std::collections::HashMap;
use std::path::Path;

use super::{DriverInputs, Material, Motion, Passes, Value};
use crate::effect::{Dialect, Property, PropertyDefault, Rules};
use crate::glsl::ValueType;
use crate::recipe::Recipe;
use crate::shader::Uniform;

pub struct PassUniforms<'a> {
    /// The passes whose values it gets, strongest first.
    sources: Vec<usize>,
    dialect: Dialect,
    rules: &'a Rules,
    /// The properties that fill each uniform: its own first, then those that target part of it.
    properties: HashMap<&'a str, Vec<&'a Property>>,
}

pub enum TextureChoice<'a> {
    Sprite,
    File(&'a Path),
    Recipe(&'a Recipe),
    /// One of the engine's own, by name, with the header's sampler options.
    Default {
        name: &'a str,
        sampler: Option<&'a serde_json::Value>,
    },
}

impl<'a> PassUniforms<'a> {
    pub fn new(passes: Passes<'a>, index: usize, material: &Material) -> Self {
        let (pass, dialect) = (&passes.all[index], passes.dialect);
        let mut properties: HashMap<&str, Vec<&Property>> = HashMap::new();
        for is_target in [false, true] {
            for property in pass.properties.iter().filter(|property| property.target.is_some() == is_target) {
                properties.entry(property.uniform()).or_default().push(property);
            }
        }
        Self { sources: material.value_sources(passes, index), dialect, rules: dialect.rules(), properties }
    }

    pub fn properties(&self, uniform: &str) -> &[&'a Property] {
        self.properties.get(uniform).map_or(&[], Vec::as_slice)
    }

    /// What the material sets for this pass.
    pub fn value<'m>(&self, material: &'m Material, name: &str) -> Option<&'m Value> {
        material.value_from(&self.sources, name)
    }

    /// The uniform's numbers in a fresh material.
    pub fn defaults(&self, uniform: &Uniform) -> Vec<f64> {
        let mut element = vec![0.0; uniform.ty.components()];
        if uniform.is_attribute {
            if let Some(w) = element.get_mut(3) {
                *w = 1.0;
            }
        } else if self.rules.unset_mat4_is_identity && Some(uniform.ty) == ValueType::parse("mat4") {
            for diagonal in 0..4 {
                element[diagonal * 4 + diagonal] = 1.0;
            }
        }
        for property in self.properties(&uniform.name) {
            if let Some(PropertyDefault::Numbers(numbers)) = &property.default {
                write(part(&mut element, property), numbers);
            }
        }
        array_default(&element, uniform.count, self.dialect)
    }

    pub fn numbers(&self, uniform: &Uniform, material: &Material, inputs: &DriverInputs) -> Vec<f64> {
        self.filled(uniform, |name, count| {
            material.moved_numbers(name, inputs, count).or_else(|| self.value(material, name)?.numbers())
        })
    }

    /// The uniform's numbers, unless a driver or any clip moves them.
    pub fn at_rest(&self, uniform: &Uniform, material: &Material) -> Option<Vec<f64>> {
        let is_moved = |name: &str| {
            material.drivers.contains_key(name) || material.clips.values().any(|clip| clip.keys.contains_key(name))
        };
        if self.names_of(&uniform.name).any(is_moved) {
            return None;
        }
        Some(self.filled(uniform, |name, _| self.value(material, name)?.numbers()))
    }

    /// `set` gives a property's numbers, by its name and their count.
    fn filled(&self, uniform: &Uniform, set: impl Fn(&str, usize) -> Option<Vec<f64>>) -> Vec<f64> {
        let mut numbers = self.defaults(uniform);
        let properties = self.properties(&uniform.name);
        let has_no_property_for_whole = properties.first().is_none_or(|first| first.target.is_some());
        if has_no_property_for_whole && let Some(value) = set(&uniform.name, numbers.len()) {
            write(&mut numbers, &value);
        }
        for property in properties {
            let part = part(&mut numbers, property);
            let Some(mut value) = set(&property.name, part.len()) else { continue };
            if property.linear && self.rules.linear_colors && uniform.ty.rows == 4 && uniform.count == 1 {
                linearise(&mut value);
            }
            write(part, &value);
        }
        numbers
    }

    pub fn texture(&self, sampler: &'a str, material: &'a Material) -> TextureChoice<'a> {
        let properties = self.properties(array_or_self(sampler));
        let assigned =
            |name: &str| match (material.drivers.get(name).map(|driver| &driver.motion), self.value(material, name)) {
                (Some(Motion::Sprite), _) => Some(TextureChoice::Sprite),
                (_, Some(Value::Texture(path))) => Some(TextureChoice::File(path)),
                (_, Some(Value::Recipe(recipe))) => Some(TextureChoice::Recipe(recipe)),
                _ => None,
            };
        if sampler == self.rules.sprite_sampler {
            return TextureChoice::Sprite;
        }
        self.names_of(sampler).find_map(assigned).unwrap_or_else(|| TextureChoice::Default {
            name: self.default_texture(sampler),
            sampler: properties.iter().find_map(|property| property.sampler.as_ref()),
        })
    }

    /// The names under which a uniform may be given its value, strongest first.
    pub fn names_of(&self, uniform: &'a str) -> impl Iterator<Item = &'a str> {
        self.properties(uniform).iter().map(|property| property.name.as_str()).chain([uniform])
    }

    pub fn default_texture(&self, sampler: &str) -> &'a str {
        let named = self.properties(array_or_self(sampler)).iter().rev().find_map(|property| match &property.default {
            Some(PropertyDefault::Texture(name)) => Some(name.as_str()),
            _ => None,
        });
        if self.rules.named_default_textures { named.unwrap_or("default") } else { "black" }
    }
}

/// What the engine does to a `linear: true` colour that is set.
pub fn linearise(color: &mut [f64]) {
    for channel in color.iter_mut().take(3) {
        *channel *= *channel;
    }
}

/// The numbers of values of one type, laid out for the wider type that a block holds them in.
pub fn widen(numbers: &[f64], from: ValueType, to: ValueType) -> Vec<f64> {
    if from.components() == to.components() {
        return numbers.to_vec();
    }
    let element = |old: &[f64]| {
        let at = |index: usize| {
            Some(index % to.rows).filter(|row| *row < from.rows).map(|row| index / to.rows * from.rows + row)
        };
        (0..to.components())
            .map(|index| at(index).and_then(|at| old.get(at)).copied().unwrap_or(0.0))
            .collect::<Vec<_>>()
    };
    numbers.chunks(from.components()).flat_map(element).collect()
}

/// A header gives the default of one element.
pub(super) fn array_default(element: &[f64], count: usize, dialect: Dialect) -> Vec<f64> {
    let mut numbers = element.repeat(if dialect.rules().repeats_array_default { count } else { 1 });
    numbers.resize(element.len() * count, 0.0);
    numbers
}

/// The array and the index in a name such as `maps[1]`, by which each element of an array of samplers goes.
pub fn split_element(name: &str) -> Option<(&str, usize)> {
    let (array, index) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((array, index.parse().ok()?))
}

/// The name by which the engine and the header know a sampler.
pub(super) fn array_or_self(name: &str) -> &str {
    split_element(name).map_or(name, |(array, _)| array)
}

/// The components of a uniform that a property fills.
pub(super) fn part<'n>(numbers: &'n mut [f64], property: &Property) -> &'n mut [f64] {
    let (first, count) =
        property.target.as_ref().map_or((0, None), |target| (target.first.min(numbers.len()), target.count));
    let end = count.map_or(numbers.len(), |count| (first + count).min(numbers.len()));
    &mut numbers[first..end]
}

fn write(destination: &mut [f64], numbers: &[f64]) {
    let length = destination.len().min(numbers.len());
    destination[..length].copy_from_slice(&numbers[..length]);
}
