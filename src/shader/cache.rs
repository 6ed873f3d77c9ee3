//! What a workspace remembers of earlier compiles, so that a stage that did not change is not compiled again.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex};

use super::module::Module;
use super::options::Options;
use super::stage::ShaderStage;
use crate::source::lock;

/// Each keeps its pipelines alive, which cost a software renderer over half a megabyte.
const MAX_MODULES: usize = 16;
/// Room for the programs of a large project.
const MAX_VALID_BYTES: usize = 8 << 20;

#[derive(Default)]
pub struct Cache {
    /// The last used comes first.
    modules: Mutex<VecDeque<Compiled>>,
    valid: Mutex<Valid>,
}

struct Compiled {
    text: String,
    options: Options,
    module: Arc<Module>,
}

/// Code that WebGL 1's rules let through.
#[derive(Default)]
struct Valid {
    programs: HashSet<(ShaderStage, String)>,
    bytes: usize,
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

    pub(super) fn is_valid(&self, stage: ShaderStage, text: &str) -> bool {
        lock(&self.valid).programs.contains(&(stage, text.to_owned()))
    }

    pub(super) fn add_valid(&self, stage: ShaderStage, text: &str) {
        let mut valid = lock(&self.valid);
        if valid.bytes > MAX_VALID_BYTES {
            *valid = Valid::default();
        }
        valid.bytes += text.len();
        valid.programs.insert((stage, text.to_owned()));
    }
}
