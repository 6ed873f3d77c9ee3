//! How much work one expression is, in operations on single numbers.

use std::ops::Add;

use naga::{BinaryOperator, Expression, Handle, MathFunction, TypeInner};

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
