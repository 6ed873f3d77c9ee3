//! What cannot be carried over, or needs a step in Creator, pointed out in the original.

use std::collections::HashSet;

use super::blocks::stored_type;
use super::header::IGNORED_KEYS;
use super::programs::Programs;
use super::uniforms::{self, Slot};
use super::{ConvertProblem, Values};
use crate::effect::{Dialect, Effect, MacroKind, MacroValue, Pass};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::{self, Scalar, Token, Tree};
use crate::source::Diagnostic;
use crate::words::text;

pub fn of(effect: &Effect, programs: &Programs, values: &Values) -> Vec<Diagnostic> {
    let mut notes = ignored_keys(effect);
    if let Some(shader) = &effect.shader
        && effect.shaders.len() > 1
    {
        let problem = ConvertProblem::OneOfSeveral { shader: shader.to_string(), count: effect.shaders.len() };
        notes.push(problem.note().with_help(text!(convert_one_of_several_help)));
    }
    if effect.dialect.rules().expands_plain_defines {
        notes.extend(effect.programs.iter().flat_map(|program| redefinitions(&glsl::lex(&program.body))));
    }
    for technique in &effect.techniques {
        for pass in &technique.passes {
            for (unit, is_vertex) in [(&pass.vert, true), (&pass.frag, false)] {
                let authors: Vec<Token> = unit.tokens.iter().filter(|token| !token.from_engine).cloned().collect();
                let tokens = glsl::without_directives(&authors);
                notes.extend(engine_values(&tokens));
                let tree = Tree::parse(&tokens);
                let others = tree.globals().filter(|global| !is_sprite(&global.name.text, values));
                notes.extend(others.filter_map(|variable| declaration(variable, is_vertex)));
            }
            notes.extend(properties(pass, programs, values, effect.dialect));
            notes.extend(macros(pass, effect.dialect));
            if pass.state.depth != technique.passes[0].state.depth {
                let problem = ConvertProblem::SharedDepthState;
                notes.push(problem.warning().at(&pass.span));
            }
        }
    }
    notes.into_iter().map(|note| note.in_file(&effect.file.path)).collect()
}

/// Creator 2.4 takes the last `#define` of a name, whatever `#if` is round it, which few authors meant.
pub fn redefinitions(tokens: &[Token]) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let defines = glsl::directives(tokens).filter(|line| line.name == "define" && line.arguments.len() > 1);
    let warning = |name: &Token| {
        ConvertProblem::LastDefinitionWins { name: name.text.to_string() }
            .warning()
            .at(&name.span)
            .with_help(text!(convert_last_definition_wins_help))
    };
    defines.map(|line| &line.arguments[0]).filter(|name| !seen.insert(&name.text)).map(warning).collect()
}

fn is_sprite(name: &str, values: &Values) -> bool {
    name == values.sprite_sampler.as_deref().unwrap_or(Dialect::V2.rules().sprite_sampler)
}

/// The first read of each value that the two engines fill differently.
fn engine_values(tokens: &[Token]) -> Vec<Diagnostic> {
    let mut found = Vec::from_iter(read_of_time_w(tokens));
    for run in tokens.windows(3) {
        let warning = match run[0].text.as_str() {
            name @ ("cc_screenSize" | "cc_screenScale") => was_zero(name),
            "cc_cameraPos" => ConvertProblem::CameraMoved.warning().with_help(text!(convert_camera_moved_help)),
            _ => continue,
        };
        if !found.iter().any(|earlier| earlier.problem::<ConvertProblem>() == warning.problem()) {
            found.push(warning.at(&run[0].span));
        }
    }
    found
}

pub fn read_of_time_w(tokens: &[Token]) -> Option<Diagnostic> {
    let reads_w = |run: &&[Token]| run[0].is("cc_time") && run[1].is(".") && run[2].text.contains(['w', 'a', 'q']);
    Some(was_zero("cc_time.w").at(&tokens.windows(3).find(reads_w)?[0].span))
}

fn was_zero(name: &str) -> Diagnostic {
    ConvertProblem::WasZero { name: name.to_string() }.warning().with_help(text!(convert_was_zero_help))
}

/// The keys that 2.4 passed over and 3.8 obeys. The header loses them.
fn ignored_keys(effect: &Effect) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    for technique in effect.header.iter().flat_map(|header| header.list("techniques")) {
        for pass in technique.list("passes") {
            for entry in IGNORED_KEYS.iter().filter_map(|key| pass.entry(key)) {
                notes.push(ConvertProblem::IgnoredKey { key: entry.key.clone() }.note().at(&entry.key_span));
            }
        }
    }
    notes
}

