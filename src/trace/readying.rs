//! What any copy of a program needs before its values can be read.

use super::patch::Patch;
use crate::glsl::tree::{Function, StatementKind};
use crate::glsl::{Tree, join};

/// `patch` has declared `_probeIsGone`, and `_probeCoord`: the picture's `gl_FragCoord`, wherever the copy is drawn.
pub fn ready(patch: &mut Patch<'_, '_>) {
    for (at, token) in patch.tree.tokens.iter().enumerate() {
        if token.is("gl_FragCoord") {
            patch.replace(at, "_probeCoord");
        }
    }
    unfold_infinities(patch);
    keep_discarded(patch);
}

/// The function's type, as it is written.
pub fn returned_type(tree: &Tree<'_>, function: &Function<'_>) -> String {
    join(&tree.tokens[tree.index_of(function.returns)..tree.index_of(function.name)])
}

/// Makes each `discard` set `_probeIsGone` and return, so that the pixel can still tell what it had computed.
fn keep_discarded(patch: &mut Patch<'_, '_>) {
    let tree = patch.tree;
    for (function, body) in tree.functions() {
        let leave = match returned_type(tree, function) {
            ty if ty == "void" => "return;".to_owned(),
            ty => format!("{ty} _probeNothing; return _probeNothing;"),
        };
        for statement in tree.statements_in(body) {
            if matches!(statement.kind, StatementKind::Discard) {
                patch.replace(statement.range.start, "_probeIsGone = true");
                patch.wrap(statement.range.clone(), "{", format!("{leave} }}"));
            }
        }
    }
}

/// Leaves arithmetic such as `1.0 / 0.0` to the device. The compiler's own answer would be made finite.
fn unfold_infinities(patch: &mut Patch<'_, '_>) {
    let tree = patch.tree;
    for expression in &tree.expressions {
        let is_odd = |expression| patch.constants.value(expression).is_some_and(|value| !value.is_finite());
        if is_odd(expression)
            && patch.constants.is_free(expression)
            && let Some(last) = expression.kind.operands().last().map(|last| &tree[*last])
            && !is_odd(last)
        {
            // Nothing sets this uniform.
            patch.declare("uniform float _probeZero;");
            patch.wrap(last.range.clone(), "(", "+ _probeZero)");
        }
    }
}
