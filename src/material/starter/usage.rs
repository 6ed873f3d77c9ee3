//! How the code uses its uniforms, which tells what they must not be left at.

use std::collections::HashSet;

use crate::glsl::tree::{ExpressionId, ExpressionKind, SymbolKind};
use crate::glsl::{Token, Tree};

const PERIODIC_FUNCTIONS: [&str; 5] = ["sin", "cos", "tan", "fract", "mod"];

#[derive(Default)]
pub struct Usage<'a> {
    /// The names that can make a divisor zero.
    pub divisors: HashSet<&'a str>,
    /// The names that something is multiplied by.
    pub factors: HashSet<&'a str>,
    /// The global names that any expression holds.
    pub read: HashSet<&'a str>,
    /// Whether it calls a function that repeats, and so may go on moving for ever.
    pub is_periodic: bool,
}

impl<'a> Usage<'a> {
    /// Each program is preprocessed.
    pub fn of(programs: impl IntoIterator<Item = &'a [Token]>) -> Self {
        let mut usage = Self::default();
        for program in programs {
            usage.add(&Tree::parse(program));
        }
        usage
    }

    fn add(&mut self, tree: &Tree<'a>) {
        for expression in &tree.expressions {
            match expression.kind {
                ExpressionKind::Name(name) if tree.is_global_word(tree.index_of(name)) => {
                    self.read.insert(&name.text);
                }
                ExpressionKind::Binary { left, operator, right }
                | ExpressionKind::Assignment { target: left, operator, value: right } => match operator.text.as_str() {
                    "/" | "/=" => self.divisors.extend(names_that_zero(tree, right)),
                    "*" | "*=" => {
                        self.factors.extend([left, right].into_iter().filter_map(|side| lone_name(tree, side)))
                    }
                    _ => {}
                },
                ExpressionKind::Call { name, ref arguments } => {
                    self.is_periodic |= PERIODIC_FUNCTIONS.contains(&name.text.as_str());
                    if let ("mod", [_, modulus]) = (name.text.as_str(), &arguments[..]) {
                        self.divisors.extend(lone_name(tree, *modulus));
                    }
                }
                _ => {}
            }
        }
    }
}

/// The name in `name`, `-name` or `name.xy`.
fn lone_name<'a>(tree: &Tree<'a>, mut expression: ExpressionId) -> Option<&'a str> {
    loop {
        match tree[expression].kind {
            ExpressionKind::Name(name) if may_be_uniform(tree, name) => return Some(&name.text),
            ExpressionKind::Prefix { operand: inner, .. } | ExpressionKind::Field { base: inner, .. } => {
                expression = inner;
            }
            _ => return None,
        }
    }
}

/// The names in an expression, unless it holds a sum or a `max`, which need not be zero when a part of it is.
fn names_that_zero<'a>(tree: &Tree<'a>, expression: ExpressionId) -> Vec<&'a str> {
    let (mut names, mut unvisited) = (Vec::new(), vec![expression]);
    while let Some(expression) = unvisited.pop() {
        match &tree[expression].kind {
            ExpressionKind::Name(name) if may_be_uniform(tree, name) => names.push(name.text.as_str()),
            ExpressionKind::Binary { operator, .. } if operator.is("+") || operator.is("-") => return Vec::new(),
            ExpressionKind::Call { name, .. } if name.is("max") => return Vec::new(),
            other => unvisited.extend(other.operands()),
        }
    }
    names
}

/// A parameter counts, since one that is named after a uniform is there to be given it.
fn may_be_uniform(tree: &Tree<'_>, name: &Token) -> bool {
    let symbol = tree.symbol_at(tree.index_of(name));
    symbol.is_none_or(|symbol| symbol.is_global || matches!(symbol.kind, SymbolKind::Parameter(_)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex_str;

    fn sorted<'a>(names: &HashSet<&'a str>) -> Vec<&'a str> {
        let mut names = Vec::from_iter(names.iter().copied());
        names.sort();
        names
    }

    #[test]
    fn divisors_and_factors_are_uniforms_and_never_locals_or_fields() {
        let tokens = lex_str(
            "uniform vec2 a, b, c, d, e, x, hidden, scale;
             vec2 cell (vec2 uv, vec2 size) { return uv / size; }
             void main () {
               vec2 hidden = vec2(1.0), v = 1.0 / -a.x;
               v /= vec2(b.x, 2.0);
               v = mod(v, c.xy) + v / (d + 1.0) + v / max(e, 0.1) + v / hidden + hidden * -scale.x;
             }",
        );
        let usage = Usage::of([&tokens[..]]);
        assert_eq!(sorted(&usage.divisors), ["a", "b", "c", "size"]);
        assert_eq!(sorted(&usage.factors), ["scale"]);
        assert_eq!(sorted(&usage.read), ["a", "b", "c", "d", "e", "scale"]);
        assert!(usage.is_periodic);
        assert!(!Usage::of([&lex_str("void main () { float tan = 1.0; }")[..]]).is_periodic);
    }
}
