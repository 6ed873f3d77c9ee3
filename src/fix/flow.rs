//! Follows a value through the names that it is copied to, unchanged: parameters, new variables and macros.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use compact_str::CompactString;

use super::code::Code;
use crate::glsl::tree::SymbolKind;
use crate::glsl::{Base, Token};

/// A variable or macro, the same in every program that includes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Global(CompactString),
    /// By the file and offset of its declaration.
    Local(PathBuf, usize),
}

/// One way in which a name gets its value.
pub struct Source {
    pub to: Name,
    /// Which of the codes it is in.
    pub code: usize,
    /// If the value is simply another name's: that token, and the name.
    pub from: Option<(usize, Name)>,
    /// For a parameter: the name's token in the call, and the index of the routine.
    pub call: Option<(usize, usize)>,
}

pub struct Flow {
    /// The names that may hold the value.
    pub holders: HashSet<Name>,
    /// Every way in which they get a value, this one or another.
    pub sources: Vec<Source>,
}

impl Flow {
    /// `seeds` are globals.
    pub fn of<'s>(codes: &[Code<'_>], seeds: impl IntoIterator<Item = &'s str>) -> Self {
        let mut sources = Vec::new();
        for (index, code) in codes.iter().enumerate() {
            add_sources(code, index, &mut sources);
        }
        let mut copies: HashMap<&Name, Vec<&Name>> = HashMap::new();
        for source in &sources {
            if let Some((_, from)) = &source.from {
                copies.entry(from).or_default().push(&source.to);
            }
        }
        let mut unvisited: Vec<Name> = seeds.into_iter().map(|seed| Name::Global(seed.into())).collect();
        let mut holders = HashSet::new();
        while let Some(name) = unvisited.pop() {
            unvisited.extend(copies.remove(&name).into_iter().flatten().cloned());
            holders.insert(name);
        }
        sources.retain(|source| holders.contains(&source.to));
        Self { holders, sources }
    }

    pub fn is_held_at(&self, code: &Code<'_>, token: usize) -> bool {
        name_at(code, token).is_some_and(|name| self.holders.contains(&name))
    }

    pub fn passes_value(&self, source: &Source) -> bool {
        source.from.as_ref().is_some_and(|(_, from)| self.holders.contains(from))
    }

    /// A place where one of the holders gets some other value.
    pub fn mixing(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !self.passes_value(source))
    }
}

pub fn name_at(code: &Code<'_>, token: usize) -> Option<Name> {
    let word = &code.tree.tokens[token];
    match code.tree.symbol_at(token) {
        Some(symbol) if symbol.kind == SymbolKind::Field => None,
        Some(symbol) if !symbol.is_global => Some(local(symbol.name)),
        _ if code.tree.is_global_word(token) => Some(Name::Global(word.text.clone())),
        _ => None,
    }
}

fn local(declared: &Token) -> Name {
    Name::Local(declared.span.file.path.clone(), declared.span.range().start)
}

fn add_sources(code: &Code<'_>, index: usize, sources: &mut Vec<Source>) {
    let tree = &code.tree;
    let from = |range| {
        let token = code.sole_name(range)?;
        Some((token, name_at(code, token)?))
    };
    let is_sampler = |token: usize| tree.symbol_at(token).map(|symbol| matches!(symbol.ty.base, Base::Sampler(_)));
    let calls = code.calls();
    for call in calls.iter().filter(|call| code.is_live(call.name)) {
        for callee in code.callees(call) {
            let pairs = || callee.parameters.iter().flatten().zip(&call.arguments);
            // Of a function's overloads, those that take a sampler where the call has none are not meant.
            let is_misfit = |(parameter, argument): (&&Token, _)| {
                is_sampler(tree.index_of(parameter)) == Some(true)
                    && code.sole_name(argument).is_none()
                    && !tree.tokens[argument.end - 1].is("]")
            };
            if pairs().any(is_misfit) {
                continue;
            }
            let routine = code.routines.element_offset(callee).expect("a callee is one of the routines");
            for (parameter, argument) in pairs() {
                let call = Some((call.name, routine));
                sources.push(Source { to: local(parameter), code: index, from: from(argument), call });
            }
        }
    }
    for routine in code.routines.iter().filter(|routine| routine.parameters.is_none()) {
        let from = routine.macro_body.as_ref().and_then(from);
        sources.push(Source { to: Name::Global(routine.name.text.clone()), code: index, from, call: None });
    }
    for variable in tree.statements.iter().flat_map(|statement| statement.variables()) {
        if let Some(value) = variable.initializer {
            sources.push(Source { to: local(variable.name), code: index, from: from(&tree[value].range), call: None });
        }
    }
}
