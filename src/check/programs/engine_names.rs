//! Creator takes a block or sampler whose name starts with `cc`, in any letter case, for one that the engine fills.

use std::collections::HashMap;

use super::blocks::is_engine_name;
use super::resources::{Stage, marked_names};
use crate::check::ProgramProblem;
use crate::glsl::Token;
use crate::glsl::tree::Storage;
use crate::source::Diagnostic;
use crate::words::text;

/// By the name of each uniform of the author's that no material can set for this reason, the warning that says so.
pub type Mistaken = HashMap<String, Diagnostic>;

/// The engine's own uniforms all start with this, and an effect may declare them itself.
const ENGINE_PREFIX: &str = "cc_";

pub fn mistaken(stages: [Stage<'_>; 2]) -> Mistaken {
    let mut mistaken = Mistaken::new();
    let marked: Vec<&Token> = stages.into_iter().flat_map(marked_names).collect();
    for item in stages.iter().flat_map(|(_, tree)| &tree.items) {
        for variable in item.variables() {
            let owner = item.block().map_or(variable.name, |block| block.name);
            let is_uniform = item.block().is_some() || variable.storage() == Storage::Uniform;
            let is_authors = !owner.from_engine && !variable.name.text.starts_with(ENGINE_PREFIX);
            if is_uniform
                && is_authors
                && is_engine_name(&owner.text)
                && !marked.iter().any(|name| name.is(&owner.text))
            {
                let warning = || warning(owner, item.block().is_some(), stages);
                mistaken.entry(variable.name.text.to_string()).or_insert_with(warning);
            }
        }
    }
    mistaken
}

fn warning(owner: &Token, is_block: bool, stages: [Stage<'_>; 2]) -> Diagnostic {
    let name = owner.text.as_str();
    let warning = ProgramProblem::TakenForTheEngines { name: name.into() }.warning().at(&owner.span);
    let warning = warning.with_help(text!(check_taken_for_the_engines_help, name));
    // A sampler's name is also in the header, and in materials.
    if !is_block {
        return warning;
    }
    let new = format!("{}Block", name[2..].trim_start_matches(|c: char| !c.is_ascii_alphabetic()));
    let blocks = stages.iter().flat_map(|(_, tree)| &tree.items).filter_map(|item| item.block());
    let mut edits: Vec<_> =
        blocks.filter(|block| block.name.is(name)).map(|block| (block.name.span.clone(), new.clone())).collect();
    edits.dedup();
    warning.with_fix(text!(check_rename_to, name = new), edits)
}
