//! Compiles the passes of a technique, and finds the switches that an effect opened alone needs.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{DocumentProblem, Request};
use crate::effect::{Effect, MacroKind, MacroValue, Pass};
use crate::frame;
use crate::glsl::Tree;
use crate::material::{CompiledPass, Controls, Material, Passes, starter_macros};
use crate::shader::explain::unknown_name;
use crate::shader::{self, Program};
use crate::source::Diagnostic;

/// How many switches are tried, one at a time, on an effect that does not compile with all of them off.
const MAX_SWITCHES_TRIED: usize = 24;
/// The tokens that the passes of a technique may expand to, in all.
const MAX_TOKENS: usize = 2_000_000;

pub(super) type Programs = Vec<(usize, Arc<Program>)>;

/// Compiles each pass of the material's technique that a Sprite draws.
pub fn compile(
    effect: &Effect,
    material: &Material,
    options: shader::Options,
    cache: &shader::Cache,
) -> Result<Programs, Vec<Diagnostic>> {
    let passes = Passes::of(effect, material.technique);
    let (mut programs, mut errors, mut tokens) = (Vec::new(), Vec::new(), 0);
    for (index, pass) in passes.all.iter().enumerate() {
        let Some(defines) = material.defines_of(passes, index) else { continue };
        let extra_attributes = if frame::is_held_by(pass) { &frame::ATTRIBUTES } else { options.extra_attributes };
        match shader::compile(pass, effect.dialect, &defines, shader::Options { extra_attributes, ..options }, cache) {
            Ok(program) => {
                tokens += program.vertex.source.len() + program.fragment.source.len();
                programs.push((index, Arc::new(program)));
            }
            Err(found) => errors.extend(found),
        }
        if tokens > MAX_TOKENS {
            errors.push(DocumentProblem::TooManyTokens { limit: MAX_TOKENS }.error().at(&pass.span));
            break;
        }
        if errors.iter().any(shader::is_past_limit) {
            break;
        }
    }
    if errors.is_empty() { Ok(programs) } else { Err(errors) }
}

pub(super) fn compiled_passes<'a>(passes: &'a [Pass], programs: &'a Programs) -> Vec<CompiledPass<'a>> {
    programs.iter().map(|(index, program)| CompiledPass { index: *index, pass: &passes[*index], program }).collect()
}

/// Gives a bare effect its starter macros first, and then any switch that it cannot compile without.
pub(super) fn compile_with_starters(
    effect: &Effect,
    request: &mut Request,
    cache: &shader::Cache,
) -> Result<Programs, Vec<Diagnostic>> {
    let compile = |request: &Request| compile(effect, &request.preset.material, shader::Options::default(), cache);
    let Some(old) = request.starters.clone() else { return compile(request) };
    let passes = Passes::of(effect, request.preset.material.technique);
    let macros = Controls::new(passes, &[]).macros;
    let mut defines: IndexMap<_, _> = old.defines.clone();
    defines.retain(|name, _| macros.contains_key(name));
    let (usual, main_switch) = starter_macros(passes.all, effect.dialect);
    defines.extend(usual);
    request.set_starters(Material { defines: defines.clone(), ..old.clone() });
    // The request takes the switches only if they work.
    let try_with = |switches: &[&str], request: &mut Request| {
        let mut starters = Material { defines: defines.clone(), ..old.clone() };
        for name in switches {
            starters.defines.insert((*name).to_owned(), MacroValue::Bool(true));
        }
        let mut trial = request.clone();
        trial.set_starters(starters);
        let programs = compile(&trial).ok()?;
        *request = trial;
        Some(programs)
    };
    if let Some(name) = main_switch
        && macros.contains_key(name)
        && !defines.contains_key(name)
        && let Some(programs) = try_with(&[name], request)
    {
        return Ok(programs);
    }
    let errors = match compile(request) {
        Err(errors) if lacks_declaration_in_a_branch(&errors, effect) => errors,
        outcome => return outcome,
    };
    let mut switches = Vec::new();
    for (name, declared) in &macros {
        if declared.kind == MacroKind::Bool && !request.preset.material.defines.contains_key(name) {
            switches.push(name.as_str());
        }
    }
    let mut trials = switches.chunks(1).take(MAX_SWITCHES_TRIED).chain([&switches[..]]);
    trials.find_map(|names| try_with(names, request)).ok_or(errors)
}

/// Whether an error is about a name that the effect does declare, in code that the macros left out.
fn lacks_declaration_in_a_branch(errors: &[Diagnostic], effect: &Effect) -> bool {
    let mut unknown = Vec::new();
    for error in errors {
        if let Some(span) = &error.span {
            unknown.push((unknown_name(error).unwrap_or(span.text()), span));
        }
    }
    for unit in effect.units() {
        for symbol in Tree::parse(&unit.tokens).symbols {
            if unknown.iter().any(|(name, span)| symbol.name.is(name) && symbol.name.span != **span) {
                return true;
            }
        }
    }
    false
}
