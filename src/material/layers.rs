//! The layers of a preset. All their values live in its one material, so drivers, clips and undo need not know of layers:
//! `amount` is the bottom layer's property, and `2.amount` that of the one above it.

use std::path::PathBuf;

use indexmap::IndexMap;

use super::{Material, PassValues, Preset};
use crate::stage::Unknown;

pub const MAX_LAYERS: usize = 16;

/// One effect of a stack, without its values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    pub effect: PathBuf,
    pub technique: usize,
    /// A hidden layer is neither drawn nor exported.
    pub hidden: bool,
    /// As [`PassValues::states`].
    pub states: Option<serde_json::Value>,
    pub unknown: Unknown,
}

impl Layer {
    /// Gives the layer's technique and states to a material of which it is the only or the bottom effect.
    fn apply_to(&self, material: &mut Material) {
        material.technique = self.technique;
        if self.states.is_some() && material.passes.is_empty() {
            material.passes.push(PassValues { states: self.states.clone(), ..PassValues::default() });
        }
    }
}

/// What the stack's material calls a property or macro of the layer at `place`, counted from 0 at the bottom.
pub fn layer_key(place: usize, name: &str) -> String {
    if place == 0 { name.to_owned() } else { format!("{}.{name}", place + 1) }
}

/// The place and the name in a [`layer_key`]. No name in GLSL starts with a digit.
pub fn split_layer_key(key: &str) -> (usize, &str) {
    if let Some((number, name)) = key.split_once('.')
        && let Ok(number @ 2..) = number.parse::<usize>()
    {
        return (number - 1, name);
    }
    (0, key)
}

impl Material {
    /// Gives every value, macro, driver and clip track the name that `new_name` says, or drops it.
    pub fn renamed(&self, new_name: impl Fn(&str) -> Option<String>) -> Self {
        fn rename<T>(map: &mut IndexMap<String, T>, new_name: &dyn Fn(&str) -> Option<String>) {
            *map = std::mem::take(map).into_iter().filter_map(|(key, value)| Some((new_name(&key)?, value))).collect();
        }
        let mut renamed = self.clone();
        rename(&mut renamed.defines, &new_name);
        rename(&mut renamed.properties, &new_name);
        rename(&mut renamed.drivers, &new_name);
        for pass in &mut renamed.passes {
            rename(&mut pass.defines, &new_name);
            rename(&mut pass.properties, &new_name);
        }
        for clip in renamed.clips.values_mut() {
            rename(&mut clip.keys, &new_name);
        }
        renamed
    }

    /// One layer's part of a stack's material, under the layer's own names.
    pub fn of_layer(&self, place: usize) -> Self {
        let mut own = self.renamed(|key| match split_layer_key(key) {
            (of, name) if of == place => Some(name.to_owned()),
            _ => None,
        });
        if place > 0 {
            own.passes.clear();
        }
        own
    }

    /// Takes in a layer's own values, macros, drivers and clip tracks.
    pub fn add_layer(&mut self, place: usize, own: &Self) {
        let keyed = own.renamed(|name| Some(layer_key(place, name)));
        self.defines.extend(keyed.defines);
        self.properties.extend(keyed.properties);
        self.drivers.extend(keyed.drivers);
        // A layer is one pass, so what it sets for a pass it sets for all.
        for pass in keyed.passes.into_iter().rev() {
            self.defines.extend(pass.defines);
            self.properties.extend(pass.properties);
        }
        for (name, mut clip) in keyed.clips {
            let keys = std::mem::take(&mut clip.keys);
            self.clips.entry(name).or_insert(clip).keys.extend(keys);
        }
    }
}

impl Preset {
    pub fn is_stack(&self) -> bool {
        !self.layers.is_empty()
    }

    /// From the bottom up, starting with the preset's own effect.
    pub fn all_layers(&self) -> Vec<Layer> {
        let (effect, technique) = (self.effect.clone(), self.material.technique);
        let states = self.material.passes.iter().find_map(|pass| pass.states.clone());
        let own = Layer { effect, technique, hidden: self.hidden, states, unknown: Unknown::new() };
        std::iter::once(own).chain(self.layers.iter().cloned()).collect()
    }

    /// The layer at a place, alone on this preset's stage.
    pub fn layer_alone(&self, place: usize) -> Self {
        let layer = self.all_layers().swap_remove(place);
        let (dialect, shader) = if place == 0 { (self.dialect, self.shader.clone()) } else { (None, None) };
        let mut material = self.material.of_layer(place);
        layer.apply_to(&mut material);
        Self { effect: layer.effect, dialect, shader, material, stage: self.stage.clone(), ..Self::default() }
    }

    /// Puts another preset's layers on top, with their values.
    pub fn add_layers(&mut self, other: &Self) {
        for (own_place, layer) in other.all_layers().into_iter().enumerate() {
            self.layers.push(layer);
            self.material.add_layer(self.layers.len(), &other.material.of_layer(own_place));
        }
    }

    /// Makes the stack hold the layers at these places, from the bottom up: to move, repeat or remove some. Each keeps its
    /// values. An empty list changes nothing.
    pub fn arrange_layers(&mut self, places: &[usize]) {
        let Some(&bottom) = places.first() else { return };
        let (layers, old) = (self.all_layers(), self.material.clone());
        let mut material = old.renamed(|_| None);
        material.passes.clear();
        for (place, &was) in places.iter().enumerate() {
            if (place, was) == (0, 0) {
                material = old.of_layer(0);
            } else {
                material.add_layer(place, &old.of_layer(was));
            }
        }
        if bottom != 0 {
            (self.dialect, self.shader) = (None, None);
        }
        self.layers = places[1..].iter().map(|was| layers[*was].clone()).collect();
        layers[bottom].apply_to(&mut material);
        self.material = material;
        self.effect.clone_from(&layers[bottom].effect);
        self.hidden = layers[bottom].hidden && self.is_stack();
    }

    pub fn hide_layer(&mut self, place: usize, hidden: bool) {
        match place.checked_sub(1) {
            Some(above) => self.layers[above].hidden = hidden,
            None => self.hidden = hidden,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::source::SourceFile;

    #[test]
    fn values_and_clip_tracks_follow_their_layer() {
        let keys = json!([{ "time": 0, "value": 1 }]);
        let stored = json!({
            "version": 1, "effect": "builtin:a", "properties": { "x": 1 }, "clips": { "hit": { "keys": { "2.x": keys } } },
            "layers": [{ "effect": "builtin:b", "technique": 1, "hidden": true, "properties": { "x": 2 }, "defines": { "D": true } }],
        });
        let mut preset = Preset::parse(&SourceFile::new("a.json", stored.to_string())).unwrap();
        preset.arrange_layers(&[1, 0, 1]);
        let text = preset.to_json("a.json".as_ref());
        let saved: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert_eq!(
            [&saved["effect"], &saved["technique"], &saved["hidden"]],
            [&json!("builtin:b"), &json!(1), &json!(true)]
        );
        assert_eq!(saved["properties"], json!({ "x": 2.0 }));
        assert_eq!(saved["layers"][0], json!({ "effect": "builtin:a", "properties": { "x": 1.0 } }));
        assert_eq!(saved["layers"][1]["defines"], json!({ "D": true }));
        assert_eq!(Vec::from_iter(preset.material.clips["hit"].keys.keys()), ["x", "3.x"]);
        assert_eq!(Preset::parse(&SourceFile::new("a.json", text)).unwrap(), preset);
    }
}
