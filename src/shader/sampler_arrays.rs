//! Arrays of samplers become single samplers: wgpu has such arrays only on some hardware.

use super::layout::MAX_SAMPLERS;
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind, Storage, SymbolKind};
use crate::glsl::{Base, Rewrite, Tree, tokens_at};

pub fn element(array: &str, index: usize) -> String {
    format!("_{array}_{index}")
}

/// `maps[i]`, where `maps` is a uniform array of samplers.
struct Subscript<'a> {
    array: &'a str,
    length: usize,
    index: ExpressionId,
}

fn subscript<'a>(tree: &Tree<'a>, expression: &Expression<'a>) -> Option<Subscript<'a>> {
    let ExpressionKind::Index { base, index } = expression.kind else { return None };
    let ExpressionKind::Name(name) = tree[base].kind else { return None };
    let array = tree.symbol_at(tree[base].range.start)?;
    let is_samplers = array.kind == SymbolKind::Variable(Storage::Uniform) && matches!(array.ty.base, Base::Sampler(_));
    let length = array.ty.known_length()?;
    (is_samplers && length <= MAX_SAMPLERS).then_some(Subscript { array: &name.text, length, index })
}

/// `maps[1]` becomes that sampler. An index out of range stays, for the compiler to report.
pub fn fixed_indices(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) {
    for expression in &tree.expressions {
        if let Some(Subscript { array, length, index }) = subscript(tree, expression)
            && let Some(Ok(index)) = tree[index].value.map(usize::try_from)
            && index < length
        {
            rewrite.replace(expression.range.clone(), &element(array, index));
        }
    }
}

/// `texture(maps[i], uv)` becomes a choice between one call for each. It copies code, so it runs after other rewrites.
pub fn choices(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) {
    // Outer calls come first. One inside another stays, as each level would multiply the code.
    let mut rewritten_from = usize::MAX;
    for call in tree.expressions.iter().rev() {
        let ExpressionKind::Call { name, arguments } = &call.kind else { continue };
        let Some(sampler) = arguments.first().map(|first| &tree[*first]) else { continue };
        let Some(Subscript { array, length, index }) = subscript(tree, sampler) else { continue };
        if tree[index].value.is_some() || call.range.end > rewritten_from {
            continue;
        }
        let code = |text: &str| tokens_at(text, &name.span);
        let mut choice = code("(");
        for number in 0..length {
            let is_last = number + 1 == length;
            if !is_last {
                choice.extend([&code("("), tree.tokens_of(index), &code(&format!(") == {number} ?"))].concat());
            }
            choice.extend(code(&format!("{}({}", name.text, element(array, number))));
            choice.extend_from_slice(&tree.tokens[sampler.range.end..call.range.end]);
            choice.extend(code(if is_last { ")" } else { ":" }));
        }
        rewrite.splice(call.range.clone(), choice);
        rewritten_from = call.range.start;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::assert_rewrites;

    fn reading(value: &str) -> String {
        format!("const int N = 2; uniform sampler2D maps[N]; vec4 f () {{ return {value}; }}")
    }

    #[test]
    fn a_constant_index_names_one_sampler() {
        assert_rewrites(
            fixed_indices,
            &reading("g(maps[N - 1], maps[N], maps[i])"),
            &reading("g(_maps_1, maps[N], maps[i])"),
        );
        let hidden = "uniform sampler2D maps[2]; float f (float maps[2]) { return maps[0]; }";
        assert_rewrites(fixed_indices, hidden, hidden);
    }

    #[test]
    fn any_other_index_chooses_between_calls() {
        let after = reading("((i + 1) == 0 ? texture(_maps_0, uv) : texture(_maps_1, uv))");
        assert_rewrites(choices, &reading("texture(maps[i + 1], uv)"), &after);
    }
}
