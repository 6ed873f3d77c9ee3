//! `%`, the bit operators, and `min`, `max`, `clamp`, `abs` and `sign` of whole numbers.

use super::LowerProblem;
use super::functions::{by_component, unless_webgl1};
use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind};
use crate::glsl::{Scalar, ValueType};
use crate::source::Diagnostic;

/// What the author writes, the function that stands in, and what that returns.
const ARITHMETIC: [(&str, &str, &str); 6] = [
    ("%", "intRemainder", "a - a / b * b"),
    ("min", "intMin", "a < b ? a : b"),
    ("max", "intMax", "a > b ? a : b"),
    ("clamp", "intClamp", "a < b ? b : a > c ? c : a"),
    ("abs", "intAbs", "a < 0 ? -a : a"),
    ("sign", "intSign", "int(a > 0) - int(a < 0)"),
];

const BITS: [(&str, &str); 5] =
    [("&", "intAnd"), ("|", "intOr"), ("^", "intXor"), ("<<", "intShiftLeft"), (">>", "intShiftRight")];

const MASK: &str = "intLowBits";

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    let is_lacking = |operator: &str| operator == "%" || BITS.iter().any(|(own, _)| *own == operator);
    for expression in &tree.expressions {
        if expression.ty.value().is_none_or(|ty| ty.scalar != Scalar::Int) {
            continue;
        }
        match expression.kind {
            ExpressionKind::Binary { left, operator, right } if is_lacking(&operator.text) => {
                operation(program, plan, expression, tree.index_of(operator), &[left, right]);
            }
            ExpressionKind::Prefix { operator, operand } if operator.is("~") => {
                let negated = |site: &Site<'_>| Some(format!("(-{} - 1)", site.operand(operand)?));
                plan.expression(expression.range.start, expression, negated);
            }
            ExpressionKind::Assignment { target, operator, value } if !program.has_effects(target) => {
                let Some(plain) = operator.text.strip_suffix('=').filter(|plain| is_lacking(plain)) else { continue };
                plan.expression(tree.index_of(operator), expression, |site| {
                    let target = site.written(target)?;
                    Some(format!("{target} = {target} {plain} {}", site.operand(value)?))
                });
            }
            _ => {
                if let Some((name, arguments)) = program.built_in_call(expression)
                    && ARITHMETIC.iter().any(|(own, ..)| *own == name)
                    && arguments.len() <= 3
                {
                    operation(program, plan, expression, expression.range.start, arguments);
                }
            }
        }
    }
}

/// The token at `anchor` is the operator, or the function's name.
fn operation(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    expression: &Expression<'_>,
    anchor: usize,
    operands: &[ExpressionId],
) {
    let tree = program.tree;
    let written = tree.tokens[anchor].text.as_str();
    let whole = |operand: &ExpressionId| tree[*operand].ty.value().filter(|ty| ty.scalar == Scalar::Int);
    let Some(types) = operands.iter().map(whole).collect::<Option<Vec<ValueType>>>() else { return };
    if operands.iter().all(|operand| program.is_constant(*operand))
        && constant(program, plan, expression, anchor, operands)
    {
        return;
    }
    let is_mask = |operand: &ExpressionId| {
        program
            .fixed_value(&tree[*operand])
            .is_some_and(|value| value > 0 && (value.unsigned_abs() + 1).is_power_of_two())
    };
    let helper = match operands {
        [_, mask] if written == "&" && is_mask(mask) => Some(mask_helper(program)),
        _ => scalar_helper(program, written, operands.len()),
    };
    let Some((name, scalar)) = helper else { return };
    plan.need(anchor, scalar);
    if let Some(vector) = by_component(&name, &types, Scalar::Int) {
        plan.need(anchor, vector);
    }
    if anchor == expression.range.start {
        plan.rename(anchor, &name);
    } else {
        plan.expression(anchor, expression, |site| Some(format!("{name}({})", site.arguments(operands)?.join(", "))));
    }
}

