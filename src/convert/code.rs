//! One program's text and its tree, with all its `#if` branches together, for a rewrite to edit.

use std::collections::HashSet;
use std::ops::Range;

use crate::glsl::tree::{Function, Statement};
use crate::glsl::{self, Directive, Token, Tree};
use crate::source::edit::{Edits, Overlap};

/// Guards longer than this are not told apart, which keeps their cost in step with the text.
const MAX_GUARD_LINES: usize = 64;

/// The `#if`s around some code, outermost first, each as the directives that lead to its branch.
pub type Guard = Vec<Vec<String>>;

/// A text with its tokens.
pub struct Text {
    text: String,
    tokens: Vec<Token>,
}

impl Text {
    pub fn new(text: String) -> Self {
        Self { tokens: glsl::lex_str(&text), text }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn code(&self) -> Code<'_> {
        Code { text: &self.text, tokens: &self.tokens, tree: Tree::parse(&self.tokens) }
    }

    pub fn rewrite(&mut self, step: impl FnOnce(&Code<'_>, &mut Edits<'_>)) -> Result<(), Overlap> {
        let rewritten = self.code().rewritten(step)?;
        *self = rewritten;
        Ok(())
    }
}

/// Edits go by bytes, and everything else by the indices of tokens.
pub struct Code<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub tree: Tree<'a>,
}

impl<'a> Code<'a> {
    pub fn rewritten(&self, step: impl FnOnce(&Code<'_>, &mut Edits<'_>)) -> Result<Text, Overlap> {
        let mut edits = Edits::new(self.text);
        step(self, &mut edits);
        edits.apply().map(Text::new)
    }

    pub fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        range(&self.tokens[tokens.clone()])
    }

    /// Each directive, with its bytes up to its last token.
    pub fn directives(&self) -> impl Iterator<Item = (Directive<'a>, Range<usize>)> {
        self.tree.outline.directives().map(|directive| (directive, range(directive.tokens)))
    }

    /// The innermost `#if` branch round a token.
    pub fn branch(&self, token: usize) -> Option<usize> {
        self.tree.outline.branch_at(token)
    }

    pub fn guard(&self, token: usize) -> Guard {
        let outline = &self.tree.outline;
        let as_line = |branch: &usize| {
            let directive = outline.branches[*branch].directive;
            format!("#{} {}", directive.name, glsl::join(directive.arguments)).trim_end().to_owned()
        };
        let mut guard = Guard::new();
        for branch in outline.branches_at(token).take(MAX_GUARD_LINES) {
            let leading = outline.conditional_of(branch).branches.iter().take_while(|earlier| **earlier <= branch);
            guard.insert(0, leading.take(MAX_GUARD_LINES).map(as_line).collect());
        }
        guard
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token.is(word))
    }

    /// The whole functions of a name, each with its body.
    pub fn functions(&self, name: &str) -> Vec<(&Function<'a>, &Statement<'a>)> {
        self.tree.functions().filter(|(function, _)| function.is_ended && function.name.is(name)).collect()
    }

    /// The token after the one at an index, on whatever line.
    pub fn next(&self, token: usize) -> Option<&'a Token> {
        self.tokens[token + 1..].iter().find(|next| !next.is_line_end())
    }

    pub fn previous(&self, token: usize) -> Option<&'a Token> {
        self.tokens[..token].iter().rfind(|previous| !previous.is_line_end())
    }

    pub fn is_followed_by(&self, token: usize, text: &str) -> bool {
        self.next(token).is_some_and(|next| next.is(text))
    }
}

pub fn start(token: &Token) -> usize {
    token.span.range().start
}

pub fn end(token: &Token) -> usize {
    token.span.range().end
}

/// From the first token to the last.
pub fn range(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, start)..tokens.last().map_or(0, end)
}

/// Hands out names that the effect does not use.
pub struct FreeNames(pub HashSet<String>);

impl FreeNames {
    pub fn take(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}

/// Holds a rewrite to turning `before` into `after`, byte for byte.
#[cfg(test)]
#[track_caller]
pub fn assert_rewrites(step: impl FnOnce(&Code<'_>, &mut Edits<'_>), before: &str, after: &str) {
    assert_eq!(Text::new(before.into()).code().rewritten(step).unwrap().as_str(), after);
}
