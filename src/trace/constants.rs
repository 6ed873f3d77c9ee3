//! The constants of a program: which must stay constant, and what the plain ones come to.

use std::collections::HashMap;

use crate::glsl::Tree;
use crate::glsl::tree::{
    Expression, ExpressionId, ExpressionKind, Meaning, Node, StatementKind, Storage, SymbolId, Variable,
};

pub struct Constants<'t, 'a> {
    tree: &'t Tree<'a>,
    /// The `const` variables, in order.
    pub variables: Vec<&'t Variable<'a>>,
    /// For each token: whether it is in code that runs, and no array's length or `case` needs its value.
    is_free: Vec<bool>,
    /// For each expression. A vector has one if all its components are the same.
    values: Vec<Option<f64>>,
}

impl<'t, 'a> Constants<'t, 'a> {
    pub fn of(tree: &'t Tree<'a>) -> Self {
        let locals = tree.statements.iter().flat_map(|statement| statement.variables());
        let mut variables: Vec<_> = tree.globals().chain(locals).collect();
        variables.retain(|variable| variable.storage() == Storage::Const);
        variables.sort_by_key(|variable| variable.declarator.start);
        let is_free = free_tokens(tree, &variables);
        let initializers: HashMap<SymbolId, ExpressionId> =
            variables.iter().filter_map(|variable| Some((variable.symbol, variable.initializer?))).collect();
        let mut constants = Self { tree, variables, is_free, values: Vec::new() };
        for expression in &tree.expressions {
            constants.values.push(constants.evaluate(expression, &initializers));
        }
        constants
    }

    /// Whether an expression may be put inside a call.
    pub fn is_free(&self, expression: &Expression<'_>) -> bool {
        !expression.range.is_empty() && self.is_free[expression.range.start]
    }

    pub fn value(&self, expression: &Expression<'a>) -> Option<f64> {
        *self.values.get(self.tree.expressions.element_offset(expression)?)?
    }

    fn evaluate(&self, expression: &Expression<'a>, initializers: &HashMap<SymbolId, ExpressionId>) -> Option<f64> {
        let of = |operand: ExpressionId| self.value(&self.tree[operand]);
        if let Some(whole) = expression.value {
            return Some(whole as f64);
        }
        if expression.ty.value()?.columns > 1 {
            return None;
        }
        match expression.kind {
            ExpressionKind::Literal(token) => token.text.trim_end_matches(['f', 'F']).parse().ok(),
            ExpressionKind::Name(_) => match self.tree.meaning(expression.range.start) {
                Meaning::Uses(symbol) => of(*initializers.get(&symbol)?),
                _ => None,
            },
            ExpressionKind::Group(inner) => of(inner),
            ExpressionKind::Prefix { operator, operand } if operator.is("-") => Some(-of(operand)?),
            ExpressionKind::Binary { left, operator, right } => match operator.text.as_str() {
                "+" => Some(of(left)? + of(right)?),
                "-" => Some(of(left)? - of(right)?),
                "*" => Some(of(left)? * of(right)?),
                "/" => Some(of(left)? / of(right)?),
                _ => None,
            },
            ExpressionKind::Constructor { ty, ref arguments } if !ty.is_whole_number() => {
                let first = of(*arguments.first()?)?;
                arguments.iter().all(|argument| of(*argument) == Some(first)).then_some(first)
            }
            ExpressionKind::Call { name, ref arguments } => {
                let first = of(*arguments.first()?)?;
                match name.text.as_str() {
                    "sqrt" => Some(first.sqrt()),
                    "inversesqrt" => Some(first.sqrt().recip()),
                    "log" => Some(first.ln()),
                    "log2" => Some(first.log2()),
                    "asin" => Some(first.asin()),
                    "acos" => Some(first.acos()),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn free_tokens(tree: &Tree<'_>, constants: &[&Variable<'_>]) -> Vec<bool> {
    let mut is_free = vec![false; tree.tokens.len()];
    let running = tree.statements.iter().filter(|statement| !matches!(statement.kind, StatementKind::Label(_)));
    let children = running.flat_map(|statement| statement.kind.children());
    for child in children.chain(tree.items.iter().flat_map(|item| item.kind.children())) {
        if let Node::Expression(root) = child {
            is_free[tree[root].range.clone()].fill(true);
        }
    }
    for expression in &tree.expressions {
        match &expression.kind {
            ExpressionKind::Call { name, arguments } if name.text.ends_with("Offset") => {
                for offset in arguments.iter().skip(2) {
                    is_free[tree[*offset].range.clone()].fill(false);
                }
            }
            ExpressionKind::Constructor { ty, arguments } if ty.length.is_some() => {
                let first = arguments.first().map_or(expression.range.end, |first| tree[*first].range.start);
                is_free[expression.range.start + 1..first].fill(false);
            }
            _ => {}
        }
    }
    // From the last token back, so that a needed constant is known before its own value is reached.
    let by_symbol: HashMap<SymbolId, _> = constants.iter().map(|variable| (variable.symbol, variable)).collect();
    for at in (0..tree.tokens.len()).rev() {
        if !is_free[at]
            && let Meaning::Uses(symbol) = tree.meaning(at)
            && let Some(needed) = by_symbol.get(&symbol)
        {
            is_free[needed.statement.clone()].fill(false);
        }
    }
    is_free
}
