//! The names that a project's materials and scripts hold as strings, and so may give a value.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use crate::game;
use crate::project::{self, Scope};
use crate::source::{Workspace, lock};

const LINK_KEY: &str = "\"_effectAsset\"";

/// Reads nothing until it is asked.
pub struct Setters<'a> {
    effect: &'a Path,
    workspace: &'a Workspace,
    project: OnceLock<Arc<Project>>,
}

#[derive(Default)]
struct Project {
    in_scripts: OnceLock<HashSet<String>>,
    /// By the UUID of their effect.
    in_materials: OnceLock<HashMap<String, HashSet<String>>>,
}

/// By the project's folder. Nothing in a workspace that outlives changes to the files.
#[derive(Default)]
struct Kept(Mutex<Option<HashMap<PathBuf, Arc<Project>>>>);

/// For a command that goes through many files and then ends.
pub fn read_projects_once(workspace: &Workspace) {
    lock(&workspace.cache::<Kept>().0).get_or_insert_default();
}

impl<'a> Setters<'a> {
    pub fn of(effect: &'a Path, workspace: &'a Workspace) -> Self {
        Self { effect, workspace, project: OnceLock::new() }
    }

    pub fn has_material(&self) -> bool {
        self.in_materials().is_some()
    }

    pub fn material_names(&self, name: &str) -> bool {
        self.in_materials().is_some_and(|names| names.contains(name))
    }

    pub fn script_names(&self, name: &str) -> bool {
        let read = || game::authors_scripts(self.effect).iter().flat_map(|script| quoted(&script.text)).collect();
        self.project().in_scripts.get_or_init(read).contains(name)
    }

    fn in_materials(&self) -> Option<&HashSet<String>> {
        let uuid = project::uuid_of(self.effect)?;
        self.project().in_materials.get_or_init(|| names_by_effect(&Scope::around(self.effect))).get(&uuid)
    }

    fn project(&self) -> &Project {
        self.project.get_or_init(|| match &mut *lock(&self.workspace.cache::<Kept>().0) {
            Some(kept) => kept.entry(Scope::around(self.effect).folder).or_default().clone(),
            None => Arc::default(),
        })
    }
}

fn names_by_effect(scope: &Scope) -> HashMap<String, HashSet<String>> {
    let mut names: HashMap<String, HashSet<String>> = HashMap::new();
    for material in scope.texts(&["mtl"]) {
        // The key is followed by `: { "__uuid__": "..."`.
        if let Some(uuid) = material.text.split_once(LINK_KEY).and_then(|(_, link)| link.split('"').nth(3)) {
            names.entry(uuid.to_lowercase()).or_default().extend(quoted(&material.text));
        }
    }
    names
}

/// Each name that stands alone between two quotes.
fn quoted(text: &str) -> impl Iterator<Item = String> {
    let is_name = |part: &&str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    text.split(['"', '\'', '`']).filter(is_name).map(str::to_owned)
}
