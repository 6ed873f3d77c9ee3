//! Parses statements.

use super::parser::Parser;
use super::{ExpressionId, Node, Statement, StatementId, StatementKind};

impl<'a> Parser<'a> {
    /// Reads no token if what follows ends a block.
    pub fn statement(&mut self) -> StatementId {
        self.read_directives();
        let start = self.here();
        let kind = self.nested(Self::statement_kind).unwrap_or_else(|| self.skip_too_deep());
        self.add_statement(start, kind)
    }

    pub fn function_body(&mut self) -> StatementId {
        match self.partner(0) {
            Some(close) if self.skips_bodies => {
                let start = self.here();
                self.jump_past(close);
                self.add_statement(start, StatementKind::Broken)
            }
            _ => self.statement(),
        }
    }

    /// Reads at least one token.
    pub fn statement_or_skip(&mut self) -> StatementId {
        let start = self.here();
        let statement = self.statement();
        if self.here() == start {
            self.skip();
            self.tree.statements[statement.0].range = self.range_from(start);
        }
        statement
    }

    fn add_statement(&mut self, start: usize, kind: StatementKind<'a>) -> StatementId {
        let id = StatementId(self.tree.statements.len());
        for child in kind.children() {
            if let Node::Statement(child) = child {
                self.tree.statements[child.0].parent = Some(id);
            }
        }
        let range = self.range_from(start);
        self.tree.statements.push(Statement { kind, range, parent: None });
        id
    }

    fn skip_too_deep(&mut self) -> StatementKind<'a> {
        if let Some(close) = self.partner(0) {
            for _ in 0..=close {
                self.skip();
            }
        } else {
            self.skip_statement();
        }
        StatementKind::Broken
    }

    fn statement_kind(&mut self) -> StatementKind<'a> {
        match self.text(0) {
            "{" => self.block(),
            "if" => self.if_chain(),
            "for" => self.for_loop(),
            "while" => self.while_loop(),
            "do" => self.do_loop(),
            // These three are names in GLSL ES 1.00.
            "switch" if self.text(1) == "(" => self.switch(),
            "case" | "default" if self.open_switches > 0 => self.label(),
            "return" | "break" | "continue" | "discard" => self.jump(),
            _ => self.simple_statement(),
        }
    }

    fn simple_statement(&mut self) -> StatementKind<'a> {
        if self.eat(";") {
            StatementKind::Empty
        } else if let Some(precision) = self.precision() {
            StatementKind::Precision(precision)
        } else if self.sees_declaration() {
            StatementKind::Declaration(self.local_declaration())
        } else if self.sees_expression() {
            let expression = self.expression();
            self.end_statement();
            StatementKind::Expression(expression)
        } else {
            self.unexpected();
            self.skip_statement();
            StatementKind::Broken
        }
    }

    fn block(&mut self) -> StatementKind<'a> {
        self.bump();
        self.open_scope();
        let mut statements = Vec::new();
        while !(self.is_done() || self.sees("}") || (self.in_unclosed_function && self.sees_function())) {
            statements.push(self.statement_or_skip());
        }
        self.read_directives();
        self.expect("}");
        self.close_scope(self.previous() + 1);
        StatementKind::Block(statements)
    }

    /// A branch or a loop's body, which is a scope even without braces.
    fn body(&mut self) -> StatementId {
        self.open_scope();
        let body = self.statement();
        self.close_scope(self.previous() + 1);
        body
    }

    fn in_parentheses(&mut self, inside: fn(&mut Self) -> ExpressionId) -> ExpressionId {
        let is_open = self.expect("(");
        let expression = inside(self);
        if is_open {
            self.close(")");
        }
        expression
    }

    fn loop_condition(&mut self) -> ExpressionId {
        if !self.sees_declaration() {
            return self.expression();
        }
        self.condition_declaration().unwrap_or_else(|| self.missing())
    }

    fn if_chain(&mut self) -> StatementKind<'a> {
        let mut branches = Vec::new();
        while self.eat("if") {
            branches.push((self.in_parentheses(Self::expression), self.body()));
            if !self.eat("else") {
                return StatementKind::If { branches, otherwise: None };
            }
        }
        StatementKind::If { branches, otherwise: Some(self.body()) }
    }

    fn for_loop(&mut self) -> StatementKind<'a> {
        self.bump();
        self.expect("(");
        self.open_scope();
        let (first, kind) = (self.here(), self.simple_statement());
        let start = self.add_statement(first, kind);
        let condition = (!self.sees(";")).then(|| self.loop_condition());
        self.expect(";");
        let step = (!self.sees(")")).then(|| self.expression());
        self.close(")");
        let body = self.body();
        self.close_scope(self.previous() + 1);
        StatementKind::For { start, condition, step, body }
    }

    fn while_loop(&mut self) -> StatementKind<'a> {
        self.bump();
        self.open_scope();
        let (condition, body) = (self.in_parentheses(Self::loop_condition), self.body());
        self.close_scope(self.previous() + 1);
        StatementKind::While { condition, body }
    }

    fn do_loop(&mut self) -> StatementKind<'a> {
        self.bump();
        let body = self.body();
        if !self.eat("while") {
            return StatementKind::Do { body, condition: self.missing() };
        }
        let condition = self.in_parentheses(Self::expression);
        self.end_statement();
        StatementKind::Do { body, condition }
    }

    fn switch(&mut self) -> StatementKind<'a> {
        self.bump();
        let value = self.in_parentheses(Self::expression);
        self.open_switches += 1;
        let body = self.body();
        self.open_switches -= 1;
        StatementKind::Switch { value, body }
    }

    fn label(&mut self) -> StatementKind<'a> {
        let value = self.bump().is("case").then(|| self.expression());
        self.expect(":");
        StatementKind::Label(value)
    }

    fn jump(&mut self) -> StatementKind<'a> {
        let kind = match self.bump().text.as_str() {
            "return" => StatementKind::Return(self.sees_expression().then(|| self.expression())),
            "break" => StatementKind::Break,
            "continue" => StatementKind::Continue,
            _ => StatementKind::Discard,
        };
        self.end_statement();
        kind
    }
}
