//! Puts a guard from `guards.glsl` in place of each operation that may be undefined.

use super::code::{is_authors, span_of};
use super::patch::Patch;
use super::readying::returned_type;
use super::variables::{components, is_repeatable, leaves};
use crate::glsl::tree::{
    Expression, ExpressionId, ExpressionKind, Meaning, Statement, StatementKind, Storage, Variable,
};
use crate::glsl::{Origin, Scalar, Token, Tree, Type, ValueType, join};
use crate::source::{Diagnostic, Span};
use crate::words::{Text, text};

#[derive(Clone, Debug, PartialEq)]
pub enum Undefined {
    Root,
    Logarithm,
    Power,
    OutOfDomain { function: String },
    Angle,
    Direction,
    Division,
    IntegerDivision,
    Edges,
    Bounds,
    Unwritten { name: String },
    NoReturn { name: String },
    NotFinite,
}

impl Undefined {
    pub fn message(&self) -> Text {
        match self {
            Self::Root => text!(undefined_root),
            Self::Logarithm => text!(undefined_logarithm),
            Self::Power => text!(undefined_power),
            Self::OutOfDomain { function } => text!(undefined_out_of_domain, function),
            Self::Angle => text!(undefined_angle),
            Self::Direction => text!(undefined_direction),
            Self::Division | Self::IntegerDivision => text!(undefined_division),
            Self::Edges => text!(undefined_edges),
            Self::Bounds => text!(undefined_bounds),
            Self::Unwritten { name } => text!(undefined_unwritten, name),
            Self::NoReturn { name } => text!(undefined_no_return, name),
            Self::NotFinite => text!(undefined_not_finite),
        }
    }

    pub fn cure(&self) -> Text {
        match self {
            Self::Root | Self::Logarithm | Self::Division => text!(undefined_floor_help),
            Self::IntegerDivision => text!(undefined_integer_help),
            Self::Power => text!(undefined_power_help),
            Self::OutOfDomain { .. } | Self::NotFinite => text!(undefined_clamp_help),
            Self::Angle | Self::Direction => text!(undefined_nudge_help),
            Self::Edges => text!(undefined_edges_help),
            Self::Bounds => text!(undefined_bounds_help),
            Self::Unwritten { .. } | Self::NoReturn { .. } => text!(undefined_unwritten_help),
        }
    }
}

pub struct Guard {
    pub cause: Undefined,
    pub span: Span,
}

/// The guarded program. Its guards are numbered on from those in `guards`, and added to them.
///
/// `checks_every_value` is for the NaNs and infinities that come from no one operation, such as by overflow.
pub fn guard(
    fragment: &[Token],
    vertex: &[Token],
    checks_every_value: bool,
    guards: &mut Vec<Guard>,
) -> Result<Vec<Token>, Diagnostic> {
    let tree = &Tree::parse(fragment);
    let mut guarding = Guarding { tree, patch: Patch::new(tree), guards };
    guarding.patch.declare(include_str!("guards.glsl"));
    for expression in &tree.expressions {
        if guarding.patch.constants.is_free(expression) {
            guarding.operation(expression);
        }
    }
    if checks_every_value {
        guarding.values();
    }
    guarding.unwritten(&Tree::parse(vertex));
    let exposed: Vec<_> = (0..4).map(|index| format!("_probeExposed(color[{index}])")).collect();
    guarding.patch.finish(&format!("return vec4({});", exposed.join(", ")))
}

struct Guarding<'t, 'a> {
    tree: &'t Tree<'a>,
    patch: Patch<'t, 'a>,
    guards: &'t mut Vec<Guard>,
}

