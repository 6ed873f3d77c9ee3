//! Refuses code that would take a compiler or a GPU driver minutes, or all the memory.

use std::collections::HashMap;

use crate::glsl::{Token, closing, evaluate, functions, split_on};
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
pub fn check_growth(tokens: &[Token]) -> Result<(), Diagnostic> {
    if let Some(last) = tokens.last().filter(|_| functions::inlined_size(tokens) > MAX_INLINED_TOKENS) {
        let message = format!("with its calls inlined, this program is past the limit of {MAX_INLINED_TOKENS} tokens");
        return Err(Diagnostic::limit(message, &last.span));
    }
    let mut sizes = Sizes::default();
    for at in 0..tokens.len() {
        if sizes.note(&tokens[at..]).is_some_and(|elements| elements > MAX_ELEMENTS) {
            let message = format!("an array or struct may have at most {MAX_ELEMENTS} elements");
            return Err(Diagnostic::limit(message, &tokens[at].span));
        }
    }
    Ok(())
}

/// The whole-number constants and the structs met so far, in any scope.
#[derive(Default)]
struct Sizes<'a> {
    constants: HashMap<&'a str, i64>,
    structs: HashMap<&'a str, usize>,
}

impl<'a> Sizes<'a> {
    /// Takes in what the code starts with. If that is a struct or an array, returns its number of elements.
    fn note(&mut self, code: &'a [Token]) -> Option<usize> {
        match code {
            [keyword, name, open, ..] if keyword.is("struct") && open.is("{") => {
                let members = split_on(&code[3..closing(code, 2)?.max(3)], ";").into_iter().map(|member| {
                    let names = split_on(member, ",").into_iter().map(|name| self.length(name));
                    let ty = member.iter().find_map(|token| self.structs.get(token.text.as_str()));
                    names.fold(0, usize::saturating_add).saturating_mul(*ty.unwrap_or(&1))
                });
                let elements = members.fold(0, usize::saturating_add);
                self.structs.insert(&name.text, elements);
                Some(elements)
            }
            [lead, name, equals, rest @ ..] if equals.is("=") && (lead.is("int") || lead.is("uint")) => {
                let end = rest.iter().take(64).position(|token| token.is(";") || token.is(","))?;
                let value = self.evaluate(&rest[..end])?;
                self.constants.insert(&name.text, value);
                None
            }
            [ty, name, open, ..] if ty.is_word() && !ty.is("return") && (name.is("[") || open.is("[")) => {
                let declares = name.is_word() || crate::glsl::ValueType::parse(&ty.text).is_some();
                let end = code.iter().take(64).position(|token| token.is(";") || token.is("=")).filter(|_| declares)?;
                let longest = split_on(&code[..end], ",").into_iter().map(|name| self.length(name)).max()?;
                Some(longest.saturating_mul(*self.structs.get(ty.text.as_str()).unwrap_or(&1)))
            }
            _ => None,
        }
    }

    /// The product of the lengths in square brackets.
    fn length(&self, declarator: &[Token]) -> usize {
        let opens = (0..declarator.len()).filter(|at| declarator[*at].is("["));
        let lengths = opens.filter_map(|open| self.evaluate(declarator.get(open + 1..closing(declarator, open)?)?));
        lengths.filter_map(|length| usize::try_from(length).ok()).fold(1, usize::saturating_mul)
    }

    fn evaluate(&self, tokens: &[Token]) -> Option<i64> {
        evaluate(tokens, &|name| self.constants.get(name).copied())
    }
}

/// What the token test cannot size, such as a length computed from floats.
pub fn is_too_large(module: &naga::Module) -> bool {
    let mut layouter = naga::proc::Layouter::default();
    layouter.update(module.to_ctx()).is_err()
        || module.types.iter().any(|(ty, _)| layouter[ty].size as usize > MAX_ELEMENTS * 64)
}
