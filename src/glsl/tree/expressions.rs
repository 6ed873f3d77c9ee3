//! Parses expressions. Operators wait on a list of their own, so only brackets make the parser recurse.

use super::parser::Parser;
use super::{Expression, ExpressionId, ExpressionKind, Meaning};
use crate::glsl::condition::precedence;
use crate::glsl::{Base, Kind, Length, Token, Type};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Comma,
    Assignment,
    Choice,
    Binary(usize),
}

fn level_of(operator: &str) -> Option<Level> {
    match operator {
        "," => Some(Level::Comma),
        "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "<<=" | ">>=" | "&=" | "|=" | "^=" => Some(Level::Assignment),
        "?" => Some(Level::Choice),
        _ => precedence(operator).map(Level::Binary),
    }
}

fn is_prefix(operator: &str) -> bool {
    matches!(operator, "+" | "-" | "!" | "~" | "++" | "--")
}

/// An operator that has yet to get what stands on its right.
struct Waiting<'a> {
    left: ExpressionId,
    operator: &'a Token,
    level: Level,
    /// What is between `?` and `:`.
    then: Option<ExpressionId>,
}

impl<'a> Parser<'a> {
    pub fn sees_expression(&self) -> bool {
        is_prefix(self.text(0)) || self.sees("(") || self.sees_literal() || self.sees_operand_word()
    }

    fn sees_literal(&self) -> bool {
        self.peek(0).is_some_and(|token| token.kind == Kind::Number || token.is("true") || token.is("false"))
    }

    /// A type with a name after it starts the next statement.
    fn sees_operand_word(&self) -> bool {
        if self.sees_type().is_some() { !self.sees_word(1) } else { self.sees_name(0) }
    }

    pub fn expression(&mut self) -> ExpressionId {
        self.nested(|parser| parser.operators(Level::Comma)).unwrap_or_else(|| self.missing())
    }

    /// An expression that a comma ends.
    pub fn assignment(&mut self) -> ExpressionId {
        self.nested(|parser| parser.operators(Level::Assignment)).unwrap_or_else(|| self.missing())
    }

    pub fn missing(&mut self) -> ExpressionId {
        self.unexpected();
        self.add_expression(self.here(), ExpressionKind::Missing)
    }

    fn add_expression(&mut self, start: usize, kind: ExpressionKind<'a>) -> ExpressionId {
        let id = ExpressionId(self.tree.expressions.len());
        for operand in kind.operands() {
            self.tree.expressions[operand.0].parent = Some(id);
        }
        let (ty, value) = (self.tree.type_of(&kind), self.tree.value_of(&kind));
        let range = self.range_from(start);
        self.tree.expressions.push(Expression { kind, range, parent: None, ty, value });
        id
    }

    fn operators(&mut self, loosest: Level) -> ExpressionId {
        let mut waiting: Vec<Waiting<'a>> = Vec::new();
        let mut operand = self.unary();
        while let Some(level) = level_of(self.text(0)).filter(|level| *level >= loosest) {
            // Assignments group from the right, and all the others from the left.
            let goes_first =
                |other: &mut Waiting<'_>| other.level > level || (other.level == level && level != Level::Assignment);
            while let Some(earlier) = waiting.pop_if(goes_first) {
                operand = self.combine(earlier, operand);
            }
            let mut next = Waiting { left: operand, operator: self.bump(), level, then: None };
            if level == Level::Choice {
                // What follows the colon may be an assignment, or another choice.
                (next.then, next.level) = (Some(self.expression()), Level::Assignment);
                self.expect(":");
            }
            waiting.push(next);
            operand = self.unary();
        }
        while let Some(earlier) = waiting.pop() {
            operand = self.combine(earlier, operand);
        }
        operand
    }

    fn combine(&mut self, Waiting { left, operator, level, then }: Waiting<'a>, right: ExpressionId) -> ExpressionId {
        let kind = match (then, level) {
            (Some(then), _) => ExpressionKind::Choice { condition: left, then, otherwise: right },
            (None, Level::Assignment) => ExpressionKind::Assignment { target: left, operator, value: right },
            (None, _) => ExpressionKind::Binary { left, operator, right },
        };
        self.add_expression(self.tree[left].range.start, kind)
    }

    fn unary(&mut self) -> ExpressionId {
        let mut prefixes = Vec::new();
        while is_prefix(self.text(0)) {
            prefixes.push((self.here(), self.bump()));
        }
        let start = self.here();
        let mut operand = self.primary();
        while let Some(kind) = self.suffix(operand) {
            operand = self.add_expression(start, kind);
        }
        for (start, operator) in prefixes.into_iter().rev() {
            operand = self.add_expression(start, ExpressionKind::Prefix { operator, operand });
        }
        operand
    }

    fn suffix(&mut self, base: ExpressionId) -> Option<ExpressionKind<'a>> {
        if self.sees("++") || self.sees("--") {
            return Some(ExpressionKind::Postfix { operand: base, operator: self.bump() });
        }
        if self.eat("[") {
            let index = self.expression();
            self.close("]");
            return Some(ExpressionKind::Index { base, index });
        }
        if !self.eat(".") {
            return None;
        }
        if !self.sees_name(0) {
            self.unexpected();
            return None;
        }
        let name = self.bump();
        if name.is("length") && self.eat("(") {
            self.close(")");
            return Some(ExpressionKind::Length(base));
        }
        if let Base::Struct(owner) = self.tree[base].ty.base
            && let Some(field) = self.field(owner, name)
        {
            self.set_meaning(name, Meaning::Uses(field));
        }
        Some(ExpressionKind::Field { base, name })
    }

    fn primary(&mut self) -> ExpressionId {
        let start = self.here();
        let kind = if self.eat("(") {
            let inner = self.expression();
            self.close(")");
            ExpressionKind::Group(inner)
        } else if self.sees_literal() {
            ExpressionKind::Literal(self.bump())
        } else if self.sees_operand_word() {
            self.word()
        } else {
            return self.missing();
        };
        self.add_expression(start, kind)
    }

    fn word(&mut self) -> ExpressionKind<'a> {
        let (ty, name) = (self.sees_type(), self.bump());
        if let Some(mut ty) = ty
            && (self.sees("(") || self.sees("["))
        {
            self.resolve(name);
            self.brackets(&mut ty);
            let arguments = self.arguments();
            if ty.length == Some(Length::Unknown) {
                ty.length = Some(Length::Known(arguments.len()));
            }
            return ExpressionKind::Constructor { ty, arguments };
        }
        if !self.sees("(") {
            self.resolve(name);
            return ExpressionKind::Name(name);
        }
        let arguments = self.arguments();
        let types: Vec<Type> = arguments.iter().map(|argument| self.tree[*argument].ty).collect();
        self.resolve_call(name, types);
        ExpressionKind::Call { name, arguments }
    }

    fn arguments(&mut self) -> Vec<ExpressionId> {
        let mut arguments = Vec::new();
        if !self.expect("(") {
            return arguments;
        }
        if !self.eat("void") && !self.sees(")") {
            arguments.push(self.assignment());
            while self.eat(",") {
                arguments.push(self.assignment());
            }
        }
        self.close(")");
        arguments
    }
}
