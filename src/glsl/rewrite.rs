//! Changes to tokens by index, for code that goes on to a compiler. An author's text takes [`edit::Edits`].

use std::ops::Range;

use super::{Token, tokens_at};
use crate::source::edit::{self, Overlap};

pub struct Rewrite<'a> {
    tokens: &'a [Token],
    changes: Vec<(Range<usize>, Vec<Token>)>,
}

impl<'a> Rewrite<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, changes: Vec::new() }
    }

    pub fn splice(&mut self, range: Range<usize>, tokens: Vec<Token>) {
        self.changes.push((range, tokens));
    }

    /// Errors in the new code point at the first token that it replaces.
    pub fn replace(&mut self, range: Range<usize>, code: &str) {
        let tokens = tokens_at(code, &self.tokens[range.start].span);
        self.splice(range, tokens);
    }

    pub fn replace_token(&mut self, token: usize, code: &str) {
        self.replace(token..token + 1, code);
    }

    pub fn insert_before(&mut self, token: usize, code: &str) {
        self.replace(token..token, code);
    }

    pub fn insert_after(&mut self, token: usize, code: &str) {
        self.splice(token + 1..token + 1, tokens_at(code, &self.tokens[token].span));
    }

    /// Insertions at one place keep the order in which they were made.
    pub fn finish(mut self) -> Result<Vec<Token>, Overlap> {
        edit::put_in_order(&mut self.changes)?;
        let mut result = Vec::with_capacity(self.tokens.len());
        let mut done = 0;
        for (range, tokens) in self.changes {
            result.extend_from_slice(&self.tokens[done..range.start]);
            result.extend(tokens);
            done = range.end;
        }
        result.extend_from_slice(&self.tokens[done..]);
        Ok(result)
    }
}

/// Holds a rewrite to turning `before` into `after`, white space aside.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_rewrites(rewrite: impl FnOnce(&super::Tree<'_>, &mut Rewrite<'_>), before: &str, after: &str) {
    let tokens = super::lex_str(before);
    let mut changes = Rewrite::new(&tokens);
    rewrite(&super::Tree::parse(&tokens), &mut changes);
    super::assert_code(&changes.finish().unwrap(), after);
}
