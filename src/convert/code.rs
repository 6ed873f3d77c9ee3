//! One program's text, read with all its `#if` branches together, for a rewrite to edit.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::edits::Edits;
use crate::glsl::declarations::{self, Item, ItemKind};
use crate::glsl::{self, Directive, Kind, Token};
use crate::source::SourceFile;

pub struct Code {
    file: Arc<SourceFile>,
    /// Every token, line ends included.
    pub all: Vec<Token>,
    /// Those outside directives.
    pub tokens: Vec<Token>,
    /// From which offset on each guard holds.
    guards: Vec<(usize, Guard)>,
}

/// The `#if`s around some code, outermost first, each as the directives that lead to its branch.
pub type Guard = Vec<Vec<String>>;

/// Guards deeper than this are not told apart, which keeps their cost in step with the text.
const MAX_GUARD_LINES: usize = 64;

impl Code {
    pub fn new(text: &str) -> Self {
        let file = SourceFile::new("", text);
        let all = glsl::lex(&file.span(0..text.len()));
        let (mut guards, mut guard) = (Vec::new(), Guard::new());
        for directive in glsl::lines(&all).filter_map(Directive::parse) {
            let line = format!("#{} {}", directive.name, glsl::join(directive.arguments)).trim_end().to_owned();
            match directive.name {
                "if" | "ifdef" | "ifndef" => guard.push(vec![line]),
                "elif" | "else" => guard.last_mut().into_iter().for_each(|branches| branches.push(line.clone())),
                "endif" => drop(guard.pop()),
                _ => continue,
            }
            if guard.len() + guard.last().map_or(0, Vec::len) <= MAX_GUARD_LINES {
                guards.push((start(directive.hash), guard.clone()));
            }
        }
        Self { tokens: glsl::without_directives(&all), file, all, guards }
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn edits(&self) -> Edits<'_> {
        Edits::new(self.text())
    }

    pub fn items(&self) -> Vec<Item<'_>> {
        declarations::parse(&self.tokens)
    }

    pub fn range_of(&self, item: &Item<'_>) -> Range<usize> {
        range(&self.tokens[item.range.clone()])
    }

    /// Each directive, with its bytes up to its last token.
    pub fn directives(&self) -> impl Iterator<Item = (Directive<'_>, Range<usize>)> {
        glsl::lines(&self.all).filter_map(|line| {
            let length = line.len() - usize::from(line.last()?.kind == Kind::Newline);
            Some((Directive::parse(line)?, range(&line[..length])))
        })
    }

    pub fn guard(&self, at: usize) -> &[Vec<String>] {
        self.guards[..self.guards.partition_point(|(from, _)| *from < at)].last().map_or(&[], |(_, guard)| guard)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.all.iter().any(|token| token.is(word))
    }

    /// The functions of a name, as the indices of that name and of the braces round the body.
    pub fn functions(&self, wanted: &str) -> Vec<(usize, Range<usize>)> {
        let parts = |item: &Item<'_>| match item.kind {
            ItemKind::Function { name, has_body: true } if name.is(wanted) => {
                let find = |text: &str| item.range.clone().find(|&at| self.tokens[at].is(text));
                Some((find(wanted)?, find("{")?..item.range.end))
            }
            _ => None,
        };
        self.items().iter().filter_map(parts).collect()
    }

    /// The indices in [`Self::all`] of the words that mean something global: not a field, a parameter or a local.
    pub fn global_words(&self) -> Vec<usize> {
        let locals = self.locals();
        let is_global = |at: &usize| {
            let token = &self.all[*at];
            token.is_word() && !locals.contains(&start(token)) && (*at == 0 || !self.all[at - 1].is("."))
        };
        (0..self.all.len()).filter(is_global).collect()
    }

    /// Whether the token at an index of [`Self::all`] is followed by `text`.
    pub fn is_followed_by(&self, at: usize, text: &str) -> bool {
        self.all[at + 1..].iter().find(|token| token.kind != Kind::Newline).is_some_and(|next| next.is(text))
    }

    /// The offsets of the words that declare or use a parameter or local variable, or declare a struct's field.
    fn locals(&self) -> HashSet<usize> {
        let mut found = HashSet::new();
        for item in self.items() {
            match &item.kind {
                ItemKind::Function { .. } => locals_of(&self.tokens[item.range.clone()], &mut found),
                ItemKind::Variables { definition: Some(definition), .. } => {
                    found.extend(definition.members.iter().map(|member| start(member.name)));
                }
                _ => {}
            }
        }
        found
    }
}

fn locals_of(function: &[Token], found: &mut HashSet<usize>) {
    let mut scopes: Vec<Vec<&str>> = vec![Vec::new()];
    let mut visible: HashMap<&str, usize> = HashMap::new();
    // A name comes into scope after its own initialiser.
    let mut pending: Option<&str> = None;
    let (mut depth, mut list_depth) = (0, None);
    let parameters = function.iter().position(|token| token.is("(")).unwrap_or(function.len());
    for pair in function[parameters.saturating_sub(1)..].windows(2) {
        let (previous, token) = (&pair[0], &pair[1]);
        let ends_declarator = token.is(";") || token.is("{") || (token.is(",") && list_depth == Some(depth));
        if let Some((name, scope)) = pending.take_if(|_| ends_declarator).zip(scopes.last_mut()) {
            scope.push(name);
            *visible.entry(name).or_default() += 1;
        }
        match token.text.as_str() {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            ";" => list_depth = None,
            "{" => (list_depth, ()) = (None, scopes.push(Vec::new())),
            "}" => scopes.pop().into_iter().flatten().for_each(|name| *visible.entry(name).or_default() -= 1),
            word if token.is_word() && !glsl::words::is_keyword(word, false) => {
                let follows_type = previous.is_word() && !matches!(previous.text.as_str(), "return" | "else" | "do");
                let is_declared = follows_type || (previous.is(",") && list_depth == Some(depth));
                if is_declared {
                    (pending, list_depth) = (Some(word), Some(depth));
                }
                if is_declared || visible.get(word).is_some_and(|count| *count > 0) {
                    found.insert(start(token));
                }
            }
            _ => {}
        }
    }
}

pub fn start(token: &Token) -> usize {
    token.span.range().start
}

pub fn end(token: &Token) -> usize {
    token.span.range().end
}

/// From the first token to the last.
pub fn range(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, start)..tokens.last().map_or(0, end)
}

/// Hands out names that the effect does not use.
pub struct FreeNames(pub HashSet<String>);

impl FreeNames {
    pub fn take(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        std::iter::once(wanted.to_owned()).chain(numbered).find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}
