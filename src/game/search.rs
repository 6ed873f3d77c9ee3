//! Looks among a project's scripts on behalf of an effect.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::scripts::{KIND, SCRIPT, find, old_creator};
use super::{GameProblem, text};
use crate::effect::Dialect;
use crate::material::mtl::Shape;
use crate::project::{self, Generation, Scope};
use crate::source::save::{self, Consent};
use crate::source::{Diagnostic, SourceFile, Workspace, paths};
use crate::words::text;

/// Searches each project once, so it is for one command and not for keeping.
#[derive(Default)]
pub struct ScriptSearch {
    /// By the project's folder.
    has_script: HashMap<PathBuf, bool>,
}

/// Why nothing will tell an effect its frame.
pub enum Lack {
    NoProject,
    OldCreator { version: String },
    Missing(MissingScript),
}

#[derive(Clone, Debug, PartialEq)]
pub struct MissingScript {
    /// Where it is to go.
    pub path: PathBuf,
    project: PathBuf,
    generation: Generation,
}

impl ScriptSearch {
    /// Nothing if the effect's project has the script.
    pub fn lack(&mut self, effect: &Path, dialect: Dialect, workspace: &Workspace) -> Option<Lack> {
        let Some(scope) = project_of(effect) else { return Some(Lack::NoProject) };
        let usual = scope.folder.join(SCRIPT);
        let search = || find(&scope, &usual, text::is_script).is_some();
        if *self.has_script.entry(scope.folder.clone()).or_insert_with(search) {
            return None;
        }
        if let Some(version) = old_creator(&scope, workspace) {
            return Some(Lack::OldCreator { version });
        }
        // The project decides, since it may hold an effect that was never converted.
        let generation = match project::version_of_project(&scope.folder, &workspace.files()) {
            Some(version) if version.major == 2 => Generation::Two,
            Some(_) => Generation::Three,
            None => Shape::of_dialect(dialect).traits().generation,
        };
        Some(Lack::Missing(MissingScript { path: paths::unused(&usual), project: scope.folder, generation }))
    }

    /// From now on, its project is taken to have it.
    pub fn count_as_added(&mut self, script: &MissingScript) {
        self.has_script.insert(script.project.clone(), true);
    }
}

impl Lack {
    pub fn diagnostic(&self, effect: &Path) -> Diagnostic {
        let diagnostic = match self {
            Self::NoProject => GameProblem::EffectOutsideProject.note(),
            Self::OldCreator { version } => {
                let problem = GameProblem::EffectInOldCreator { version: version.clone() };
                problem.warning().with_help(text!(game_old_creator_help))
            }
            Self::Missing(_) => GameProblem::NoScript.warning().with_help(text!(game_no_script_help)),
        };
        diagnostic.in_file(effect)
    }
}

impl MissingScript {
    pub fn write(&self) -> Result<(), Diagnostic> {
        save::write(&self.path, KIND, text::script(self.generation).as_bytes(), &Consent::NONE)
    }
}

/// A script of the author's, in the effect's project, that has one of the names as a string, as `setProperty` takes it.
pub fn script_naming(effect: &Path, names: &[String]) -> Option<PathBuf> {
    let quoted: Vec<_> =
        names.iter().flat_map(|name| ['"', '\'', '`'].map(|quote| format!("{quote}{name}{quote}"))).collect();
    let has_name = |script: &Arc<SourceFile>| quoted.iter().any(|name| script.text.contains(name));
    Some(authors_scripts(effect).into_iter().find(has_name)?.path.clone())
}

/// Those of the effect's project, in order of name.
pub fn authors_scripts(effect: &Path) -> Vec<Arc<SourceFile>> {
    let mut scripts = project_of(effect).map_or(Vec::new(), |scope| scope.texts(&["ts", "js"]));
    scripts.retain(|script| !text::is_script(&script.text));
    scripts
}

fn project_of(effect: &Path) -> Option<Scope> {
    let scope = Scope::around(effect);
    (scope.is_project && scope.imports(effect)).then_some(scope)
}
