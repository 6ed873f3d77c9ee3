//! One stage of a pass as its author wrote it: every `#if` branch, no macro expanded, and none of the engine's text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::ptr;

use crate::effect::{Effect, Include, Unit};
use crate::frame;
use crate::glsl::macros::split_definition;
use crate::glsl::tree::{Function, Meaning, Statement, Storage, Variable};
use crate::glsl::{Directive, Kind, Token, Tree, closing, lex, lines, split_on};
use crate::shader::ShaderStage;
use crate::source::Span;

/// The tokens of each of an effect's vertex or fragment programs, for [`Code`] to point at.
pub struct Sources<'a>(Vec<(&'a Unit, Vec<Token>)>);

pub struct Code<'a> {
    pub unit: &'a Unit,
    pub tree: Tree<'a>,
    pub routines: Vec<Routine<'a>>,
    /// For each token: whether the entry can reach it.
    is_live: Vec<bool>,
}

/// A function, its prototype, or a macro.
pub struct Routine<'a> {
    pub name: &'a Token,
    /// A macro with no parentheses has none.
    pub parameters: Option<Vec<&'a Token>>,
    pub range: Range<usize>,
    pub macro_body: Option<Range<usize>>,
}

/// Found by its tokens, since a macro's body need not parse.
pub struct Call {
    pub name: usize,
    pub arguments: Vec<Range<usize>>,
    pub close: usize,
}

impl<'a> Sources<'a> {
    pub fn of(effect: &'a Effect, stage: ShaderStage) -> Self {
        let mut sources: Vec<(&Unit, Vec<Token>)> = Vec::new();
        for pass in effect.passes() {
            let unit: &Unit = if stage == ShaderStage::Vertex { &pass.vert } else { &pass.frag };
            if !sources.iter().any(|(known, _)| ptr::eq(*known, unit)) {
                let mut tokens = Vec::new();
                gather(unit, &unit.includes[0], &mut Vec::new(), &mut tokens);
                sources.push((unit, tokens));
            }
        }
        Self(sources)
    }

    pub fn codes(&self) -> Vec<Code<'_>> {
        self.0.iter().map(|(unit, tokens)| Code::new(unit, tokens)).collect()
    }
}

/// An include's own line comes after what it brings in, so that what follows the line follows both.
fn gather<'a>(unit: &'a Unit, include: &'a Include, seen: &mut Vec<&'a Span>, tokens: &mut Vec<Token>) {
    let is_generated = [frame::VERTEX_PROGRAM, frame::FRAGMENT_PROGRAM].contains(&include.name.as_str());
    let Some(body) = include.own.as_ref().filter(|body| !is_generated && !seen.contains(body)) else { return };
    seen.push(body);
    for line in lines(&lex(body)) {
        if let Some(directive) = Directive::parse(line).filter(|directive| directive.name == "include") {
            let (file, line) = (&directive.hash.span.file, directive.hash.span.line());
            let is_here = |inner: &&Include| inner.span.file.path == file.path && inner.span.line() == line;
            if let Some(inner) = unit.includes[1..].iter().find(is_here) {
                gather(unit, inner, seen, tokens);
            }
        }
        tokens.extend_from_slice(line);
        if let Some(last) = line.last().filter(|last| last.kind != Kind::Newline) {
            tokens.push(Token { kind: Kind::Newline, ..last.renamed("\n") });
        }
    }
}

impl<'a> Code<'a> {
    fn new(unit: &'a Unit, tokens: &'a [Token]) -> Self {
        let tree = Tree::parse(tokens);
        let mut code = Self { unit, routines: routines(&tree), tree, is_live: Vec::new() };
        code.is_live = code.liveness();
        code
    }

