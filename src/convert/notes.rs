//! What cannot be carried over, or needs a step in Creator, pointed out in the original.

use std::collections::HashSet;

use super::Values;
use super::blocks::stored_type;
use super::programs::Programs;
use super::uniforms::{self, Slot};
use crate::effect::{Dialect, Effect, MacroKind, MacroValue, Pass};
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::{self, Scalar, Token, Tree};
use crate::source::Diagnostic;

pub const CODE: &str = "convert";

pub fn of(effect: &Effect, programs: &Programs, values: &Values) -> Vec<Diagnostic> {
    let mut notes = Vec::new();
    if let Some(shader) = &effect.shader
        && effect.shaders.len() > 1
    {
        let message = format!("this is \"{shader}\", one of the {} shaders in the script", effect.shaders.len());
        notes.push(
            Diagnostic::note(CODE, message)
                .with_help("convert each on its own; pick one under Shader, or with --shader"),
        );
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
                let message = "on a Sprite, Creator 3.8 gives every pass the depth state of the first";
                notes.push(Diagnostic::warning(CODE, message).at(&pass.span));
            }
        }
    }
    notes.into_iter().map(|note| note.in_file(&effect.file.path)).collect()
}

/// Creator 2.4 takes the last `#define` of a name, whatever `#if` is round it, which few authors meant.
fn redefinitions(tokens: &[Token]) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let defines = glsl::directives(tokens).filter(|line| line.name == "define" && line.arguments.len() > 1);
    let warning = |name: &Token| {
        Diagnostic::warning(CODE, format!("only the last definition of {} ever counted, and that stays so", name.text))
            .at(&name.span)
            .with_help("to let an #if choose between them, change `#pragma define` back to `#define`")
    };
    defines.map(|line| &line.arguments[0]).filter(|name| !seen.insert(&name.text)).map(warning).collect()
}

fn is_sprite(name: &str, values: &Values) -> bool {
    name == values.sprite_sampler.as_deref().unwrap_or(Dialect::V2.rules().sprite_sampler)
}

/// The first read of each value that the two engines fill differently.
fn engine_values(tokens: &[Token]) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let was_zero = |name: &str| {
        Diagnostic::warning(CODE, format!("{name} was always zero, and Creator 3.8 fills it in"))
            .with_help("the picture may change; write zero here to keep the old one")
    };
    let warning = |run: &[Token]| {
        let warning = match run[0].text.as_str() {
            name @ ("cc_screenSize" | "cc_screenScale") => was_zero(name),
            "cc_time" if run[1].is(".") && run[2].text.contains(['w', 'a', 'q']) => was_zero("cc_time.w"),
            "cc_cameraPos" => Diagnostic::warning(CODE, "the canvas camera stands at another distance in Creator 3.8")
                .with_help("the picture changes if it depends on cc_cameraPos.z"),
            _ => return None,
        };
        Some(warning.at(&run[0].span))
    };
    tokens.windows(3).filter_map(warning).filter(|warning| seen.insert(warning.message.clone())).collect()
}

fn declaration(variable: &Variable<'_>, is_vertex: bool) -> Option<Diagnostic> {
    let name = variable.name.text.as_str();
    let note = match (variable.storage(), variable.resolved.base.value()) {
        (Storage::In, _) if is_vertex && !matches!(name, "a_position" | "a_uv0" | "a_color" | "a_texCoord") => {
            Diagnostic::warning(CODE, format!("a Sprite does not supply the attribute \"{name}\""))
                .with_help("the assembler that fills it has to be rewritten for Creator 3.8")
        }
        (Storage::Uniform, Some(ty)) => {
            let stored = Some(stored_type(ty, variable.length.is_some())).filter(|stored| *stored != ty)?;
            if variable.length.is_none() && ty.scalar == Scalar::Bool {
                let message =
                    format!("\"{name}\" is now a {stored}, because a material that sets a {ty} fails to load");
                Diagnostic::note(CODE, message).with_help("set 1 for true and 0 for false")
            } else if variable.length.is_none() && ty.columns == 1 {
                Diagnostic::note(CODE, format!("\"{name}\" is now a {stored}, because a block cannot hold a {ty}"))
                    .with_help("the last component is not read")
            } else {
                Diagnostic::warning(CODE, format!("\"{name}\" now holds {stored} values in place of {ty}"))
                    .with_help(format!("a block allows nothing narrower; scripts must set it with {stored} values"))
            }
        }
        (Storage::Uniform, None) if !glsl::words::is_sampler(&variable.ty.text) => {
            Diagnostic::warning(CODE, format!("\"{name}\" is a struct, which a block cannot hold"))
                .with_help("give each of its fields a uniform of its own")
        }
        (Storage::Uniform, None) => {
            Diagnostic::note(CODE, format!("\"{name}\" starts black, as it did, until a texture is assigned"))
                .with_help("a new texture repeats in Creator 3.8, where it used to be clamped: check its Wrap Mode")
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
        .map(|property| {
            Diagnostic::note(CODE, format!("the property \"{}\" has no uniform, so it was left out", property.name))
                .at(&property.span)
        })
        .collect();
    let has_default = |name: &str| {
        pass.properties.iter().any(|property| property.name == name && uniforms::default_numbers(property).is_some())
    };
    let guessed: Vec<String> = slots
        .iter()
        .filter(|(name, slot)| matches!(slot, Slot::Numbers { is_array: false, .. }) && !has_default(name))
        .filter_map(|(name, slot)| Some(format!("{name} = {}", slot.value(values.defaults.get(name)?))))
        .collect();
    if !guessed.is_empty() && dialect.rules().scripts_set_uniforms {
        let message = format!("with no default in the original, these start as previewed: {}", guessed.join(", "));
        notes.push(Diagnostic::note(CODE, message));
    }
    notes
}

fn macros(pass: &Pass, dialect: Dialect) -> impl Iterator<Item = Diagnostic> {
    pass.macros.iter().filter_map(move |switch| {
        let name = &switch.name;
        let message = match (&switch.kind, &switch.suggested) {
            (MacroKind::Bool, Some(MacroValue::Bool(true))) if name != "USE_TEXTURE" => {
                format!("the script turns {name} on, which an effect cannot do: tick it in the material")
            }
            (MacroKind::Number { min, .. }, _) if *min < 0 && dialect.rules().annotates_macros => {
                format!("{name} used to start at 0, and now starts at {min}, the low end of its range")
            }
            _ => return None,
        };
        Some(Diagnostic::warning(CODE, message).at(&switch.span))
    })
}
