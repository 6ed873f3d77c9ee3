//! Macro definitions and their expansion, under a cap on the work done.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use compact_str::CompactString;

use super::{GlslProblem, Kind, Token, closing, split_on};
use crate::source::Diagnostic;

/// How many tokens macros may produce in one program.
const MAX_PRODUCED: usize = 2_000_000;
const MAX_ARGUMENT_NESTING: usize = 64;
const MAX_PARAMETERS: usize = 64;

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Token,
    pub parameters: Option<Vec<CompactString>>,
    pub body: Vec<Token>,
}

impl Definition {
    /// Reads what follows `#define`.
    pub fn parse(tokens: &[Token]) -> Option<Self> {
        let (name, parameters, body) = split_definition(tokens)?;
        let names =
            |list: &[Token]| list.iter().filter(|token| token.is_word()).map(|name| name.text.clone()).collect();
        Some(Self { name: name.clone(), parameters: parameters.map(names), body: body.to_vec() })
    }
}

/// A macro's name, what is between its parentheses if it has any, and its body.
pub type Parts<'a> = (&'a Token, Option<&'a [Token]>, &'a [Token]);

/// Takes apart what follows `#define`.
pub fn split_definition(tokens: &[Token]) -> Option<Parts<'_>> {
    let (name, rest) = tokens.split_first().filter(|(name, _)| name.is_word())?;
    if !rest.first().is_some_and(|open| open.is("(") && !open.spaced) {
        return Some((name, None, rest));
    }
    let close = closing(rest, 0)?;
    Some((name, Some(&rest[1..close]), &rest[close + 1..]))
}

#[derive(Default)]
pub struct Macros {
    definitions: HashMap<CompactString, Definition>,
    produced: Cell<usize>,
}

enum Pending {
    Token(Token),
    /// The macro of this name may be expanded again from here on.
    End(CompactString),
}

impl Macros {
    pub fn define(&mut self, definition: Definition) {
        self.definitions.insert(definition.name.text.clone(), definition);
    }

    pub fn undefine(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn get(&self, name: &str) -> Option<&Definition> {
        self.definitions.get(name)
    }

    pub fn is_empty(&self) -> bool {
        self.definitions.is_empty()
    }

    pub fn expand(&self, mut tokens: Vec<Token>) -> Result<Vec<Token>, Diagnostic> {
        // What comes before the first macro stays where it is.
        if let Some(first) = tokens.iter().position(|token| token.is_word() && self.get(&token.text).is_some()) {
            let rest = self.expand_within(tokens.split_off(first), &mut HashSet::new(), 0)?;
            tokens.extend(rest);
        }
        Ok(tokens)
    }

    fn expand_within(
        &self,
        tokens: Vec<Token>,
        active: &mut HashSet<CompactString>,
        depth: usize,
    ) -> Result<Vec<Token>, Diagnostic> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut input: Vec<Pending> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(pending) = input.pop() {
            let call = match pending {
                Pending::Token(token) if !token.is_word() => {
                    output.push(token);
                    continue;
                }
                Pending::Token(token) => token,
                Pending::End(name) => {
                    active.remove(&name);
                    continue;
                }
            };
            let definition = self
                .get(&call.text)
                .filter(|found| !active.contains(&call.text) && (found.parameters.is_none() || opens_call(&input)));
            let Some(definition) = definition else {
                output.push(call);
                continue;
            };
            let arguments = match definition.parameters {
                Some(_) => take_arguments(&mut input, active, &call)?,
                None => Vec::new(),
            };
            self.spend(arguments.len() + definition.body.len() / 2, &call)?;
            let body = self.substitute(definition, &call, &arguments, active, depth)?;
            active.insert(call.text.clone());
            input.push(Pending::End(call.text));
            input.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn substitute(
        &self,
        definition: &Definition,
        call: &Token,
        arguments: &[Token],
        active: &mut HashSet<CompactString>,
        depth: usize,
    ) -> Result<Vec<Token>, Diagnostic> {
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let arguments =
            if arguments.is_empty() && parameters.is_empty() { Vec::new() } else { split_on(arguments, ",") };
        if arguments.len() != parameters.len() {
            let problem = GlslProblem::ArgumentCount {
                name: call.text.to_string(),
                wanted: parameters.len(),
                given: arguments.len(),
            };
            return Err(problem.error().at(&call.span));
        }
        if parameters.len() > MAX_PARAMETERS {
            return Err(GlslProblem::TooManyParameters { limit: MAX_PARAMETERS }.error().at(&call.span));
        }
        let mut body: Vec<Token> = Vec::new();
        let pastes_at = |index: usize| definition.body.get(index).is_some_and(|token| token.is("##"));
        for (index, token) in definition.body.iter().enumerate().filter(|(_, token)| !token.is("##")) {
            let joins_previous = pastes_at(index.wrapping_sub(1));
            let mut piece = match parameters.iter().position(|name| *name == token.text) {
                Some(which) if joins_previous || pastes_at(index + 1) => arguments[which].to_vec(),
                Some(which) if depth < MAX_ARGUMENT_NESTING => {
                    self.expand_within(arguments[which].to_vec(), active, depth + 1)?
                }
                Some(_) => return Err(too_much(call)),
                None => vec![token.expanded_at(&call.span, call.from_engine)],
            };
            if let Some(first) = piece.first_mut() {
                first.spaced = if index == 0 { call.spaced } else { token.spaced };
            }
            let mut cost = 1 + piece.iter().map(|token| 1 + token.text.len() / 32).sum::<usize>();
            if let Some(previous) = body.last_mut()
                && joins_previous
                && !piece.is_empty()
            {
                previous.text.push_str(&piece.remove(0).text);
                cost += previous.text.len();
            }
            self.spend(cost, call)?;
            body.extend(piece);
        }
        Ok(body)
    }

    fn spend(&self, tokens: usize, call: &Token) -> Result<(), Diagnostic> {
        self.produced.set(self.produced.get() + tokens);
        if self.produced.get() > MAX_PRODUCED { Err(too_much(call)) } else { Ok(()) }
    }
}

fn too_much(call: &Token) -> Diagnostic {
    GlslProblem::ExpandsTooFar { name: call.text.to_string(), tokens: MAX_PRODUCED, depth: MAX_ARGUMENT_NESTING }
        .error()
        .at(&call.span)
}

fn opens_call(input: &[Pending]) -> bool {
    let next = input.iter().rev().find_map(|pending| match pending {
        Pending::Token(token) if token.kind != Kind::Newline => Some(token),
        _ => None,
    });
    next.is_some_and(|token| token.is("("))
}

/// Removes a call's parentheses and what is between them from the input, and returns the latter.
fn take_arguments(
    input: &mut Vec<Pending>,
    active: &mut HashSet<CompactString>,
    call: &Token,
) -> Result<Vec<Token>, Diagnostic> {
    let mut taken = Vec::new();
    let mut depth = 0;
    while let Some(pending) = input.pop() {
        match pending {
            Pending::End(name) => drop(active.remove(&name)),
            Pending::Token(token) if token.kind == Kind::Newline => {}
            Pending::Token(token) => {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                if depth == 0 {
                    return Ok(taken.split_off(1));
                }
                taken.push(token);
            }
        }
    }
    Err(GlslProblem::UnclosedCall { name: call.text.to_string() }.error().at(&call.span))
}