fn declaration(variable: &Variable<'_>, is_vertex: bool) -> Option<Diagnostic> {
    let name = variable.name.text.as_str();
    let note = match (variable.storage(), variable.resolved.base.value()) {
        (Storage::In, _) if is_vertex && !matches!(name, "a_position" | "a_uv0" | "a_color" | "a_texCoord") => {
            ConvertProblem::UnsuppliedAttribute { name: name.to_string() }
                .warning()
                .with_help(text!(convert_unsupplied_attribute_help))
        }
        (Storage::Uniform, Some(ty)) => {
            let stored = Some(stored_type(ty, variable.length.is_some())).filter(|stored| *stored != ty)?;
            if variable.length.is_none() && ty.scalar == Scalar::Bool {
                let problem = ConvertProblem::BoolWidened {
                    name: name.to_string(),
                    stored: stored.to_string(),
                    ty: ty.to_string(),
                };
                problem.note().with_help(text!(convert_bool_widened_help))
            } else if variable.length.is_none() && ty.scalar == Scalar::Int {
                ConvertProblem::IntWidened { name: name.to_string(), stored: stored.to_string(), ty: ty.to_string() }
                    .note()
            } else if variable.length.is_none() && ty.columns == 1 {
                ConvertProblem::VectorWidened { name: name.to_string(), stored: stored.to_string(), ty: ty.to_string() }
                    .note()
                    .with_help(text!(convert_vector_widened_help))
            } else {
                ConvertProblem::ElementsWidened {
                    name: name.to_string(),
                    stored: stored.to_string(),
                    ty: ty.to_string(),
                }
                .warning()
                .with_help(text!(convert_elements_widened_help, stored = stored.to_string()))
            }
        }
        (Storage::Uniform, None) if !glsl::words::is_sampler(&variable.ty.text) => {
            ConvertProblem::StructUniform { name: name.to_string() }
                .warning()
                .with_help(text!(convert_struct_uniform_help))
        }
        (Storage::Uniform, None) => {
            ConvertProblem::BlackTexture { name: name.to_string() }.note().with_help(text!(convert_black_texture_help))
        }
        _ => return None,
    };
    Some(note.at(&variable.name.span))
}

fn properties(pass: &Pass, programs: &Programs, values: &Values, dialect: Dialect) -> Vec<Diagnostic> {
    let slots = uniforms::slots(pass, programs);
    let dropped = pass
        .properties
        .iter()
        .filter(|property| !is_sprite(&property.name, values) && !slots.contains_key(property.uniform()));
    let mut notes: Vec<Diagnostic> = dropped
        .map(|property| ConvertProblem::PropertyLeftOut { name: property.name.to_string() }.note().at(&property.span))
        .collect();
    for property in &pass.properties {
        let is_array = matches!(slots.get(property.uniform()), Some(Slot::Numbers { is_array: true, .. }));
        let is_zero = uniforms::default_numbers(property).unwrap_or_default().iter().all(|number| *number == 0.0);
        if is_array && !is_zero && !dialect.rules().repeats_array_default {
            let warning = ConvertProblem::ArrayDefaultRepeats { name: property.name.clone() }.warning();
            notes.push(warning.at(&property.span).with_help(text!(convert_array_default_repeats_help)));
        }
    }
    let has_default = |name: &str| {
        pass.properties.iter().any(|property| property.name == name && uniforms::default_numbers(property).is_some())
    };
    let guessed: Vec<String> = slots
        .iter()
        .filter(|(name, slot)| matches!(slot, Slot::Numbers { is_array: false, .. }) && !has_default(name))
        .filter_map(|(name, slot)| Some(format!("{name} = {}", slot.value(values.defaults.get(name)?))))
        .collect();
    if !guessed.is_empty() && dialect.rules().scripts_set_uniforms {
        let problem = ConvertProblem::GuessedDefaults { values: guessed };
        notes.push(problem.note());
    }
    notes
}

fn macros(pass: &Pass, dialect: Dialect) -> impl Iterator<Item = Diagnostic> {
    pass.macros.iter().filter_map(move |switch| {
        let name = &switch.name;
        let problem = match (&switch.kind, &switch.suggested) {
            (MacroKind::Bool, Some(MacroValue::Bool(true))) if name != "USE_TEXTURE" => {
                ConvertProblem::SwitchedOnByScript { name: name.to_string() }
            }
            (MacroKind::Number { min, .. }, _) if *min < 0 && dialect.rules().annotates_macros => {
                ConvertProblem::MacroStartMoved { name: name.to_string(), min: *min }
            }
            _ => return None,
        };
        Some(problem.warning().at(&switch.span))
    })
}
