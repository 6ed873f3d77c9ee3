//! The syntax tree of GLSL ES 1.00 and 3.00, with the meaning of each name and the type of each expression.
//!
//! Any tokens give a tree, in time that is linear in their number. They may be preprocessed code, or an author's text,
//! where every `#if` branch is read in turn and a macro is a name like any other. Nodes only point at tokens, so
//! comments and layout stay where they are. The tree judges nothing: what it cannot work out is unknown.
//!
//! Statements and expressions lie in flat lists, each after those inside it, so a rewrite is one `for` loop.

mod builtins;
mod declarations;
mod expressions;
mod macros;
mod nodes;
mod parser;
mod resolving;
mod statements;
mod symbols;
#[cfg(test)]
mod tests;
mod types;
mod typing;

use std::collections::{HashMap, HashSet};
use std::ops::{Index, Range};

pub use self::nodes::*;
pub use self::parser::MAX_DEPTH;
pub use self::symbols::{Meaning, Symbol, SymbolId, SymbolKind};
pub use self::types::{Base, Length, Type};
use super::{Outline, Token};
use crate::source::Span;

#[derive(Debug)]
pub struct Tree<'a> {
    pub tokens: &'a [Token],
    pub outline: Outline<'a>,
    /// Together they cover every token outside directives.
    pub items: Vec<Item<'a>>,
    /// In order of their ends.
    pub statements: Vec<Statement<'a>>,
    /// With the bodies of the macros that are expressions.
    pub expressions: Vec<Expression<'a>>,
    pub symbols: Vec<Symbol<'a>>,
    pub faults: Vec<Fault>,
    /// For each token.
    meanings: Vec<Meaning>,
}

impl<'a> Tree<'a> {
    pub fn parse(tokens: &'a [Token]) -> Self {
        parser::Parser::new(tokens).run()
    }

    /// Many times faster, for work that looks only at the top level: a function's body is one statement, left unread.
    pub fn parse_top_level(tokens: &'a [Token]) -> Self {
        let mut parser = parser::Parser::new(tokens);
        parser.skips_bodies = true;
        parser.run()
    }

    /// Where one of this tree's own tokens is.
    pub fn index_of(&self, token: &Token) -> usize {
        self.tokens.element_offset(token).expect("the token is one of this tree's")
    }

    pub fn meaning(&self, token: usize) -> Meaning {
        self.meanings[token]
    }

