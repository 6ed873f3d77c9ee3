//! Creator drops each function that no function names, before WebGL expands the macros that call it.

use std::collections::HashMap;

use super::layout;
use super::plan::Plan;
use super::program::{Program, place};
use crate::glsl::Origin;
use crate::glsl::tree::Item;

pub fn keep_functions(program: &Program<'_>, plan: &mut Plan<'_>) {
    let (tree, unexpanded) = (program.tree, &program.unit.tokens);
    let Some((_, body)) = program.entry() else { return };
    let mut indices = HashMap::new();
    for (at, token) in unexpanded.iter().enumerate() {
        indices.insert((place(&token.span), token.written().map(place)), at);
    }
    // A function that a macro defines is none to Creator, and nor is what it calls.
    let named_by = |item: &Item<'_>| {
        let index = |at: usize| indices.get(&(place(&tree.tokens[at].span), tree.tokens[at].written().map(place)));
        let name = tree.index_of(item.function()?.name);
        unexpanded.get(*index(name)?..*index(item.range.end - 1)?)
    };
    let kept = program.reached(|item| named_by(item).unwrap_or_default());
    let live = program.live_functions();
    let mut lost: Vec<&str> = Vec::new();
    for (at, token) in program.live_tokens().map(|at| (at, &tree.tokens[at])) {
        let name = token.text.as_str();
        let is_hidden =
            token.origin != Origin::InPlace || tree.item_at(at).is_some_and(|item| named_by(item).is_none());
        if is_hidden && live.contains(name) && !kept.contains(name) && !lost.contains(&name) {
            lost.push(name);
        }
    }
    let last = body.range.end - 1;
    if lost.is_empty() || named_by(tree.item_at(last).expect("a body is in its function")).is_none() {
        return;
    }
    plan.edit(last, |site| {
        let brace = site.token(last)?;
        let indent = layout::indent(&brace);
        let lines = ["#if 0", "// Creator drops a function that only macros call.", &lost.join(", "), "#endif"];
        let lines: String = lines.iter().map(|line| format!("\n{indent}{}{line}", layout::LEVEL)).collect();
        let before = &brace.file.text[..brace.range().start];
        let gap = brace.file.span(before.trim_end().len()..before.len());
        Some(vec![(gap, format!("{lines}\n{indent}"))])
    });
}
