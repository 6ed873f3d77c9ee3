//! The names in directives, and macros as symbols. Nothing is expanded.

use super::parser::{Cursor, Parser};
use super::{ExpressionId, Meaning, Storage, SymbolKind};
use crate::glsl::macros::split_definition;
use crate::glsl::{Directive, Token, Type, words};

impl<'a> Parser<'a> {
    /// Reads the directives that stand before the next token, in the scope that is open.
    pub fn read_directives(&mut self) {
        while let Some(line) = self.tree.outline.lines.get(self.lines_read)
            && line.start < self.here()
        {
            let directive = line.directive;
            self.lines_read += 1;
            if let Some(directive) = directive {
                self.directive(directive);
            }
        }
    }

    /// A macro's body may name globals that are declared below it.
    pub fn finish_directives(&mut self) {
        self.read_directives();
        let definitions: Vec<&[Token]> = self.tree.outline.directives().filter_map(|line| line.definition()).collect();
        for token in definitions.into_iter().flatten() {
            if self.tree.meaning(self.tree.index_of(token)) == Meaning::Free && !words::is_builtin_function(&token.text)
            {
                self.resolve(token);
            }
        }
    }

    fn directive(&mut self, directive: Directive<'a>) {
        let Some((name, parameters, body)) = directive.definition().and_then(split_definition) else {
            if directive.name != "include" {
                self.resolve_words(directive.arguments);
            }
            return;
        };
        self.open_scope();
        for parameter in parameters.unwrap_or_default().iter().filter(|token| token.is_word()) {
            let symbol = self.add_symbol(parameter, SymbolKind::Parameter(Storage::Plain), Type::UNKNOWN);
            self.publish(symbol);
        }
        self.resolve_words(body);
        let value = self.body_as_expression(body);
        self.close_scope(self.tree.index_of(directive.hash) + directive.tokens.len());
        let symbol = self.add_symbol(name, SymbolKind::Macro, value.map_or(Type::UNKNOWN, |value| self.tree[value].ty));
        self.tree.symbols[symbol.0].value = value.and_then(|value| self.tree[value].value);
        self.publish(symbol);
    }

    fn resolve_words(&mut self, tokens: &'a [Token]) {
        for (at, token) in tokens.iter().enumerate() {
            if at == 0 || !tokens[at - 1].is(".") {
                self.resolve(token);
            }
        }
    }

    /// A body need not be an expression, so failing to read one is no fault.
    fn body_as_expression(&mut self, body: &'a [Token]) -> Option<ExpressionId> {
        let code: Vec<usize> =
            body.iter().filter(|token| !token.is_line_end()).map(|token| self.tree.index_of(token)).collect();
        if code.is_empty() {
            return None;
        }
        let (expressions, faults) = (self.tree.expressions.len(), self.tree.faults.len());
        let outer = std::mem::replace(&mut self.cursor, Cursor::new(self.tree.tokens, code));
        let value = self.expression();
        let is_whole = self.is_done() && self.tree.faults.len() == faults;
        self.cursor = outer;
        if !is_whole {
            self.tree.expressions.truncate(expressions);
            self.tree.faults.truncate(faults);
        }
        is_whole.then_some(value)
    }
}
