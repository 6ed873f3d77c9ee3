//! Layers into one effect, as text that Creator imports. The preview draws that same text.
//!
//! Each layer becomes a function from a place to a colour, which runs the layer's vertex code and then its fragment code.
//! Where that code read the sprite, it calls the function of the layer below.

mod code;
mod header;
mod inputs;
mod layout;
mod names;
mod problem;
mod programs;
mod reads;
mod section;
mod vertex;
mod writer;

use std::collections::HashMap;
use std::path::Path;

pub use header::OPENING;
pub use problem::StackProblem;

use self::names::Names;
use self::programs::Programs;
use self::reads::Readers;
use self::section::Section;
use crate::effect::{self, Dialect, Effect, LoadOptions, PassState, Property, Target};
use crate::frame;
use crate::material::{CompiledPass, Material, layer_key};
use crate::source::{Diagnostic, Files};

/// A layer that is shown, compiled alone.
pub struct Layer<'a> {
    /// Among all the preset's layers, from 0 at the bottom.
    pub place: usize,
    pub effect: &'a Effect,
    pub compiled: CompiledPass<'a>,
    pub state: PassState,
    /// Under the layer's own names.
    pub material: &'a Material,
}

/// Whose values the header gives as defaults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Defaults {
    /// The layers' own, so that the text does not change as sliders move.
    OfEffects,
    Tuned,
}

#[derive(Clone, Debug)]
pub struct Merged {
    pub text: String,
    pub dialect: Dialect,
    /// By its key in the stack's material, what the text calls each property and each uniform that has none.
    pub names: HashMap<String, String>,
}

/// `layers` run from the bottom up.
pub fn merge(layers: &[Layer<'_>], dialect: Dialect, defaults: Defaults) -> Result<Merged, Diagnostic> {
    let mut names = Names::new(layers);
    let (mut sections, mut readers) = (Vec::new(), Vec::<Readers>::new());
    let mut keys = HashMap::new();
    for (index, layer) in layers.iter().enumerate() {
        let below = readers.last().cloned().unwrap_or_else(|| Readers::of_sprite(dialect));
        let section = Section::new(layer, &below, layers.get(index + 1), dialect, &mut names)?;
        readers.push(below.above(&section.function, frame::Growth::of(layer.compiled.pass).is_asked(), &mut names));
        for uniform in &section.uniforms {
            keys.insert(layer_key(layer.place, &uniform.own_name), uniform.name.clone());
        }
        sections.push(section);
    }
    let properties = header::Properties::new(layers, &sections, dialect, defaults, &mut names);
    keys.extend(properties.names.clone());
    let state = &layers.last().map_or_else(header::plain_state, |top| top.state);
    let programs = Programs {
        sections: &sections,
        readers: &readers,
        per_sprite: &programs::per_sprite(layers, &sections),
        wish_uniforms: &properties.wish_uniforms,
        state,
        dialect,
    };
    let text = [header::introduction(&sections), properties.header(state), programs.text(), frame::programs(dialect)]
        .join("\n");
    Ok(Merged { text, dialect, names: keys })
}

impl Merged {
    /// The text as an effect at `path`, whose properties go by the keys of the stack's material.
    pub fn effect(&self, path: &Path, files: &Files) -> Result<Effect, Vec<Diagnostic>> {
        let files = files.workspace().files().with(path, &self.text);
        let mut effect = effect::load(path, &LoadOptions { dialect: Some(self.dialect), shader: None }, &files)?;
        let pass = &mut effect.techniques[0].passes[0];
        let mut keys: HashMap<&str, &str> = self.names.iter().map(|(key, name)| (&**name, &**key)).collect();
        let all_keys = keys.clone();
        for property in &mut pass.properties {
            keys.remove(property.uniform());
            keys.remove(property.name.as_str());
            if let Some(key) = all_keys.get(property.name.as_str()) {
                rename(property, key);
            } else if let Some((prefix, name)) = frame::Growth::split_wish(&property.name)
                && let Some(key) = all_keys.get(name)
            {
                rename(property, &format!("{prefix}{key}"));
            }
        }
        let mut bare = Vec::from_iter(keys);
        bare.sort_unstable();
        for (name, key) in bare {
            let mut property = Property::named(name, &pass.span);
            rename(&mut property, key);
            pass.properties.push(property);
        }
        Ok(effect)
    }
}

fn rename(property: &mut Property, key: &str) {
    let name = std::mem::replace(&mut property.name, key.to_owned());
    let own_name = crate::material::split_layer_key(key).1;
    property.editor.display_name.get_or_insert_with(|| own_name.to_owned());
    if name != key {
        property.target.get_or_insert(Target { uniform: name, first: 0, count: None });
    }
}
