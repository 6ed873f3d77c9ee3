//! The mathematical functions that GLSL ES 3.00 added. They are defined for WebGL 1 alone, so the calls stay as they are.

use super::layout::LEVEL;
use super::plan::Plan;
use super::program::Program;
use crate::glsl::{Scalar, ValueType};
use crate::source::edit::indented;

pub const ON_WEBGL1: &str = "#if __VERSION__ < 300";

/// `T` is the type of `x`.
const BY_COMPONENT: [(&str, &str); 9] = [
    ("round", ROUND),
    ("roundEven", ROUND),
    ("trunc", "return sign(x) * floor(abs(x));"),
    ("sinh", "return 0.5 * (exp(x) - exp(-x));"),
    ("cosh", "return 0.5 * (exp(x) + exp(-x));"),
    ("tanh", "T e = exp(-2.0 * abs(x)); return sign(x) * (1.0 - e) / (1.0 + e);"),
    ("asinh", "return sign(x) * log(abs(x) + sqrt(x * x + 1.0));"),
    ("acosh", "return log(x + sqrt(x * x - 1.0));"),
    ("atanh", "return 0.5 * log((1.0 + x) / (1.0 - x));"),
];

/// Devices send a half to the even neighbour, and a pixel's centre is a half.
const ROUND: &str = "T up = floor(x + 0.5); return up - mod(up, 2.0) * step(0.5, up - x);";

const INVERSE_4: &str = "vec3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz;
vec3 s = cross(a, b), t = cross(c, d), u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w;";

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for expression in &tree.expressions {
        let Some((name, arguments)) = program.built_in_call(expression) else { continue };
        let types: Option<Vec<ValueType>> = arguments.iter().map(|argument| tree[*argument].ty.value()).collect();
        let (Some(types @ [first, ..]), at) = (types.as_deref(), expression.range.start) else { continue };
        if name == "mix" && types.len() == 3 && types[2].scalar == Scalar::Bool {
            let name = program.helper_name("mixByBool");
            let scalar = format!("float {name} (float a, float b, bool c) {{ return c ? b : a; }}");
            plan.need(at, format!("// {name}: WebGL 1 has no `mix` that chooses.\n{scalar}"));
            if let Some(vector) = by_component(&name, types, Scalar::Float) {
                plan.need(at, vector);
            }
            plan.rename(at, &name);
        } else if first.scalar == Scalar::Float
            && let Some(code) = definition(name, types)
        {
            for called in called_by(name, *first) {
                plan.need(at, definition(called, &[*first]).unwrap_or_default());
            }
            plan.supply(at, code);
        }
    }
}

fn definition(name: &str, types: &[ValueType]) -> Option<String> {
    let code = of_vector(name, types).or_else(|| of_matrix(name, types[0]))?;
    Some(format!("{ON_WEBGL1}\n{}#endif", indented(&code, LEVEL)))
}

/// The other functions of this file that one calls.
fn called_by(name: &str, ty: ValueType) -> &'static [&'static str] {
    match (name, ty.rows) {
        ("modf", _) => &["trunc"],
        ("inverse", 2) => &["determinant"],
        ("inverse", 3) => &["determinant", "transpose"],
        ("inverse", _) => &["transpose"],
        _ => &[],
    }
}

fn of_vector(name: &str, types: &[ValueType]) -> Option<String> {
    let ty = types[0];
    let truth = ValueType { scalar: Scalar::Bool, ..ty };
    let test = |result: String| Some(format!("{truth} {name} ({ty} x) {{ return {result}; }}"));
    match (name, ty.rows) {
        _ if ty.columns > 1 => None,
        ("isnan", 1) => test("!(x < 0.0 || x >= 0.0)".into()),
        ("isnan", _) => test("notEqual(x, x)".into()),
        ("isinf", 1) => test("abs(x) > 3.4e38".into()),
        ("isinf", _) => test(format!("greaterThan(abs(x), {ty}(3.4e38))")),
        ("modf", _) => Some(format!("{ty} modf ({ty} x, out {ty} whole) {{ whole = trunc(x); return x - whole; }}")),
        ("outerProduct", size) if types.get(1) == Some(&ty) => {
            let columns = list(size, |column| format!("c * r[{column}]"));
            Some(format!("mat{size} outerProduct ({ty} c, {ty} r) {{ return mat{size}({columns}); }}"))
        }
        _ => {
            let (_, body) = BY_COMPONENT.iter().find(|(own, _)| *own == name)?;
            Some(format!("{ty} {name} ({ty} x) {{ {} }}", body.replace('T', &ty.to_string())))
        }
    }
}

fn of_matrix(name: &str, ty: ValueType) -> Option<String> {
    let size = ty.rows;
    let body = match (name, size) {
        _ if ty.columns != size || size == 1 => return None,
        ("transpose", _) => {
            format!("return {ty}({});", list(size * size, |at| format!("m[{}][{}]", at % size, at / size)))
        }
        ("determinant", 2) => "return m[0][0] * m[1][1] - m[1][0] * m[0][1];".into(),
        ("determinant", 3) => "return dot(m[0], cross(m[1], m[2]));".into(),
        ("determinant", _) => format!("{INVERSE_4}\nreturn dot(s, v) + dot(t, u);"),
        ("inverse", 2) => "return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]) / determinant(m);".into(),
        ("inverse", 3) => {
            "return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);".into()
        }
        ("inverse", _) => format!(
            "{INVERSE_4}
return transpose(mat4(
  cross(b, v) + t * m[1].w, -dot(b, t), cross(v, a) - t * m[0].w, dot(a, t),
  cross(d, u) + s * m[3].w, -dot(d, s), cross(u, c) - s * m[2].w, dot(c, s))) / (dot(s, v) + dot(t, u));"
        ),
        _ => return None,
    };
    let returns = if name == "determinant" { "float".to_owned() } else { ty.to_string() };
    Some(format!("{returns} {name} ({ty} m) {{\n{}}}", indented(&body, LEVEL)))
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

/// The overload of a function of up to three scalars for these types. Nothing if they are all scalars.
pub fn by_component(name: &str, types: &[ValueType], returns: Scalar) -> Option<String> {
    const NAMES: [&str; 3] = ["a", "b", "c"];
    let size = types.iter().map(|ty| ty.rows).max().filter(|size| *size > 1)?;
    let returns = ValueType::vector(returns, size);
    let parameters = list(types.len(), |at| format!("{} {}", types[at], NAMES[at]));
    let argument = |at: usize, component: usize| match types[at].rows {
        1 => NAMES[at].to_owned(),
        _ => format!("{}.{}", NAMES[at], &"xyzw"[component..=component]),
    };
    let calls = list(size, |component| format!("{name}({})", list(types.len(), |at| argument(at, component))));
    Some(format!("{returns} {name} ({parameters}) {{ return {returns}({calls}); }}"))
}

/// A function's body, which takes the slow way only on WebGL 1.
pub fn unless_webgl1(result: &str, fallback: &str) -> String {
    format!("{{\n  #if __VERSION__ >= 300\n    return {result};\n  #else\n{}  #endif\n}}", indented(fallback, "    "))
}
