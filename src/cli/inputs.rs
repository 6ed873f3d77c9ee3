//! The files that a command's paths stand for, and the codes that its options name.

use std::collections::HashSet;
use std::path::PathBuf;

use super::Failure;
use super::problem::CommandProblem;
use crate::check;
use crate::effect::{EffectProblem, chunk_dialect};
use crate::source::{Diagnostic, nearest_name, paths};
use crate::words::text;

pub struct Input {
    pub path: PathBuf,
    pub is_named: bool,
}

impl Input {
    pub fn is_found_chunk(&self) -> bool {
        !self.is_named && chunk_dialect(&self.path).is_some()
    }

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
        let found = check::assets_under(&path);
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

/// A problem's code, or one of `more`, in any letter case. Any other word is a usage error.
pub fn known_code(code: &str, more: &[&'static str]) -> Result<&'static str, Failure> {
    let codes = || more.iter().copied().chain(check::codes());
    codes().find(|known| known.eq_ignore_ascii_case(code)).ok_or_else(|| {
        Failure::Usage(match nearest_name(code, codes()) {
            Some(near) => text!(fix_misspelt_code, code, near),
            None => text!(fix_unknown_code, code),
        })
    })
}
