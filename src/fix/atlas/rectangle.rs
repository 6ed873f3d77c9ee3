//! Finds the uniforms by which an effect turns its UV into a place in its frame by itself.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::vertex;
use crate::effect::{Effect, PropertyDefault};
use crate::fix::code::{Code, Sources};
use crate::fix::flow::Flow;
use crate::glsl::tree::{ExpressionId, ExpressionKind, Storage};
use crate::shader::ShaderStage;

/// `(uv - start) / size`, or a call of a function that may do that.
struct Remap<'a> {
    code: &'a Code<'a>,
    range: Range<usize>,
    start_and_size: Option<[ExpressionId; 2]>,
}

/// A centre and a radius remap a UV too, and are no rectangle.
pub fn uniforms(effect: &Effect) -> Vec<String> {
    let [vertex, fragment] = [ShaderStage::Vertex, ShaderStage::Fragment].map(|stage| Sources::of(effect, stage));
    let (vertex, fragment) = (vertex.codes(), fragment.codes());
    let uvs = uv_names(&vertex, effect.dialect.rules().uv_attribute);
    let mut found = BTreeSet::new();
    for codes in [&vertex, &fragment] {
        let uv = Flow::of(codes, uvs.iter().map(String::as_str));
        let remaps: Vec<_> = codes.iter().flat_map(|code| remaps(code, &uv)).collect();
        if remaps.is_empty() {
            continue;
        }
        for variable in codes.iter().flat_map(|code| code.tree.globals_with(Storage::Uniform)) {
            let name = variable.name.text.as_str();
            if variable.ty.is("vec4") && uses_all_four(&remaps, &Flow::of(codes, [name])) {
                found.insert(name.to_owned());
            }
        }
        found.extend(remaps.iter().filter_map(|remap| pair(effect, remap)).flatten());
    }
    found.into_iter().collect()
}

/// The attribute, and the outputs that are made from it.
fn uv_names(vertex: &[Code<'_>], attribute: &str) -> Vec<String> {
    let mut names = vec![attribute.to_owned()];
    for code in vertex {
        names.extend(vertex::engine_copies(code.unit, attribute));
        for expression in &code.tree.expressions {
            if let ExpressionKind::Assignment { target, value, .. } = expression.kind
                && let [output, ..] = code.tree.tokens_of(target)
                && code.tree.tokens_of(value).iter().any(|token| token.is(attribute))
            {
                names.push(output.text.to_string());
            }
        }
    }
    names
}

fn remaps<'a>(code: &'a Code<'a>, uv: &Flow) -> Vec<Remap<'a>> {
    let (tree, mut remaps) = (&code.tree, Vec::new());
    for expression in &tree.expressions {
        if let ExpressionKind::Binary { left, operator, right } = expression.kind
            && operator.is("/")
            && let Some([place, start]) = difference(code, left)
            && tree[place].range.clone().any(|at| code.is_live(at) && uv.is_held_at(code, at))
        {
            remaps.push(Remap { code, range: expression.range.clone(), start_and_size: Some([start, right]) });
        }
    }
    // As in `remap(uv.x, rect.x, rect.z)`.
    let is_one_axis = |range: &Range<usize>| {
        matches!(&tree.tokens[range.clone()], [_, dot, axis] if dot.is(".") && axis.text.len() == 1)
            && uv.is_held_at(code, range.start)
    };
    for call in code.calls().iter().filter(|call| code.is_live(call.name)) {
        if call.arguments.iter().any(is_one_axis)
            && code.callees(call).any(|callee| tree.tokens[callee.range.clone()].iter().any(|token| token.is("/")))
        {
            remaps.push(Remap { code, range: call.name..call.close, start_and_size: None });
        }
    }
    remaps
}

fn difference(code: &Code<'_>, mut expression: ExpressionId) -> Option<[ExpressionId; 2]> {
    while let ExpressionKind::Group(inner) = code.tree[expression].kind {
        expression = inner;
    }
    match code.tree[expression].kind {
        ExpressionKind::Binary { left, operator, right } if operator.is("-") => Some([left, right]),
        _ => None,
    }
}

fn uses_all_four(remaps: &[Remap<'_>], vector: &Flow) -> bool {
    let mut components = HashSet::new();
    for Remap { code, range, .. } in remaps {
        for at in range.clone().filter(|at| vector.is_held_at(code, *at)) {
            if let [dot, field, ..] = &code.tree.tokens[at + 1..]
                && dot.is(".")
            {
                components
                    .extend(field.text.chars().filter_map(|letter| "xyzwrgbastpq".find(letter)).map(|index| index % 4));
            }
        }
    }
    components.len() == 4
}

/// Two uniforms: `(uv - least) / (most - least)`, or `(uv - start) / size` where they start as the whole texture.
fn pair(effect: &Effect, Remap { code, start_and_size, .. }: &Remap<'_>) -> Option<[String; 2]> {
    let uniform = |expression: ExpressionId| {
        let name = &code.tree.tokens[code.sole_name(&code.tree[expression].range)?].text;
        let is_uniform = code.declarations(name).iter().any(|variable| variable.storage() == Storage::Uniform);
        is_uniform.then(|| name.to_string())
    };
    let [start, size] = (*start_and_size)?;
    let start = uniform(start)?;
    if let Some([most, least]) = difference(code, size) {
        let most = uniform(most)?;
        return (uniform(least)? == start).then_some([start, most]);
    }
    let size = uniform(size)?;
    let starts_at = |name: &str, number: f64| {
        let default = Some(PropertyDefault::Numbers(vec![number; 2]));
        effect
            .passes()
            .flat_map(|pass| &pass.properties)
            .any(|property| property.name == name && property.default == default)
    };
    (starts_at(&start, 0.0) && starts_at(&size, 1.0)).then_some([start, size])
}
