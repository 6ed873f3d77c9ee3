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
mod mixture;
mod moved_chunks;
mod names;
mod new_header;
mod notes;
mod own_chunks;
mod prelude;
mod problem;
mod programs;
mod shadertoy;
mod states;
mod uniforms;
mod upgrade;

use std::collections::HashMap;
use std::sync::Arc;

pub use conditions::is_settled;
pub use mixture::as_2x;
pub use own_chunks::with_chunks_copied_in;
pub use problem::ConvertProblem;
pub use upgrade::upgrade_chunk;

use self::programs::Programs;
use crate::effect::{self, Dialect, Effect, container};
use crate::glsl::{self, Kind};
use crate::project::Version;
use crate::source::edit::Edits;
use crate::source::{Diagnostic, SourceFile, paths, sort_and_dedup};

pub const CODE: &str = "convert";

/// What an effect's own text does not say.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// By name, for the uniforms that have none.
    pub defaults: HashMap<String, Vec<f64>>,
    /// The sampler that was given the sprite's picture, if not the usual one.
    pub sprite_sampler: Option<String>,
    /// The Creator of its project, which decides what a `#define` meant in 3.x.
    pub release: Option<Version>,
}

#[derive(Clone, Debug)]
pub struct Converted {
    pub text: String,
    /// Warnings name what could not be carried over, and notes what changed. They point into the original.
    pub notes: Vec<Diagnostic>,
}

/// Whether there is anything to convert.
pub fn applies_to(effect: &Effect) -> bool {
    effect.dialect != Dialect::V3
        || effect::is_shadertoy_path(&effect.file.path)
        || upgrade::is_dated(effect)
        || mixture::is_2x_within(effect)
}

/// For a 3.x effect with nothing to change, the text is its own.
pub fn convert(effect: &Effect, values: &Values) -> Result<Converted, Diagnostic> {
    let mut converted = if effect::is_shadertoy_path(&effect.file.path) {
        shadertoy::convert(effect)?
    } else if effect.dialect == Dialect::V3 {
        upgrade::upgrade(effect, values.release)?
    } else {
        let programs = Programs::convert(effect, values)?;
        Converted { text: file(effect, &programs, values)?, notes: notes::of(effect, &programs, values) }
    };
    sort_and_dedup(&mut converted.notes);
    if converted.text != effect.file.text {
        converted.text = with_line_ends_of(&effect.file.text, &converted.text);
    }
    Ok(converted)
}

fn with_line_ends_of(original: &str, text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    if original.contains("\r\n") { text.replace('\n', "\r\n") } else { text }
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
