//! Where a name is declared.

use std::sync::Arc;

use super::names::Usage;
use super::view::{View, touches};
use crate::effect::Include;
use crate::glsl::Tree;
use crate::glsl::tree::Meaning;
use crate::source::Span;

/// From a declaration it leads to the others: a uniform's property, or a varying in the other stage.
pub fn definitions(view: &View, offset: usize) -> Vec<Span> {
    if let Some(body) = include_at(view, offset).and_then(|include| include.own.as_ref().or(include.of_engine.as_ref()))
    {
        return vec![body.file.span(body.range().start..body.range().start)];
    }
    if let Some(cursor) = view.cursor(offset)
        && cursor.word().is_some()
    {
        let tree = Tree::parse(&cursor.unit.tokens);
        if let Meaning::Uses(symbol) = tree.meaning(cursor.at) {
            // A function's body comes after its prototype.
            let last = (0..tree.tokens.len()).rfind(|at| tree.meaning(*at) == Meaning::Declares(symbol));
            return Vec::from_iter(last.and_then(|at| tree.tokens[at].written()).cloned());
        }
    }
    let Some(Usage { here, occurrences, .. }) = Usage::nearby(view, offset) else { return Vec::new() };
    let declarations = occurrences.into_iter().filter(|occurrence| occurrence.is_declaration);
    let mut found: Vec<Span> = declarations.map(|occurrence| occurrence.span).collect();
    if found.len() > 1 {
        found.retain(|span| *span != here);
    }
    if found.is_empty() {
        found.extend(view.macros().find(|known| known.name == here.text()).map(|known| known.span.clone()));
    }
    found
}

pub fn include_at(view: &View, offset: usize) -> Option<&Include> {
    // A unit's first include is the program itself.
    let mut includes = view.units().flat_map(|unit| unit.includes.iter().skip(1));
    includes.find(|include| touches(&include.span, offset) && Arc::ptr_eq(&include.span.file, &view.file))
}
