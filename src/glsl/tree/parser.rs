//! The parser's place in the tokens, and how it gets past a syntax error.
//!
//! GLSL declares before it uses, so one pass from left to right parses, resolves names and gives types.

use std::ops::Range;

use super::symbols::Scopes;
use super::{Fault, FaultKind, Meaning, Tree};
use crate::glsl::{Outline, Token, Type};

/// How many statements and bracketed expressions may lie inside each other. It bounds the parser's recursion, well
/// within an ordinary thread's stack. Chains of operators and of `else if` do not count.
pub const MAX_DEPTH: usize = 512;

pub(super) struct Parser<'a> {
    pub tree: Tree<'a>,
    pub scopes: Scopes<'a>,
    pub cursor: Cursor,
    /// How many lines have had their directives read.
    pub lines_read: usize,
    /// Whether the function being read lacks a closing brace, so that the next function ends it.
    pub in_unclosed_function: bool,
    pub open_switches: usize,
    pub skips_bodies: bool,
    depth: usize,
}

pub(super) struct Cursor {
    /// The indices of the tokens to read.
    code: Vec<usize>,
    /// For each opening brace or square bracket among them, where in `code` its partner is.
    partners: Vec<Option<usize>>,
    at: usize,
    /// The index after the last token read.
    end: usize,
}

impl Cursor {
    pub fn new(tokens: &[Token], code: Vec<usize>) -> Self {
        let mut partners = vec![None; code.len()];
        let (mut braces, mut brackets) = (Vec::new(), Vec::new());
        for (at, index) in code.iter().enumerate() {
            let mut opening = None;
            match tokens[*index].text.as_str() {
                "{" => braces.push(at),
                "[" => brackets.push(at),
                "}" => opening = braces.pop(),
                "]" => opening = brackets.pop(),
                _ => {}
            }
            if let Some(opening) = opening {
                partners[opening] = Some(at);
            }
        }
        Self { code, partners, at: 0, end: 0 }
    }
}

pub(super) fn is_statement_keyword(word: &str) -> bool {
    matches!(word, "if" | "else" | "for" | "while" | "do" | "return" | "break" | "continue" | "discard")
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let outline = Outline::of(tokens);
        let cursor = Cursor::new(tokens, outline.code().map(|(at, _)| at).collect());
        let tree = Tree {
            tokens,
            outline,
            items: Vec::new(),
            statements: Vec::new(),
            expressions: Vec::new(),
            symbols: Vec::new(),
            faults: Vec::new(),
            meanings: vec![Meaning::None; tokens.len()],
        };
        let scopes = Scopes::default();
        Self {
            tree,
            scopes,
            cursor,
            lines_read: 0,
            in_unclosed_function: false,
            open_switches: 0,
            skips_bodies: false,
            depth: 0,
        }
    }

    pub fn run(mut self) -> Tree<'a> {
        while !self.is_done() {
            let item = self.item();
            self.tree.items.push(item);
        }
        self.finish_directives();
        self.tree
    }

    pub fn is_done(&self) -> bool {
        self.cursor.at == self.cursor.code.len()
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Token> {
        self.cursor.code.get(self.cursor.at + ahead).map(|index| &self.tree.tokens[*index])
    }

    /// Empty past the end.
    pub fn text(&self, ahead: usize) -> &'a str {
        self.peek(ahead).map_or("", |token| &token.text)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.text(0) == text
    }

    pub fn sees_word(&self, ahead: usize) -> bool {
        self.peek(ahead).is_some_and(Token::is_word)
    }

    /// How far ahead the partner is of the brace or square bracket that is `ahead`.
    pub fn partner(&self, ahead: usize) -> Option<usize> {
        Some((*self.cursor.partners.get(self.cursor.at + ahead)?)? - self.cursor.at)
    }

    /// The index of the next token.
    pub fn here(&self) -> usize {
        self.cursor.code.get(self.cursor.at).copied().unwrap_or(self.tree.tokens.len())
    }

    /// The index of the last token read.
    pub fn previous(&self) -> usize {
        self.cursor.code[self.cursor.at.saturating_sub(1)]
    }

    /// From an index to what has been read. If that is nothing, the node stands just before the next token.
    pub fn range_from(&mut self, start: usize) -> Range<usize> {
        self.cursor.end = self.cursor.end.max(start);
        start..self.cursor.end
    }

    /// Whether a line ends just before the token that is `ahead`. Preprocessed code shows it only in its spans.
    pub fn starts_line(&self, ahead: usize) -> bool {
        let at = self.cursor.at + ahead;
        let Some(&[before, after]) = self.cursor.code.get(at.saturating_sub(1)..=at) else { return true };
        after > before + 1 || self.tree.tokens[before].span.line() != self.tree.tokens[after].span.line()
    }

    /// Reads the next token, which the caller has seen.
    pub fn bump(&mut self) -> &'a Token {
        let index = self.here();
        (self.cursor.at, self.cursor.end) = (self.cursor.at + 1, index + 1);
        &self.tree.tokens[index]
    }

    /// Passes over the next token and `ahead` more, which the caller has seen.
    pub fn jump_past(&mut self, ahead: usize) {
        self.cursor.at += ahead;
        self.bump();
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> bool {
        let found = self.eat(text);
        if !found {
            self.unexpected();
        }
        found
    }

    pub fn unexpected(&mut self) {
        self.fault(FaultKind::Unexpected);
    }

    fn fault(&mut self, kind: FaultKind) {
        let token = if self.is_done() { self.previous() } else { self.here() };
        self.tree.faults.push(Fault { kind, token });
    }

    /// Runs a step that may recurse, unless that would go too deep.
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth == MAX_DEPTH {
            self.fault(FaultKind::TooDeep);
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }

    /// Passes over a token. If it is a name, it still gets its meaning.
    pub fn skip(&mut self) {
        let follows_dot = self.cursor.at > 0 && self.tree.tokens[self.previous()].is(".");
        let token = self.bump();
        if !follows_dot {
            self.resolve(token);
        }
    }

    /// Whether the next token is one that no recovery may pass.
    fn sees_boundary(&self) -> bool {
        let starts_declaration =
            Type::of_keyword(self.text(0)).is_some() || matches!(self.text(0), "uniform" | "const");
        matches!(self.text(0), "" | ";" | "{" | "}")
            || is_statement_keyword(self.text(0))
            || (starts_declaration && self.sees_word(1) && self.starts_line(0))
    }

    /// Reads a closing bracket, passing over whatever stands before it in this statement.
    pub fn close(&mut self, bracket: &str) {
        if self.expect(bracket) {
            return;
        }
        let mut depth = 0_usize;
        while !self.sees_boundary() {
            match self.text(0) {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 0 => {
                    self.eat(bracket);
                    return;
                }
                ")" | "]" => depth -= 1,
                _ => {}
            }
            self.skip();
        }
    }

    /// Reads the semicolon of a statement or declaration. One that ends its line or block without it is whole otherwise.
    pub fn end_statement(&mut self) {
        if self.eat(";") {
            return;
        }
        if self.sees("}") || (self.starts_line(0) && !self.sees("{")) {
            self.tree.faults.push(Fault { kind: FaultKind::MissingSemicolon, token: self.previous() });
            return;
        }
        self.unexpected();
        self.skip_statement();
    }

    pub fn skip_statement(&mut self) {
        while !self.sees_boundary() {
            self.skip();
        }
        self.eat(";");
    }
}
