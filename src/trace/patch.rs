//! Code added round the expressions and statements of a program, with the functions that it calls.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use indexmap::IndexSet;

use super::constants::Constants;
use crate::glsl::tree::{Meaning, Storage, SymbolId};
use crate::glsl::{Rewrite, Token, Tree};
use crate::shader::FINISH;
use crate::source::Diagnostic;

pub struct Patch<'t, 'a> {
    pub tree: &'t Tree<'a>,
    pub constants: Constants<'t, 'a>,
    rewrite: Rewrite<'a>,
    wraps: Vec<(Range<usize>, String, String)>,
    /// They go before the author's code, in this order.
    declarations: IndexSet<String>,
    changed: BTreeSet<usize>,
}

impl<'t, 'a> Patch<'t, 'a> {
    pub fn new(tree: &'t Tree<'a>) -> Self {
        let (wraps, declarations, changed) = Default::default();
        Self { tree, constants: Constants::of(tree), rewrite: Rewrite::new(tree.tokens), wraps, declarations, changed }
    }

    /// The same text twice is declared once.
    pub fn declare(&mut self, code: impl Into<String>) {
        self.declarations.insert(code.into());
    }

    /// Of two round the same tokens, the later is the outer.
    pub fn wrap(&mut self, range: Range<usize>, before: impl Into<String>, after: impl Into<String>) {
        self.changed.insert(range.start);
        self.wraps.push((range, before.into(), after.into()));
    }

    pub fn replace(&mut self, token: usize, code: &str) {
        self.changed.insert(token);
        self.rewrite.replace_token(token, code);
    }

    /// `finish` is the body of a function from the `color` that the program returned to the one that is written.
    pub fn finish(mut self, finish: &str) -> Result<Vec<Token>, Diagnostic> {
        let loosened = self.loosen_constants();
        self.initialise_in_main(&loosened);
        self.rewrite.insert_before(0, &String::from_iter(self.declarations));
        self.wraps.sort_by_key(|(range, ..)| Reverse(range.start));
        for (range, _, after) in self.wraps.iter().filter(|(range, ..)| !range.is_empty()) {
            self.rewrite.insert_after(range.end - 1, after);
        }
        self.wraps.sort_by_key(|(range, ..)| range.end);
        for (range, before, after) in self.wraps.iter().rev() {
            self.rewrite.insert_before(range.start, before);
            if range.is_empty() {
                self.rewrite.insert_before(range.start, after);
            }
        }
        self.rewrite.insert_after(self.tree.tokens.len() - 1, &format!("vec4 {FINISH}(vec4 color) {{ {finish} }}"));
        Ok(self.rewrite.finish()?)
    }

    /// A constant whose value now calls a function becomes a variable, and so do those that are made from it.
    fn loosen_constants(&mut self) -> HashSet<SymbolId> {
        let mut loosened = HashSet::new();
        for declared in self.constants.variables.chunk_by(|a, b| a.statement == b.statement) {
            let (range, Some(keyword)) = (&declared[0].statement, declared[0].qualifiers.keyword) else { continue };
            let uses_loosened = |at| matches!(self.tree.meaning(at), Meaning::Uses(used) if loosened.contains(&used));
            if self.changed.range(range.start + 1..range.end).next().is_some() || range.clone().any(uses_loosened) {
                self.rewrite.replace_token(self.tree.index_of(keyword), "");
                loosened.extend(declared.iter().map(|variable| variable.symbol));
            }
        }
        loosened
    }

    /// A global's first value cannot call a function, so `main` gives the globals theirs, in the same order.
    fn initialise_in_main(&mut self, loosened: &HashSet<SymbolId>) {
        let (tree, mut calls) = (self.tree, String::new());
        for variable in tree.globals() {
            let Some(value) = variable.initializer.map(|value| &tree[value].range) else { continue };
            if variable.storage() == Storage::Const && !loosened.contains(&variable.symbol) {
                continue;
            }
            // The value no longer gives an array its length.
            for at in variable.statement.start + 1..variable.declarator.end {
                if tree.tokens[at - 1].is("[")
                    && tree.tokens[at].is("]")
                    && (at >= variable.declarator.start || at == tree.index_of(variable.ty) + 2)
                    && let Some(length) = tree[variable.symbol].ty.known_length()
                {
                    self.rewrite.insert_before(at, &length.to_string());
                }
            }
            let function = format!("_probeStart{}()", value.start);
            self.replace(value.start - 1, &format!("; void {function} {{ {} =", variable.name.text));
            let next_type = if tree.tokens[value.end].is(",") { variable.ty.text.as_str() } else { "" };
            self.replace(value.end, &format!("; }} {next_type}"));
            calls += &format!("{function};");
        }
        if let Some((_, body)) = tree.functions().find(|(function, _)| function.name.is("main")) {
            self.wrap(body.range.start + 1..body.range.end - 1, calls, "");
        }
    }
}
