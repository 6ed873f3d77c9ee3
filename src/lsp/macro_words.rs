//! Where macros have a name that only their calls give a meaning to.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::glsl::Tree;
use crate::glsl::tree::{Meaning, SymbolKind};

const COMPONENTS: [&str; 3] = ["xyzw", "rgba", "stpq"];

/// All by the index of a token.
#[derive(Default)]
pub struct MacroWords {
    /// In the bodies of macros, where it is no parameter.
    pub free: Vec<usize>,
    /// After a dot, where the type before it is unknown.
    pub fields: Vec<usize>,
    /// Whether a macro has it after a dot, where it may be a field or a vector's components.
    pub may_be_field: bool,
    /// In order, the calls that expand to one of `free`.
    calls: Vec<usize>,
}

impl MacroWords {
    pub fn of(tree: &Tree<'_>, name: &str) -> Self {
        let (tokens, mut found) = (tree.tokens, Self::default());
        let is_swizzle = name.len() <= 4 && COMPONENTS.iter().any(|set| name.chars().all(|c| set.contains(c)));
        let is_unknown_field =
            |at: usize| at > 1 && tokens[at].is(name) && tokens[at - 1].is(".") && tree.meaning(at) == Meaning::None;
        if !is_swizzle {
            found.fields.extend((0..tokens.len()).filter(|at| is_unknown_field(*at) && !tokens[*at].from_engine));
        }
        let (mut callers, mut unvisited) = (HashMap::<&str, Vec<&str>>::new(), Vec::new());
        for definition in tree.outline.directives().filter_map(|directive| directive.definition()) {
            let (owner, start) = (definition[0].text.as_str(), tree.index_of(&definition[0]));
            for (at, token) in (start..).zip(definition).skip(1).filter(|(_, token)| token.is_word()) {
                callers.entry(&token.text).or_default().push(owner);
                let is_parameter = tree.symbol_at(at).is_some_and(|symbol| {
                    matches!(symbol.kind, SymbolKind::Parameter(_)) && tree.index_of(symbol.name) > start
                });
                let is_call = tokens.get(at + 1).is_some_and(|next| next.is("("));
                if is_unknown_field(at) {
                    let is_of_global = tree.symbol_at(at - 2).is_some_and(|symbol| symbol.is_global);
                    found.may_be_field |= is_swizzle && !is_of_global && !token.from_engine;
                } else if token.is(name) && !is_parameter && !is_call && !tokens[at - 1].is(".") {
                    found.free.push(at);
                    unvisited.push(owner);
                }
            }
        }
        let mut naming = HashSet::new();
        while let Some(owner) = unvisited.pop() {
            naming.insert(owner);
            unvisited.extend(callers.remove(owner).unwrap_or_default());
        }
        found.calls =
            tree.outline.code().map(|(at, _)| at).filter(|at| naming.contains(tokens[*at].text.as_str())).collect();
        found
    }

    pub fn is_called_in(&self, scope: &Range<usize>) -> bool {
        self.calls.get(self.calls.partition_point(|call| *call < scope.start)).is_some_and(|call| *call < scope.end)
    }
}
