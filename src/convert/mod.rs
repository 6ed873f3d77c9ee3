//! An older effect, or Shadertoy code, into a Creator 3.8 effect. Knows nothing of the GPU.
//!
//! Each rewrite edits the author's text in place, so comments, names and layout stay.

mod blocks;
mod bodies;
mod code;
mod conditions;
mod directives;
mod engine;
mod entry;
mod globals;
mod header;
mod names;
mod new_header;
mod notes;
mod prelude;
mod problem;
mod programs;
mod shadertoy;
mod states;
mod uniforms;

use std::collections::HashMap;
use std::sync::Arc;

pub use conditions::is_settled;
pub use problem::ConvertProblem;

pub use uniforms::widen;

use self::programs::Programs;
use crate::effect::{self, Dialect, Effect, container};
use crate::glsl::{self, Kind};
use crate::source::edit::Edits;
use crate::source::{Diagnostic, SourceFile, paths, sort_and_dedup};
use crate::words::text;

pub const CODE: &str = "convert";

/// What only a script used to set.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// By name, for the uniforms that have none.
    pub defaults: HashMap<String, Vec<f64>>,
    /// The sampler that was given the sprite's picture, if not the usual one.
    pub sprite_sampler: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Converted {
    pub text: String,
    /// Warnings name what could not be carried over, and notes what changed. They point into the original.
    pub notes: Vec<Diagnostic>,
}

/// Whether there is anything to convert.
pub fn applies_to(effect: &Effect) -> bool {
    effect.dialect != Dialect::V3 || effect::is_shadertoy_path(&effect.file.path)
}

pub fn convert(effect: &Effect, values: &Values) -> Result<Converted, Diagnostic> {
    if !applies_to(effect) {
        let fault = ConvertProblem::AlreadyCurrent.error().in_file(&effect.file.path);
        return Err(fault.with_help(text!(convert_already_current_help)));
    }
    let mut converted = if effect::is_shadertoy_path(&effect.file.path) {
        shadertoy::convert(effect)?
    } else {
        let programs = Programs::convert(effect, values)?;
        Converted { text: file(effect, &programs, values)?, notes: notes::of(effect, &programs, values) }
    };
    sort_and_dedup(&mut converted.notes);
    converted.text = converted.text.replace("\r\n", "\n");
    if effect.file.text.contains("\r\n") {
        converted.text = converted.text.replace('\n', "\r\n");
    }
    Ok(converted)
}

fn file(effect: &Effect, programs: &Programs, values: &Values) -> Result<String, Diagnostic> {
    let block =
        |program: &programs::Draft| format!("CCProgram {} %{{{}\n}}%", program.name, program.text.as_str().trim_end());
    let Some(header) = &effect.header else {
        let name = effect.shader.as_deref().unwrap_or_default();
        let title = format!("{name}, from the Creator 2.0 script {}", paths::file_name(&effect.file.path));
        let title = format!("// {}", title.replace(['\r', '\n'], " "));
        let mut parts: Vec<String> =
            [opening_comment(&effect.file), title].into_iter().filter(|part| !part.is_empty()).collect();
        parts.push(new_header::write(effect, programs, values));
        parts.extend(programs.list.iter().map(block));
        return Ok(parts.join("\n\n") + "\n");
    };
    let (text, container) = (&effect.file.text, container::parse(&effect.file)?);
    let mut edits = Edits::new(text);
    if container.old_syntax {
        let inside = container.header.range();
        edits.replace(inside.start - "%{".len()..inside.end + "%}".len(), new_header::write(effect, programs, values));
    } else {
        header::rewrite(effect, header, programs, &mut edits);
    }
    for (old, new) in effect.programs.iter().zip(&programs.list) {
        let body = old.body.range();
        if container.old_syntax
            && let Some(opening) = text[..body.start].rfind("%%")
        {
            edits.replace(opening..body.end + "}".len(), block(new));
        } else {
            edits.replace(body, new.text.as_str());
        }
    }
    Ok(edits.apply()?)
}

/// The comments that open a script, where its author and licence are named.
fn opening_comment(file: &Arc<SourceFile>) -> String {
    let tokens = glsl::lex(&file.span(0..file.text.len()));
    let first = tokens.iter().find(|token| token.kind != Kind::Newline);
    file.text[..first.map_or(0, code::start)].trim().to_owned()
}
