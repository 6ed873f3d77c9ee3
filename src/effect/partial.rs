//! What can be understood of an effect whose header is broken, for tools that work while it is being typed.

use std::path::Path;

use super::assemble::{MAX_PROGRAMS, assemble};
use super::chunks::{Chunks, chunk_dialect};
use super::header::{Data, Node};
use super::{Effect, EffectProblem, LoadOptions, MAX_SOURCE_BYTES, Unit, container, load, relaxed_json, yaml};
use crate::source::{Diagnostic, Files, paths};

#[derive(Debug)]
pub struct Partial {
    /// Every program, and the header, passes and properties that came before the first fault. Not for drawing.
    pub effect: Effect,
    /// Each `CCProgram` by name, with its includes expanded but no macro, whether or not a pass names it.
    /// A script or Shadertoy code has none: its code is in its one pass.
    pub programs: Vec<(String, Unit)>,
    /// What [`load`] refuses the file with. Empty if the effect is whole.
    pub faults: Vec<Diagnostic>,
}

/// Fails only for a file that cannot be read as text of an `.effect`, and for a script or Shadertoy code that is refused.
pub fn load_partial(path: &Path, options: &LoadOptions, files: &Files) -> Result<Partial, Vec<Diagnostic>> {
    let has_blocks = paths::extension(path) == "effect";
    let (effect, faults) = match load(path, options, files) {
        Ok(effect) => (effect, Vec::new()),
        Err(faults) if !has_blocks || faults.iter().any(refuses_whole_file) => return Err(faults),
        Err(faults) => (understood(path, options, files)?, faults),
    };
    let mut programs = Vec::new();
    if has_blocks {
        let chunks = Chunks::new(effect.dialect, &effect.file.path, &effect.programs, files.chunks(), files);
        for program in &effect.programs {
            // Only a limit fails, and the programs after this one would meet it too.
            let Ok(unit) = Unit::as_written(&program.name, &program.body, &chunks) else { break };
            programs.push((program.name.clone(), unit));
        }
    }
    Ok(Partial { effect, programs, faults })
}

/// As the one program of an effect that is made up for it.
pub fn load_lone_chunk(path: &Path, files: &Files) -> Result<Partial, Vec<Diagnostic>> {
    files.text(path)?;
    let host = paths::with_suffix(path, ".effect");
    let text = format!("CCProgram lone-chunk-host %{{\n#include <./{}>\n}}%", paths::file_name(path));
    let options = LoadOptions { dialect: chunk_dialect(path), ..LoadOptions::default() };
    load_partial(&host, &options, &files.workspace().files().with(&host, text))
}

fn refuses_whole_file(fault: &Diagnostic) -> bool {
    matches!(fault.problem(), Some(EffectProblem::NotAnEffect | EffectProblem::LoneCarriageReturns))
}

fn understood(path: &Path, options: &LoadOptions, files: &Files) -> Result<Effect, Diagnostic> {
    let file = files.text_within(path, MAX_SOURCE_BYTES)?;
    let mut container = container::parse_leniently(&file);
    container.programs.truncate(MAX_PROGRAMS);
    let header = if container.old_syntax {
        relaxed_json::parse(&container.header).unwrap_or(Node { span: container.header.clone(), data: Data::Null })
    } else {
        yaml::parse_start(&container.header)
    };
    Ok(assemble(file, container, header, options, files).0)
}
