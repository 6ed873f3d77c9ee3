//! What starts from a value that is not constant in GLSL ES 1.00. It is no `const`, and a global is assigned in a function.

use super::array_declarations::declarator;
use super::plan::Plan;
use super::program::Program;
use super::site::Site;
use super::{Edit, layout};
use crate::effect::shadertoy::SET_INPUTS;
use crate::glsl::tree::{Declaration, Item, ItemKind, Storage, Variable};
use crate::glsl::{self, Outline};

const FUNCTION: &str = "assignGlobals";

pub fn lower(program: &Program<'_>, plan: &mut Plan<'_>) {
    for statement in &program.tree.statements {
        let variables = statement.variables();
        if let Some(keyword) = variables.first().and_then(|first| first.qualifiers.keyword)
            && variables.iter().any(|variable| variable.storage() == Storage::Const && varies(program, variable))
        {
            let at = program.tree.index_of(keyword);
            plan.edit(at, |site| {
                Some(vec![(site.token(at)?.to(&layout::start_of(&site.extent(at + 1)?)), String::new())])
            });
        }
    }
    globals(program, plan);
}

fn varies(program: &Program<'_>, variable: &Variable<'_>) -> bool {
    !variable.is_interface() && variable.initializer.is_some_and(|value| !program.is_constant(value))
}

/// All at once, since each may use those before it.
fn globals(program: &Program<'_>, plan: &mut Plan<'_>) {
    let Some((entry, body)) = program.entry() else { return };
    let tree = program.tree;
    let is_moved = |item: &&Item<'_>| {
        item.range.start < entry.range.start
            && !tree.tokens[item.range.start].from_engine
            && item.variables().iter().any(|variable| varies(program, variable))
    };
    let moved: Vec<&Item<'_>> = tree.items.iter().filter(is_moved).collect();
    let Some(first) = moved.first() else { return };
    plan.edit(first.range.start, |site| {
        let (mut edits, mut lines) = (Vec::new(), Vec::new());
        let outlines: Vec<_> = program.source.pieces.iter().map(|piece| Outline::of(&piece.tokens)).collect();
        for item in &moved {
            let ItemKind::Variables(declaration) = &item.kind else { return None };
            edits.extend(without_values(program, site, item, declaration)?);
            let start = site.extent(item.range.start)?;
            let which = program.source.pieces.iter().position(|piece| piece.span.holds(&start))?;
            let conditions = conditions(&outlines[which], program.source.pieces[which].index_at(start.range().start));
            lines.extend(conditions.iter().flatten().cloned());
            for variable in declaration.variables.iter().filter(|variable| varies(program, variable)) {
                lines.push(format!("{} = {};", variable.name.text, site.written(variable.initializer?)?));
            }
            lines.extend(conditions.iter().map(|_| "#endif".to_owned()));
        }
        let name = program.free_name(FUNCTION);
        let function = format!("void {name} () {}", layout::block(&lines, ""));
        let comment = "// WebGL 1 has no value for an array, and WebGL 2 lets a global start only from a constant.";
        edits.push(layout::paragraph_above(&site.extent(entry.range.start)?, &format!("{comment}\n{function}")));

        // Those under another setting of the macros were moved first, and a ported shader's inputs come before all.
        let is_earlier_call = |at: &usize| {
            let word = &tree.tokens[*at];
            word.text.starts_with(FUNCTION) || word.is(SET_INPUTS)
        };
        let statements = tree.block_statements(body);
        let next = statements.iter().map(|own| own.range.start).find(|at| !is_earlier_call(at))?;
        let before = site.token(next - 1)?;
        let gap = layout::between(&before, &site.extent(next)?);
        let lead = if gap.text().contains('\n') { format!("\n{}", layout::indent(&gap.after())) } else { " ".into() };
        edits.push((before.after(), format!("{lead}{name}();")));
        Some(edits)
    });
}

/// For each `#if` round a token, outermost first: the directives that lead to its branch.
fn conditions(outline: &Outline<'_>, token: usize) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    for branch in outline.branches_at(token) {
        let leading = outline.conditional_of(branch).branches.iter().take_while(|earlier| **earlier <= branch);
        all.push(leading.map(|earlier| glsl::join(outline.branches[*earlier].directive.tokens)).collect());
    }
    all.reverse();
    all
}

fn without_values(
    program: &Program<'_>,
    site: &Site<'_>,
    item: &Item<'_>,
    declaration: &Declaration<'_>,
) -> Option<Vec<Edit>> {
    let variables = &declaration.variables;
    if variables.iter().all(|variable| variable.storage() == Storage::Plain && variable.length.is_none()) {
        let cut = |variable: &Variable<'_>| {
            let value = site.span(&program.tree[variable.initializer?].range)?;
            Some((site.span(&variable.declarator)?.after().to(&value), String::new()))
        };
        return variables.iter().filter(|variable| varies(program, variable)).map(cut).collect();
    }
    let span = site.span(&item.range)?;
    let mut lines = Vec::new();
    if let Some(definition) = &declaration.definition {
        lines.push(format!("{};", site.text(&definition.range)?));
    }
    for variable in variables {
        let declared = declarator(program, site, variable)?;
        let constant = if variable.storage() == Storage::Const { "const " } else { "" };
        lines.push(match variable.initializer {
            Some(value) if !varies(program, variable) => format!("{constant}{declared} = {};", site.written(value)?),
            _ => format!("{declared};"),
        });
    }
    let text = layout::statements(&lines, layout::indent(&span), false);
    Some(vec![(span, text)])
}
