//! Refuses code that would take a compiler or a GPU driver minutes, or all the memory.

use std::collections::HashMap;

use super::ShaderProblem;
use crate::glsl::tree::{FaultKind, MAX_DEPTH, SymbolKind};
use crate::glsl::{Base, Token, Tree, Type, functions};
use crate::source::Diagnostic;

const MAX_TOKEN_BYTES: usize = 1024;
const MAX_STATEMENT_TOKENS: usize = 20_000;
const MAX_NESTING: usize = 200;
/// In one array or struct, counting those of the arrays and structs inside it.
const MAX_ELEMENTS: usize = 16_384;
const MAX_INLINED_TOKENS: usize = 1_000_000;

/// For preprocessed code, before anything parses it.
pub fn check_shape(tokens: &[Token]) -> Result<(), Diagnostic> {
    let (mut length, mut depth) = (0, 0_usize);
    for token in tokens {
        length = if token.is(";") { 0 } else { length + 1 };
        match token.text.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if length > MAX_STATEMENT_TOKENS || depth > MAX_NESTING {
            let problem = ShaderProblem::StatementTooLong { tokens: MAX_STATEMENT_TOKENS, depth: MAX_NESTING };
            return Err(problem.error().at(&token.span));
        }
        if token.text.len() > MAX_TOKEN_BYTES {
            let problem = ShaderProblem::WordTooLong { limit: MAX_TOKEN_BYTES };
            return Err(problem.error().at(&token.span));
        }
    }
    Ok(())
}

/// For a whole program: short code that stands for a great deal of data or of instructions.
pub fn check_growth(tree: &Tree<'_>) -> Result<(), Diagnostic> {
    if let Some(fault) = tree.faults.iter().find(|fault| fault.kind == FaultKind::TooDeep) {
        let problem = ShaderProblem::StatementTooDeep { limit: MAX_DEPTH };
        return Err(problem.error().at(&tree.tokens[fault.token].span));
    }
    if let Some(last) = tree.tokens.last()
        && functions::inlined_size(tree) > MAX_INLINED_TOKENS
    {
        let problem = ShaderProblem::InlinedTooLong { limit: MAX_INLINED_TOKENS };
        return Err(problem.error().at(&last.span));
    }
    // A struct's symbol comes after those of its members, and before its first use.
    let mut structs: HashMap<Base, usize> = HashMap::new();
    for symbol in &tree.symbols {
        let elements = |ty: Type| ty.known_length().unwrap_or(1).saturating_mul(*structs.get(&ty.base).unwrap_or(&1));
        let mut size = elements(symbol.ty);
        if let SymbolKind::Struct(members) = &symbol.kind {
            size = members.iter().map(|member| elements(tree[*member].ty)).fold(0, usize::saturating_add);
            structs.insert(symbol.ty.base, size);
        }
        if size > MAX_ELEMENTS {
            let problem = ShaderProblem::TooManyElements { limit: MAX_ELEMENTS };
            return Err(problem.error().at(&symbol.name.span));
        }
    }
    Ok(())
}

/// What the tree cannot size, such as a length computed from floats.
pub fn is_too_large(module: &naga::Module) -> bool {
    let mut layouter = naga::proc::Layouter::default();
    layouter.update(module.to_ctx()).is_err()
        || module.types.iter().any(|(ty, _)| layouter[ty].size as usize > MAX_ELEMENTS * 64)
}
