//! A `main` beside `mainImage`. Most only stand in for Shadertoy, as the wrapper does, but some work on the result.

use super::port::MAIN_IMAGE;
use crate::glsl::tree::{Expression, ExpressionKind};
use crate::glsl::{Token, Tree};

pub struct OwnMain<'a> {
    pub name: &'a Token,
    /// It works on what `mainImage` gives, under no `#if`.
    pub must_run: bool,
    pub computes: bool,
}

impl<'a> OwnMain<'a> {
    pub fn of(tree: &'a Tree<'a>) -> Option<Self> {
        let (function, body) = tree.functions().find(|(function, _)| function.name.is("main"))?;
        let inside = || tree.expressions.iter().filter(|expression| body.range.contains(&expression.range.start));
        let is_call =
            |own: &&Expression<'_>| matches!(own.kind, ExpressionKind::Call { name, .. } if name.is(MAIN_IMAGE));
        let call = inside().find(is_call);
        let work: Vec<_> = inside().filter(|own| !is_call(own) && computes(own)).collect();
        let works_on_result = call.is_some_and(|call| work.iter().any(|own| own.range.start >= call.range.end));
        let is_always_there = tree.outline.branch_at(tree.index_of(function.name)).is_none();
        Some(Self { name: function.name, must_run: works_on_result && is_always_there, computes: !work.is_empty() })
    }
}

/// Whether it does more than hand a value on.
fn computes(expression: &Expression<'_>) -> bool {
    match expression.kind {
        ExpressionKind::Assignment { operator, .. } => !operator.is("="),
        ExpressionKind::Field { name, .. } => {
            !["xy", "st", "rgb", "xyz", "rgba", "xyzw", "a", "w"].contains(&name.text.as_str())
        }
        ExpressionKind::Binary { .. }
        | ExpressionKind::Prefix { .. }
        | ExpressionKind::Choice { .. }
        | ExpressionKind::Call { .. } => true,
        _ => false,
    }
}
