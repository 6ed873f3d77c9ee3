//! WebGL 1's rules for linking a vertex program with a fragment program.

use std::collections::{HashMap, HashSet};

use crate::check::fixes;
use crate::glsl::declarations::{self, ItemKind, Storage, Variable};
use crate::glsl::{self, Scalar, Token, ValueType};
use crate::shader::ShaderStage;
use crate::source::Diagnostic;

struct Interface<'a> {
    /// Each uniform and varying, with its precision, stated or not.
    variables: Vec<(Variable<'a>, &'a str)>,
    used: HashSet<&'a str>,
}

/// Both programs are GLSL ES 1.00, preprocessed.
pub fn check(vertex: &[Token], fragment: &[Token], found: &mut Vec<Diagnostic>) {
    let (vertex, fragment) =
        (Interface::of(vertex, ShaderStage::Vertex), Interface::of(fragment, ShaderStage::Fragment));
    let key = |variable: &Variable<'_>| (variable.name.text.clone(), variable.qualifiers.storage == Storage::Uniform);
    let declared: HashMap<_, _> = vertex.variables.iter().map(|own| (key(&own.0), own)).collect();
    for (variable, precision) in &fragment.variables {
        let name = variable.name.text.as_str();
        let is_uniform = variable.qualifiers.storage == Storage::Uniform;
        let error = |message: String| Diagnostic::error("EFX2407", message).at(&variable.name.span);
        let Some((other, other_precision)) = declared.get(&key(variable)) else {
            if !is_uniform && fragment.used.contains(name) {
                let outputs = vertex.variables.iter().filter(|(own, _)| own.qualifiers.storage == Storage::Varying);
                let fault = error(format!("the vertex program does not pass on \"{name}\""));
                let fault = fault.with_help("declare it there with `out`, and give it a value");
                found.push(fault.suggesting(name, outputs.map(|(own, _)| own.name.text.as_str())));
            }
            continue;
        };
        let length = |own: &Variable<'_>| own.length.map(|length| glsl::evaluate(length, &|_| None));
        let line = other.name.span.line();
        if !is_uniform && !fragment.used.contains(name) {
            continue;
        }
        if other.ty.text != variable.ty.text || length(other) != length(variable) {
            let fault = error(format!("\"{name}\" has another type in the vertex program, on line {line}"));
            found.push(fault.with_help("give it the same type in both"));
        } else if is_uniform
            && precision != other_precision
            && [&vertex, &fragment].iter().all(|own| own.used.contains(name))
        {
            let fault = error(format!("\"{name}\" is {precision} here, but {other_precision} in the vertex program"));
            let fault = fault.with_help("a uniform that both programs read needs one precision; state it in both");
            let is_unstated = |own: &Variable<'_>| own.qualifiers.precision.is_none() && !own.ty.from_engine;
            let mut edits: Vec<_> =
                [variable, other].iter().map(|own| (fixes::before(&own.ty.span), "highp ".to_owned())).collect();
            edits.dedup();
            found.push(if is_unstated(variable) && is_unstated(other) {
                fault.with_fix("Make it highp in both", edits)
            } else {
                fault
            });
        }
    }
}

impl<'a> Interface<'a> {
    fn of(tokens: &'a [Token], stage: ShaderStage) -> Self {
        let mut defaults = HashMap::from([
            ("float", "highp"),
            ("int", if stage == ShaderStage::Vertex { "highp" } else { "mediump" }),
        ]);
        let mut interface = Self { variables: Vec::new(), used: HashSet::new() };
        for item in declarations::parse(tokens) {
            let own = &tokens[item.range.clone()];
            match (&item.kind, own) {
                (ItemKind::Function { .. }, _) => interface.used.extend(free_names(own)),
                (_, [keyword, precision, ty, _]) if keyword.is("precision") => {
                    defaults.insert(&ty.text, &precision.text);
                }
                _ => {}
            }
            for variable in item.variables() {
                interface.used.extend(free_names(variable.initializer.unwrap_or_default()));
                let default = match ValueType::parse(&variable.ty.text).map(|ty| ty.scalar) {
                    Some(Scalar::Float) => defaults["float"],
                    Some(Scalar::Int) => defaults["int"],
                    _ => defaults.get(variable.ty.text.as_str()).unwrap_or(&"lowp"),
                };
                if matches!(variable.qualifiers.storage, Storage::Uniform | Storage::Varying) {
                    let precision = variable.qualifiers.precision.map_or(default, |precision| &precision.text);
                    interface.variables.push((*variable, precision));
                }
            }
        }
        interface
    }
}

/// The names that code mentions before it declares them, other than fields.
fn free_names(code: &[Token]) -> Vec<&str> {
    let (mut seen, mut free) = (HashSet::new(), Vec::new());
    for (index, word) in code.iter().enumerate().filter(|(_, token)| token.is_word()) {
        let previous = code[..index].last();
        let is_declared = previous.is_some_and(|own| own.is_word() && !own.is("return") && !own.is("else"));
        if !previous.is_some_and(|own| own.is(".")) && seen.insert(&word.text) && !is_declared {
            free.push(word.text.as_str());
        }
    }
    free
}
