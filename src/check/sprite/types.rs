//! Uniforms of the types that engine 3.8 cannot fill. It keeps every block as floats.

use super::{Case, SpriteProblem};
use crate::check::fixes::Edit;
use crate::effect::header::Data;
use crate::effect::{Dialect, Effect, Property};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::{Scalar, Tree, ValueType};
use crate::material::Value;
use crate::project::AssetKind;
use crate::source::Diagnostic;
use crate::words::text;

pub fn check(effect: &Effect) -> Vec<Diagnostic> {
    if effect.dialect != Dialect::V3 {
        return Vec::new();
    }
    let mut units: Vec<_> = effect.units().collect();
    units.sort_by_key(|unit| std::ptr::from_ref(*unit));
    units.dedup_by_key(|unit| std::ptr::from_ref(*unit));
    let trees: Vec<Tree<'_>> = units.iter().map(|unit| Tree::parse(&unit.tokens)).collect();
    let mut found = Vec::new();
    let mut cure = None;
    for tree in &trees {
        let mentions = tree.global_mentions();
        for (uniform, ty) in unfillable(tree) {
            let name = uniform.name.text.to_string();
            if mentions.get(name.as_str()).is_none_or(|count| *count == 1) {
                continue;
            }
            let help = text!(sprite_uniform_type_help, name, old = ty.to_string(), new = as_float(ty));
            let problem = match ty.scalar {
                Scalar::Bool => SpriteProblem::BoolUniform { name },
                _ => SpriteProblem::IntUniform { name },
            };
            let mut fault = problem.warning().at(&uniform.ty.span.to(&uniform.name.span)).with_help(help);
            // Several names may share a type, so the first finding has the cure of all.
            if cure.is_none()
                && let Some(edits) = cure.insert(all_as_floats(effect, &trees))
            {
                fault = fault.with_fix(text!(sprite_uniform_type_fix), edits.clone());
            }
            found.push(fault);
        }
    }
    found
}

/// A `true` or `false` in a material's file, which the engine takes for no type of uniform.
pub fn bool_values(case: &Case<'_>) -> Vec<Diagnostic> {
    let material = case.owner.filter(|owner| AssetKind::of(owner) == Some(AssetKind::Material));
    let (Some(Ok(file)), Dialect::V3) = (material.map(|path| case.files.text(path)), case.effect.dialect) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for (index, pass) in case.passes().all.iter().enumerate() {
        for Property { name, .. } in &pass.properties {
            let Some(Value::Bool(is_on)) = case.material.value(index, name) else { continue };
            let (word, number) = (is_on.to_string(), u8::from(*is_on).to_string());
            for (at, key) in file.text.match_indices(&format!("\"{name}\"")) {
                let value = file.text[at + key.len()..].trim_start().trim_start_matches(':').trim_start();
                if value.starts_with(&word) {
                    let start = file.text.len() - value.len();
                    let span = file.span(start..start + word.len());
                    let fault = SpriteProblem::BoolValue { name: name.clone() }.warning().at(&span);
                    let fault = fault.with_help(text!(sprite_bool_value_help, number));
                    found
                        .push(fault.with_fix(text!(sprite_bool_value_fix, name, number), vec![(span, number.clone())]));
                }
            }
        }
    }
    found
}

fn unfillable<'t, 'a>(tree: &'t Tree<'a>) -> impl Iterator<Item = (&'t Variable<'a>, ValueType)> {
    let authors = tree.globals_with(Storage::Uniform).filter(|uniform| !uniform.name.from_engine);
    let typed = authors.filter_map(|uniform| Some((uniform, uniform.resolved.base.value()?)));
    typed.filter(|(_, ty)| ty.scalar != Scalar::Float)
}

fn as_float(ty: ValueType) -> String {
    ValueType { scalar: Scalar::Float, ..ty }.to_string()
}

/// Each use turns the float back into what the code expects.
fn all_as_floats(effect: &Effect, trees: &[Tree<'_>]) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    let mut types = std::collections::HashMap::new();
    for tree in trees {
        types.clear();
        for (uniform, ty) in unfillable(tree) {
            if uniform.length.is_some() {
                return None;
            }
            edits.push((uniform.ty.written()?.clone(), as_float(ty)));
            types.insert(uniform.name.text.as_str(), ty);
        }
        for word in tree.global_uses() {
            if let Some(ty) = types.get(word.text.as_str()) {
                edits.push((word.written()?.clone(), format!("{ty}({})", word.text)));
            }
        }
        let properties = effect.passes().flat_map(|pass| &pass.properties);
        for property in properties.filter(|property| types.contains_key(property.uniform())) {
            let Some(value) = property.node.as_ref().and_then(|node| node.get("value")) else { continue };
            for part in value.items().iter().chain([value]) {
                if let Data::Bool(is_on) = part.data {
                    edits.push((part.span.clone(), if is_on { "1.0" } else { "0.0" }.into()));
                }
            }
        }
    }
    Some(edits)
}
