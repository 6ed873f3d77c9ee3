//! Integer constant expressions, as in `#if` lines, and the arithmetic that the tree shares with them.

use super::{Kind, Token};

const MAX_DEPTH: usize = 200;

/// How tightly a binary operator binds. The loosest is 0.
pub fn precedence(operator: &str) -> Option<usize> {
    Some(match operator {
        "||" => 0,
        "^^" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}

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
        while let Some(level) = self.tokens.first().and_then(|next| precedence(&next.text))
            && level >= loosest
        {
            let operator = self.tokens.split_off_first()?;
            left = apply(&operator.text, left, self.binary(level + 1, depth + 1)?)?;
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<i64> {
        if depth >= MAX_DEPTH {
            return None;
        }
        let token = self.tokens.split_off_first()?;
        match token.text.as_str() {
            "(" => {
                let value = self.binary(0, depth + 1)?;
                self.tokens.split_off_first()?.is(")").then_some(value)
            }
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

pub fn integer(text: &str) -> Option<i64> {
    let text = text.trim_end_matches(['u', 'U']);
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => i64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

pub fn apply(operator: &str, a: i64, b: i64) -> Option<i64> {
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
        "%" => a.checked_rem(b)?,
        _ => return None,
    })
}
