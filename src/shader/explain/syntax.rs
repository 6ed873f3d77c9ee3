//! Syntax errors in code that lacks an include, and so cannot be compiled.

use super::{CompileProblem, ends_statement, missing_semicolon, without_strays};
use crate::glsl::tree::{FaultKind, Item};
use crate::glsl::{self, GlslProblem, Token, Tree, words};
use crate::source::Diagnostic;
use crate::words::text;

/// Only those that no macro or type of the missing code could explain: the first of each function or declaration.
pub fn errors_despite_missing_code(tokens: &[Token], defines: &[(String, String)]) -> Vec<Diagnostic> {
    let code = match glsl::preprocess(tokens, defines) {
        Ok(preprocessed) => preprocessed.code,
        Err(fault) => {
            let is_certain =
                matches!(fault.problem(), Some(GlslProblem::Unopened { .. } | GlslProblem::Unclosed { .. }));
            return if is_certain { vec![fault] } else { Vec::new() };
        }
    };
    let mut found = Vec::new();
    let code = without_strays(code, &mut found);
    let tree = Tree::parse(&code);
    let mut read_to = 0;
    for fault in &tree.faults {
        let Some(token) = code.get(fault.token).filter(|_| fault.token >= read_to) else { continue };
        match fault.kind {
            _ if token.from_engine || may_use_missing_code(&tree, fault.token) => {}
            FaultKind::MissingSemicolon => found.push(missing_semicolon(token)),
            FaultKind::Unexpected => {
                let problem = CompileProblem::Unexpected { token: token.text.to_string() };
                found.push(problem.error().at(&token.span).with_help(text!(shader_unexpected_help)));
            }
            FaultKind::TooDeep => {}
        }
        // Only past the end of a function is the parser sure to have found its place again.
        match tree.item_at(fault.token) {
            Some(item) if Item::function(item).is_some_and(|function| function.is_ended) => read_to = item.range.end,
            _ => break,
        }
    }
    found
}

/// Whether the statement has an unknown name where a type, a qualifier or a macro of whole statements could stand.
fn may_use_missing_code(tree: &Tree<'_>, fault: usize) -> bool {
    let tokens = tree.tokens;
    let start = tokens[..fault].iter().rposition(ends_statement).map_or(0, |at| at + 1);
    (start..tokens.len().min(fault + 2)).any(|at| {
        let (word, before) = (&tokens[at], tokens[..at].last());
        let is_unknown = word.is_word()
            && tree.symbol_at(at).is_none()
            && !words::is_keyword(&word.text, true)
            && !words::is_builtin_function(&word.text)
            && !word.text.starts_with("gl_");
        let is_operand = before.is_some_and(|before| {
            before.is("return")
                || !(before.is_word() || before.is(")") || before.is("(") || before.is(",") || ends_statement(before))
        });
        is_unknown && !is_operand
    })
}
