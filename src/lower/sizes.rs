//! WebGL 1 cannot ask a texture for its size, so a property holds it.

use std::collections::HashMap;

use super::{LowerProblem, Step};
use crate::check::fixes;
use crate::effect::{Effect, Pass};
use crate::source::Diagnostic;

/// The block that holds a sampler's size is named by this and the sampler.
pub const BLOCK: &str = "SizeOf_";

/// In pixels, by sampler: the textures that the preview shows.
pub type TextureSizes = HashMap<String, [u32; 2]>;

/// A name that starts with `cc` would be taken for one of the engine's.
pub fn uniform_name(sampler: &str) -> String {
    format!("{}Size", sampler.trim_start_matches("cc_"))
}

/// Gives each size that has no property one, which starts at the previewed texture's.
pub fn add_properties(effect: &Effect, sizes: &TextureSizes) -> Option<Step> {
    let nodes = effect.header.as_ref()?.list("techniques").iter().flat_map(|technique| technique.list("passes"));
    for (node, pass) in nodes.zip(effect.passes()) {
        let mut pairs = Vec::new();
        for (sampler, uniform) in sizes_of(pass) {
            if !pass.properties.iter().any(|property| property.uniform() == uniform) {
                let [width, height] = sizes.get(sampler).copied().unwrap_or([1, 1]);
                pairs.push(format!("{uniform}: {{ value: [{width}.0, {height}.0] }}"));
            }
        }
        // One pass at a time, since several may share their properties.
        if !pairs.is_empty() {
            return Some(vec![fixes::add_to_pass(node, "properties", &pairs)?]);
        }
    }
    None
}

pub fn notes(effect: &Effect) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for pass in effect.passes() {
        for (sampler, uniform) in sizes_of(pass) {
            let problem = LowerProblem::SizeByProperty { sampler: sampler.into(), property: uniform.into() };
            let property = pass.properties.iter().find(|property| property.name == uniform);
            notes.push(problem.note().at(property.map_or(&pass.span, |property| &property.span)));
        }
    }
    notes
}

/// The sampler and the uniform of each size that lowering gave a pass.
fn sizes_of(pass: &Pass) -> Vec<(&str, &str)> {
    let mut sizes = Vec::new();
    for [block, _, _, uniform] in [&pass.vert, &pass.frag].iter().flat_map(|unit| unit.tokens.array_windows()) {
        let Some(sampler) = block.text.strip_prefix(BLOCK) else { continue };
        if uniform.text.starts_with(&uniform_name(sampler)) && !sizes.contains(&(sampler, uniform.text.as_str())) {
            sizes.push((sampler, uniform.text.as_str()));
        }
    }
    sizes
}
