//! Finds the author's text for tokens of the expanded program: in the code, or in the body of a macro.

use std::cell::Cell;
use std::ops::Range;

use super::program::Program;
use crate::glsl::tree::{ExpressionId, ExpressionKind};
use crate::glsl::{Kind, Origin, Token};
use crate::source::Span;

pub struct Site<'p> {
    program: &'p Program<'p>,
    /// A token from the macro whose body is to change. With none, the code is.
    macro_token: Option<&'p Token>,
    /// A token of the macro call that was in the way.
    obstacle: Cell<Option<usize>>,
}

impl<'p> Site<'p> {
    pub fn in_code(program: &'p Program<'p>) -> Self {
        Self { program, macro_token: None, obstacle: Cell::new(None) }
    }

    /// Wherever the token at an index was written.
    pub fn of(program: &'p Program<'p>, token: usize) -> Self {
        let own = &program.tree.tokens[token];
        if own.origin == Origin::InPlace {
            return Self::in_code(program);
        }
        Self { program, macro_token: Some(own), obstacle: Cell::new(Some(token)) }
    }

    pub fn obstacle(&self) -> Option<usize> {
        self.obstacle.get()
    }

    /// The text that gives these tokens and no others.
    pub fn span(&self, tokens: &Range<usize>) -> Option<Span> {
        let span = self.find(tokens);
        if span.is_none() && self.obstacle().is_none() {
            self.obstacle.set(self.straddling_call(tokens));
        }
        span
    }

    pub fn token(&self, token: usize) -> Option<Span> {
        self.span(&(token..token + 1))
    }

    pub fn text(&self, tokens: &Range<usize>) -> Option<String> {
        Some(self.span(tokens)?.text().to_owned())
    }

    /// An expression as it is written.
    pub fn written(&self, expression: ExpressionId) -> Option<String> {
        self.text(&self.program.tree[expression].range)
    }

    /// As an argument, which needs no parentheses of its own.
    pub fn argument(&self, expression: ExpressionId) -> Option<String> {
        let tree = self.program.tree;
        if let ExpressionKind::Group(inner) = tree[expression].kind
            && !matches!(tree[inner].kind, ExpressionKind::Binary { operator, .. } if operator.is(","))
            && let Some(span) = self.find(&tree[inner].range)
        {
            return Some(span.text().to_owned());
        }
        self.written(expression)
    }

    pub fn arguments(&self, expressions: &[ExpressionId]) -> Option<Vec<String>> {
        expressions.iter().map(|expression| self.argument(*expression)).collect()
    }

    /// As the operand of any operator.
    pub fn operand(&self, expression: ExpressionId) -> Option<String> {
        use ExpressionKind::{Assignment, Binary, Choice, Prefix};
        let text = self.written(expression)?;
        let is_loose = matches!(
            self.program.tree[expression].kind,
            Assignment { .. } | Binary { .. } | Choice { .. } | Prefix { .. }
        );
        Some(if is_loose { format!("({text})") } else { text })
    }

    /// Where the author sees the token at an index: itself, or the whole call of the macro that gave it.
    pub fn extent(&self, token: usize) -> Option<Span> {
        let token = self.program.tree.tokens.get(token).filter(|token| !token.from_engine)?;
        if token.origin == Origin::InPlace {
            return Some(token.span.clone());
        }
        // Parentheses that are missing from the expanded code held the macro's arguments.
        match self.program.source.piece(&token.span)?.parentheses_after(&token.span) {
            Some((open, close)) if self.program.copies(&open.span) == 0 => Some(token.span.to(&close.span)),
            _ => Some(token.span.clone()),
        }
    }

    fn find(&self, tokens: &Range<usize>) -> Option<Span> {
        if tokens.is_empty() {
            return None;
        }
        let span = match self.macro_token {
            Some(token) => self.in_body(tokens, token)?,
            None => self.hull(tokens).filter(|hull| !self.neighbours(tokens).any(|other| hull.holds(&other)))?,
        };
        let written = self.program.source.piece(&span)?.tokens_in(&span);
        let code = &self.program.tree.tokens[tokens.clone()];
        // A directive between them may hide brackets, but the arguments of a macro must not be cut through.
        let has_directive = written.iter().any(|token| token.is("#"));
        (has_directive || open_parentheses(written) == open_parentheses(code)).then_some(span)
    }

    fn hull(&self, tokens: &Range<usize>) -> Option<Span> {
        let first = self.extent(tokens.start)?;
        let mut bytes = first.range();
        for token in tokens.clone() {
            let extent = self.extent(token).filter(|extent| std::sync::Arc::ptr_eq(&extent.file, &first.file))?;
            bytes = bytes.start.min(extent.range().start)..bytes.end.max(extent.range().end);
        }
        Some(first.file.span(bytes))
    }

    fn neighbours(&self, tokens: &Range<usize>) -> impl Iterator<Item = Span> {
        [tokens.start.wrapping_sub(1), tokens.end].into_iter().filter_map(|token| self.extent(token))
    }

    /// A token of a macro call that gives some of these tokens and some beside them.
    fn straddling_call(&self, tokens: &Range<usize>) -> Option<usize> {
        let all = self.program.tree.tokens;
        let hull = self.hull(tokens)?.range();
        let neighbours: Vec<Span> = self.neighbours(tokens).collect();
        let straddles = |call: Span| {
            call.range().start < hull.end
                && hull.start < call.range().end
                && neighbours.iter().any(|other| call.holds(other))
        };
        let mut around = tokens.start.saturating_sub(1)..all.len().min(tokens.end + 1);
        around.find(|at| all[*at].origin != Origin::InPlace && self.extent(*at).is_some_and(straddles))
    }

    /// Each end is at a token of the body, or else beside one: what lies between is a parameter or another macro.
    fn in_body(&self, tokens: &Range<usize>, macro_token: &Token) -> Option<Span> {
        let anchor = macro_token.written()?;
        let piece = self.program.source.piece(anchor)?;
        let line = anchor.file.span(anchor.file.line_range(anchor.line()));
        let index_in_body = |at: usize| {
            let token = self.program.tree.tokens.get(at).filter(|token| token.span == macro_token.span)?;
            Some(piece.index_at(token.written().filter(|written| line.holds(written))?.range().start))
        };
        let first = index_in_body(tokens.start).or_else(|| Some(index_in_body(tokens.start.checked_sub(1)?)? + 1))?;
        let last = index_in_body(tokens.end - 1).or_else(|| index_in_body(tokens.end)?.checked_sub(1))?;
        let written =
            piece.tokens.get(first..=last).filter(|run| run.iter().all(|token| token.kind != Kind::Newline))?;
        Some(written.first()?.span.to(&written.last()?.span))
    }
}

/// How many are closed that were not opened here, and how many more are opened than closed.
fn open_parentheses(tokens: &[Token]) -> (i32, i32) {
    let (mut depth, mut least) = (0, 0);
    for token in tokens {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        least = depth.min(least);
    }
    (least, depth)
}
