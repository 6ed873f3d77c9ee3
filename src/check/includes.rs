//! Includes that our loader follows and Creator does not, and the reverse.

use crate::effect::{Effect, Importer};
use crate::source::{Diagnostic, paths};

pub fn check(effect: &Effect, importer: &Importer, found: &mut Vec<Diagnostic>) {
    for unit in effect.units() {
        let mut own_chunks: Vec<_> =
            unit.tokens.iter().map(|token| &token.span.file.path).filter(|path| **path != effect.file.path).collect();
        own_chunks.dedup();
        for include in &unit.includes {
            let stem = paths::stem(include.name.as_ref());
            if importer.has_retired_names && include.name == "cc-fog" && !include.found {
                found.retain(|fault| fault.span.as_ref() != Some(&include.span));
                let fault = Diagnostic::error("EFX2003", "the chunk \"cc-fog\" has been retired").at(&include.span);
                found.push(fault.with_help("include <legacy/fog-vs> or <legacy/fog-fs>"));
            } else if !importer.loads_project_chunks && own_chunks.iter().any(|path| paths::stem(path) == stem) {
                let fault =
                    Diagnostic::error("EFX2001", "Creator 2.4 does not load a project's own chunks").at(&include.span);
                found.push(fault.with_help("put the code in a CCProgram of this file, and include that by its name"));
            }
        }
    }
}
