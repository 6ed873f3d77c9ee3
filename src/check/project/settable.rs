//! The names by which a value can be given to an effect.

use crate::effect::{Effect, Unit};
use crate::glsl::Tree;
use crate::glsl::tree::Storage;

/// The properties and uniforms of every technique.
pub fn settable_names(effect: &Effect) -> Vec<String> {
    let properties = effect.passes().flat_map(|pass| &pass.properties).map(|property| property.name.clone());
    properties.chain(effect.units().flat_map(uniforms_of)).collect()
}

fn uniforms_of(unit: &Unit) -> Vec<String> {
    let mut names = Vec::new();
    for item in &Tree::parse_top_level(&unit.tokens).items {
        for variable in item.variables() {
            if item.block().is_some() || variable.storage() == Storage::Uniform {
                names.push(variable.name.text.to_string());
            }
        }
    }
    names
}
