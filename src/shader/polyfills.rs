//! Built-in functions that naga cannot validate (`modf`) or cannot emit for Metal and Direct3D, written in GLSL.

use crate::glsl::tree::ExpressionKind;
use crate::glsl::{Rewrite, Scalar, Tree, ValueType, tokens_at};

pub fn apply(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) {
    for (function, code) in [("inverse", inverse as fn() -> String), ("outerProduct", outer_product), ("modf", modf)] {
        let mut is_defined = false;
        for expression in &tree.expressions {
            if let ExpressionKind::Call { name, .. } = expression.kind
                && name.is(function)
            {
                rewrite.replace_token(expression.range.start, &format!("_{function}"));
                if !is_defined {
                    rewrite.splice(0..0, tokens_at(&code(), &name.span));
                    is_defined = true;
                }
            }
        }
    }
}

/// By cofactors for 2x2 and 3x3, and from the cross products of the columns' upper parts for 4x4.
fn inverse() -> String {
    "mat2 _inverse(mat2 m) { return mat2(m[1][1], -m[0][1], -m[1][0], m[0][0]) / determinant(m); } \
     mat3 _inverse(mat3 m) { \
       return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m); } \
     mat4 _inverse(mat4 m) { \
       vec3 a = m[0].xyz, b = m[1].xyz, c = m[2].xyz, d = m[3].xyz; \
       vec3 s = cross(a, b), t = cross(c, d), u = a * m[1].w - b * m[0].w, v = c * m[3].w - d * m[2].w; \
       return transpose(mat4( \
         cross(b, v) + t * m[1].w, -dot(b, t), cross(v, a) - t * m[0].w, dot(a, t), \
         cross(d, u) + s * m[3].w, -dot(d, s), cross(u, c) - s * m[2].w, dot(c, s))) / (dot(s, v) + dot(t, u)); }"
        .into()
}

fn outer_product() -> String {
    let overload = |(rows, columns): (usize, usize)| {
        let products: Vec<String> = (0..columns).map(|column| format!("c * r[{column}]")).collect();
        format!(
            "mat{columns}x{rows} _outerProduct(vec{rows} c, vec{columns} r) {{ return mat{columns}x{rows}({}); }} ",
            products.join(", ")
        )
    };
    (2..=4).flat_map(|rows| (2..=4).map(move |columns| (rows, columns))).map(overload).collect()
}

fn modf() -> String {
    let overload =
        |ty: ValueType| format!("{ty} _modf({ty} x, out {ty} whole) {{ whole = trunc(x); return x - whole; }} ");
    (1..=4).map(|rows| overload(ValueType::vector(Scalar::Float, rows))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::assert_rewrites;

    #[test]
    fn calls_go_to_one_copy_of_our_function() {
        let after = inverse() + "mat2 m = _inverse(_inverse(transpose(n)));";
        assert_rewrites(apply, "mat2 m = inverse(inverse(transpose(n)));", &after);
    }
}
