//! Includes that our loader follows and Creator does not, and the reverse.

use super::CheckProblem;
use crate::effect::{Effect, Importer};
use crate::source::{Diagnostic, paths};
use crate::words::text;

pub fn check(effect: &Effect, importer: &Importer, found: &mut Vec<Diagnostic>) {
    for unit in effect.units() {
        let mut own_chunks: Vec<_> =
            unit.tokens.iter().map(|token| &token.span.file.path).filter(|path| **path != effect.file.path).collect();
        own_chunks.dedup();
        for include in &unit.includes {
            let stem = paths::stem(include.name.as_ref());
            if importer.has_retired_names && include.name == "cc-fog" && !include.found {
                found.retain(|fault| fault.span.as_ref() != Some(&include.span));
                let fault = CheckProblem::RetiredChunk.error().at(&include.span);
                found.push(fault.with_help(text!(check_retired_chunk_help)));
            } else if !importer.loads_project_chunks && own_chunks.iter().any(|path| paths::stem(path) == stem) {
                let fault = CheckProblem::ProjectChunk.error().at(&include.span);
                found.push(fault.with_help(text!(check_project_chunk_help)));
            }
        }
    }
}
