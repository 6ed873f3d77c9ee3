//! Starts each local variable at zero, as browsers do. naga does so once per call, not on each turn of a loop.

use crate::glsl::tree::Statement;
use crate::glsl::{Rewrite, Tree, join};

pub fn apply(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) {
    for statement in &tree.statements {
        for variable in statement.variables().iter().filter(|variable| variable.initializer.is_none()) {
            let (name, last) = (variable.declarator.start, variable.declarator.end - 1);
            if let Some(ty) = variable.resolved.value() {
                rewrite.insert_after(last, &format!("= {ty}(0)"));
            } else if tree.ancestors(statement).any(Statement::is_loop) {
                // An array or struct copies a twin that nothing writes, which takes no more code however large it is.
                let brackets = join(&tree.tokens[name + 1..=last]);
                rewrite.insert_before(name, &format!("_zero{name}{brackets},"));
                rewrite.insert_after(last, &format!("= _zero{name}"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::assert_rewrites;

    #[test]
    fn numbers_get_a_zero_and_globals_fields_and_parameters_do_not() {
        assert_rewrites(
            apply,
            "float g; void f (int p) { vec2 a, b = a, c; struct S { int x; }; for (int i; ; ) {} }",
            "float g; void f (int p) { vec2 a = vec2(0), b = a, c = vec2(0); struct S { int x; }; for (int i = int(0); ; ) {} }",
        );
    }

    #[test]
    fn arrays_and_structs_in_a_loop_copy_a_twin() {
        assert_rewrites(
            apply,
            "void f () { S once; do { int a[N]; S s; } while (true); }",
            "void f () { S once; do { int _zero11[N], a[N] = _zero11; S _zero17, s = _zero17; } while (true); }",
        );
    }
}
