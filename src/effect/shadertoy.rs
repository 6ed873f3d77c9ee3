//! Single-pass Shadertoy code as an effect.

use std::sync::Arc;

use super::{Effect, LoadOptions};
use crate::source::{Diagnostic, Files, SourceFile};

pub const EXTENSIONS: [&str; 4] = ["glsl", "frag", "fs", "shadertoy"];

pub fn load(file: Arc<SourceFile>, _options: &LoadOptions, _files: &Files) -> Result<Effect, Vec<Diagnostic>> {
    Err(Diagnostic::error("unsupported", "Shadertoy code cannot be opened yet").in_file(&file.path).into())
}
