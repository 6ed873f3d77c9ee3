//! Creator's rules and run-time hazards. Knows nothing of egui.

mod fixes;
mod header;
mod includes;
mod inputs;
mod plain_glsl;
mod programs;
pub mod runtime;
mod versions;

use std::path::Path;

pub use inputs::effects_under;

use crate::effect::{self, Effect, Importer, LoadOptions};
use crate::source::{Diagnostic, Files, on_large_stack, sort_and_dedup};

/// The verdict on one file.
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
            versions::soften(effect, importer, files, &mut found);
        }
        None => plain_glsl::check(effect, &files.cache(), &mut found),
    }
    found
}

fn finished(diagnostics: Vec<Diagnostic>, path: &Path) -> Vec<Diagnostic> {
    let mut diagnostics = diagnostics.into_iter().map(|fault| with_some_help(fault).in_file(path)).collect();
    sort_and_dedup(&mut diagnostics);
    diagnostics
}

/// The usual cure for a code, where the rule that was broken gave none of its own.
fn with_some_help(fault: Diagnostic) -> Diagnostic {
    let help = match &*fault.code {
        _ if fault.help.is_some() => return fault,
        "EFX1001" => {
            "check the indentation and brackets here and just above; a space follows each colon, and comments start with #"
        }
        "EFX1002" | "EFX1003" => "a header holds `techniques`, a list whose items hold `passes`, a list of mappings",
        "EFX2001" if fault.message.ends_with("is missing here") => {
            "each pass names two programs, as in `vert: program:entry`"
        }
        "EFX2005" => "pass one argument for each of the macro's parameters",
        "EFX2101" | "EFX2102" | "EFX2103" | "EFX2104" => {
            "after the macro's name, write `range([0, 3])` or `options([a, b])`"
        }
        "EFX2406" if fault.message.contains('#') => {
            "each #if needs its own #endif, with any #elif and #else between them"
        }
        _ => return fault,
    };
    fault.with_help(help)
}
