//! WebGL 1 has only the `for` that counts one variable between constants. Any other loop becomes one, and leaves by `break`.

use std::ops::Range;

use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use super::{LowerProblem, layout};
use crate::glsl::tree::{ExpressionId, ExpressionKind, Meaning, Statement, StatementId, StatementKind, Variable};
use crate::glsl::{Origin, Type};
use crate::source::Diagnostic;
use crate::words::text;

/// Far more than a pixel can afford in a game. No device unrolls so many, so the unused turns cost nothing.
const MAX_TURNS: u32 = 10_000;
const BOUND: &str = "MAX_LOOP_TURNS";

/// The parts of any loop.
struct Loop<'a> {
    whole: &'a Statement<'a>,
    start: Option<&'a Statement<'a>>,
    condition: Option<ExpressionId>,
    step: Option<ExpressionId>,
    body: &'a Statement<'a>,
}

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    for own in program.tree.statements.iter().filter_map(|statement| Loop::of(program, statement)) {
        let counter = own.counter(program);
        let tests = own.condition.map(|condition| conjuncts(program, condition)).unwrap_or_default();
        let bound = counter.and_then(|counter| tests.iter().position(|test| is_bound(program, *test, counter)));
        // A test that has effects must still run on the turn that ends the loop.
        let bound = bound.filter(|at| !tests[..*at].iter().any(|test| program.has_effects(*test)));
        if bound.is_some() && tests.len() == 1 {
            continue;
        }
        let limit = program.helper_name(BOUND);
        if bound.is_none() {
            let comment = format!("// {limit}: WebGL 1 needs a constant bound for every loop.");
            plan.need(own.whole.range.start, format!("{comment}\n#define {limit} {MAX_TURNS}"));
        }
        plan.replace(&own.whole.range, |site, indent| match (bound, counter) {
            (Some(at), _) => {
                let others = [&tests[..at], &tests[at + 1..]].concat();
                own.with_bound(program, site, &site.written(tests[at])?, &others, indent)
            }
            (None, Some(counter)) if own.counts_turns(program, counter) => {
                let bound = format!("{} < {limit}", counter.name.text);
                own.with_bound(program, site, &bound, own.condition.as_slice(), indent)
            }
            _ => own.with_new_counter(program, site, &limit, indent),
        });
    }
}

/// A note at each loop that got its bound from us.
pub fn invented_bounds(program: &Program<'_>) -> Vec<Diagnostic> {
    let tokens = program.live_tokens().map(|at| &program.tree.tokens[at]);
    let bounds = tokens.filter(|token| token.origin != Origin::InPlace && token.span.text().starts_with(BOUND));
    let note =
        |name: &str, turns| LowerProblem::InventedBound { turns }.note().with_help(text!(lower_bound_help, name));
    bounds.filter_map(|token| Some(note(token.span.text(), token.text.parse().ok()?).at(&token.span))).collect()
}

impl<'a> Loop<'a> {
    fn of(program: &Program<'a>, whole: &'a Statement<'a>) -> Option<Self> {
        let tree = program.tree;
        let (start, condition, step, body): (Option<StatementId>, _, _, _) = match whole.kind {
            StatementKind::For { start, condition, step, body } => (Some(start), condition, step, body),
            StatementKind::While { condition, body } | StatementKind::Do { body, condition } => {
                (None, Some(condition), None, body)
            }
            _ => return None,
        };
        let declares = |condition: ExpressionId| tree.tokens[tree[condition].range.start - 1].is("=");
        if condition.is_some_and(declares) {
            return None;
        }
        let start = start.map(|start| &tree[start]).filter(|start| !matches!(start.kind, StatementKind::Empty));
        Some(Self { whole, start, condition, step, body: &tree[body] })
    }

