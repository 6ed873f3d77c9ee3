//! WebGL 1's rules for linking a vertex program with a fragment program.

use std::collections::{HashMap, HashSet};

use crate::check::{ProgramProblem, fixes};
use crate::glsl::tree::{ItemKind, Precision, Storage, Variable};
use crate::glsl::{Scalar, Tree};
use crate::shader::{ShaderProblem, ShaderStage};
use crate::source::Diagnostic;
use crate::words::text;

/// What WebGL 2 promises, and all but the oldest devices give WebGL 1.
const MAX_ATTRIBUTES: usize = 16;

struct Interface<'a> {
    /// Each uniform and varying, with its precision, stated or not.
    variables: Vec<(&'a Variable<'a>, &'a str)>,
    used: HashSet<&'a str>,
}

/// Both programs are GLSL ES 1.00, preprocessed.
pub fn check(vertex: &Tree<'_>, fragment: &Tree<'_>, found: &mut Vec<Diagnostic>) {
    found.extend(too_many_attributes(vertex));
    let (vertex, fragment) =
        (Interface::of(vertex, ShaderStage::Vertex), Interface::of(fragment, ShaderStage::Fragment));
    let key = |variable: &Variable<'_>| (variable.name.text.clone(), variable.storage() == Storage::Uniform);
    let declared: HashMap<_, _> = vertex.variables.iter().map(|entry| (key(entry.0), entry)).collect();
    for (variable, precision) in &fragment.variables {
        let name = variable.name.text.as_str();
        let is_uniform = variable.storage() == Storage::Uniform;
        let error = |problem: ShaderProblem| problem.error().at(&variable.name.span);
        let Some((other, other_precision)) = declared.get(&key(variable)) else {
            if !is_uniform && fragment.used.contains(name) {
                let outputs = vertex.variables.iter().filter(|(other, _)| other.storage() == Storage::Varying);
                let fault = error(ShaderProblem::NotPassedOn { name: name.to_string() });
                let fault = fault.with_help(text!(shader_not_passed_on_help));
                found.push(fault.suggesting(name, outputs.map(|(output, _)| output.name.text.as_str())));
            }
            continue;
        };
        let line = other.name.span.line();
        if !is_uniform && !fragment.used.contains(name) {
            continue;
        }
        if other.ty.text != variable.ty.text || other.resolved.length != variable.resolved.length {
            let fault = error(ShaderProblem::TypesDiffer { name: name.to_string(), line });
            found.push(fault.with_help(text!(check_same_type_help)));
        } else if is_uniform
            && precision != other_precision
            && [&vertex, &fragment].iter().all(|stage| stage.used.contains(name))
        {
            let problem = ProgramProblem::PrecisionsDiffer {
                name: name.to_string(),
                precision: precision.to_string(),
                other_precision: other_precision.to_string(),
            };
            let fault = problem.error().at(&variable.name.span);
            let fault = fault.with_help(text!(check_precisions_differ_help));
            let is_unstated = |side: &Variable<'_>| side.qualifiers.precision.is_none() && !side.ty.from_engine;
            let mut edits: Vec<_> =
                [variable, other].iter().map(|side| (fixes::before(&side.ty.span), "highp ".to_owned())).collect();
            edits.dedup();
            found.push(if is_unstated(variable) && is_unstated(other) {
                fault.with_fix(text!(check_precisions_differ_fix), edits)
            } else {
                fault
            });
        }
    }
}

/// Only those that are used count, and a matrix takes one for each column.
fn too_many_attributes(vertex: &Tree<'_>) -> Option<Diagnostic> {
    let attributes: Vec<_> = vertex.globals_with(Storage::In).collect();
    let used: HashSet<&str> = vertex.global_uses().map(|name| name.text.as_str()).collect();
    let (mut count, mut first_too_many) = (0, None);
    for attribute in attributes.iter().filter(|attribute| used.contains(attribute.name.text.as_str())) {
        count += attribute.resolved.base.value().map_or(1, |ty| ty.components() / ty.column().components());
        if count > MAX_ATTRIBUTES {
            first_too_many.get_or_insert(attribute.name);
        }
    }
    let fault = ProgramProblem::TooManyAttributes { count, limit: MAX_ATTRIBUTES }.error().at(&first_too_many?.span);
    Some(fault.with_help(text!(check_too_many_attributes_help)))
}

impl<'a> Interface<'a> {
    fn of(tree: &'a Tree<'a>, stage: ShaderStage) -> Self {
        let mut defaults = HashMap::from([
            ("float", "highp"),
            ("int", if stage == ShaderStage::Vertex { "highp" } else { "mediump" }),
        ]);
        let mut variables = Vec::new();
        for item in &tree.items {
            if let ItemKind::Precision(Precision { precision, ty }) = item.kind {
                defaults.insert(&ty.text, &precision.text);
            }
            for variable in item.variables() {
                let default = match variable.resolved.base.value().map(|ty| ty.scalar) {
                    Some(Scalar::Float) => defaults["float"],
                    Some(Scalar::Int) => defaults["int"],
                    _ => defaults.get(variable.ty.text.as_str()).unwrap_or(&"lowp"),
                };
                if matches!(variable.storage(), Storage::Uniform | Storage::Varying) {
                    variables
                        .push((variable, variable.qualifiers.precision.map_or(default, |precision| &precision.text)));
                }
            }
        }
        Self { variables, used: tree.global_uses().map(|name| name.text.as_str()).collect() }
    }
}
