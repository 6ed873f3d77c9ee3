//! Creator's rules and run-time hazards. Knows nothing of egui.

mod allowed;
mod chunk;
mod codes;
pub(crate) mod fixes;
mod header;
mod includes;
mod inputs;
mod layers;
mod plain_glsl;
mod problem;
mod programs;
mod project;
mod rules;
pub mod runtime;
mod script;
mod sprite;
mod verdict;
mod versions;

use std::collections::HashMap;
use std::path::Path;

pub use allowed::{allowed_by, silence, stands_for_allowed, unknown_codes};
pub use chunk::of_lone_chunk;
pub use codes::{code_named, codes};
pub use header::{HeaderProblem, keys as header_keys};
pub use inputs::assets_under;
pub use layers::{report_of_stack, texture_reads};
pub use problem::CheckProblem;
pub use programs::ProgramProblem;
pub use project::{Checked, Summary, Variant, check_files, names_set_by, stale_names_in_scripts, verdict_on};
pub use script::{FrameReader, frame_readers, missed_scripts};
pub use sprite::{SpriteProblem, Switches, on_sprite, on_sprite_of, read_projects_once};
pub use verdict::{Doubt, Verdict};

use crate::effect::{self, Effect, EffectProblem, Importer, LoadOptions};
use crate::glsl::GlslProblem;
use crate::shader::CompileProblem;
use crate::shader::explain::with_equivalents;
use crate::source::{Diagnostic, Files, on_large_stack, sort_and_dedup};
use crate::words::{Text, text};

/// What the check found in one file.
#[derive(Debug)]
pub struct Report {
    /// See [`judge`]. A file that cannot be read as an effect has none either.
    pub judge: Option<&'static str>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Everything to say about the effect in a file, errors first.
pub fn verdict(path: &Path, options: &LoadOptions, files: &Files) -> Vec<Diagnostic> {
    report(path, options, files).diagnostics
}

/// [`verdict`], with its judge. Of a script, it covers every shader unless the options name one.
pub fn report(path: &Path, options: &LoadOptions, files: &Files) -> Report {
    let load_and_check = || {
        let effect = effect::load(path, options, files)?;
        let mut diagnostics = check(&effect, files);
        for shader in
            effect.shaders.iter().filter(|name| options.shader.is_none() && effect.shader.as_ref() != Some(name))
        {
            let options = LoadOptions { shader: Some(shader.clone()), ..options.clone() };
            diagnostics
                .extend(effect::load(path, &options, files).map_or_else(|faults| faults, |other| check(&other, files)));
        }
        Ok(Report { judge: judge(&effect), diagnostics })
    };
    let outcome = on_large_stack(load_and_check).unwrap_or_else(|bug| Err(vec![bug]));
    let Report { judge, diagnostics } = outcome.unwrap_or_else(|diagnostics| Report { judge: None, diagnostics });
    Report { judge, diagnostics: finished(diagnostics, path) }
}

/// Everything to say about an effect, errors first. An error means that Creator refuses the file.
pub fn verdict_of(effect: &Effect, files: &Files) -> Vec<Diagnostic> {
    finished(on_large_stack(|| check(effect, files)).unwrap_or_else(|bug| vec![bug]), &effect.file.path)
}

/// [`verdict_of`], with its judge.
pub fn report_of(effect: &Effect, files: &Files) -> Report {
    Report { judge: judge(effect), diagnostics: verdict_of(effect, files) }
}

/// Whose verdict this is. Older effects, and Shadertoy code, are held only to GLSL's own rules.
pub fn judge(effect: &Effect) -> Option<&'static str> {
    importer(effect).map(|importer| importer.name)
}

fn importer(effect: &Effect) -> Option<&'static Importer> {
    if effect::is_shadertoy_path(&effect.file.path) { None } else { effect.dialect.rules().importer }
}

fn check(effect: &Effect, files: &Files) -> Vec<Diagnostic> {
    let mut found = effect.diagnostics.clone();
    found.extend(effect.passes().find_map(effect::out_of_scope));
    match importer(effect) {
        Some(importer) => {
            includes::check(effect, importer, &mut found);
            let summaries = programs::check(effect, importer, &files.cache(), &mut found);
            header::check(effect, importer, &summaries, &mut found);
            found = found.into_iter().map(with_some_help).collect();
            versions::soften(effect, importer, files, &mut found);
        }
        None => plain_glsl::check(effect, &files.cache(), &mut found),
    }
    includes::sum_up_lacked(&mut found);
    for pass in effect.passes() {
        with_equivalents(&mut found, pass, effect.dialect.rules());
    }
    let chunks = effect.units().flat_map(|unit| &unit.includes).filter_map(|include| Some(&include.own.as_ref()?.file));
    let sources: HashMap<_, _> = chunks.chain([&effect.file]).map(|file| (&file.path, file)).collect();
    found.extend(sources.into_values().flat_map(allowed::unknown_codes));
    let mut found = found.into_iter().map(|fault| fault.in_file(&effect.file.path)).collect();
    silence(&mut found, &[&effect.file], &[]);
    found
}

fn finished(diagnostics: Vec<Diagnostic>, path: &Path) -> Vec<Diagnostic> {
    let mut diagnostics = diagnostics.into_iter().map(|fault| with_some_help(fault).in_file(path)).collect();
    sort_and_dedup(&mut diagnostics);
    diagnostics
}

/// The usual cure for a kind of problem, where the rule that was broken gave none of its own.
fn with_some_help(fault: Diagnostic) -> Diagnostic {
    match usual_cure(&fault) {
        Some(cure) if fault.help().is_none() => fault.with_help(cure),
        _ => fault,
    }
}

fn usual_cure(fault: &Diagnostic) -> Option<Text> {
    use {EffectProblem as E, GlslProblem as G};
    let of_directives = || text!(check_directive_help);
    if let Some(CompileProblem::UnrecognisedDirective { .. }) = fault.problem() {
        return Some(of_directives());
    }
    if let Some(problem) = fault.problem() {
        return match problem {
            G::ArgumentCount { .. } => Some(text!(check_macro_arguments_help)),
            G::Unopened { .. } | G::Unclosed { .. } | G::ErrorDirective { .. } | G::UnknownDirective { .. } => {
                Some(of_directives())
            }
            _ => None,
        };
    }
    Some(match fault.problem()? {
        E::InvalidYaml { .. } | E::HeaderNeeds { .. } => text!(check_header_syntax_help),
        E::MissingList { .. } | E::NotAMapping { .. } => text!(check_header_shape_help),
        E::MissingProgram { .. } => text!(check_two_programs_help),
        E::UnnamedAnnotation
        | E::UnclosedAnnotation { .. }
        | E::AnnotationNotYaml { .. }
        | E::BadRange
        | E::BadOptions => text!(check_annotation_help),
        _ => return None,
    })
}
