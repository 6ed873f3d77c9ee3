//! Declarations that a later rewrite would give another scope: those that cases share, and arrays with values.

use std::ops::Range;

use super::array_declarations::declarator;
use super::layout;
use super::plan::Plan;
use super::program::Program;
use crate::glsl::Tree;
use crate::glsl::tree::{Declaration, Meaning, Statement, StatementKind, Storage, SymbolKind, Variable};

/// Renames a variable that would hide another of its name, once it is declared sooner.
pub fn rename(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for statement in &tree.statements {
        let arrays = statement.variables().iter().filter(|own| own.length.is_some() && own.initializer.is_some());
        let of_cases = to_hoist(tree, statement).into_iter().flat_map(Statement::variables);
        for variable in arrays.chain(of_cases).filter(|own| would_hide(tree, own, statement.range.clone())) {
            let (name, own) = (program.free_name(&variable.name.text), variable.symbol);
            for at in variable.declarator.start..tree[own].scope.end {
                if matches!(tree.meaning(at), Meaning::Declares(symbol) | Meaning::Uses(symbol) if symbol == own) {
                    plan.rename(at, &name);
                }
            }
        }
    }
}

fn would_hide(tree: &Tree<'_>, variable: &Variable<'_>, tokens: Range<usize>) -> bool {
    let is_outer = |at: usize| match tree.meaning(at) {
        Meaning::Uses(symbol) => tree[symbol].kind != SymbolKind::Field && tree[symbol].scope.start < tokens.start,
        meaning => meaning == Meaning::Free,
    };
    tokens.clone().any(|at| tree.tokens[at].text == variable.name.text && is_outer(at))
}

/// All the declarations of a `switch` whose cases share any, since one may need another.
fn to_hoist<'t, 'a>(tree: &'t Tree<'a>, switch: &Statement<'a>) -> Vec<&'t Statement<'a>> {
    let StatementKind::Switch { body, .. } = switch.kind else { return Vec::new() };
    if tree.shared_by_cases(&tree[body]).is_empty() {
        return Vec::new();
    }
    let mut statements = tree.block_statements(&tree[body]);
    statements.retain(|statement| matches!(statement.kind, StatementKind::Declaration(_)));
    statements
}

/// Declares them before the `switch`, and leaves assignments in their places.
pub fn hoist(program: &Program<'_>, plan: &mut Plan<'_>) {
    for switch in &program.tree.statements {
        let declarations = to_hoist(program.tree, switch);
        if declarations.is_empty() {
            continue;
        }
        plan.replace(&switch.range, |site, indent| {
            let whole = site.span(&switch.range)?;
            let (mut parts, mut rest, mut done) = (Vec::new(), String::new(), layout::start_of(&whole));
            for statement in declarations {
                let span = site.span(&statement.range)?;
                rest += layout::between(&done, &span).text();
                let mut assignments = Vec::new();
                if statement.variables().iter().all(|own| own.storage() == Storage::Const || own.initializer.is_none())
                {
                    parts.push(span.text().to_owned());
                } else {
                    if let StatementKind::Declaration(Declaration { definition: Some(_), variables }) = &statement.kind
                    {
                        parts.push(site.text(&(statement.range.start..variables[0].declarator.start))? + ";");
                    }
                    for variable in statement.variables() {
                        parts.push(declarator(program, site, variable)? + ";");
                        if let Some(value) = variable.initializer {
                            assignments.push(format!("{} = {};", variable.name.text, site.written(value)?));
                        }
                    }
                }
                // A label needs a statement after it.
                rest += &if assignments.is_empty() { ";".to_owned() } else { assignments.join(" ") };
                done = span;
            }
            parts.push(rest + layout::between(&done, &whole.after()).text());
            Some(layout::block(&parts, indent))
        });
    }
}
