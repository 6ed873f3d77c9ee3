//! Finds the values that grow with the time, and where each is added to something that needs its small digits.

use std::collections::HashSet;

use crate::fix::code::Code;
use crate::fix::flow::{Name, name_at};
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind as E, Meaning, Storage, SymbolKind};
use crate::glsl::{Kind, Type};
use crate::source::Span;

pub const FULL_TURN: &str = "6.2831853";
/// How many calls deep a clock is followed.
const MAX_CALL_DEPTH: usize = 8;

/// A growing value where it meets one that varies over the picture.
pub struct Site {
    pub span: Span,
    /// Whether it needs parentheses to be divided. A macro may stand for a sum.
    pub is_sum: bool,
    /// After how much of it the result repeats, if the code round it shows that.
    pub period: Option<String>,
}

pub struct Clocks<'a> {
    code: &'a Code<'a>,
    names: HashSet<Name>,
    /// For each expression.
    grows: Vec<bool>,
}

impl<'a> Clocks<'a> {
    pub fn of(code: &'a Code<'a>) -> Self {
        let mut clocks = Self { code, names: HashSet::new(), grows: vec![false; code.tree.expressions.len()] };
        for _ in 0..MAX_CALL_DEPTH {
            let known = clocks.names.len();
            for (index, expression) in code.tree.expressions.iter().enumerate() {
                clocks.grows[index] = clocks.is_growing(expression);
            }
            clocks.add_names();
            if clocks.names.len() == known {
                break;
            }
        }
        clocks
    }

    /// Each read of the engine's clock.
    pub fn reads(&self) -> Vec<Span> {
        let reads = self.code.tree.expressions.iter().filter(|expression| self.is_read(expression));
        reads.map(|expression| self.code.span(&expression.range)).collect()
    }

    pub fn sites(&self) -> Vec<Site> {
        let (code, tree) = (self.code, &self.code.tree);
        let (mut sites, mut added_to) = (Vec::new(), HashSet::new());
        for (expression, grows) in tree.expressions.iter().zip(&self.grows) {
            if *grows || expression.range.is_empty() || !code.is_live(expression.range.start) {
                continue;
            }
            let terms = match &expression.kind {
                E::Binary { left, operator, right } if operator.is("+") || operator.is("-") => vec![*left, *right],
                E::Assignment { target, operator, value } if operator.is("+=") || operator.is("-=") => {
                    added_to.extend(name_at(code, tree[*target].range.start));
                    vec![*value]
                }
                E::Constructor { arguments, .. } => arguments.clone(),
                _ => continue,
            };
            for term in terms.into_iter().filter(|term| self.grows(*term)) {
                sites.push(self.site(term));
            }
        }
        for variable in tree.statements.iter().flat_map(|statement| statement.variables()) {
            if let Some(value) = variable.initializer.filter(|value| self.grows(*value))
                && name_at(code, tree.index_of(variable.name)).is_some_and(|name| added_to.contains(&name))
            {
                sites.push(self.site(value));
            }
        }
        sites
    }

    /// The numbers that the code takes remainders of.
    pub fn divisors(&self) -> Vec<String> {
        let mut divisors = Vec::new();
        for expression in &self.code.tree.expressions {
            if let E::Call { name, arguments } = &expression.kind
                && let [_, divisor] = arguments[..]
                && let E::Literal(number) = self.code.tree[divisor].kind
                && name.is("mod")
            {
                divisors.push(number.text.to_string());
            }
        }
        divisors
    }

    fn site(&self, term: ExpressionId) -> Site {
        let (tree, bare) = (&self.code.tree, self.bare(term));
        let is_sum = matches!(bare.kind, E::Binary { operator, .. } if operator.is("+") || operator.is("-"))
            || bare.range.clone().any(|at| tree.symbol_at(at).is_some_and(|symbol| symbol.kind == SymbolKind::Macro));
        Site { span: self.code.span(&bare.range), is_sum, period: self.period(term) }
    }

    fn grows(&self, expression: ExpressionId) -> bool {
        let tree = &self.code.tree;
        tree.expressions.element_offset(&tree[expression]).is_some_and(|index| self.grows[index])
    }

    /// All of `cc_time` grows but `y`, the length of a frame.
    fn is_read(&self, expression: &Expression<'_>) -> bool {
        match &self.code.tree.tokens[expression.range.clone()] {
            [time, dot, field] => time.is("cc_time") && dot.is(".") && !field.text.contains(['y', 'g', 't']),
            [time, open, index, _] => time.is("cc_time") && open.is("[") && !index.is("1"),
            _ => false,
        }
    }

