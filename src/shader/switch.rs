//! Rewrites the cases of a `switch` as flagged `if`s. naga draws fall-through with `continue` wrongly, with no error.
//!
//! The `if`s stay inside a `switch` with only a default, so that `break` keeps its meaning.

use crate::glsl::tree::{ExpressionId, Statement, StatementKind, Storage};
use crate::glsl::{Rewrite, Tree, join};

pub fn apply(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>) {
    for statement in &tree.statements {
        let StatementKind::Switch { body, .. } = statement.kind else { continue };
        let Some(labels) = labels(tree, &tree[body]) else { continue };
        let (keyword, braces) = (statement.range.start, &tree[body].range);
        let (value, entered) = (format!("_value{keyword}"), format!("_entered{keyword}"));
        rewrite.replace_token(keyword, &format!("{{ int {value} = int"));
        rewrite.replace_token(braces.start, &format!("; bool {entered} = false; switch (0) {{ default: {{"));
        for (label, case) in &labels {
            let condition = if case.is_some() {
                format!("({value} == int(")
            } else {
                let cases = labels.iter().filter_map(|(_, case)| *case);
                let any: String =
                    cases.map(|case| format!("{value} == int({}) || ", join(tree.tokens_of(case)))).collect();
                format!("!({any}(false")
            };
            rewrite.replace_token(label.range.start, &format!("}} if ({entered} || {condition}"));
            rewrite.replace_token(label.range.end - 1, &format!("))) {{ {entered} = true;"));
        }
        for declaration in tree.shared_by_cases(&tree[body]) {
            share(tree, rewrite, declaration, &entered);
        }
        rewrite.replace_token(braces.end - 1, "} break; } }");
    }
}

/// Leaves a case's `if` for one declaration, so that later cases see it. Its values still wait for the case.
fn share(tree: &Tree<'_>, rewrite: &mut Rewrite<'_>, declaration: &Statement<'_>, entered: &str) {
    let (first, last) = (declaration.range.start, declaration.range.end - 1);
    if !tree.tokens[last].is(";") {
        return;
    }
    rewrite.replace_token(first, &format!("}} {}", tree.tokens[first].text));
    for variable in declaration.variables().iter().filter(|variable| variable.storage() != Storage::Const) {
        let Some(value) = variable.initializer.map(|value| &tree[value].range) else { continue };
        let name = variable.declarator.start;
        let otherwise = match variable.resolved.value() {
            Some(ty) => format!("{ty}(0)"),
            // Such an array takes its length from its value.
            None if matches!(variable.length, Some([])) => continue,
            None => {
                let brackets = join(&tree.tokens[name + 1..variable.declarator.end]);
                rewrite.insert_before(name, &format!("_unset{name}{brackets},"));
                format!("_unset{name}")
            }
        };
        rewrite.replace_token(value.start - 1, &format!("= !{entered} ? {otherwise} :"));
    }
    rewrite.replace_token(last, &format!("; if ({entered}) {{"));
}

/// Each `case` with its value, and `default` with none.
type Labels<'t, 'a> = Vec<(&'t Statement<'a>, Option<ExpressionId>)>;

/// Nothing for a body that is wrong, which stays for the compiler to report.
fn labels<'t, 'a>(tree: &'t Tree<'a>, body: &Statement<'a>) -> Option<Labels<'t, 'a>> {
    let statements = tree.block_statements(body);
    let is_closed = matches!(body.kind, StatementKind::Block(_))
        && statements.last().map_or(body.range.start + 1, |last| last.range.end) < body.range.end;
    let mut labels = Labels::new();
    for statement in statements {
        if let StatementKind::Label(case) = statement.kind {
            labels.push((statement, case));
        }
    }
    let have_colons = labels.iter().all(|(label, _)| tree.tokens[label.range.end - 1].is(":"));
    let defaults = labels.iter().filter(|(_, case)| case.is_none()).count();
    (is_closed && have_colons && defaults <= 1).then_some(labels)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::assert_rewrites;

    #[test]
    fn cases_become_flagged_ifs() {
        assert_rewrites(
            apply,
            "switch (n) { case A ? 1 : 2: a(); default: break; }",
            "{ int _value0 = int(n); bool _entered0 = false; switch (0) { default: {
             } if (_entered0 || (_value0 == int(A ? 1 : 2))) { _entered0 = true; a();
             } if (_entered0 || !(_value0 == int(A ? 1 : 2) || (false))) { _entered0 = true; break;
             } break; } }",
        );
    }

    #[test]
    fn a_wrong_switch_stays() {
        for code in ["switch (n) { default: default: ; }", "switch (n) { case 1 a; }", "switch (n) { case 1: {}"] {
            assert_rewrites(apply, code, code);
        }
    }
}
