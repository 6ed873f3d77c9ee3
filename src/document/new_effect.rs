//! A short effect to start from, which suits the project that it is written into.

use std::path::Path;

use crate::effect::Dialect;
use crate::frame;
use crate::game::{GameProblem, Lack, ScriptSearch};
use crate::project::{self, Version};
use crate::source::save::{self, Consent, Kind};
use crate::source::{Diagnostic, Workspace, paths};

/// A line that starts with `@TAG` is only for effects of that kind.
const TEMPLATE: &str = include_str!("new_effect.txt");

/// Writes the effect, and the game's script if its project lacks that. Returns what to tell the user of the script.
/// With no dialect given it has the project's, and outside a project 3.x.
pub fn write(
    path: &Path,
    dialect: Option<Dialect>,
    consent: &Consent,
    workspace: &Workspace,
) -> Result<Option<Diagnostic>, Diagnostic> {
    let place = paths::absolute(path);
    let version = project::root_of(&place).and_then(|root| project::version_of_project(root, &workspace.files()));
    let of_project = if version.is_some_and(|version| version.major == 2) { Dialect::V2 } else { Dialect::V3 };
    let dialect = dialect.unwrap_or(of_project);
    let lack = ScriptSearch::default().lack(&place, dialect, workspace);
    // Where the script cannot run, the effect works in an atlas by not asking where it is.
    let is_framed = !matches!(lack, Some(Lack::OldCreator { .. }));
    save::write(path, Kind::New, text(dialect, version, is_framed).as_bytes(), consent)?;
    match lack {
        Some(Lack::Missing(script)) => {
            script.write()?;
            Ok(Some(GameProblem::Added.note().in_file(&script.path)))
        }
        Some(lack @ Lack::NoProject) => Ok(Some(lack.diagnostic(path))),
        Some(Lack::OldCreator { .. }) | None => Ok(None),
    }
}

fn text(dialect: Dialect, version: Option<Version>, is_framed: bool) -> String {
    let rules = dialect.rules();
    let tags = [rules.name, if is_framed { "framed" } else { "plain" }];
    let mut text = String::new();
    for line in TEMPLATE.lines() {
        let kept = match line.strip_prefix('@') {
            Some(tagged) => tags.iter().find_map(|tag| tagged.strip_prefix(tag)),
            None => Some(line),
        };
        if let Some(kept) = kept {
            text += kept;
            text += "\n";
        }
    }
    if is_framed {
        text += "\n";
        text += &frame::programs(dialect);
    }
    // Creator 3.6 moved the chunks into folders.
    let has_folders = dialect == Dialect::V3 && version.is_none_or(|version| version >= Version { major: 3, minor: 6 });
    text.replace("$GLOBALS", if has_folders { "builtin/uniforms/cc-global" } else { "cc-global" })
        .replace("$UV", rules.uv_attribute)
        .replace("$SPRITE", rules.sprite_sampler)
}
