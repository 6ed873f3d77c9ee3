//! Works out the scalars that are the same for every pixel, as far as loop counters need. False is 0 and true is 1.

use naga::{BinaryOperator, Expression, Handle, Literal, MathFunction, Module, ScalarKind, TypeInner, UnaryOperator};

/// `ty` is the expression's type, and `known` gives an operand's value.
pub fn fold(
    module: &Module,
    expression: &Expression,
    ty: &TypeInner,
    known: impl Fn(Handle<Expression>) -> Option<f64>,
) -> Option<f64> {
    let TypeInner::Scalar(scalar) = ty else { return None };
    let value = match *expression {
        Expression::Constant(constant) => literal(&module.global_expressions[module.constants[constant].init])?,
        Expression::Unary { op: UnaryOperator::Negate, expr } => -known(expr)?,
        Expression::Unary { op: UnaryOperator::LogicalNot, expr } => 1.0 - known(expr)?,
        Expression::Binary { op, left, right } => binary(op, known(left)?, known(right)?)?,
        Expression::As { expr, convert: Some(_), .. } => known(expr)?,
        Expression::Select { condition, accept, reject } => {
            known(if known(condition)? == 0.0 { reject } else { accept })?
        }
        Expression::Math { fun, arg, arg1, .. } => match fun {
            MathFunction::Abs => known(arg)?.abs(),
            MathFunction::Floor => known(arg)?.floor(),
            MathFunction::Ceil => known(arg)?.ceil(),
            MathFunction::Min => known(arg)?.min(known(arg1?)?),
            MathFunction::Max => known(arg)?.max(known(arg1?)?),
            _ => return None,
        },
        _ => literal(expression)?,
    };
    // A float counter must round as the device's does, or its loop is a turn out.
    Some(if scalar.kind == ScalarKind::Float { f64::from(value as f32) } else { value.trunc() })
}

fn literal(expression: &Expression) -> Option<f64> {
    match *expression {
        Expression::Literal(Literal::F32(value)) => Some(value.into()),
        Expression::Literal(Literal::I32(value)) => Some(value.into()),
        Expression::Literal(Literal::U32(value)) => Some(value.into()),
        Expression::Literal(Literal::Bool(value)) => Some(value.into()),
        Expression::ZeroValue(_) => Some(0.0),
        _ => None,
    }
}

fn binary(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    use BinaryOperator as B;
    Some(match operator {
        B::Add => left + right,
        B::Subtract => left - right,
        B::Multiply => left * right,
        B::Divide => left / right,
        B::Modulo => left % right,
        B::ShiftLeft => left * right.exp2(),
        B::ShiftRight => (left / right.exp2()).floor(),
        B::Equal => (left == right).into(),
        B::NotEqual => (left != right).into(),
        B::Less => (left < right).into(),
        B::LessEqual => (left <= right).into(),
        B::Greater => (left > right).into(),
        B::GreaterEqual => (left >= right).into(),
        B::LogicalAnd => left.min(right),
        B::LogicalOr => left.max(right),
        B::And | B::ExclusiveOr | B::InclusiveOr => return None,
    })
}