/// A call is never constant, so these are written out. Returns whether that can be done.
fn constant(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    expression: &Expression<'_>,
    anchor: usize,
    operands: &[ExpressionId],
) -> bool {
    let tree = program.tree;
    let written = tree.tokens[anchor].text.as_str();
    if anchor == expression.range.start {
        let Some(ty) = expression.ty.value() else { return false };
        let float = ValueType { scalar: Scalar::Float, ..ty };
        plan.expression(anchor, expression, |site| {
            let floats: Vec<String> = site.arguments(operands)?.iter().map(|own| format!("{float}({own})")).collect();
            Some(format!("{ty}({written}({}))", floats.join(", ")))
        });
    } else if written == "%" {
        plan.expression(anchor, expression, |site| {
            let (a, b) = (site.operand(operands[0])?, site.operand(operands[1])?);
            Some(format!("({a} - {a} / {b} * {b})"))
        });
    } else {
        let Some(value) = program.fixed_value(expression) else { return false };
        let number = if value < 0 { format!("({value})") } else { value.to_string() };
        plan.expression(anchor, expression, |site| {
            let old = site.text(&expression.range)?;
            Some(if old.contains("/*") || old.contains('\n') { number } else { format!("{number} /* {old} */") })
        });
    }
    true
}

/// Its name and its code.
fn scalar_helper(program: &Program<'_>, written: &str, count: usize) -> Option<(String, String)> {
    let parameters = ["int a", "int b", "int c"][..count].join(", ");
    let (wanted, body) = match ARITHMETIC.iter().find(|(own, ..)| *own == written) {
        Some((_, wanted, result)) => (*wanted, format!("{{ return {result}; }}")),
        None => {
            let (_, wanted) = BITS.iter().find(|(own, _)| *own == written)?;
            (*wanted, unless_webgl1(&format!("a {written} b"), &without_bits(written)))
        }
    };
    let name = program.helper_name(wanted);
    let code = format!("// {name}: WebGL 1 has no `{written}` for whole numbers.\nint {name} ({parameters}) {body}");
    Some((name, code))
}

/// `&` with a constant such as 255 is a remainder, and needs no loop.
fn mask_helper(program: &Program<'_>) -> (String, String) {
    let fallback = "int low = a < 0 ? -1 - a : a;
if (low > mask) low -= low / (mask + 1) * (mask + 1);
return a < 0 ? mask - low : low;";
    let (name, body) = (program.helper_name(MASK), unless_webgl1("a & mask", fallback));
    let code = format!(
        "// {name}: WebGL 1 has no `&`. The mask is one less than a power of two.\nint {name} (int a, int mask) {body}"
    );
    (name, code)
}

/// What stands for a bit operator on WebGL 1. The loop's bound is well past 32, or drivers would unroll it at each call.
fn without_bits(operator: &str) -> String {
    match operator {
        "<<" => "return a * int(exp2(float(b / 2)) + 0.5) * int(exp2(float(b - b / 2)) + 0.5);".into(),
        ">>" => "if (b > 30) return -int(a < 0);
int power = int(exp2(float(b)) + 0.5);
return a < 0 ? -1 - (-1 - a) / power : a / power;"
            .into(),
        _ => format!(
            "int result = 0, weight = 1;
for (int i = 0; i < 100; i++) {{
  bool x = a != a / 2 * 2, y = b != b / 2 * 2;
  // Once only the signs are left, every higher bit is the same.
  if (a >= -1 && a <= 0 && b >= -1 && b <= 0) return result - weight * int(x {operator}{operator} y);
  result += weight * int(x {operator}{operator} y);
  a = (a - int(x)) / 2;
  b = (b - int(y)) / 2;
  weight *= 2;
}}
return result;"
        ),
    }
}

/// Hashes count on 32 bits that wrap, which WebGL 1 does not promise.
pub fn first_use_of_bits(program: &Program<'_>) -> Option<Diagnostic> {
    let tree = program.tree;
    let is_use = |at: &usize| BITS.iter().any(|(_, name)| tree.tokens[*at].is(name)) && program.symbol(*at).is_some();
    let first = program.live_tokens().filter(is_use).find(|at| {
        let user = tree.item_at(*at).and_then(|item| item.function());
        user.is_none_or(|user| user.name.text != tree.tokens[*at].text)
    })?;
    Some(LowerProblem::NarrowIntegers.note().at(&tree.tokens[first].span))
}
