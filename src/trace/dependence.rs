//! Which expressions are the same for every pixel. A variable counts as the most that it ever depends on, so an
//! expression may be taken to vary when it does not, but never the other way round.

use std::collections::HashMap;

use super::variables::{Writes, whole};
use crate::glsl::Tree;
use crate::glsl::tree::{
    Expression, ExpressionId, ExpressionKind, Function, Meaning, Node, Statement, StatementKind, Storage, SymbolId,
    SymbolKind,
};

/// Each round carries what is known through one more call, or one more turn of a loop.
const MAX_ROUNDS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependence {
    /// A driver works it out as it compiles, once it has unrolled the loops.
    #[default]
    Constant,
    Uniform,
    Pixel,
}

/// For each of the tree's expressions.
pub fn dependences(tree: &Tree<'_>) -> Vec<Dependence> {
    let mut solver = Solver::new(tree);
    for _ in 0..MAX_ROUNDS {
        if !solver.round() {
            return solver.expressions;
        }
    }
    vec![Dependence::Pixel; tree.expressions.len()]
}

struct Solver<'t, 'a> {
    tree: &'t Tree<'a>,
    writes: Writes<'t, 'a>,
    functions: HashMap<SymbolId, &'t Function<'a>>,
    /// By the token at which it begins: each expression that is part of no other, and its statement.
    roots: HashMap<usize, &'t Statement<'a>>,
    expressions: Vec<Dependence>,
    /// For a function, that of its result.
    symbols: HashMap<SymbolId, Dependence>,
    branching: Vec<Branching>,
    has_risen: bool,
}

/// What decides which parts of a statement run.
#[derive(Clone, Copy, Default)]
struct Branching {
    own: Dependence,
    /// Of the statement and all those inside it.
    inner: Dependence,
    /// Whether it holds a `break`, a `continue` or a `return`.
    has_jump: bool,
}

impl<'t, 'a> Solver<'t, 'a> {
    fn new(tree: &'t Tree<'a>) -> Self {
        let mut roots = HashMap::new();
        for statement in &tree.statements {
            for child in statement.kind.children() {
                if let Node::Expression(root) = child {
                    roots.insert(tree[root].range.start, statement);
                }
            }
        }
        Self {
            tree,
            writes: Writes::of(tree),
            functions: tree.functions().map(|(function, _)| (function.symbol, function)).collect(),
            roots,
            expressions: vec![Dependence::Constant; tree.expressions.len()],
            symbols: HashMap::new(),
            branching: vec![Branching::default(); tree.statements.len()],
            has_risen: false,
        }
    }

    /// Returns whether anything was learnt.
    fn round(&mut self) -> bool {
        let tree = self.tree;
        let locals = tree.statements.iter().flat_map(Statement::variables);
        let mut initialised = HashMap::new();
        for variable in tree.globals().chain(locals) {
            initialised.extend(variable.initializer.map(|value| (self.index(&tree[value]), variable.symbol)));
        }
        for (index, expression) in tree.expressions.iter().enumerate() {
            let dependence = self.evaluate(expression);
            self.has_risen |= dependence > self.expressions[index];
            self.expressions[index] = dependence;
            if let Some(symbol) = initialised.get(&index) {
                self.raise(*symbol, dependence);
            }
            self.follow_writes(expression);
        }
        for statement in &tree.statements {
            self.follow_branches(statement);
        }
        for (function, body) in tree.functions() {
            self.follow_returns(function, body);
        }
        std::mem::take(&mut self.has_risen)
    }

    fn evaluate(&mut self, expression: &Expression<'a>) -> Dependence {
        let operands = expression.kind.operands();
        let most = operands.iter().map(|operand| self.of(*operand)).max().unwrap_or_default();
        match (&expression.kind, self.tree.meaning(expression.range.start)) {
            (ExpressionKind::Name(_), Meaning::Uses(symbol)) => match self.tree[symbol].kind {
                SymbolKind::Variable(Storage::Uniform) => Dependence::Uniform,
                SymbolKind::Variable(Storage::Plain | Storage::Const) | SymbolKind::Parameter(_) => self.known(symbol),
                _ => Dependence::Pixel,
            },
            (ExpressionKind::Name(_), _) => Dependence::Pixel,
            (ExpressionKind::Call { .. }, Meaning::Uses(symbol)) => {
                let parameters = self.functions.get(&symbol).map_or(&[][..], |function| &function.parameters);
                for (parameter, argument) in parameters.iter().zip(operands) {
                    self.raise(parameter.symbol, self.of(argument));
                }
                most.max(self.known(symbol))
            }
            _ => most,
        }
    }

    fn follow_writes(&mut self, expression: &Expression<'a>) {
        let tree = self.tree;
        for target in self.writes.targets(expression) {
            let Meaning::Uses(symbol) = tree.meaning(whole(tree, target).range.start) else { continue };
            let mut root = expression;
            while let Some(parent) = root.parent {
                root = &tree[parent];
            }
            // What a function leaves in a global or an `out` argument is not followed.
            let is_followed = !tree[symbol].is_global && !matches!(expression.kind, ExpressionKind::Call { .. });
            let dependence = match self.roots.get(&root.range.start) {
                Some(statement) if is_followed => {
                    self.expressions[self.index(root)].max(self.steering(statement, tree.index_of(tree[symbol].name)))
                }
                _ => Dependence::Pixel,
            };
            self.raise(symbol, dependence);
        }
    }