    /// The one variable that it declares, if that starts and steps by constants and is otherwise left alone.
    fn counter(&self, program: &Program<'a>) -> Option<&'a Variable<'a>> {
        let tree = program.tree;
        let [counter] = self.start?.variables() else { return None };
        let (stepped, by) = match tree[self.step?].kind {
            ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operator, operand }
                if operator.is("++") || operator.is("--") =>
            {
                (operand, None)
            }
            ExpressionKind::Assignment { target, operator, value } if operator.is("+=") || operator.is("-=") => {
                (target, Some(value))
            }
            _ => return None,
        };
        let condition = self.condition.map_or(0..0, |condition| tree[condition].range.clone());
        let is_counter = [Type::INT, Type::FLOAT].contains(&counter.resolved)
            && program.is_constant(counter.initializer?)
            && is_name_of(program, stepped, counter)
            && by.is_none_or(|by| program.is_constant(by))
            && !program.is_written_in(counter.symbol, condition)
            && !program.is_written_in(counter.symbol, self.body.range.clone());
        is_counter.then_some(counter)
    }

    /// Whether its counter goes up in ones from zero, and so can be held to the limit itself.
    fn counts_turns(&self, program: &Program<'a>, counter: &Variable<'a>) -> bool {
        let tree = program.tree;
        counter.initializer.is_some_and(|first| tree[first].value == Some(0))
            && self.step.is_some_and(|step| tree.tokens_of(step).iter().any(|token| token.is("++")))
    }

    fn with_bound(
        &self,
        program: &Program<'a>,
        site: &Site<'_>,
        bound: &str,
        tests: &[ExpressionId],
        indent: &str,
    ) -> Option<String> {
        let header = format!("for ({} {bound}; {})", site.text(&self.start?.range)?, site.written(self.step?)?);
        let exits = tests.iter().map(|test| Some(format!("if ({}) break;", negated(program, site, *test)?)));
        self.with_header(site, &header, &exits.collect::<Option<Vec<_>>>()?, &[], indent)
    }

    fn with_new_counter(&self, program: &Program<'a>, site: &Site<'_>, limit: &str, indent: &str) -> Option<String> {
        let tree = program.tree;
        let turn = program.free_name("turn");
        let (mut first, mut last) = (Vec::new(), Vec::new());
        if let Some(step) = self.step {
            let written = site.written(step)?;
            if self.can_step_last(program, &tree[step].range) {
                last.push(format!("{written};"));
            } else {
                first.push(format!("if ({turn} > 0) {written};"));
            }
        }
        let is_test = |condition: &ExpressionId| !matches!(tree.tokens_of(*condition), [only] if only.is("true"));
        if let Some(condition) = self.condition.filter(is_test) {
            let is_do = matches!(self.whole.kind, StatementKind::Do { .. });
            let after_first = if is_do { format!("{turn} > 0 && ") } else { String::new() };
            first.push(format!("if ({after_first}{}) break;", negated(program, site, condition)?));
        }
        let header = format!("for (int {turn} = 0; {turn} < {limit}; {turn}++)");
        let counted = self.with_header(site, &header, &first, &last, indent)?;
        let Some(start) = self.start else { return Some(counted) };
        let needs_braces = !program.is_in_block(self.whole) || self.shares_a_name(program, start);
        Some(layout::statements(&[site.text(&start.range)?, counted], indent, needs_braces))
    }

    fn with_header(
        &self,
        site: &Site<'_>,
        header: &str,
        first: &[String],
        last: &[String],
        indent: &str,
    ) -> Option<String> {
        let (old_header, body) =
            (site.span(&(self.whole.range.start..self.body.range.start))?, site.span(&self.body.range)?);
        let gap = layout::between(&old_header, &body);
        let keeps_gap = body.text().starts_with('{') || !gap.text().trim().is_empty();
        let gap = if keeps_gap { gap.text() } else { " " };
        Some(format!("{header}{gap}{}", layout::body_with(body.text(), first, last, indent)))
    }

    /// Not if a `continue` would skip it, or the body declares a name that it uses.
    fn can_step_last(&self, program: &Program<'a>, step: &Range<usize>) -> bool {
        let tree = program.tree;
        let is_in_step =
            |variable: &Variable<'_>| tree.tokens[step.clone()].iter().any(|own| own.text == variable.name.text);
        let is_in_the_way = |statement: &Statement<'_>| {
            matches!(statement.kind, StatementKind::Continue) || statement.variables().iter().any(is_in_step)
        };
        !tree.statements_in(self.body).iter().any(is_in_the_way)
    }

    /// Whether the rest of its function has a name that it declares.
    fn shares_a_name(&self, program: &Program<'a>, start: &Statement<'a>) -> bool {
        let tree = program.tree;
        let function = tree.item_at(start.range.start).map_or(0..0, |item| item.range.clone());
        let mut others = function.filter(|at| !self.whole.range.contains(at) && tree.meaning(*at) != Meaning::None);
        others.any(|at| start.variables().iter().any(|variable| variable.name.text == tree.tokens[at].text))
    }
}

fn is_name_of(program: &Program<'_>, expression: ExpressionId, variable: &Variable<'_>) -> bool {
    let range = &program.tree[expression].range;
    range.len() == 1 && program.symbol(range.start) == Some(variable.symbol)
}

/// What `&&` joins, from left to right.
fn conjuncts(program: &Program<'_>, mut condition: ExpressionId) -> Vec<ExpressionId> {
    let mut all = Vec::new();
    while let ExpressionKind::Binary { left, operator, right } = program.tree[condition].kind
        && operator.is("&&")
    {
        all.push(right);
        condition = left;
    }
    all.push(condition);
    all.reverse();
    all
}

const OPPOSITES: [(&str, &str); 6] = [("<", ">="), ("<=", ">"), (">", "<="), (">=", "<"), ("==", "!="), ("!=", "==")];

fn is_bound(program: &Program<'_>, test: ExpressionId, counter: &Variable<'_>) -> bool {
    let ExpressionKind::Binary { left, operator, right } = program.tree[test].kind else { return false };
    OPPOSITES.iter().any(|(own, _)| operator.is(own))
        && is_name_of(program, left, counter)
        && program.is_constant(right)
}

/// A comparison of floats keeps its operator, since one with a NaN is false both ways round.
fn negated(program: &Program<'_>, site: &Site<'_>, test: ExpressionId) -> Option<String> {
    let tree = program.tree;
    if let ExpressionKind::Binary { left, operator, right } = tree[test].kind
        && tree[left].ty == Type::INT
        && operator.origin == Origin::InPlace
        && let Some((_, opposite)) = OPPOSITES.iter().find(|(own, _)| operator.is(own))
    {
        return Some(format!("{} {opposite} {}", site.written(left)?, site.written(right)?));
    }
    Some(format!("!{}", site.operand(test)?))
}
