//! We know the rules of Creator 3.8 and 2.4. In an older project, a refusal that may be newer than it is a warning.

use std::collections::HashSet;

use crate::effect::{Effect, Importer};
use crate::glsl::{directives, lex};
use crate::project::{self, Version};
use crate::source::{Diagnostic, Files, Severity, paths};

/// The header's syntax, GLSL's own rules and a property's need of a uniform have never changed.
const TIMELESS: [&str; 12] = [
    "EFX1000", "EFX1001", "EFX1002", "EFX2300", "EFX2403", "EFX2404", "EFX2406", "EFX2407", "EFX3302", "EFX3303",
    "EFX3304", "EFX3305",
];

/// Both 2.4 and 3.8 have these rules, so every 3.x between them does.
const SINCE_2_4: [&str; 20] = [
    "EFX1003", "EFX1004", "EFX2002", "EFX2201", "EFX2203", "EFX2204", "EFX2205", "EFX2206", "EFX2207", "EFX2208",
    "EFX2209", "EFX2301", "EFX2400", "EFX2401", "EFX3000", "EFX3100", "EFX3101", "EFX3102", "EFX3200", "EFX3300",
];

/// The release that moved the engine's chunks, and changed what `#define` and `#pragma define` mean.
const REORGANISED: Version = Version { major: 3, minor: 6 };

pub fn soften(effect: &Effect, importer: &Importer, files: &Files, found: &mut [Diagnostic]) {
    if !found.iter().any(Diagnostic::is_error) {
        return;
    }
    let (judge, known) = (importer.name, importer.version);
    let path = paths::absolute(&effect.file.path);
    let version = project::root_of(&path).and_then(|root| project::version_of_project(root, files));
    let Some(version) = version.filter(|version| version.major == known.major && *version < known) else { return };
    let macros = macro_names(effect);
    for fault in found.iter_mut().filter(|fault| fault.is_error() && fault.code.starts_with("EFX")) {
        let line = fault.span.as_ref().map_or("", |span| span.file.line_text(span.line()));
        let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let subject = fault.span.as_ref().map_or("", |span| span.text());
        let may_differ = match &*fault.code {
            // What a pass names is nearly always a program of the same file.
            "EFX2001" => {
                version < REORGANISED && (line.contains("include") || fault.fix.is_some() || subject.contains("-vs:"))
            }
            "EFX2406" | "EFX2300" if version < REORGANISED => {
                let is_engine_name = subject.starts_with("cc_") || subject.starts_with("CC");
                (fault.fix.is_none() && is_engine_name) || (known.major == 3 && words.any(|word| macros.contains(word)))
            }
            code => !(TIMELESS.contains(&code) || known.major == 3 && SINCE_2_4.contains(&code)),
        };
        if may_differ {
            fault.severity = Severity::Warning;
            fault.message +=
                &format!(" ({judge} refuses this; the project's {}.{} may not)", version.major, version.minor);
        }
    }
}

/// The names that the effect's own `#define` and `#pragma define` lines set.
fn macro_names(effect: &Effect) -> HashSet<String> {
    let tokens: Vec<_> = effect.programs.iter().flat_map(|program| lex(&program.body)).collect();
    directives(&tokens).filter_map(|directive| Some(directive.definition()?[0].text.to_string())).collect()
}
