//! The lexer, and small helpers for walking tokens.

use std::ops::Range;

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub text: CompactString,
    /// Where the author sees it. For what a macro or an engine chunk brought in, that is the call or the include.
    pub span: Span,
    pub origin: Origin,
    /// Whether white space came before it.
    pub spaced: bool,
    /// Whether it came from one of the engine's chunks.
    pub from_engine: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// It was written at its span.
    InPlace,
    /// It was written here, in a macro's body or an engine chunk, and expanded at its span.
    Expanded(Span),
    /// We wrote it.
    Generated,
}

impl Token {
    /// Where its text stands in a file, if anywhere.
    pub fn written(&self) -> Option<&Span> {
        match &self.origin {
            Origin::InPlace => Some(&self.span),
            Origin::Expanded(span) => Some(span),
            Origin::Generated => None,
        }
    }

    /// This token as a macro's call or an include brings it in.
    pub fn expanded_at(&self, span: &Span, from_engine: bool) -> Token {
        let origin = self.written().cloned().map_or(Origin::Generated, Origin::Expanded);
        Token { kind: self.kind, text: self.text.clone(), span: span.clone(), origin, spaced: self.spaced, from_engine }
    }

    pub fn is_line_end(&self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::Continuation)
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn renamed(&self, text: impl Into<CompactString>) -> Token {
        Token { text: text.into(), ..self.clone() }
    }
}

/// The tokens of a span. Comments and white space are what lies between their spans.
pub fn lex(span: &Span) -> Vec<Token> {
    let base = span.range().start;
    scan(span.text(), |range| (span.file.span(base + range.start..base + range.end), Origin::InPlace))
}

/// The tokens of a text that is in no file. Their spans are offsets into it.
pub fn lex_str(text: &str) -> Vec<Token> {
    lex(&SourceFile::new("", text).span(0..text.len()))
}

/// The tokens of generated code, all blamed on one span.
pub fn tokens_at(code: &str, span: &Span) -> Vec<Token> {
    scan(code, |_| (span.clone(), Origin::Generated))
}

fn scan(text: &str, place: impl Fn(&Range<usize>) -> (Span, Origin)) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut previous_end = usize::MAX;
    for (kind, range) in Kind::lexer(text).spanned().filter(|(kind, _)| *kind != Ok(Kind::Comment)) {
        let (span, origin) = place(&range);
        let spaced = range.start != previous_end;
        previous_end = range.end;
        let kind = kind.unwrap_or(Kind::Stray);
        tokens.push(Token { kind, text: text[range].into(), span, origin, spaced, from_engine: false });
    }
    tokens
}

/// Whether what is typed next would be part of a comment.
pub fn ends_in_comment(text: &str) -> bool {
    let Some((Ok(Kind::Comment), last)) = Kind::lexer(text).spanned().last() else { return false };
    text[last].strip_prefix("/*").is_none_or(|inside| !inside.ends_with("*/"))
}

fn nesting(token: &Token) -> i32 {
    match token.text.as_str() {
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
