//! The text that the author wrote for one stage: its programs and chunks, with nothing expanded.

use crate::effect::Unit;
use crate::glsl::macros::{Definition, Macros};
use crate::glsl::{self, Kind, Outline, Token, closing};
use crate::source::Span;

pub struct Source {
    pub pieces: Vec<Piece>,
}

/// A program or a chunk.
pub struct Piece {
    pub span: Span,
    pub tokens: Vec<Token>,
}

impl Source {
    pub fn of(unit: &Unit) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        for span in unit.includes.iter().filter_map(|include| include.own.as_ref()) {
            if !pieces.iter().any(|piece| piece.span == *span) {
                pieces.push(Piece { span: span.clone(), tokens: glsl::lex(span) });
            }
        }
        Self { pieces }
    }

    pub fn piece(&self, span: &Span) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.span.holds(span))
    }

    pub fn contains(&self, text: &str) -> bool {
        self.pieces.iter().any(|piece| piece.span.text().contains(text))
    }

    /// The text of a macro's call once that one macro is expanded. Nothing for one that mentions itself.
    pub fn unfolded(&self, call: &Span, definition_at: Option<&Span>) -> Option<String> {
        let mut tokens = glsl::lex(call);
        tokens.retain(|token| !token.is_line_end());
        let name = tokens.first()?.text.clone();
        let mut definition = self.definition(&name, definition_at)?;
        definition.body.retain(|token| !token.is_line_end());
        if definition.body.iter().any(|token| token.is(&name) || token.is("#")) {
            return None;
        }
        let mut macros = Macros::default();
        macros.define(definition);
        let (mut text, expanded) = (String::new(), macros.expand(tokens).ok()?);
        for (at, token) in expanded.iter().enumerate() {
            if at > 0 && (token.spaced || would_merge(&expanded[at - 1], token)) {
                text.push(' ');
            }
            text += &token.text;
        }
        Some(text)
    }

    /// Of several, the one that holds `inside`, or else the last.
    fn definition(&self, name: &str, inside: Option<&Span>) -> Option<Definition> {
        let directives = self.pieces.iter().flat_map(|piece| glsl::directives(&piece.tokens));
        let named = directives.filter(|line| line.definition().is_some_and(|words| words[0].is(name)));
        let best = named.max_by_key(|line| inside.is_some_and(|span| line.span().holds(span)))?;
        Definition::parse(best.definition()?)
    }
}

fn would_merge(first: &Token, second: &Token) -> bool {
    let joined = glsl::lex_str(&format!("{}{}", first.text, second.text));
    joined.len() != 2 || joined[0].text != first.text
}

impl Piece {
    /// The index of the first token that starts at or after a byte.
    pub fn index_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.span.range().start < offset)
    }

    pub fn tokens_in(&self, span: &Span) -> &[Token] {
        &self.tokens[self.index_at(span.range().start)..self.index_at(span.range().end)]
    }

    /// The brackets that follow a word, if any do.
    pub fn parentheses_after(&self, word: &Span) -> Option<(&Token, &Token)> {
        let next = self.index_at(word.range().end);
        let open = next + self.tokens[next..].iter().position(|token| token.kind != Kind::Newline)?;
        if !self.tokens[open].is("(") {
            return None;
        }
        Some((&self.tokens[open], &self.tokens[closing(&self.tokens, open)?]))
    }

    /// A place, or that of the outermost `#if` round it.
    pub fn outside_conditionals(&self, span: &Span) -> Span {
        let outline = Outline::of(&self.tokens);
        match outline.branches_at(self.index_at(span.range().start)).last() {
            Some(branch) => outline.branches[outline.conditional_of(branch).branches[0]].directive.hash.span.clone(),
            None => span.clone(),
        }
    }
}
