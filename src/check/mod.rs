//! Creator's rules and run-time hazards. Knows nothing of egui.

mod edit;
pub mod runtime;

use std::path::Path;

pub use edit::{apply_fix, edit_file, edited};

use crate::effect::{self, Dialect, Effect, LoadOptions};
use crate::material::Material;
use crate::shader;
use crate::source::{Diagnostic, Files, sort_and_dedup};

/// Everything to say about the effect in a file, errors first.
pub fn verdict(path: &Path, options: &LoadOptions, files: &Files) -> Vec<Diagnostic> {
    match effect::load(path, options, files) {
        Ok(effect) => verdict_of(&effect, files),
        Err(faults) => faults,
    }
}

/// Everything to say about an effect, errors first. An error means that Creator refuses the file.
pub fn verdict_of(effect: &Effect, _files: &Files) -> Vec<Diagnostic> {
    let mut found = effect.diagnostics.clone();
    for pass in effect.techniques.iter().flat_map(|technique| &technique.passes) {
        let values = Material::default().macro_values(pass, 0, effect.dialect);
        let on = |value: String| if value == "0" { "1".to_owned() } else { value };
        let defines: Vec<_> = values.into_iter().map(|(name, value)| (name, on(value.to_string()))).collect();
        let compiled = shader::compile(pass, effect.dialect, &defines, shader::Options::default());
        found.extend(compiled.map_or_else(|errors| errors, |program| program.diagnostics));
    }
    sort_and_dedup(&mut found);
    found
}

/// Whose verdict this is. Older effects, and Shadertoy code, are held only to GLSL's own rules.
pub fn judge(effect: &Effect) -> Option<&'static str> {
    match effect.dialect {
        _ if effect::is_shadertoy_path(&effect.file.path) => None,
        Dialect::V3 => Some("Creator 3.8"),
        Dialect::V2 => Some("Creator 2.4"),
        Dialect::V21 | Dialect::V20 => None,
    }
}
