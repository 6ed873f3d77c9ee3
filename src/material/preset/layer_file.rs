//! A layer as a preset's file stores it, with its own values.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Preset;
use crate::effect::MacroValue;
use crate::material::{Driver, Layer, Material, Value, split_layer_key};
use crate::stage::Unknown;

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Layer")]
pub struct LayerFile {
    effect: PathBuf,
    #[serde(default, skip_serializing_if = "is_zero")]
    technique: usize,
    /// A hidden layer is neither drawn nor exported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    defines: IndexMap<String, MacroValue>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    properties: IndexMap<String, Value>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    drivers: IndexMap<String, Driver>,
    /// Overrides of `blendState`, as a Cocos material writes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    states: Option<serde_json::Value>,
    #[serde(flatten)]
    unknown: Unknown,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl LayerFile {
    pub fn add_to(self, preset: &mut Preset) {
        let Self { effect, technique, hidden, defines, properties, drivers, states, unknown } = self;
        preset.layers.push(Layer { effect, technique, hidden, states, unknown });
        preset
            .material
            .add_layer(preset.layers.len(), &Material { defines, properties, drivers, ..Material::default() });
    }

    /// Takes the layers out of a preset, with their values. Clips stay whole.
    pub fn take_all(preset: &mut Preset) -> Vec<Self> {
        let mut files = Vec::new();
        for (index, Layer { effect, technique, hidden, states, unknown }) in preset.layers.drain(..).enumerate() {
            let Material { defines, properties, drivers, .. } = preset.material.of_layer(index + 1);
            files.push(Self { effect, technique, hidden, defines, properties, drivers, states, unknown });
        }
        let stays = |key: &String| !(1..=files.len()).contains(&split_layer_key(key).0);
        preset.material.defines.retain(|key, _| stays(key));
        preset.material.properties.retain(|key, _| stays(key));
        preset.material.drivers.retain(|key, _| stays(key));
        files
    }
}
