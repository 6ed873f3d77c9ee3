//! `switch` as a chain of `if`s. Where a case falls through or leaves early, a loop of one turn gives `break` its meaning.

use super::layout;
use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use crate::glsl::Tree;
use crate::glsl::tree::{ExpressionId, Statement, StatementKind};

/// Labels, and the statements up to the next one.
struct Case<'a> {
    /// Nothing for `default`.
    values: Vec<Option<ExpressionId>>,
    /// The indices of the colon before its statements, and of the token after them.
    bounds: (usize, usize),
    /// The jump that it always ends with.
    exit: Option<&'a Statement<'a>>,
}

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for switch in &tree.statements {
        let StatementKind::Switch { value, body } = switch.kind else { continue };
        let cases = cases(tree, &tree[body]);
        let Some((_, all_but_last)) = cases.split_last() else { continue };
        let is_exit =
            |jump: &Statement<'_>| cases.iter().any(|case| case.exit.is_some_and(|own| own.range == jump.range));
        let leaves_early = |jump: &Statement<'_>| {
            let mut around = tree.ancestors(jump);
            let left = around.find(|outer| outer.is_loop() || matches!(outer.kind, StatementKind::Switch { .. }));
            matches!(jump.kind, StatementKind::Break)
                && left.is_some_and(|own| own.range == switch.range)
                && !is_exit(jump)
        };
        let is_chain =
            all_but_last.iter().all(|case| case.exit.is_some()) && !tree.statements_in(switch).iter().any(leaves_early);
        let needs_copy = tree.tokens_of(value).len() > 1 || !is_chain;
        plan.replace(&switch.range, |site, indent| {
            let (mut parts, mut chosen) = (Vec::new(), site.argument(value)?);
            if needs_copy {
                let name = program.free_name("chosen");
                parts.push(format!("{} {name} = {chosen};", tree[value].ty.value()?));
                chosen = name;
            }
            if is_chain {
                parts.push(chain(site, &cases, &chosen, indent)?);
            } else {
                parts.extend(in_one_turn(program, site, switch, &cases, &chosen, indent)?);
            }
            // With no braces, an `else` after the switch would join the chain.
            Some(layout::statements(&parts, indent, needs_copy || !program.is_in_block(switch)))
        });
    }
}

fn cases<'a>(tree: &'a Tree<'a>, body: &Statement<'a>) -> Vec<Case<'a>> {
    let mut cases: Vec<Case<'_>> = Vec::new();
    for statement in tree.block_statements(body) {
        let end = statement.range.end;
        match (&statement.kind, cases.last_mut()) {
            (StatementKind::Label(value), Some(case)) if case.bounds.1 == case.bounds.0 + 1 => {
                case.values.push(*value);
                case.bounds = (end - 1, end);
            }
            (StatementKind::Label(value), _) => {
                cases.push(Case { values: vec![*value], bounds: (end - 1, end), exit: None })
            }
            (StatementKind::Empty, Some(case)) => case.bounds.1 = end,
            (_, Some(case)) => (case.bounds.1, case.exit) = (end, final_jump(tree, statement)),
            (_, None) => {}
        }
    }
    cases
}

fn final_jump<'a>(tree: &'a Tree<'a>, statement: &'a Statement<'a>) -> Option<&'a Statement<'a>> {
    match &statement.kind {
        StatementKind::Block(inner) => final_jump(tree, &tree[*inner.last()?]),
        StatementKind::Break | StatementKind::Continue | StatementKind::Return(_) | StatementKind::Discard => {
            Some(statement)
        }
        _ => None,
    }
}

/// A case's statements in braces, with each of `changes` made, which are in order.
fn body(site: &Site<'_>, case: &Case<'_>, changes: &[(&Statement<'_>, &str)], indent: &str) -> Option<String> {
    let (mut text, mut done) = (String::new(), site.token(case.bounds.0)?);
    for (statement, new) in changes {
        let span = site.span(&statement.range)?;
        let kept = layout::between(&done, &span);
        text += if new.is_empty() { kept.text().trim_end() } else { kept.text() };
        text += new;
        done = span;
    }
    text += layout::between(&done, &site.token(case.bounds.1)?).text();
    Some(layout::block(&[text], indent))
}

fn test(site: &Site<'_>, values: &[ExpressionId], chosen: &str, operator: &str) -> Option<String> {
    let each = values.iter().map(|value| Some(format!("{chosen} {operator} {}", site.operand(*value)?)));
    Some(each.collect::<Option<Vec<_>>>()?.join(if operator == "==" { " || " } else { " && " }))
}

fn chain(site: &Site<'_>, cases: &[Case<'_>], chosen: &str, indent: &str) -> Option<String> {
    let (mut branches, mut otherwise) = (Vec::new(), None);
    for case in cases {
        let last_break = case.exit.filter(|exit| matches!(exit.kind, StatementKind::Break));
        let body = body(site, case, last_break.map(|exit| (exit, "")).as_slice(), indent)?;
        match case.values.iter().copied().collect::<Option<Vec<_>>>() {
            Some(values) => branches.push(format!("if ({}) {body}", test(site, &values, chosen, "==")?)),
            None => otherwise = Some(body),
        }
    }
    branches.extend(otherwise);
    Some(branches.join(" else "))
}

/// Each case runs for its own labels, and for those of the cases that fall into it.
fn in_one_turn(
    program: &Program<'_>,
    site: &Site<'_>,
    switch: &Statement<'_>,
    cases: &[Case<'_>],
    chosen: &str,
    indent: &str,
) -> Option<Vec<String>> {
    let tree = program.tree;
    let [once, skips] = ["once", "skipsRest"].map(|wanted| program.free_name(wanted));
    let is_for_outer_loop = |jump: &&Statement<'_>| {
        let own_loop = tree.ancestors(jump).find(|outer| outer.is_loop());
        matches!(jump.kind, StatementKind::Continue) && own_loop.is_some_and(|own| own.range.start < switch.range.start)
    };
    let continues: Vec<_> = tree.statements_in(switch).iter().filter(is_for_outer_loop).collect();
    let skip = format!("{{ {skips} = true; break; }}");

    let (mut branches, mut entering) = (Vec::new(), Vec::new());
    for case in cases {
        entering.extend(case.values.iter().copied());
        let own = continues.iter().filter(|jump| (case.bounds.0..case.bounds.1).contains(&jump.range.start));
        let body = body(site, case, &own.map(|jump| (*jump, skip.as_str())).collect::<Vec<_>>(), indent)?;
        let condition = match entering.iter().copied().collect::<Option<Vec<_>>>() {
            Some(values) => test(site, &values, chosen, "==")?,
            None => {
                let others = cases.iter().flat_map(|case| &case.values).filter(|value| !entering.contains(value));
                test(site, &others.flatten().copied().collect::<Vec<_>>(), chosen, "!=")?
            }
        };
        branches.push(if condition.is_empty() { body } else { format!("if ({condition}) {body}") });
        if case.exit.is_some() {
            entering.clear();
        }
    }
    let turn = format!("for (int {once} = 0; {once} < 1; {once}++) {}", layout::block(&branches, indent));
    if continues.is_empty() {
        return Some(vec![turn]);
    }
    Some(vec![format!("bool {skips} = false;"), turn, format!("if ({skips}) continue;")])
}