impl<'a> Guarding<'_, 'a> {
    fn add(&mut self, cause: Undefined, span: Span) -> usize {
        self.guards.push(Guard { cause, span });
        self.guards.len() - 1
    }

    fn operation(&mut self, expression: &Expression<'a>) {
        let (tree, range) = (self.tree, expression.range.clone());
        match expression.kind {
            ExpressionKind::Binary { left, operator, right } => {
                if let Some((stand_in, cause)) = division(&operator.text, expression.ty)
                    && let Some(call) = self.call(stand_in, cause, operator, expression, &[left, right])
                {
                    self.patch.replace(tree.index_of(operator), ",");
                    self.patch.wrap(range, call, ")");
                }
            }
            ExpressionKind::Assignment { target, operator, value } => {
                if let Some((stand_in, cause)) = division(operator.text.trim_end_matches('='), expression.ty)
                    && is_repeatable(tree, &tree[target])
                    && let Some(call) = self.call(stand_in, cause, operator, expression, &[target, value])
                {
                    self.patch.replace(tree.index_of(operator), &format!("= {call}{},", join(tree.tokens_of(target))));
                    self.patch.wrap(range, "", ")");
                }
            }
            ExpressionKind::Call { name, ref arguments } if tree.meaning(range.start) == Meaning::Free => {
                if let Some((stand_in, cause)) = stand_in(&name.text, arguments.len())
                    && let Some(call) = self.call(stand_in, cause, name, expression, arguments)
                {
                    self.patch.replace(range.start, &call);
                    self.patch.replace(range.start + 1, "");
                }
            }
            _ => {}
        }
    }

    /// The start of the call that stands for an operation, unless that needs no guard.
    fn call(
        &mut self,
        stand_in: &str,
        cause: Undefined,
        token: &Token,
        expression: &Expression<'a>,
        arguments: &[ExpressionId],
    ) -> Option<String> {
        let tree = self.tree;
        let known: Vec<_> = arguments.iter().map(|argument| self.patch.constants.value(&tree[*argument])).collect();
        if token.origin == Origin::Generated || is_always_defined(&cause, &known) {
            return None;
        }
        let guarded = |ty: Type| match cause {
            Undefined::IntegerDivision => {
                ty.value().filter(|value| Some(value.scalar) == expression.ty.value().map(|result| result.scalar))
            }
            _ => floats(ty),
        };
        let types: Vec<_> = arguments.iter().map(|argument| guarded(tree[*argument].ty)).collect::<Option<_>>()?;
        self.patch.declare(for_vectors(stand_in, guarded(expression.ty)?, &types));
        let guard = self.add(cause, span_of(&tree.tokens[expression.range.clone()]));
        Some(format!("_probeEach{stand_in}({guard}, "))
    }

    /// Each value that is stored or returned.
    fn values(&mut self) {
        let tree = self.tree;
        let variables = tree.globals().chain(tree.statements.iter().flat_map(Statement::variables));
        let mut values: Vec<ExpressionId> = variables.filter_map(|variable| variable.initializer).collect();
        for statement in &tree.statements {
            if let StatementKind::Return(Some(value)) = statement.kind {
                values.push(value);
            }
        }
        for expression in &tree.expressions {
            if let ExpressionKind::Assignment { value, .. } = expression.kind {
                values.push(value);
            }
        }
        for value in values.into_iter().map(|value| &tree[value]) {
            if let Some(ty) = floats(value.ty)
                && self.patch.constants.is_free(value)
            {
                self.patch.declare(for_vectors("Finite", ty, &[ty]));
                let guard = self.add(Undefined::NotFinite, span_of(&tree.tokens[value.range.clone()]));
                self.patch.wrap(value.range.clone(), format!("_probeEachFinite({guard}, ("), "))");
            }
        }
    }

    /// Gives whatever starts with no value one from a guard.
    fn unwritten(&mut self, vertex: &Tree<'_>) {
        let tree = self.tree;
        for (function, body) in tree.functions() {
            for statement in tree.statements_in(body) {
                self.locals(statement);
            }
            let mut start = if function.name.is("main") { self.globals(vertex) } else { String::new() };
            for parameter in function.parameters.iter().filter(|parameter| parameter.storage() == Storage::Out) {
                start += &self.fill(parameter.name, parameter.resolved);
            }
            let last = tree.block_statements(body).pop();
            let mut end = String::new();
            if tree[function.symbol].ty.value().is_some()
                && !last.is_some_and(|last| matches!(last.kind, StatementKind::Return(_)))
            {
                let guard =
                    self.add(Undefined::NoReturn { name: function.name.text.to_string() }, function.name.span.clone());
                end = format!("return {}(_probeUnwritten({guard}));", returned_type(tree, function));
            }
            self.patch.wrap(body.range.start + 1..body.range.end - 1, start, end);
        }
    }

    fn locals(&mut self, statement: &Statement<'a>) {
        let is_in_block =
            statement.parent.is_some_and(|parent| matches!(self.tree[parent].kind, StatementKind::Block(_)));
        for variable in statement.variables().iter().filter(|variable| is_unwritten(variable)) {
            if let Some(ty) = variable.resolved.value() {
                let guard = self.add_unwritten(variable.name);
                self.patch.wrap(variable.declarator.clone(), "", format!("= {ty}(_probeUnwritten({guard}))"));
            } else if is_in_block {
                let filling = self.fill(variable.name, variable.resolved);
                self.patch.wrap(statement.range.clone(), "", filling);
            }
        }
    }

    /// Statements for the plain globals, the outputs, and the varyings that the vertex program only declares.
    fn globals(&mut self, vertex: &Tree<'_>) -> String {
        let (tree, in_fragment, in_vertex) = (self.tree, self.tree.global_mentions(), vertex.global_mentions());
        let mut code = String::new();
        for variable in tree.globals().filter(|variable| is_unwritten(variable)) {
            let name = variable.name.text.as_str();
            let is_unfilled = match variable.storage() {
                Storage::In | Storage::Varying => in_vertex.get(name) == Some(&1) && in_fragment.get(name) > Some(&1),
                storage => matches!(storage, Storage::Plain | Storage::Out),
            };
            if is_unfilled {
                code += &self.fill(variable.name, variable.resolved);
            }
        }
        if let Some(output) = tree.tokens.iter().find(|token| token.is("gl_FragColor")) {
            code += &self.fill(output, Type::vector(Scalar::Float, 4));
        }
        code
    }

    /// Statements that set all of a variable.
    fn fill(&mut self, name: &Token, ty: Type) -> String {
        let Some(leaves) = leaves(self.tree, &name.text, ty) else { return String::new() };
        let guard = self.add_unwritten(name);
        leaves.iter().map(|(code, ty)| format!("{code} = {ty}(_probeUnwritten({guard}));")).collect()
    }

    fn add_unwritten(&mut self, name: &Token) -> usize {
        self.add(Undefined::Unwritten { name: name.text.to_string() }, name.span.clone())
    }
}

