//! The numbers and textures that a pass's uniforms get from defaults, values and drivers.

use std::collections::HashMap;
use std::path::Path;

use super::{DriverInputs, Material, Motion, Value};
use crate::effect::{Pass, Property, PropertyDefault, Rules};
use crate::glsl::ValueType;
use crate::shader::Uniform;

pub struct PassUniforms<'a> {
    index: usize,
    rules: &'a Rules,
    /// The properties that fill each uniform: its own first, then those that target part of it.
    properties: HashMap<&'a str, Vec<&'a Property>>,
}

pub enum TextureChoice<'a> {
    Sprite,
    File(&'a Path),
    /// One of the engine's own, by name, with the header's sampler options.
    Default {
        name: &'a str,
        sampler: Option<&'a serde_json::Value>,
    },
}

impl<'a> PassUniforms<'a> {
    pub fn new(pass: &'a Pass, index: usize, rules: &'a Rules) -> Self {
        let mut properties: HashMap<&str, Vec<&Property>> = HashMap::new();
        for is_target in [false, true] {
            for property in pass.properties.iter().filter(|property| property.target.is_some() == is_target) {
                properties.entry(property.uniform()).or_default().push(property);
            }
        }
        Self { index, rules, properties }
    }

    pub fn properties(&self, uniform: &str) -> &[&'a Property] {
        self.properties.get(uniform).map_or(&[], Vec::as_slice)
    }

    /// The uniform's numbers in a fresh material.
    pub fn defaults(&self, uniform: &Uniform) -> Vec<f64> {
        let mut element = vec![0.0; uniform.ty.components()];
        if uniform.is_attribute {
            element.iter_mut().skip(3).take(1).for_each(|w| *w = 1.0);
        } else if self.rules.unset_mat4_is_identity && Some(uniform.ty) == ValueType::parse("mat4") {
            element.iter_mut().step_by(5).for_each(|diagonal| *diagonal = 1.0);
        }
        for property in self.properties(&uniform.name) {
            if let Some(PropertyDefault::Numbers(numbers)) = &property.default {
                write(part(&mut element, property), numbers);
            }
        }
        element.repeat(uniform.count)
    }

    pub fn numbers(&self, uniform: &Uniform, material: &Material, inputs: &DriverInputs) -> Vec<f64> {
        let mut numbers = self.defaults(uniform);
        let set = |name: &str, count: usize| match material.drivers.get(name) {
            Some(driver) => Some(driver.motion.numbers(inputs, count)),
            None => material.value(self.index, name)?.numbers(),
        };
        let properties = self.properties(&uniform.name);
        if let Some(value) =
            set(&uniform.name, numbers.len()).filter(|_| properties.first().is_none_or(|first| first.target.is_some()))
        {
            write(&mut numbers, &value);
        }
        for property in properties {
            let part = part(&mut numbers, property);
            let Some(mut value) = set(&property.name, part.len()) else { continue };
            if property.linear && self.rules.linear_colors && uniform.ty.rows == 4 {
                value.chunks_mut(4).flat_map(|color| color.iter_mut().take(3)).for_each(|channel| *channel *= *channel);
            }
            write(part, &value);
        }
        numbers
    }

    pub fn texture(&self, sampler: &'a str, material: &'a Material) -> TextureChoice<'a> {
        let properties = self.properties(sampler);
        let assigned = |name: &str| match (
            material.drivers.get(name).map(|driver| &driver.motion),
            material.value(self.index, name),
        ) {
            (Some(Motion::Sprite), _) => Some(TextureChoice::Sprite),
            (_, Some(Value::Texture(path))) => Some(TextureChoice::File(path)),
            _ => None,
        };
        if sampler == self.rules.sprite_sampler {
            return TextureChoice::Sprite;
        }
        let mut names = properties.iter().map(|property| property.name.as_str()).chain([sampler]);
        names.find_map(assigned).unwrap_or_else(|| TextureChoice::Default {
            name: self.default_texture(sampler),
            sampler: properties.iter().find_map(|property| property.sampler.as_ref()),
        })
    }

    pub fn default_texture(&self, sampler: &str) -> &'a str {
        let named = self.properties(sampler).iter().rev().find_map(|property| match &property.default {
            Some(PropertyDefault::Texture(name)) => Some(name.as_str()),
            _ => None,
        });
        if self.rules.named_default_textures { named.unwrap_or("default") } else { "black" }
    }
}

/// The components of a uniform that a property fills.
pub(super) fn part<'n>(numbers: &'n mut [f64], property: &Property) -> &'n mut [f64] {
    let (first, count) =
        property.target.as_ref().map_or((0, None), |target| (target.first.min(numbers.len()), target.count));
    let end = count.map_or(numbers.len(), |count| (first + count).min(numbers.len()));
    &mut numbers[first..end]
}

fn write(destination: &mut [f64], numbers: &[f64]) {
    destination.iter_mut().zip(numbers).for_each(|(destination, number)| *destination = *number);
}
