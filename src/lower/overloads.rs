//! WebGL 1 lets an author add an overload to a built-in function, and WebGL 2 does not. It gets a name of its own.

use super::plan::Plan;
use super::program::Program;
use crate::glsl::tree::SymbolKind;
use crate::glsl::words;

pub fn rename(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for (at, token) in tree.tokens.iter().enumerate() {
        let is_own_function = tree.symbol_at(at).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Function(_)));
        if is_own_function && words::ES100_FUNCTIONS.contains(&token.text.as_str()) {
            let (first, rest) = token.text.split_at(1);
            plan.rename(at, &program.free_name(&format!("my{}{rest}", first.to_uppercase())));
        }
    }
}
