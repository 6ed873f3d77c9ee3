//! We know the rules of Creator 3.8 and 2.4. In an older project, a refusal that may be newer than it is a warning.

use std::collections::HashSet;

use super::rules::{self, Rule};
use super::{CheckProblem, ProgramProblem};
use crate::effect::{Effect, EffectProblem, Importer};
use crate::glsl::{directives, lex};
use crate::project::{self, Version};
use crate::source::{Diagnostic, Files, Severity, paths};
use crate::words::text;

/// The release that moved the engine's chunks, and changed what `#define` and `#pragma define` mean.
const REORGANISED: Version = Version { major: 3, minor: 6 };

pub fn soften(effect: &Effect, importer: &Importer, files: &Files, found: &mut Vec<Diagnostic>) {
    let is_late_24 = |fault: &Diagnostic| fault.is(&ProgramProblem::NoSpriteSampler);
    if !found.iter().any(|fault| fault.is_error() || is_old_wording(fault) || is_late_24(fault)) {
        return;
    }
    let (judge, known) = (importer.name, importer.version);
    let path = paths::absolute(&effect.file.path);
    let version = project::root_of(&path).and_then(|root| project::version_of_project(root, files));
    let Some(version) = version.filter(|version| version.major == known.major && *version < known) else { return };
    for fault in found.iter_mut().filter(|fault| is_late_24(fault)) {
        fault.severity = Severity::Note;
    }
    // Their cures would break the effect in the project's own Creator.
    if version.major == REORGANISED.major && version < REORGANISED {
        let old: Vec<_> = found.extract_if(.., |fault| is_old_wording(fault)).collect();
        if let Some(first) = old.first() {
            let problem = CheckProblem::MayBeNewer { fault: first.clone(), code: first.code(), judge, version };
            let mut note = problem.note().with_help(text!(check_until_upgrade_help));
            (note.span, note.path) = (first.span.clone(), first.path.clone());
            found.push(note);
        }
    }
    let macros = macro_names(effect);
    for fault in found.iter_mut().filter(|fault| fault.is_error()) {
        let Some((rule, code)) = rules::broken_by(fault) else { continue };
        let line = fault.span.as_ref().map_or("", |span| span.file.line_text(span.line()));
        let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let subject = fault.span.as_ref().map_or("", |span| span.text());
        let may_differ = match rule {
            // What a pass names is nearly always a program of the same file.
            Rule::Include => {
                version < REORGANISED && (line.contains("include") || fault.fix.is_some() || subject.contains("-vs:"))
            }
            Rule::Glsl if version < REORGANISED => {
                let is_engine_name = subject.starts_with("cc_") || subject.starts_with("CC");
                (fault.fix.is_none() && is_engine_name) || (known.major == 3 && words.any(|word| macros.contains(word)))
            }
            Rule::Glsl | Rule::Timeless => false,
            Rule::Since24 => known.major != 3,
            Rule::Recent => true,
        };
        if may_differ {
            let problem = CheckProblem::MayBeNewer { fault: fault.clone(), code, judge, version };
            *fault = fault.clone().restated(problem).into_warning();
        }
    }
}

/// Whether it is about a chunk, name or pragma as 3.x had them before they were reorganised.
fn is_old_wording(fault: &Diagnostic) -> bool {
    matches!(fault.problem(), Some(EffectProblem::RenamedChunk { .. } | EffectProblem::OldAnnotation { .. }))
        || matches!(fault.problem(), Some(ProgramProblem::LostMacro { .. } | ProgramProblem::RetiredShadowMacro))
        || fault.is(&CheckProblem::RetiredChunk)
}

/// The names that the effect's own `#define` and `#pragma define` lines set.
fn macro_names(effect: &Effect) -> HashSet<String> {
    let tokens: Vec<_> = effect.programs.iter().flat_map(|program| lex(&program.body)).collect();
    directives(&tokens).filter_map(|directive| Some(directive.definition()?[0].text.to_string())).collect()
}
