//! An array as GLSL ES 1.00 declares it: with its length after its name, and with no value.

use super::layout;
use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use crate::glsl::tree::{Declaration, ItemKind, Storage, Variable};

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for item in &tree.items {
        match &item.kind {
            ItemKind::Function(function) => move_lengths(program, plan, &function.parameters),
            ItemKind::Block(block) => move_lengths(program, plan, &block.members),
            ItemKind::Variables(Declaration { definition, variables }) => {
                move_lengths(program, plan, definition.as_ref().map_or(&[], |own| &own.members));
                // Those that have values are for `constants`.
                if variables.iter().all(|variable| variable.initializer.is_none()) {
                    move_lengths(program, plan, variables);
                }
            }
            _ => {}
        }
    }
    for statement in tree.statements.iter().filter(|statement| !program.starts_loop(statement)) {
        let variables = statement.variables();
        if !variables.iter().any(|variable| variable.length.is_some() && variable.initializer.is_some()) {
            move_lengths(program, plan, variables);
            continue;
        }
        plan.replace(&statement.range, |site, indent| {
            let mut lines = Vec::new();
            for variable in variables {
                let (declared, name) = (declarator(program, site, variable)?, &variable.name.text);
                let constant = if variable.storage() == Storage::Const { "const " } else { "" };
                match variable.initializer {
                    Some(value) if variable.length.is_none() => {
                        lines.push(format!("{constant}{declared} = {};", site.written(value)?));
                    }
                    Some(value) => {
                        lines.extend([format!("{declared};"), format!("{name} = {};", site.written(value)?)])
                    }
                    None => lines.push(format!("{declared};")),
                }
            }
            Some(layout::statements(&lines, indent, !program.is_in_block(statement)))
        });
    }
}

/// `float a[2], b[2]` for `float[2] a, b`.
fn move_lengths(program: &Program<'_>, plan: &mut Plan<'_>, variables: &[Variable<'_>]) {
    let tree = program.tree;
    for together in variables.chunk_by(|a, b| a.statement == b.statement) {
        let brackets = tree.index_of(together[0].ty) + 1..together[0].declarator.start;
        if !tree.tokens[brackets.start].is("[") {
            continue;
        }
        plan.edit(brackets.start, |site| {
            let old = site.span(&brackets)?;
            let mut edits = vec![(old.clone(), String::new())];
            for variable in together {
                edits.push((site.span(&variable.declarator)?.after(), old.text().to_owned()));
            }
            Some(edits)
        });
    }
}

/// `highp float name[3]`, with the length as the author wrote it, or as counted.
pub fn declarator(program: &Program<'_>, site: &Site<'_>, variable: &Variable<'_>) -> Option<String> {
    let length = match variable.length {
        None => String::new(),
        Some([]) => format!("[{}]", variable.resolved.known_length()?),
        Some(tokens) => {
            let start = program.tree.index_of(&tokens[0]);
            format!("[{}]", site.text(&(start..start + tokens.len()))?)
        }
    };
    Some(Variable { length: None, ..variable.clone() }.plain_declaration() + &length)
}
