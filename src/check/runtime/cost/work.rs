//! How much work one expression is, in operations on single numbers.

use std::ops::Add;

use naga::{BinaryOperator, Expression, Handle, MathFunction, TypeInner};

use crate::glsl::tree::{self, ExpressionId, ExpressionKind, Meaning};
use crate::glsl::{Scalar, Tree, ValueType};

/// A GPU commonly has one texture unit, and four units for sines and roots, to sixteen that add and multiply.
const READ_WEIGHT: u64 = 16;
const TRANSCENDENTAL_WEIGHT: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub texture_reads: u64,
    /// Trigonometry, powers, logarithms and roots.
    pub transcendentals: u64,
    pub arithmetic: u64,
    /// Whether some loop's length is not known from the code. It is counted as one turn.
    pub is_open_ended: bool,
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::saturating_add)
    }
}

impl Work {
    pub(super) const NONE: Self = Self { texture_reads: 0, transcendentals: 0, arithmetic: 0, is_open_ended: false };

    /// All of it, in additions.
    pub(super) fn weight(self) -> u64 {
        self.texture_reads * READ_WEIGHT + self.transcendentals * TRANSCENDENTAL_WEIGHT + self.arithmetic
    }

    /// For a branch that may go either way.
    pub(super) fn max(self, other: Self) -> Self {
        self.combine(other, u64::max)
    }

    fn combine(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            texture_reads: combine(self.texture_reads, other.texture_reads),
            transcendentals: combine(self.transcendentals, other.transcendentals),
            arithmetic: combine(self.arithmetic, other.arithmetic),
            is_open_ended: self.is_open_ended || other.is_open_ended,
        }
    }

    /// Moves, swizzles, negation, conversions and comparisons are free.
    pub(super) fn of<'a>(
        expression: &Expression,
        result: &TypeInner,
        type_of: impl Fn(Handle<Expression>) -> &'a TypeInner,
    ) -> Self {
        use BinaryOperator::Multiply;
        let (transcendentals, arithmetic) = match *expression {
            Expression::ImageSample { .. } | Expression::ImageLoad { .. } => {
                return Self { texture_reads: 1, ..Self::default() };
            }
            Expression::Binary { .. } if result.scalar_kind() == Some(naga::ScalarKind::Bool) => (0, 0),
            Expression::Binary { op, left, right } => match (op, type_of(left), type_of(right)) {
                (
                    Multiply,
                    TypeInner::Matrix { columns: terms, .. },
                    TypeInner::Matrix { .. } | TypeInner::Vector { .. },
                )
                | (Multiply, TypeInner::Vector { size: terms, .. }, TypeInner::Matrix { .. }) => {
                    (0, components(result) * dot(*terms as u64))
                }
                _ => (0, components(result)),
            },
            Expression::Derivative { .. } => (0, components(result)),
            Expression::Math { fun, arg, .. } => math(fun, components(type_of(arg)).max(components(result))),
            _ => (0, 0),
        };
        Self { transcendentals, arithmetic, ..Self::default() }
    }

    /// The same for an expression as it is written, without its operands or the function that it calls.
    pub(super) fn of_glsl(tree: &Tree<'_>, expression: &tree::Expression<'_>) -> Self {
        let Some(result) = expression.ty.value().filter(|ty| ty.scalar != Scalar::Bool) else { return Self::NONE };
        let (size, type_of) = (result.components() as u64, |operand: ExpressionId| tree[operand].ty.value());
        let (transcendentals, arithmetic) = match expression.kind {
            ExpressionKind::Binary { left, operator, right }
            | ExpressionKind::Assignment { target: left, operator, value: right } => match operator.text.as_str() {
                "," | "=" => (0, 0),
                "*" | "*=" => (0, size * dot(terms_of_product(type_of(left), type_of(right)))),
                _ => (0, size),
            },
            ExpressionKind::Prefix { operator, .. } | ExpressionKind::Postfix { operator, .. }
                if operator.is("++") || operator.is("--") =>
            {
                (0, size)
            }
            ExpressionKind::Call { name, ref arguments } if tree.meaning(expression.range.start) == Meaning::Free => {
                if name.text.starts_with("tex") && !name.is("textureSize") {
                    return Self { texture_reads: 1, ..Self::NONE };
                }
                let first = arguments.first().and_then(|first| type_of(*first)).map_or(1, |ty| ty.components() as u64);
                math(kind_of_function(&name.text), first.max(size))
            }
            _ => (0, 0),
        };
        Self { transcendentals, arithmetic, ..Self::NONE }
    }
}

/// How many products are added for each number of the result.
fn terms_of_product(left: Option<ValueType>, right: Option<ValueType>) -> u64 {
    match (left, right) {
        (Some(left), Some(right)) if left.columns > 1 && right.rows > 1 => left.columns as u64,
        (Some(left), Some(right)) if left.rows > 1 && right.columns > 1 => left.rows as u64,
        _ => 1,
    }
}

/// A function that costs what GLSL's function of this name does.
fn kind_of_function(name: &str) -> MathFunction {
    use MathFunction as F;
    match name {
        "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "sinh" | "cosh" | "tanh" | "asinh" | "acosh" | "atanh" => {
            F::Sin
        }
        "pow" | "exp" | "exp2" | "log" | "log2" | "sqrt" | "inversesqrt" => F::Pow,
        "length" => F::Length,
        "distance" | "normalize" => F::Normalize,
        "refract" => F::Refract,
        "dot" | "faceforward" => F::Dot,
        "reflect" => F::Reflect,
        "clamp" => F::Clamp,
        "mix" | "cross" | "determinant" => F::Mix,
        "smoothstep" => F::SmoothStep,
        "transpose" => F::Transpose,
        _ => F::Abs,
    }
}

/// Transcendental calls and arithmetic, by each function's definition in the GLSL specification.
fn math(function: MathFunction, size: u64) -> (u64, u64) {
    use MathFunction as F;
    match function {
        F::Sin | F::Cos | F::Tan | F::Asin | F::Acos | F::Atan | F::Atan2 => (size, 0),
        F::Sinh | F::Cosh | F::Tanh | F::Asinh | F::Acosh | F::Atanh => (size, 0),
        F::Pow | F::Exp | F::Exp2 | F::Log | F::Log2 | F::Sqrt | F::InverseSqrt => (size, 0),
        F::Length => (1, dot(size)),
        F::Distance | F::Normalize => (1, dot(size) + size),
        F::Refract => (1, dot(size) + 3 * size + 7),
        F::Dot | F::FaceForward => (0, dot(size)),
        F::Reflect => (0, dot(size) + 2 * size + 1),
        F::Clamp | F::Fma => (0, 2 * size),
        F::Mix | F::Cross | F::Determinant => (0, 3 * size),
        F::SmoothStep => (0, 9 * size),
        F::Transpose => (0, 0),
        _ => (0, size),
    }
}

fn dot(size: u64) -> u64 {
    2 * size - 1
}

fn components(ty: &TypeInner) -> u64 {
    match *ty {
        TypeInner::Vector { size, .. } => size as u64,
        TypeInner::Matrix { columns, rows, .. } => columns as u64 * rows as u64,
        _ => 1,
    }
}
