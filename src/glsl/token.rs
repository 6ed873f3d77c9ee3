//! The lexer, and small helpers for walking tokens.

use compact_str::CompactString;
use logos::Logos;

use crate::source::{SourceFile, Span};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\f\v]+")]
pub enum Kind {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[A-Za-z0-9_]*")]
    Number,
    #[regex(r"<<=|>>=|\+\+|--|<<|>>|&&|\|\||\^\^|##|[-+*/%<>=!&|^]=|[-+*/%<>=!&|^~?:;,.()\[\]{}#]")]
    Symbol,
    #[token("\n")]
    Newline,
    /// A backslash at the end of a line.
    #[regex(r"\\[ \t\r]*\n")]
    Continuation,
    #[token("//", |lexer| lexer.bump(lexer.remainder().find('\n').unwrap_or(lexer.remainder().len())))]
    #[token("/*", |lexer| lexer.bump(lexer.remainder().find("*/").map_or(lexer.remainder().len(), |at| at + 2)))]
    Comment,
    /// A character that GLSL does not have.
    Stray,
    /// A piece of code that we wrote, which later passes leave alone.
    Raw,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub text: CompactString,
    /// Where the author sees it. For what a macro or an engine chunk brought in, that is the call or the include.
    pub span: Span,
    /// Whether white space came before it.
    pub spaced: bool,
    /// Whether it came from one of the engine's chunks.
    pub from_engine: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text && self.kind != Kind::Raw
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// Generated code that stands in this token's place.
    pub fn raw(&self, text: impl Into<CompactString>) -> Token {
        Token { kind: Kind::Raw, text: text.into(), ..self.clone() }
    }

    pub fn renamed(&self, text: impl Into<CompactString>) -> Token {
        Token { text: text.into(), ..self.clone() }
    }
}

/// The tokens of a span, without comments.
pub fn lex(span: &Span) -> Vec<Token> {
    let (text, base) = (span.text(), span.range().start);
    let mut tokens = Vec::new();
    let mut previous_end = usize::MAX;
    for (kind, range) in Kind::lexer(text).spanned().filter(|(kind, _)| *kind != Ok(Kind::Comment)) {
        tokens.push(Token {
            kind: kind.unwrap_or(Kind::Stray),
            text: text[range.clone()].into(),
            span: span.file.span(base + range.start..base + range.end),
            spaced: range.start != previous_end,
            from_engine: false,
        });
        previous_end = range.end;
    }
    tokens
}

/// The tokens of generated code, all blamed on one span.
pub fn tokens_at(code: &str, span: &Span) -> Vec<Token> {
    let mut tokens = lex(&SourceFile::new("", code).span(0..code.len()));
    for token in &mut tokens {
        token.span = span.clone();
    }
    tokens
}

fn nesting(token: &Token) -> i32 {
    match token.text.as_str() {
        _ if token.kind == Kind::Raw => 0,
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at `open`.
pub fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += nesting(&tokens[index]);
        depth <= 0
    })
}

/// Splits at each `separator` that is outside all brackets.
pub fn split_on<'a>(tokens: &'a [Token], separator: &str) -> Vec<&'a [Token]> {
    let mut depth = 0;
    tokens
        .split(|token| {
            depth += nesting(token);
            depth == 0 && token.is(separator)
        })
        .collect()
}
