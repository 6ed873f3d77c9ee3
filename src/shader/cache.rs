//! What a workspace remembers of earlier compiles, so that a stage that did not change is not compiled again.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};

use super::module::Module;
use super::options::Options;
use crate::source::lock;

/// Each keeps its pipelines alive, which cost a software renderer over half a megabyte.
const MAX_MODULES: usize = 16;
/// Room for the programs and functions of a large project.
const MAX_PROOFS: usize = 200_000;

#[derive(Default)]
pub struct Cache {
    /// The last used comes first.
    modules: Mutex<VecDeque<Compiled>>,
    /// The programs and functions that WebGL 1's rules let through, as `Proofs` names them.
    valid: Mutex<HashSet<u64>>,
}

struct Compiled {
    text: String,
    options: Options,
    module: Arc<Module>,
}

impl Cache {
    pub(super) fn module(&self, text: &str, options: Options) -> Option<Arc<Module>> {
        let mut modules = lock(&self.modules);
        let index = modules.iter().position(|compiled| compiled.text == text && compiled.options == options)?;
        let compiled = modules.remove(index)?;
        let module = compiled.module.clone();
        modules.push_front(compiled);
        Some(module)
    }

    pub(super) fn add_module(&self, text: String, options: Options, module: Arc<Module>) {
        let mut modules = lock(&self.modules);
        modules.push_front(Compiled { text, options, module });
        modules.truncate(MAX_MODULES);
    }

    pub(super) fn is_valid(&self, proof: u64) -> bool {
        lock(&self.valid).contains(&proof)
    }

    pub(super) fn add_valid(&self, proofs: impl Iterator<Item = u64>) {
        let mut valid = lock(&self.valid);
        if valid.len() > MAX_PROOFS {
            valid.clear();
        }
        valid.extend(proofs);
    }
}
