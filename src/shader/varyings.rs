//! Matches the two stages' varyings by name, and gives each column of each a location.

use std::collections::HashMap;

use super::layout::names_in_code::VARYING;
use super::uniforms::{self, array_or_element};
use super::{ShaderProblem, names};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::{Scalar, Tree, ValueType};
use crate::source::Diagnostic;
use crate::words::text;

/// What Direct3D and Metal offer. WebGL 1 promises 8.
const MAX_LOCATIONS: usize = 31;
/// Each that has no partner is compared with every output, for a near name.
const MAX_INPUTS_TRIED: usize = 4 * MAX_LOCATIONS;

pub struct Varying {
    pub name: String,
    ty: ValueType,
    length: Option<usize>,
    flat: bool,
    first_location: usize,
}

#[derive(Default)]
pub struct Links {
    /// Only those that the fragment program reads.
    pub varyings: Vec<Varying>,
    pub faults: Vec<Diagnostic>,
}

pub fn link(vertex: &Tree<'_>, fragment: &Tree<'_>) -> Links {
    let outputs: HashMap<&str, &Variable<'_>> =
        declared(vertex, Storage::Out).map(|output| (output.name.text.as_str(), output)).collect();
    let mentions = fragment.global_mentions();
    let read = declared(fragment, Storage::In).filter(|input| mentions[input.name.text.as_str()] > 1);
    let mut links = Links::default();
    let mut first_location = 0;
    for input in read.take(MAX_INPUTS_TRIED) {
        let name = names::original(&input.name.text);
        let fault = |problem: ShaderProblem| problem.error().at(&input.name.span);
        let length = uniforms::length(input).ok().flatten();
        match (outputs.get(input.name.text.as_str()), input.resolved.base.value()) {
            (None, _) => {
                let fault = fault(ShaderProblem::NotPassedOn { name: name.to_string() })
                    .with_help(text!(shader_not_passed_on_help));
                links.faults.push(fault.suggesting(name, outputs.keys().map(|output| names::original(output))));
            }
            (Some(output), _)
                if output.ty.text != input.ty.text || uniforms::length(output).ok().flatten() != length =>
            {
                links
                    .faults
                    .push(fault(ShaderProblem::TypesDiffer { name: name.to_string(), line: output.name.span.line() }));
            }
            (Some(_), None) => links.faults.push(fault(ShaderProblem::Unpassable { name: name.to_string() })),
            (Some(output), Some(ty)) => {
                let flat = input.qualifiers.flat || output.qualifiers.flat || ty.scalar != Scalar::Float;
                links.varyings.push(Varying { name: input.name.text.to_string(), ty, length, flat, first_location });
                first_location += ty.columns * length.unwrap_or(1);
                if first_location > MAX_LOCATIONS {
                    let problem = ShaderProblem::TooManyVaryings { limit: MAX_LOCATIONS };
                    links.faults.push(problem.error().at(&input.name.span));
                    links.varyings.pop();
                    break;
                }
            }
        }
    }
    links
}

fn declared<'a>(tree: &'a Tree<'a>, direction: Storage) -> impl Iterator<Item = &'a Variable<'a>> {
    tree.globals().filter(move |variable| [direction, Storage::Varying].contains(&variable.storage()))
}

impl Varying {
    /// `direction` is `in` or `out`.
    pub fn declarations(&self, direction: &str) -> String {
        let flat = if self.flat { "flat" } else { "" };
        let declare = |(location, _)| format!("{flat} {direction} highp {} {VARYING}{location}; ", self.ty.column());
        self.columns().map(declare).collect()
    }

    pub fn stores(&self) -> String {
        self.columns().map(|(location, column)| format!("{VARYING}{location} = {column}; ")).collect()
    }

    pub fn load(&self) -> String {
        let columns: Vec<String> = self.columns().map(|(location, _)| format!("{VARYING}{location}")).collect();
        let elements: Vec<String> =
            columns.chunks(self.ty.columns).map(|columns| format!("{}({})", self.ty, columns.join(", "))).collect();
        array_or_element(&self.ty.to_string(), self.length, &elements)
    }

    /// Each location, with the expression for what goes there.
    fn columns(&self) -> impl Iterator<Item = (usize, String)> {
        let subscript = |is_needed: bool, index: usize| if is_needed { format!("[{index}]") } else { String::new() };
        (0..self.ty.columns * self.length.unwrap_or(1)).map(move |index| {
            let (element, column) = (
                subscript(self.length.is_some(), index / self.ty.columns),
                subscript(self.ty.columns > 1, index % self.ty.columns),
            );
            (self.first_location + index, format!("{}{element}{column}", self.name))
        })
    }
}
