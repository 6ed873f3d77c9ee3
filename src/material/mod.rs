//! The values that an effect is drawn with, their controls and drivers, and the files that store them. Knows nothing of the GPU.

mod clip;
mod controls;
mod declared;
pub mod defaults;
mod driver;
mod easing;
pub mod keys;
mod layers;
mod macros;
mod misfit;
pub mod mtl;
pub mod naming;
mod outlook;
mod passes;
mod preset;
mod problem;
mod ranges;
mod starter;
mod states;
mod uniforms;
mod value;

use std::path::PathBuf;

pub use clip::{Clip, ClipEnd};
pub use controls::{Control, ControlKind, Controls, Numbers, is_color_property};
pub use driver::{
    DEFAULT_LOOP_SECS, Driver, DriverInputs, MAX_CYCLE_SECS, Motion, Repeat, SizeOf, WaveShape, common_cycle,
};
pub use easing::Ease;
use indexmap::IndexMap;
pub use keys::Key;
pub use layers::{Layer, MAX_LAYERS, layer_key, split_layer_key};
pub use outlook::{Breakage, Outlook, PassCode};
pub use passes::Passes;
pub use preset::{Preset, schema as preset_schema};
pub use problem::MaterialProblem;
pub use ranges::Range;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use starter::{fit_lengths, follow_starters, starter_macros, starter_values};
pub use states::engine_states;
pub use uniforms::{PassUniforms, TextureChoice, linearise, split_element, widen};
pub use value::{Value, tidy};

use crate::effect::{MacroValue, Pass};
use crate::recipe::Recipe;
use crate::shader::Program;
use crate::stage::Unknown;

/// What differs from the effect's defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub technique: usize,
    pub defines: IndexMap<String, MacroValue>,
    pub properties: IndexMap<String, Value>,
    /// By pass, what overrides the shared values.
    pub passes: Vec<PassValues>,
    /// A driver wins over a value.
    pub drivers: IndexMap<String, Driver>,
    pub clips: IndexMap<String, Clip>,
    /// The clip that began at time 0, and wins over the drivers. No file stores it.
    pub playing: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PassValues {
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub defines: IndexMap<String, MacroValue>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub properties: IndexMap<String, Value>,
    /// Overrides of `blendState`, `rasterizerState` and `depthStencilState`, as a Cocos material writes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<serde_json::Value>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A pass that is drawn, with its program.
#[derive(Clone, Copy)]
pub struct CompiledPass<'a> {
    /// Its place in the technique.
    pub index: usize,
    pub pass: &'a Pass,
    pub program: &'a Program,
}

impl Material {
    pub fn value(&self, pass: usize, name: &str) -> Option<&Value> {
        self.passes.get(pass).and_then(|values| values.properties.get(name)).or_else(|| self.properties.get(name))
    }

    pub fn define(&self, pass: usize, name: &str) -> Option<&MacroValue> {
        self.passes.get(pass).and_then(|values| values.defines.get(name)).or_else(|| self.defines.get(name))
    }

    pub fn playing_clip(&self) -> Option<&Clip> {
        self.clips.get(self.playing.as_ref()?)
    }

    pub fn playing_clip_mut(&mut self) -> Option<&mut Clip> {
        self.clips.get_mut(self.playing.as_ref()?)
    }

    /// What the playing clip, or else a driver, gives a property of `count` components.
    pub fn moved_numbers(&self, name: &str, inputs: &DriverInputs, count: usize) -> Option<Vec<f64>> {
        let clipped = self.playing_clip().and_then(|clip| clip.numbers(name, inputs.time_secs));
        clipped.or_else(|| Some(self.drivers.get(name)?.motion.numbers(inputs, count)))
    }

    /// Gives a property one value in every pass, in place of any driver. With nothing, it returns to its default.
    pub fn set(&mut self, name: &str, value: Option<Value>) {
        self.drivers.shift_remove(name);
        for pass in &mut self.passes {
            pass.properties.shift_remove(name);
        }
        put(&mut self.properties, name, value);
    }

    /// Gives a property a value in one pass alone.
    pub fn set_in_pass(&mut self, pass: usize, name: &str, value: Option<Value>) {
        if self.passes.len() <= pass {
            self.passes.resize_with(pass + 1, PassValues::default);
        }
        put(&mut self.passes[pass].properties, name, value);
    }

    pub fn set_define(&mut self, name: &str, value: Option<MacroValue>) {
        for pass in &mut self.passes {
            pass.defines.shift_remove(name);
        }
        put(&mut self.defines, name, value);
    }

    pub fn set_defines(&mut self, values: &IndexMap<String, MacroValue>) {
        for (name, value) in values {
            self.set_define(name, Some(value.clone()));
        }
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.properties.values().chain(self.passes.iter().flat_map(|pass| pass.properties.values()))
    }

    /// The shared values and those of each pass, with their properties' names.
    pub fn values_mut(&mut self) -> impl Iterator<Item = (&String, &mut Value)> {
        self.properties.iter_mut().chain(self.passes.iter_mut().flat_map(|pass| &mut pass.properties))
    }

    pub fn recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.values().filter_map(|value| if let Value::Recipe(recipe) = value { Some(recipe) } else { None })
    }

    pub fn textures(&self) -> impl Iterator<Item = &PathBuf> {
        self.values().filter_map(|value| if let Value::Texture(path) = value { Some(path) } else { None })
    }

    pub fn textures_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.values_mut().filter_map(|(_, value)| if let Value::Texture(path) = value { Some(path) } else { None })
    }
}

/// Sets or removes an entry, keeping the order of the rest.
fn put<T>(map: &mut IndexMap<String, T>, name: &str, value: Option<T>) {
    match value {
        Some(value) => map.insert(name.to_owned(), value),
        None => map.shift_remove(name),
    };
}
