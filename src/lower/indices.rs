//! WebGL 1 indexes only by constants and the counters of loops. Any other index becomes a search, in a loop.

use std::collections::HashSet;

use super::functions::unless_webgl1;
use super::layout;
use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use crate::glsl::tree::{Expression, ExpressionId, ExpressionKind, StatementKind, Storage, SymbolId, SymbolKind};
use crate::glsl::{Base, Tree, Type};
use crate::shader::ShaderStage;

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    let tree = program.tree;
    let starts = tree.statements.iter().filter(|statement| program.starts_loop(statement));
    let counters: HashSet<SymbolId> = starts.flat_map(|start| start.variables()).map(|own| own.symbol).collect();
    let constants = program.variables().filter(|variable| variable.storage() == Storage::Const);
    let allowed: HashSet<SymbolId> = constants.map(|constant| constant.symbol).chain(counters).collect();
    let is_allowed = |at: usize| {
        let Some(symbol) = program.symbol(at) else { return !tree.tokens[at].text.starts_with("gl_Frag") };
        allowed.contains(&symbol) || tree[symbol].kind == SymbolKind::Field
    };
    for expression in &tree.expressions {
        let ExpressionKind::Index { base, index } = expression.kind else { continue };
        let root = tree.symbol_at(expression.range.start);
        let is_uniform = root.is_some_and(|root| root.kind == SymbolKind::Variable(Storage::Uniform));
        let is_free = is_uniform && program.stage == ShaderStage::Vertex;
        if is_free || tree[index].ty != Type::INT || tree[index].range.clone().all(is_allowed) {
            continue;
        }
        let Some(length) = length(tree[base].ty) else { continue };
        if program.is_written(expression) {
            write(program, plan, expression, index, length);
        } else {
            read(program, plan, expression, [base, index], length);
        }
    }
}

/// How many elements, columns or components it has.
fn length(ty: Type) -> Option<usize> {
    match ty.value() {
        _ if matches!(ty.base, Base::Sampler(_)) => None,
        Some(own) => Some(if own.columns > 1 { own.columns } else { own.rows }),
        None => ty.known_length(),
    }
}

fn read(
    program: &Program<'_>,
    plan: &mut Plan<'_>,
    expression: &Expression<'_>,
    [base, index]: [ExpressionId; 2],
    length: usize,
) {
    let tree = program.tree;
    let type_name = |ty: Type| match ty.base {
        Base::Value(own) => Some(own.to_string()),
        Base::Struct(own) if tree[own].is_global => Some(tree[own].name.text.to_string()),
        _ => None,
    };
    let (Some(element), Some(whole)) = (type_name(expression.ty), type_name(tree[base].ty)) else { return };
    let brackets = if tree[base].ty.length.is_some() { format!("[{length}]") } else { String::new() };
    let (name, anchor) = (program.helper_name("elementAt"), tree[base].range.end);
    let search = format!(
        "{element} found = elements[0];
for (int each = 1; each < {length}; each++) {{
  if (each <= wanted) found = elements[each];
}}
return found;"
    );
    let code = format!(
        "// {name}: WebGL 1 indexes only by constants and the counters of loops.\n\
         {element} {name} ({whole} elements{brackets}, int wanted) {}",
        unless_webgl1("elements[wanted]", &search)
    );
    plan.need(anchor, code);
    plan.expression(anchor, expression, |site| Some(format!("{name}({})", site.arguments(&[base, index])?.join(", "))));
}

/// The whole statement runs in the turn whose counter equals the index.
fn write(program: &Program<'_>, plan: &mut Plan<'_>, expression: &Expression<'_>, index: ExpressionId, length: usize) {
    let tree = program.tree;
    let statement = program.statement_at(expression.range.start);
    let Some(statement) = statement.filter(|statement| !program.starts_loop(statement)) else { return };
    let StatementKind::Expression(whole) = statement.kind else { return };
    let whole = ungrouped(tree, whole);
    let may_be_skipped = program.around(expression, statement).iter().any(|outer| match outer.kind {
        ExpressionKind::Choice { condition, .. } => tree[condition].range.end <= expression.range.start,
        ExpressionKind::Binary { left, operator, .. } => {
            (operator.is("&&") || operator.is("||")) && tree[left].range.end <= expression.range.start
        }
        _ => false,
    });
    let is_sequence = matches!(tree[whole].kind, ExpressionKind::Binary { operator, .. } if operator.is(","));
    if is_sequence || may_be_skipped || program.is_changed_since(statement.range.start, &tree[index]) {
        return plan.replace(&statement.range, |site, indent| {
            let parts = as_statements(program, site, whole)?;
            Some(layout::statements(&parts, indent, !program.is_in_block(statement)))
        });
    }
    let [each, copy] = ["each", "wanted"].map(|wanted| program.free_name(wanted));
    plan.replace(&statement.range, |site, indent| {
        let (span, old) = (site.span(&statement.range)?, site.span(&tree[index].range)?);
        let (before, after) = (layout::between(&layout::start_of(&span), &old), layout::between(&old, &span.after()));
        let (mut parts, mut wanted) = (Vec::new(), site.operand(index)?);
        if program.has_effects(index) {
            parts.push(format!("int {copy} = {};", old.text()));
            wanted = copy;
        }
        let turn = format!("if ({each} == {wanted}) {{ {}{each}{} break; }}", before.text(), after.text());
        parts.push(format!("for (int {each} = 0; {each} < {length}; {each}++) {}", layout::block(&[turn], indent)));
        Some(layout::statements(&parts, indent, parts.len() > 1))
    });
}

/// The outermost `,`, `?:`, `&&` or `||` of a statement, or of the value that it assigns, as statements.
fn as_statements(program: &Program<'_>, site: &Site<'_>, whole: ExpressionId) -> Option<Vec<String>> {
    let tree = program.tree;
    let (start, value) = match tree[whole].kind {
        ExpressionKind::Assignment { target, operator, value } if !program.has_effects(target) => {
            (format!("{} {} ", site.written(target)?, operator.text), ungrouped(tree, value))
        }
        _ => (String::new(), whole),
    };
    let ending = |last: ExpressionId| Some(format!("{start}{};", site.argument(last)?));
    match tree[value].kind {
        ExpressionKind::Choice { condition, then, otherwise } => {
            Some(vec![format!("if ({}) {} else {}", site.argument(condition)?, ending(then)?, ending(otherwise)?)])
        }
        ExpressionKind::Binary { left, operator, right } if operator.is(",") => {
            Some(vec![format!("{};", site.written(left)?), ending(right)?])
        }
        ExpressionKind::Binary { left, operator, right } if operator.is("&&") || operator.is("||") => {
            let (not, decided) = if operator.is("&&") { ("", false) } else { ("!", true) };
            let otherwise = if start.is_empty() { String::new() } else { format!(" else {start}{decided};") };
            Some(vec![format!("if ({not}{}) {}{otherwise}", site.operand(left)?, ending(right)?)])
        }
        _ => None,
    }
}

fn ungrouped(tree: &Tree<'_>, mut expression: ExpressionId) -> ExpressionId {
    while let ExpressionKind::Group(inner) = tree[expression].kind {
        expression = inner;
    }
    expression
}
