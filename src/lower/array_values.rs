//! In GLSL ES 1.00 an array is no value: it has no constructor, no assignment and no `length()`.

use super::layout;
use super::plan::Plan;
use super::program::Program;
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind, Statement, StatementKind};

pub fn lower_lengths(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for expression in &tree.expressions {
        if let ExpressionKind::Length(array) = expression.kind
            && let Some(length) = tree[array].ty.known_length()
        {
            plan.expression(tree[array].range.end, expression, |_| Some(length.to_string()));
        }
    }
}

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    for expression in tree.expressions.iter().filter(|expression| expression.ty.length.is_some()) {
        let statement = program.statement_at(expression.range.start);
        let Some(statement) = statement.filter(|statement| !program.starts_loop(statement)) else { continue };
        if let ExpressionKind::Constructor { arguments, .. } = &expression.kind {
            match assignment(program, statement) {
                Some((target, value))
                    if tree[value].range == expression.range && !is_read_by(program, target, value) =>
                {
                    assign_elements(program, plan, statement, target, arguments);
                }
                _ => name_first(program, plan, statement, expression, arguments),
            }
        } else if let Some((target, value)) = assignment(program, statement)
            && tree[value].range == expression.range
            && !program.has_effects(value)
        {
            copy_elements(program, plan, statement, target, value);
        }
    }
}

/// The two sides, if the statement only assigns, and its target can be written many times.
fn assignment(program: &Program<'_>, statement: &Statement<'_>) -> Option<(ExpressionId, ExpressionId)> {
    let StatementKind::Expression(whole) = statement.kind else { return None };
    let ExpressionKind::Assignment { target, value, .. } = program.tree[whole].kind else { return None };
    (!program.has_effects(target)).then_some((target, value))
}

fn is_read_by(program: &Program<'_>, target: ExpressionId, value: ExpressionId) -> bool {
    let variable = program.symbol(program.tree[target].range.start);
    program.tree[value].range.clone().any(|at| program.symbol(at) == variable)
}

/// Each element stays where it is, with its comment, and becomes a statement.
fn assign_elements(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    statement: &Statement<'_>,
    target: ExpressionId,
    elements: &[ExpressionId],
) {
    let tree = program.tree;
    plan.replace(&statement.range, |site, _| {
        let (array, mut text) = (site.written(target)?, String::new());
        for (index, element) in elements.iter().enumerate() {
            let range = &tree[*element].range;
            let (before, span) = (site.token(range.start - 1)?, site.span(range)?);
            let gap = layout::between(&before, &span);
            text += if gap.text().is_empty() { " " } else { gap.text() };
            text += &format!("{array}[{index}] = {};", span.text());
        }
        Some(if program.is_in_block(statement) { text.trim_start().to_owned() } else { format!("{{{text} }}") })
    });
}

fn copy_elements(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    statement: &Statement<'_>,
    target: ExpressionId,
    value: ExpressionId,
) {
    let (at, length) = (program.free_name("element"), program.tree[value].ty.known_length());
    plan.replace(&statement.range, |site, _| {
        let (to, from, length) = (site.written(target)?, site.operand(value)?, length?);
        Some(format!("for (int {at} = 0; {at} < {length}; {at}++) {to}[{at}] = {from}[{at}];"))
    });
}

/// Gives a constructor a variable of its own, before its statement.
fn name_first(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    statement: &Statement<'_>,
    constructor: &Expression<'_>,
    elements: &[ExpressionId],
) {
    if program.is_changed_since(statement.range.start, constructor) {
        return fill_in_place(program, plan, statement, constructor, elements);
    }
    let is_declared_here = |at: usize| statement.variables().iter().any(|own| program.symbol(at) == Some(own.symbol));
    let can_go_first = !statement.is_loop()
        && !elements.iter().any(|element| program.has_effects(*element))
        && !constructor.range.clone().any(is_declared_here);
    if !can_go_first && !elements.iter().all(|element| program.is_constant(*element)) {
        return;
    }
    let (name, ty) = (program.free_name("list"), &program.tree.tokens[constructor.range.start].text);
    plan.replace(&statement.range, |site, indent| {
        let (whole, own) = (site.span(&statement.range)?, site.span(&constructor.range)?);
        let (before, after) = (layout::between(&layout::start_of(&whole), &own), layout::between(&own, &whole.after()));
        let declared = format!("{ty} {name}[{}] = {};", elements.len(), own.text());
        let rest = format!("{}{name}{}", before.text(), after.text());
        // Braces keep apart the lists of one step, but would end the scope of what the statement declares.
        Some(layout::statements(&[declared, rest], indent, statement.variables().is_empty()))
    });
}

/// For an argument whose elements the statement changes first: `(list[0] = x, list[1] = y, call(list))`.
fn fill_in_place(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    statement: &Statement<'_>,
    constructor: &Expression<'_>,
    elements: &[ExpressionId],
) {
    let Some(call) = program.around(constructor, statement).first().copied() else { return };
    let gives_value = matches!(call.kind, ExpressionKind::Call { .. }) && call.ty.value().is_some();
    if !gives_value || program.is_changed_since(call.range.start, constructor) {
        return;
    }
    let (name, ty) = (program.free_name("list"), &program.tree.tokens[constructor.range.start].text);
    plan.replace(&statement.range, |site, indent| {
        let (whole, call, own) =
            (site.span(&statement.range)?, site.span(&call.range)?, site.span(&constructor.range)?);
        let mut text = format!("{}(", layout::between(&layout::start_of(&whole), &call).text());
        for (index, element) in elements.iter().enumerate() {
            text += &format!("{name}[{index}] = {}, ", site.written(*element)?);
        }
        let (before, after) = (layout::between(&layout::start_of(&call), &own), layout::between(&own, &call.after()));
        text += &format!("{}{name}{}){}", before.text(), after.text(), layout::between(&call, &whole.after()).text());
        let declared = format!("{ty} {name}[{}];", elements.len());
        Some(layout::statements(&[declared, text], indent, statement.variables().is_empty()))
    });
}