    /// The text of the program that the header names.
    pub fn root(&self) -> Option<&'a Span> {
        self.unit.includes[0].own.as_ref()
    }

    pub fn root_holds(&self, span: &Span) -> bool {
        self.root().is_some_and(|root| root.holds(span))
    }

    pub fn entry_name(&self) -> &'a str {
        self.unit.entry.as_deref().unwrap_or("main")
    }

    /// One for each `#if` branch that defines it, and none if it is the engine's.
    pub fn entries(&self) -> Vec<(&Function<'a>, &Statement<'a>)> {
        self.tree.functions().filter(|(function, _)| function.name.is(self.entry_name())).collect()
    }

    pub fn is_live(&self, token: usize) -> bool {
        self.is_live[token]
    }

    pub fn span(&self, range: &Range<usize>) -> Span {
        self.tree.tokens[range.start].span.to(&self.tree.tokens[range.end - 1].span)
    }

    /// Where a global name stands, other than in its declarations.
    pub fn uses(&self, name: &str) -> Vec<usize> {
        let is_use = |at: &usize| self.tree.tokens[*at].is(name) && !self.declares(*at);
        self.tree.global_words().filter(is_use).collect()
    }

    pub fn declares(&self, token: usize) -> bool {
        matches!(self.tree.meaning(token), Meaning::Declares(_))
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.tree.tokens.iter().any(|token| token.is(word))
    }

    pub fn declarations(&self, name: &str) -> Vec<&Variable<'a>> {
        self.tree.globals().filter(|variable| variable.name.is(name)).collect()
    }

    pub fn is_output(&self, token: usize) -> bool {
        let declarations = self.declarations(&self.tree.tokens[token].text);
        self.tree.is_global_word(token)
            && declarations.iter().any(|variable| matches!(variable.storage(), Storage::Out | Storage::Varying))
    }

    /// In the order of their names, so an outer call comes before those in its arguments.
    pub fn calls(&self) -> Vec<Call> {
        let tokens = self.tree.tokens;
        let mut calls = Vec::new();
        for (name, token) in tokens.iter().enumerate() {
            if !token.is_word() || self.declares(name) {
                continue;
            }
            let Some(open) = (name + 1..tokens.len()).find(|at| !tokens[*at].is_line_end()) else { continue };
            if !tokens[open].is("(") {
                continue;
            }
            let Some(close) = closing(tokens, open) else { continue };
            let (mut arguments, mut start) = (Vec::new(), open + 1);
            for argument in split_on(&tokens[open + 1..close], ",") {
                arguments.push(self.trimmed(start..start + argument.len()));
                start += argument.len() + 1;
            }
            arguments.retain(|argument| !argument.is_empty());
            calls.push(Call { name, arguments, close });
        }
        calls
    }

    /// The functions and macros that a call may mean.
    pub fn callees(&self, call: &Call) -> impl Iterator<Item = &Routine<'a>> {
        let (name, count) = (&self.tree.tokens[call.name].text, call.arguments.len());
        self.routines.iter().filter(move |routine| {
            routine.name.text == *name && routine.parameters.as_ref().is_some_and(|list| list.len() == count)
        })
    }

    /// The name that some tokens come to: `uv`, `(uv)` or `uv.xy`.
    pub fn sole_name(&self, range: &Range<usize>) -> Option<usize> {
        match &self.tree.tokens[range.clone()] {
            [name] if name.is_word() => Some(range.start),
            [name, dot, both] if name.is_word() && dot.is(".") && (both.is("xy") || both.is("st")) => Some(range.start),
            [open, _, .., close] if open.is("(") && close.is(")") => self.sole_name(&(range.start + 1..range.end - 1)),
            _ => None,
        }
    }

    fn trimmed(&self, mut range: Range<usize>) -> Range<usize> {
        while !range.is_empty() && self.tree.tokens[range.start].is_line_end() {
            range.start += 1;
        }
        while !range.is_empty() && self.tree.tokens[range.end - 1].is_line_end() {
            range.end -= 1;
        }
        range
    }

    /// Reach goes by name, as in Creator.
    fn liveness(&self) -> Vec<bool> {
        let tokens = self.tree.tokens;
        let mut is_live = vec![true; tokens.len()];
        let mut unreached: HashMap<&str, Vec<&Range<usize>>> = HashMap::new();
        for routine in &self.routines {
            is_live[routine.range.clone()].fill(false);
            unreached.entry(&routine.name.text).or_default().push(&routine.range);
        }
        let outside = tokens.iter().zip(&is_live).filter(|(_, is_live)| **is_live);
        let names: HashSet<&str> = outside.map(|(token, _)| token.text.as_str()).chain([self.entry_name()]).collect();
        let mut unvisited = Vec::from_iter(names);
        while let Some(name) = unvisited.pop() {
            for range in unreached.remove(name).unwrap_or_default() {
                is_live[range.clone()].fill(true);
                unvisited.extend(tokens[range.clone()].iter().map(|token| token.text.as_str()));
            }
        }
        is_live
    }
}

fn routines<'a>(tree: &Tree<'a>) -> Vec<Routine<'a>> {
    let mut routines = Vec::new();
    for item in &tree.items {
        let Some(function) = item.function() else { continue };
        let parameters = Some(function.parameters.iter().map(|parameter| parameter.name).collect());
        routines.push(Routine { name: function.name, parameters, range: item.range.clone(), macro_body: None });
    }
    for line in &tree.outline.lines {
        let Some(directive) = line.directive else { continue };
        let Some((name, list, body)) = directive.definition().and_then(split_definition) else { continue };
        let parameters = list.map(|list| list.iter().filter(|token| token.is_word()).collect());
        let end = line.start + directive.tokens.len();
        routines.push(Routine { name, parameters, range: line.start..end, macro_body: Some(end - body.len()..end) });
    }
    routines
}

/// A name that none of the effect's code has.
pub fn unused_name(effect: &Effect, wanted: &str) -> String {
    let words: HashSet<&str> = effect.file.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    let is_taken =
        |name: &str| words.contains(name) || effect.units().flat_map(|unit| &unit.tokens).any(|token| token.is(name));
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while is_taken(&name) {
        number += 1;
        name = format!("{wanted}{number}");
    }
    name
}