fn is_unwritten(variable: &Variable<'_>) -> bool {
    variable.initializer.is_none() && is_authors(variable.name)
}

/// A float or a vector of them.
fn floats(ty: Type) -> Option<ValueType> {
    ty.value().filter(|ty| ty.scalar == Scalar::Float && ty.columns == 1)
}

/// The end of the name that an operator's guard has.
fn division(operator: &str, result: Type) -> Option<(&'static str, Undefined)> {
    Some(match (operator, result.value()?.scalar) {
        ("/", Scalar::Float) => ("Divide", Undefined::Division),
        ("/", Scalar::Int) => ("DivideInt", Undefined::IntegerDivision),
        ("/", Scalar::Uint) => ("DivideUint", Undefined::IntegerDivision),
        ("%", Scalar::Int) => ("ModInt", Undefined::IntegerDivision),
        ("%", Scalar::Uint) => ("ModUint", Undefined::IntegerDivision),
        _ => return None,
    })
}

/// The end of the name that a built-in function's guard has.
fn stand_in(function: &str, arguments: usize) -> Option<(&'static str, Undefined)> {
    let out_of_domain = Undefined::OutOfDomain { function: function.into() };
    Some(match (function, arguments) {
        ("sqrt", 1) => ("Sqrt", Undefined::Root),
        ("inversesqrt", 1) => ("InverseSqrt", out_of_domain),
        ("log", 1) => ("Log", Undefined::Logarithm),
        ("log2", 1) => ("Log2", Undefined::Logarithm),
        ("pow", 2) => ("Pow", Undefined::Power),
        ("asin", 1) => ("Asin", out_of_domain),
        ("acos", 1) => ("Acos", out_of_domain),
        ("acosh", 1) => ("Acosh", out_of_domain),
        ("atanh", 1) => ("Atanh", out_of_domain),
        ("atan", 2) => ("Atan", Undefined::Angle),
        ("normalize", 1) => ("Normalize", Undefined::Direction),
        ("mod", 2) => ("Mod", Undefined::Division),
        ("smoothstep", 3) => ("Smoothstep", Undefined::Edges),
        ("clamp", 3) => ("Clamp", Undefined::Bounds),
        _ => return None,
    })
}

/// Whether the arguments that are constants already rule the fault out.
fn is_always_defined(cause: &Undefined, known: &[Option<f64>]) -> bool {
    match (cause, known) {
        (Undefined::Division | Undefined::IntegerDivision, [_, Some(divisor)]) => *divisor != 0.0,
        (Undefined::Edges, [Some(low), Some(high), _]) | (Undefined::Bounds, [_, Some(low), Some(high)]) => low < high,
        (Undefined::Root | Undefined::Logarithm | Undefined::Power, [Some(first), ..]) => *first > 0.0,
        _ => false,
    }
}

/// A function that gives each component to the guard for one number.
fn for_vectors(stand_in: &str, result: ValueType, arguments: &[ValueType]) -> String {
    let mut parameters = String::new();
    let mut calls = vec![format!("_probe{stand_in}(guard"); result.rows];
    for (index, ty) in arguments.iter().enumerate() {
        parameters += &format!(", {ty} value{index}");
        for (call, component) in calls.iter_mut().zip(components(&format!("value{index}"), *ty).iter().cycle()) {
            *call += &format!(", {component}");
        }
    }
    let last = if stand_in == "Normalize" { ", dot(value0, value0))" } else { ")" };
    let calls: Vec<_> = calls.into_iter().map(|call| call + last).collect();
    format!("{result} _probeEach{stand_in}(int guard{parameters}) {{ return {result}({}); }}", calls.join(", "))
}
