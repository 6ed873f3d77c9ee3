//! The files that a command's paths stand for.

use std::collections::HashSet;
use std::path::PathBuf;

use super::problem::CommandProblem;
use crate::check;
use crate::effect::EffectProblem;
use crate::source::{Diagnostic, paths};

pub struct Input {
    pub path: PathBuf,
    is_named: bool,
}

impl Input {
    /// A script that was only found in a folder need not hold a shader.
    pub fn is_stray(&self, found: &[Diagnostic]) -> bool {
        !self.is_named && found.iter().any(|fault| fault.problem().is_some_and(EffectProblem::is_shaderless_script))
    }
}

/// Each file once, and what is wrong with the folders.
pub fn inputs(named: &[PathBuf]) -> (Vec<Input>, Vec<Diagnostic>) {
    let (mut inputs, mut faults) = (Vec::new(), Vec::new());
    for path in named.iter().map(|path| paths::absolute(path)) {
        if !path.is_dir() {
            inputs.push(Input { path, is_named: true });
            continue;
        }
        let found = check::effects_under(&path);
        if found.is_empty() {
            faults.push(CommandProblem::EmptyFolder.warning().in_file(&path));
        }
        for entry in found {
            match entry {
                Ok(path) => inputs.push(Input { path, is_named: false }),
                Err(fault) => faults.push(fault),
            }
        }
    }
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(paths::real(&input.path)));
    (inputs, faults)
}
