//! The type of an expression, and its value if it is a constant whole number, from those of its operands.
//!
//! Valid code gets its true types. Invalid code gets the likeliest, or an unknown one.

use super::{ExpressionId, ExpressionKind, Symbol, Tree, builtins};
use crate::glsl::condition::{apply, integer};
use crate::glsl::{Base, Kind, Scalar, Token, Type, ValueType};

impl<'a> Tree<'a> {
    fn named(&self, name: &Token) -> Option<&Symbol<'a>> {
        self.symbol_at(self.index_of(name))
    }

    pub(super) fn type_of(&self, kind: &ExpressionKind<'a>) -> Type {
        let of = |operand: ExpressionId| self[operand].ty;
        let ty = match *kind {
            ExpressionKind::Literal(token) => Some(literal(token)),
            ExpressionKind::Name(name) => self.named(name).map(|symbol| symbol.ty).or(builtins::variable(&name.text)),
            ExpressionKind::Prefix { operator, .. } if operator.is("!") => Some(Type::BOOL),
            ExpressionKind::Group(operand)
            | ExpressionKind::Prefix { operand, .. }
            | ExpressionKind::Postfix { operand, .. }
            | ExpressionKind::Assignment { target: operand, .. } => Some(of(operand)),
            ExpressionKind::Binary { left, operator, right } => binary(of(left), &operator.text, of(right)),
            ExpressionKind::Choice { then, otherwise, .. } => {
                [of(then), of(otherwise)].into_iter().find(|ty| ty.is_known())
            }
            ExpressionKind::Call { name, ref arguments } => match self.named(name) {
                Some(symbol) => Some(symbol.ty),
                None => builtins::function(&name.text, &arguments.iter().copied().map(of).collect::<Vec<_>>()),
            },
            ExpressionKind::Constructor { ty, .. } => Some(ty),
            ExpressionKind::Index { base, .. } => element(of(base)),
            ExpressionKind::Field { base, name } => match self.named(name) {
                Some(field) => Some(field.ty),
                None if of(base).base == Base::DepthRange => Some(Type::FLOAT),
                None => swizzle(of(base), &name.text),
            },
            ExpressionKind::Length(_) => Some(Type::INT),
            ExpressionKind::Missing => None,
        };
        ty.unwrap_or(Type::UNKNOWN)
    }

    pub(super) fn value_of(&self, kind: &ExpressionKind<'a>) -> Option<i64> {
        let of = |operand: ExpressionId| self[operand].value;
        match *kind {
            ExpressionKind::Literal(token) => integer(&token.text),
            ExpressionKind::Name(name) => self.named(name)?.value,
            ExpressionKind::Group(inner) => of(inner),
            ExpressionKind::Prefix { operator, operand } => match operator.text.as_str() {
                "+" => of(operand),
                "-" => of(operand)?.checked_neg(),
                "~" => Some(!of(operand)?),
                _ => None,
            },
            ExpressionKind::Binary { left, operator, right } => apply(&operator.text, of(left)?, of(right)?),
            ExpressionKind::Choice { condition, then, otherwise } => {
                of(if of(condition)? != 0 { then } else { otherwise })
            }
            ExpressionKind::Constructor { ty, ref arguments } if ty.is_whole_number() => of(*arguments.first()?),
            ExpressionKind::Length(array) => self[array].ty.known_length()?.try_into().ok(),
            _ => None,
        }
    }
}

fn literal(token: &Token) -> Type {
    let is_hex = token.text.starts_with("0x") || token.text.starts_with("0X");
    if token.kind != Kind::Number {
        Type::BOOL
    } else if !is_hex && token.text.contains(['.', 'e', 'E', 'f', 'F']) {
        Type::FLOAT
    } else if token.text.ends_with(['u', 'U']) {
        Type::UINT
    } else {
        Type::INT
    }
}

fn binary(left: Type, operator: &str, right: Type) -> Option<Type> {
    match operator {
        "," => return Some(right),
        "<<" | ">>" => return Some(left),
        "==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||" | "^^" => return Some(Type::BOOL),
        _ => {}
    }
    let (left, right) = (left.value()?, right.value()?);
    let (rows, columns) = if left.components() == 1 {
        (right.rows, right.columns)
    } else if operator != "*" || right.components() == 1 {
        (left.rows, left.columns)
    } else if left.columns == 1 && right.columns > 1 {
        (right.columns, 1)
    } else {
        (left.rows, right.columns)
    };
    let scalar = if right.scalar == Scalar::Float { Scalar::Float } else { left.scalar };
    Some(ValueType { scalar, rows, columns }.into())
}

fn element(ty: Type) -> Option<Type> {
    if ty.length.is_some() {
        return Some(ty.base.into());
    }
    let ty = ty.value()?;
    Some(Type::vector(ty.scalar, if ty.columns > 1 { ty.rows } else { 1 }))
}

fn swizzle(ty: Type, letters: &str) -> Option<Type> {
    let scalar = ty.value()?.scalar;
    let is_of_one_set = ["xyzw", "rgba", "stpq"].iter().any(|set| letters.chars().all(|letter| set.contains(letter)));
    (is_of_one_set && letters.len() <= 4).then(|| Type::vector(scalar, letters.len()))
}
