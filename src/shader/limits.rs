//! Refuses code that would take a compiler or a GPU driver minutes, or all the memory.

use std::collections::HashMap;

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
            let message =
                format!("this statement is past the limit of {MAX_STATEMENT_TOKENS} tokens, nested {MAX_NESTING} deep");
            return Err(Diagnostic::limit(message, &token.span));
        }
        if token.text.len() > MAX_TOKEN_BYTES {
            let message = format!("this word is longer than the limit of {MAX_TOKEN_BYTES} characters");
            return Err(Diagnostic::limit(message, &token.span));
        }
    }
    Ok(())
}

/// For a whole program: short code that stands for a great deal of data or of instructions.
pub fn check_growth(tree: &Tree<'_>) -> Result<(), Diagnostic> {
    if let Some(fault) = tree.faults.iter().find(|fault| fault.kind == FaultKind::TooDeep) {
        let message = format!("this statement is past the limit of {MAX_DEPTH} statements inside each other");
        return Err(Diagnostic::limit(message, &tree.tokens[fault.token].span));
    }
    if let Some(last) = tree.tokens.last()
        && functions::inlined_size(tree) > MAX_INLINED_TOKENS
    {
        let message = format!("with its calls inlined, this program is past the limit of {MAX_INLINED_TOKENS} tokens");
        return Err(Diagnostic::limit(message, &last.span));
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
            let message = format!("an array or struct may have at most {MAX_ELEMENTS} elements");
            return Err(Diagnostic::limit(message, &symbol.name.span));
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