    /// What the token at an index declares or refers to.
    pub fn symbol_at(&self, token: usize) -> Option<&Symbol<'a>> {
        match self.meanings[token] {
            Meaning::Declares(symbol) | Meaning::Uses(symbol) => Some(&self[symbol]),
            Meaning::None | Meaning::Free => None,
        }
    }

    /// The indices of the words that name something global, in this code or elsewhere: no field, parameter or local.
    pub fn global_words(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|at| self.is_global_word(*at))
    }

    pub fn is_global_word(&self, token: usize) -> bool {
        self.meanings[token] == Meaning::Free || self.symbol_at(token).is_some_and(|symbol| symbol.is_global)
    }

    /// The global words that do not declare their name.
    pub fn global_uses(&self) -> impl Iterator<Item = &'a Token> {
        let uses = self.global_words().filter(|at| !matches!(self.meanings[*at], Meaning::Declares(_)));
        uses.map(|at| &self.tokens[at])
    }

    /// How often each global name occurs, its declarations included.
    pub fn global_mentions(&self) -> HashMap<&'a str, usize> {
        let mut mentions = HashMap::new();
        for at in self.global_words() {
            *mentions.entry(self.tokens[at].text.as_str()).or_default() += 1;
        }
        mentions
    }

    /// The item that the token at an index is in.
    pub fn item_at(&self, token: usize) -> Option<&Item<'a>> {
        let item = self.items.get(self.items.partition_point(|item| item.range.end <= token))?;
        item.range.contains(&token).then_some(item)
    }

    /// The variables of the top level, and the members of its blocks.
    pub fn globals(&self) -> impl Iterator<Item = &Variable<'a>> {
        self.items.iter().flat_map(Item::variables)
    }

    pub fn globals_with(&self, storage: Storage) -> impl Iterator<Item = &Variable<'a>> {
        self.globals().filter(move |variable| variable.storage() == storage)
    }

    /// Those that have bodies, each with its body.
    pub fn functions(&self) -> impl Iterator<Item = (&Function<'a>, &Statement<'a>)> {
        self.items.iter().filter_map(Item::function).filter_map(|function| Some((function, &self[function.body?])))
    }

    /// The names of the functions that have bodies.
    pub fn function_names(&self) -> impl Iterator<Item = &'a Token> {
        self.functions().map(|(function, _)| function.name)
    }

    /// A statement and all those inside it.
    pub fn statements_in(&self, outer: &Statement<'a>) -> &[Statement<'a>] {
        let last = self.statements.element_offset(outer).expect("the statement is one of this tree's");
        let first = self.statements[..last].partition_point(|statement| statement.range.end <= outer.range.start);
        &self.statements[first..=last]
    }

    /// The statements directly inside a block. Any other statement has none.
    pub fn block_statements(&self, block: &Statement<'a>) -> Vec<&Statement<'a>> {
        let StatementKind::Block(statements) = &block.kind else { return Vec::new() };
        statements.iter().map(|statement| &self[*statement]).collect()
    }

    /// The declarations directly in the body of a `switch` that a later case uses.
    pub fn shared_by_cases(&self, body: &Statement<'a>) -> Vec<&Statement<'a>> {
        let mut statements = self.block_statements(body);
        let (mut case, mut shared) = (body.range.start, HashSet::new());
        for statement in &statements {
            if matches!(statement.kind, StatementKind::Label(_)) {
                case = statement.range.start;
            }
            let declared_at = statement.range.clone().filter_map(|at| Some(self.symbol_at(at)?.scope.start));
            shared.extend(declared_at.filter(|at| (body.range.start..case).contains(at)));
        }
        statements.retain(|own| {
            matches!(own.kind, StatementKind::Declaration(_)) && own.range.clone().any(|at| shared.contains(&at))
        });
        statements
    }

    /// The statements round one, innermost first.
    pub fn ancestors(&self, statement: &Statement<'a>) -> impl Iterator<Item = &Statement<'a>> {
        std::iter::successors(statement.parent, |parent| self[*parent].parent).map(|parent| &self[parent])
    }

    pub fn tokens_of(&self, expression: ExpressionId) -> &'a [Token] {
        &self.tokens[self[expression].range.clone()]
    }

    pub fn range(&self, node: Node) -> Range<usize> {
        match node {
            Node::Statement(statement) => self[statement].range.clone(),
            Node::Expression(expression) => self[expression].range.clone(),
        }
    }

    pub fn children(&self, node: Node) -> Vec<Node> {
        match node {
            Node::Statement(statement) => self[statement].kind.children(),
            Node::Expression(expression) => {
                self[expression].kind.operands().into_iter().map(Node::Expression).collect()
            }
        }
    }

    /// The tokens that semicolons should follow, up to the first error of another kind, which may cause later ones.
    pub fn missing_semicolons(&self) -> impl Iterator<Item = usize> {
        self.faults.iter().take_while(|fault| fault.kind == FaultKind::MissingSemicolon).map(|fault| fault.token)
    }

    /// The text again, node by node, with the comments and white space of `source`, which the tokens were lexed from.
    pub fn print(&self, source: &Span) -> String {
        let end_of = |token: Option<&Token>| token.map_or(source.range().start, |token| token.span.range().end);
        let mut text = String::new();
        for at in self.walk() {
            let token = &self.tokens[at];
            text += &source.file.text[end_of(self.tokens[..at].last())..token.span.range().start];
            text += &token.text;
        }
        text + &source.file.text[end_of(self.tokens.last())..source.range().end]
    }

    /// The index of each token, as a walk down from the items meets it.
    fn walk(&self) -> Vec<usize> {
        enum Step {
            Tokens(Range<usize>),
            Node(Range<usize>, Vec<Node>),
        }
        let mut is_layout = vec![true; self.tokens.len()];
        for (at, _) in self.outline.code() {
            is_layout[at] = false;
        }
        let (mut met, mut done) = (Vec::new(), 0);
        for item in &self.items {
            met.extend((done..item.range.start).filter(|at| is_layout[*at]));
            done = item.range.end;
            let mut steps = vec![Step::Node(item.range.clone(), item.kind.children())];
            while let Some(step) = steps.pop() {
                match step {
                    Step::Tokens(range) => met.extend(range),
                    Step::Node(Range { start, mut end }, children) => {
                        for child in children.into_iter().rev() {
                            let range = self.range(child);
                            steps.push(Step::Tokens(range.end..end));
                            end = range.start;
                            steps.push(Step::Node(range, self.children(child)));
                        }
                        steps.push(Step::Tokens(start..end));
                    }
                }
            }
        }
        met.extend((done..self.tokens.len()).filter(|at| is_layout[*at]));
        met
    }
}

impl<'a> Index<ExpressionId> for Tree<'a> {
    type Output = Expression<'a>;

    fn index(&self, id: ExpressionId) -> &Expression<'a> {
        &self.expressions[id.0]
    }
}

impl<'a> Index<StatementId> for Tree<'a> {
    type Output = Statement<'a>;

    fn index(&self, id: StatementId) -> &Statement<'a> {
        &self.statements[id.0]
    }
}

impl<'a> Index<SymbolId> for Tree<'a> {
    type Output = Symbol<'a>;

    fn index(&self, id: SymbolId) -> &Symbol<'a> {
        &self.symbols[id.0]
    }
}
