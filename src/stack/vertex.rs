//! Parts a layer's vertex function into the statements that fill its varyings and those that place the quad.

use std::collections::HashSet;
use std::ops::Range;

use super::code::Reach;
use crate::frame;
use crate::glsl::tree::{ExpressionKind, Statement, StatementKind, Storage, SymbolKind};
use crate::glsl::{Kind, Tree, words};

pub struct VertexFunction<'t, 'a> {
    tree: &'t Tree<'a>,
    reach: &'t Reach<'t, 'a>,
    statements: Vec<&'t Statement<'a>>,
    /// The expression that it returns. A `main` sets `gl_Position` instead.
    pub result: Option<Range<usize>>,
}

impl<'t, 'a> VertexFunction<'t, 'a> {
    /// Nothing if it can return early, and so has to be called whole.
    pub fn new(tree: &'t Tree<'a>, reach: &'t Reach<'t, 'a>, entry: &str) -> Option<Self> {
        let (_, body) =
            tree.functions().find(|(function, _)| function.name.is(entry) && function.parameters.is_empty())?;
        let mut statements = tree.block_statements(body);
        let mut result = None;
        if let Some(Statement { kind: StatementKind::Return(value), .. }) = statements.last() {
            result = value.map(|value| tree[value].range.clone());
            statements.pop();
        }
        let mut inner = statements.iter().flat_map(|statement| tree.statements_in(statement));
        if inner.any(|statement| matches!(statement.kind, StatementKind::Return(_))) {
            return None;
        }
        statements.retain(|statement| !tree.tokens[statement.range.start].is("fxReadFrame"));
        Some(Self { tree, reach, statements, result })
    }

    /// The statements that these variables depend on.
    pub fn statements_for(&self, mut needed: HashSet<&'a str>) -> Vec<Range<usize>> {
        let mut kept = Vec::new();
        for statement in self.statements.iter().rev() {
            if !self.written_by(statement).is_disjoint(&needed) {
                needed.extend(self.variables_in(&statement.range));
                kept.push(statement.range.clone());
            }
        }
        kept.reverse();
        kept
    }

    pub fn placing_statements(&self) -> Vec<Range<usize>> {
        let needed =
            self.result.as_ref().map_or_else(|| HashSet::from(["gl_Position"]), |result| self.variables_in(result));
        self.statements_for(needed)
    }

    /// Whether it does more to the position than to multiply it by the engine's matrices.
    pub fn may_move_the_quad(&self) -> bool {
        let mut code = self.placing_statements();
        code.extend(self.result.clone());
        self.reach.closure(&code).into_iter().flatten().any(|at| {
            let (token, word) = (&self.tree.tokens[at], self.tree.tokens[at].text.as_str());
            let is_input = self
                .tree
                .symbol_at(at)
                .is_some_and(|symbol| symbol.is_global && matches!(symbol.kind, SymbolKind::Variable(_)));
            match token.kind {
                Kind::Number => word.parse() != Ok(1.0_f32),
                Kind::Symbol => word.starts_with(['+', '-', '/']),
                _ if is_input => !matches!(word, "a_position" | "fxPosition") && !word.starts_with("cc_mat"),
                _ => words::is_builtin_function(word),
            }
        })
    }

    /// With those of the functions that the code calls.
    fn variables_in(&self, range: &Range<usize>) -> HashSet<&'a str> {
        let is_variable = |at: &usize| {
            self.tree.tokens[*at].is("gl_Position")
                || self.tree.symbol_at(*at).is_some_and(|symbol| matches!(symbol.kind, SymbolKind::Variable(_)))
        };
        let code = self.reach.closure(std::slice::from_ref(range)).into_iter().flatten();
        code.filter(is_variable).map(|at| self.tree.tokens[at].text.as_str()).collect()
    }

    /// A function of the author's may write whatever it is given or can see.
    fn written_by(&self, statement: &Statement<'a>) -> HashSet<&'a str> {
        let tree = self.tree;
        let mut written: HashSet<&str> =
            statement.variables().iter().map(|variable| variable.name.text.as_str()).collect();
        let first = tree.expressions.partition_point(|expression| expression.range.end <= statement.range.start);
        for expression in tree.expressions[first..].iter().take_while(|inner| inner.range.end <= statement.range.end) {
            let target = match &expression.kind {
                ExpressionKind::Assignment { target, .. } => target,
                ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operand, operator }
                    if operator.is("++") || operator.is("--") =>
                {
                    operand
                }
                ExpressionKind::Call { name, .. }
                    if name.is("modf")
                        || (tree.symbol_at(expression.range.start).is_some() && !frame::is_in_own_code(&name.text)) =>
                {
                    written.extend(self.variables_in(&expression.range));
                    continue;
                }
                _ => continue,
            };
            written
                .extend(tree.tokens_of(*target).iter().find(|token| token.is_word()).map(|token| token.text.as_str()));
        }
        // Nothing writes these, however often they are passed on.
        for input in tree
            .globals()
            .filter(|variable| matches!(variable.storage(), Storage::In | Storage::Uniform | Storage::Const))
        {
            written.remove(input.name.text.as_str());
        }
        written
    }
}