    fn is_growing(&self, expression: &Expression<'_>) -> bool {
        let is_sum = |terms: &[ExpressionId]| {
            terms.iter().any(|term| self.grows(*term))
                && terms.iter().all(|term| self.grows(*term) || self.is_steady(*term))
        };
        match &expression.kind {
            _ if self.is_read(expression) => true,
            E::Name(_) => name_at(self.code, expression.range.start).is_some_and(|name| self.names.contains(&name)),
            E::Group(inner) | E::Prefix { operand: inner, .. } | E::Field { base: inner, .. } => self.grows(*inner),
            E::Binary { left, operator, right } => match operator.text.as_str() {
                "*" => self.grows(*left) || self.grows(*right),
                "/" => self.grows(*left),
                "+" | "-" => is_sum(&[*left, *right]),
                _ => false,
            },
            E::Constructor { arguments, .. } => is_sum(arguments),
            _ => false,
        }
    }

    fn add_names(&mut self) {
        let (code, tree) = (self.code, &self.code.tree);
        let mut holders = Vec::new();
        for variable in tree.statements.iter().flat_map(|statement| statement.variables()) {
            if variable.initializer.is_some_and(|value| self.grows(value)) {
                holders.push(variable.name);
            }
        }
        for (expression, grows) in tree.expressions.iter().zip(&self.grows) {
            match &expression.kind {
                E::Assignment { target, operator, value } if operator.is("=") && self.grows(*value) => {
                    if let E::Name(name) = tree[*target].kind {
                        holders.push(name);
                    }
                }
                E::Call { name, arguments } if arguments.iter().any(|argument| self.grows(*argument)) => {
                    for callee in code.routines.iter().filter(|routine| routine.name.text == name.text) {
                        let pairs = callee.parameters.iter().flatten().zip(arguments);
                        holders.extend(pairs.filter(|(_, value)| self.grows(**value)).map(|(parameter, _)| *parameter));
                    }
                }
                _ if *grows && expression.parent.is_none() => {
                    let macros =
                        code.routines.iter().filter(|routine| routine.macro_body.as_ref() == Some(&expression.range));
                    holders.extend(macros.map(|routine| routine.name));
                }
                _ => {}
            }
        }
        self.names.extend(holders.into_iter().filter_map(|token| name_at(code, tree.index_of(token))));
    }

    /// Whether it is made of numbers, constants and uniforms alone.
    fn is_steady(&self, expression: ExpressionId) -> bool {
        let tree = &self.code.tree;
        tree[expression].range.clone().all(|at| match tree.meaning(at) {
            Meaning::None => true,
            Meaning::Free => !tree.tokens[at].is("cc_time") && !tree.tokens[at].text.starts_with("gl_"),
            Meaning::Declares(symbol) | Meaning::Uses(symbol) => match tree[symbol].kind {
                SymbolKind::Variable(storage) => matches!(storage, Storage::Const | Storage::Uniform),
                SymbolKind::Macro => !self.names.contains(&Name::Global(tree.tokens[at].text.clone())),
                _ => false,
            },
        })
    }

    /// Climbs through sums and steady factors, to a function that repeats.
    fn period(&self, term: ExpressionId) -> Option<String> {
        let tree = &self.code.tree;
        let is_number =
            |id: ExpressionId| self.is_steady(id) && (tree[id].ty == Type::FLOAT || !tree[id].ty.is_known());
        let (mut inner, mut scaling) = (term, String::new());
        loop {
            let outer = tree[inner].parent?;
            match &tree[outer].kind {
                E::Group(_) | E::Prefix { .. } | E::Constructor { .. } | E::Field { .. } => {}
                E::Binary { left, operator, right } => {
                    let other = if *left == inner { *right } else { *left };
                    match operator.text.as_str() {
                        "+" | "-" => {}
                        "*" if is_number(other) => scaling += &format!(" / {}", self.never_zero(other)),
                        "/" if other == *right && is_number(other) => {
                            scaling += &format!(" * {}", self.never_zero(other))
                        }
                        _ => return None,
                    }
                }
                E::Call { name, arguments } => {
                    let period = match (name.text.as_str(), &arguments[..]) {
                        ("sin" | "cos" | "tan", _) => FULL_TURN.into(),
                        ("fract", _) => "1.0".into(),
                        ("mod", [_, divisor]) if *divisor != inner && is_number(*divisor) => self.never_zero(*divisor),
                        _ => return None,
                    };
                    return Some(period + &scaling);
                }
                _ => return None,
            }
            inner = outer;
        }
    }

    /// A material may set a factor to zero, and a period must stay a number.
    fn never_zero(&self, factor: ExpressionId) -> String {
        match self.code.tree.tokens_of(factor) {
            [number] if number.kind == Kind::Number && number.text.parse() != Ok(0.0) => number.text.to_string(),
            _ => format!("max(abs({}), 1e-4)", self.code.span(&self.bare(factor).range).text()),
        }
    }

    /// Without its parentheses.
    fn bare(&self, expression: ExpressionId) -> &'a Expression<'a> {
        match self.code.tree[expression].kind {
            E::Group(inner) => self.bare(inner),
            _ => &self.code.tree[expression],
        }
    }
}
