//! The inputs of a layer that do not simply come from the stack's material.

use std::collections::{HashMap, HashSet};

use super::Layer;
use crate::effect::{Dialect, Property};
use crate::material::Motion;

pub struct Inputs {
    /// The engine's own, and any that a driver gives the sprite.
    pub sprite_samplers: HashSet<String>,
    /// Uniforms that a driver gives the node's colour, which the stack applies itself.
    pub node_colors: HashSet<String>,
    /// Colours that the layer's own engine would square, and the stack's does not.
    pub squared: HashSet<String>,
    /// The values given to attributes that a Sprite lacks.
    pub attributes: HashMap<String, Vec<f64>>,
}

impl Inputs {
    pub fn of(layer: &Layer<'_>, dialect: Dialect) -> Self {
        let (pass, rules) = (layer.compiled.pass, layer.effect.dialect.rules());
        let mut inputs = Self {
            sprite_samplers: HashSet::from([rules.sprite_sampler.to_owned()]),
            node_colors: HashSet::new(),
            squared: HashSet::new(),
            attributes: HashMap::new(),
        };
        for (name, driver) in &layer.material.drivers {
            let property = pass.properties.iter().find(|property| property.name == *name);
            let uniform = property.map_or(name.as_str(), Property::uniform).to_owned();
            match driver.motion {
                Motion::Sprite => inputs.sprite_samplers.insert(uniform),
                Motion::NodeColor => inputs.node_colors.insert(uniform),
                _ => false,
            };
        }
        for property in pass.properties.iter().filter(|property| is_squared_in_code(property, layer, dialect)) {
            inputs.squared.insert(property.uniform().to_owned());
        }
        for attribute in layer.compiled.program.vertex.uniforms.iter().filter(|uniform| uniform.is_attribute) {
            let numbers = layer.material.value(layer.compiled.index, &attribute.name).and_then(|value| value.numbers());
            inputs.attributes.extend(numbers.map(|numbers| (attribute.name.clone(), numbers)));
        }
        inputs
    }
}

pub fn is_squared_in_code(property: &Property, layer: &Layer<'_>, dialect: Dialect) -> bool {
    let is_whole = property.target.as_ref().is_none_or(|target| target.count.is_none());
    property.linear && is_whole && layer.effect.dialect.rules().linear_colors && !dialect.rules().linear_colors
}