    /// What decides how often a statement runs in the life of the variable that is declared at a token.
    fn steering(&self, statement: &Statement<'a>, declared: usize) -> Dependence {
        let mut most = Dependence::Constant;
        for outer in std::iter::once(statement).chain(self.tree.ancestors(statement)) {
            let Branching { own, inner, has_jump } = self.branching[self.place(outer)];
            if outer.range.contains(&declared) {
                // A loop's counter is the same for all the pixels that reach a turn.
                return most.max(own.min(Dependence::Uniform));
            }
            let can_be_left = has_jump && (outer.is_loop() || matches!(outer.kind, StatementKind::Switch { .. }));
            most = most.max(if can_be_left { inner } else { own });
        }
        most
    }

    /// After the statements inside it.
    fn follow_branches(&mut self, statement: &Statement<'a>) {
        use StatementKind::{Break, Continue, Do, For, If, Return, Switch, While};
        let own = match statement.kind {
            If { ref branches, .. } => branches.iter().map(|(condition, _)| self.of(*condition)).max(),
            For { condition, .. } => condition.map(|condition| self.of(condition)),
            While { condition, .. } | Do { condition, .. } | Switch { value: condition, .. } => {
                Some(self.of(condition))
            }
            _ => None,
        };
        let own = own.unwrap_or_default();
        let mut branching =
            Branching { own, inner: own, has_jump: matches!(statement.kind, Break | Continue | Return(_)) };
        for child in statement.kind.children() {
            if let Node::Statement(child) = child {
                let inside = self.branching[self.place(&self.tree[child])];
                branching.inner = branching.inner.max(inside.inner);
                branching.has_jump |= inside.has_jump;
            }
        }
        let place = self.place(statement);
        self.branching[place] = branching;
    }

    fn follow_returns(&mut self, function: &Function<'a>, body: &Statement<'a>) {
        let mut count = 0;
        for statement in self.tree.statements_in(body) {
            if let StatementKind::Return(Some(value)) = statement.kind {
                self.raise(function.symbol, self.of(value));
                count += 1;
            }
        }
        if count > 1 {
            self.raise(function.symbol, self.branching[self.place(body)].inner);
        }
    }

    fn raise(&mut self, symbol: SymbolId, dependence: Dependence) {
        if dependence > self.known(symbol) {
            self.symbols.insert(symbol, dependence);
            self.has_risen = true;
        }
    }

    fn known(&self, symbol: SymbolId) -> Dependence {
        self.symbols.get(&symbol).copied().unwrap_or_default()
    }

    fn of(&self, expression: ExpressionId) -> Dependence {
        self.expressions[self.index(&self.tree[expression])]
    }

    fn index(&self, expression: &Expression<'a>) -> usize {
        self.tree.expressions.element_offset(expression).expect("the expression is one of this tree's")
    }

    fn place(&self, statement: &Statement<'a>) -> usize {
        self.tree.statements.element_offset(statement).expect("the statement is one of this tree's")
    }
}

#[cfg(test)]
mod tests {
    use super::Dependence::{Constant, Pixel, Uniform};
    use super::*;
    use crate::glsl::lex_str;

    /// That of `x` once the statements have run.
    fn of_x(statements: &str) -> Dependence {
        let tokens = lex_str(&format!(
            "uniform Knobs {{ float time; }}; in vec2 uv; float shared;
             float twice (float a) {{ return a * 2.0; }}
             float side (float a) {{ if (uv.x > a) return 1.0; return 0.0; }}
             void fill (out float a) {{ a = uv.x; shared = uv.y; }}
             void main () {{ float x = 0.0; {statements} x; }}"
        ));
        dependences(&Tree::parse(&tokens)).pop().unwrap()
    }

    #[test]
    fn a_value_depends_on_what_it_is_made_of_and_on_what_chooses_it() {
        for (statements, wanted) in [
            ("for (int i = 0; i < 4; i++) x += cos(float(i));", Constant),
            ("x = twice(sin(time));", Uniform),
            ("if (time > 1.0) x = 1.0;", Uniform),
            ("for (float i = 0.0; i < time; i++) x = i;", Uniform),
            ("x = gl_FragCoord.x;", Pixel),
            ("x = twice(uv.x);", Pixel),
            ("x = side(time);", Pixel),
            ("fill(x);", Pixel),
            ("x = shared;", Pixel),
            ("if (uv.x > 0.5) x = time;", Pixel),
            ("uv.x > 0.5 ? x = time : 0.0;", Pixel),
            ("for (int i = 0; i < 4; i++) { if (uv.x > 0.5) break; x += time; }", Pixel),
            ("float y = 0.0; for (int i = 0; i < 4; i++) { x = y; y = uv.x; }", Pixel),
            ("vec2 v = vec2(0.0); v[int(uv.x)] = 1.0; x = v.x;", Pixel),
        ] {
            assert_eq!(of_x(statements), wanted, "{statements}");
        }
    }
}
