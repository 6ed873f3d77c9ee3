//! Integer constant expressions, as in `#if` lines and array sizes.

use super::{Kind, Token};

const MAX_DEPTH: usize = 200;

/// Binary operators, loosest first.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The value of an expression, with `lookup` giving that of each name. Nothing if it is not a whole integer expression.
pub fn evaluate(tokens: &[Token], lookup: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut parser = Parser { tokens, lookup };
    let value = parser.binary(0, 0)?;
    parser.tokens.is_empty().then_some(value)
}

struct Parser<'a> {
    tokens: &'a [Token],
    lookup: &'a dyn Fn(&str) -> Option<i64>,
}

impl Parser<'_> {
    fn binary(&mut self, loosest: usize, depth: usize) -> Option<i64> {
        let mut left = self.unary(depth)?;
        while let Some(level) = self.tokens.first().and_then(level_of).filter(|level| *level >= loosest) {
            let operator = self.tokens.split_off_first()?;
            left = apply(&operator.text, left, self.binary(level + 1, depth + 1)?)?;
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        let token = self.tokens.split_off_first().filter(|_| depth < MAX_DEPTH)?;
        match token.text.as_str() {
            "(" => self.binary(0, depth + 1).filter(|_| self.tokens.split_off_first().is_some_and(|next| next.is(")"))),
            "!" => Some(i64::from(self.unary(depth + 1)? == 0)),
            "~" => Some(!self.unary(depth + 1)?),
            "-" => self.unary(depth + 1)?.checked_neg(),
            "+" | "int" => self.unary(depth + 1),
            name if token.is_word() => (self.lookup)(name),
            digits if token.kind == Kind::Number => integer(digits),
            _ => None,
        }
    }
}

fn level_of(token: &Token) -> Option<usize> {
    LEVELS.iter().position(|level| level.contains(&token.text.as_str()))
}

fn integer(text: &str) -> Option<i64> {
    let text = text.trim_end_matches(['u', 'U']);
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => i64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

fn apply(operator: &str, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "<<" => a.checked_shl(b.try_into().ok()?)?,
        ">>" => a.checked_shr(b.try_into().ok()?)?,
        "+" => a.checked_add(b)?,
        "-" => a.checked_sub(b)?,
        "*" => a.checked_mul(b)?,
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    })
}
