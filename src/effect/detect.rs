//! Tells a 3.x effect from a 2.x one, which share a file format.

use std::path::Path;

use super::Dialect;
use super::container::ProgramSource;
use crate::glsl::{Token, lex};
use crate::project;
use crate::source::Files;

/// Asks the `.meta`, then the project, then the code.
pub fn dialect(path: &Path, programs: &[ProgramSource], files: &Files) -> Dialect {
    let of_project = || Some(project::version_of_project(project::root_of(path)?, files)?.major);
    match project::version_in_meta(path, files).or_else(of_project) {
        Some(2) => Dialect::V2,
        Some(3) => Dialect::V3,
        _ => from_code(&programs.iter().map(|program| lex(&program.body)).collect::<Vec<_>>()),
    }
}

fn from_code(programs: &[Vec<Token>]) -> Dialect {
    let mentions = |word: &str| programs.iter().flatten().any(|token| token.is(word));
    let has_sampler_called_texture = programs
        .iter()
        .flat_map(|tokens| tokens.windows(3))
        .any(|run| run[0].is("uniform") && run[1].is("sampler2D") && run[2].is("texture"));
    let mentions_any = |words: &[&str]| words.iter().any(|word| mentions(word));
    // With no UV attribute to go by, what only 2.x can draw on its own WebGL decides.
    let has_old_names = mentions_any(&["a_uv0", "CCTexture", "CC_USE_MODEL"])
        || (mentions("gl_FragColor") && !mentions_any(&["builtin", "legacy"]));
    let looks_old = has_sampler_called_texture || (has_old_names && !mentions("a_texCoord"));
    // Only 3.x has this name, so old names beside it are slips in a 3.x effect.
    if looks_old && !mentions("cc_spriteTexture") { Dialect::V2 } else { Dialect::V3 }
}
