//! Whether the code shows that an effect is right in an atlas, under any macros and values.

use std::collections::HashSet;

use super::{reads, vertex};
use crate::effect::Effect;
use crate::fix::code::{Code, Sources};
use crate::fix::flow::Flow;
use crate::glsl::tree::ExpressionKind;
use crate::shader::ShaderStage;

/// It turns the UV of a render texture over, and such a texture is in no atlas.
const FLIP_MACRO: &str = "CC_HANDLE_RT_SAMPLE_FLIP";

/// Whether the UV reaches each read of the sprite unchanged, and nothing else.
pub fn only_reads_at_its_uv(effect: &Effect, samplers: &[&str]) -> bool {
    let [vertex, fragment] = [ShaderStage::Vertex, ShaderStage::Fragment].map(|stage| Sources::of(effect, stage));
    let (vertex, fragment) = (vertex.codes(), fragment.codes());
    let attribute = effect.dialect.rules().uv_attribute;
    let mut varyings = Vec::new();
    for code in &vertex {
        let Some(copies) = plain_copies(code, attribute) else { return false };
        varyings.extend(copies);
        varyings.extend(vertex::engine_copies(code.unit, attribute));
    }
    let uv = Flow::of(&fragment, varyings.iter().map(String::as_str));
    let sprite = Flow::of(&fragment, samplers.iter().copied());
    if uv.mixing().next().is_some() {
        return false;
    }
    for (index, code) in fragment.iter().enumerate() {
        let copies = uv.sources.iter().filter(|source| source.code == index);
        let mut harmless: HashSet<usize> = copies.filter_map(|source| Some(source.from.as_ref()?.0)).collect();
        for read in reads::of_sprite(code, &sprite).iter().filter(|read| code.is_live(read.call.name)) {
            match code.sole_name(&read.call.arguments[1]) {
                Some(place) if uv.is_held_at(code, place) => harmless.insert(place),
                _ => return false,
            };
        }
        let is_other_use = |at: usize| code.is_live(at) && !code.declares(at) && !harmless.contains(&at);
        if (0..code.tree.tokens.len()).any(|at| is_other_use(at) && uv.is_held_at(code, at)) {
            return false;
        }
    }
    true
}

/// The outputs that are set to the attribute, unless it or they are used in some other way too.
fn plain_copies(code: &Code<'_>, attribute: &str) -> Option<Vec<String>> {
    let (tree, mut outputs, mut harmless) = (&code.tree, Vec::new(), HashSet::new());
    for expression in tree.expressions.iter().filter(|expression| expression.parent.is_none()) {
        match &expression.kind {
            ExpressionKind::Assignment { target, operator, value } if operator.is("=") => {
                if let [Some(target), Some(value)] = [target, value].map(|side| code.sole_name(&tree[*side].range))
                    && tree.tokens[value].is(attribute)
                    && code.is_output(target)
                {
                    outputs.push(tree.tokens[target].text.to_string());
                    harmless.extend([target, value]);
                }
            }
            ExpressionKind::Call { name, .. } if name.is(FLIP_MACRO) => harmless.extend(expression.range.clone()),
            _ => {}
        }
    }
    let mut uses = outputs.iter().map(String::as_str).chain([attribute]).flat_map(|name| code.uses(name));
    if uses.any(|at| code.is_live(at) && !harmless.contains(&at)) { None } else { Some(outputs.clone()) }
}
