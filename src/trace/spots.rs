//! The variables and expressions whose values can be shown over the picture, and the ways to name one.

use std::collections::HashSet;
use std::ops::Range;
use std::str::FromStr;

use super::code::{Code, is_authors, span_of};
use super::constants::Constants;
use super::notes::can_follow;
use super::problem::TraceProblem;
use super::variables::{Writes, bases, whole};
use crate::glsl::tree::{Expression, ExpressionKind, Storage, SymbolKind, Variable};
use crate::glsl::{Base, Tree, Type, ValueType};
use crate::source::{Diagnostic, Span};
use crate::words::{text, tr};

/// Of the lines that an error offers.
const MAX_LINES_OFFERED: usize = 12;
const MAX_CAPTION_CHARACTERS: usize = 80;

#[derive(Clone, Debug)]
pub struct Spot {
    /// Its place among the drawn passes.
    pub draw: usize,
    /// The word or operator that stands for it.
    pub handle: Span,
    /// All of it.
    pub span: Span,
    /// A scalar or a vector.
    pub ty: ValueType,
    /// An engine's uniform is not.
    pub(super) is_authors: bool,
    /// Empty unless it is a variable.
    pub(super) variable: String,
    pub(super) moment: Moment,
}

/// When the value is taken. An expression is given by its place in the tree.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Moment {
    /// As this expression gives it.
    Read(usize),
    /// As this expression gives it to the variable that is being declared.
    Initialised(usize),
    /// Once this expression has written it.
    Written(usize),
    /// As the function with these statements begins.
    Given(Range<usize>),
    /// As the program ends.
    End,
}

impl Spot {
    /// Its code on one line, cut short if it is long.
    pub fn caption(&self) -> String {
        let code = self.span.text().split_whitespace().collect::<Vec<_>>().join(" ");
        match code.char_indices().nth(MAX_CAPTION_CHARACTERS) {
            Some((end, _)) => format!("{}…", &code[..end]),
            None => code,
        }
    }

    /// Whether it is a variable as it gets a value, and not as it is read.
    pub fn is_write(&self) -> bool {
        !matches!(self.moment, Moment::Read(_) | Moment::End)
    }

    /// Whether the author sees the two as one. A macro may use its argument twice.
    pub fn is_at(&self, other: &Self) -> bool {
        (self.draw, &self.handle, &self.span, self.ty) == (other.draw, &other.handle, &other.span, other.ty)
            && self.is_write() == other.is_write()
    }
}

/// Those of all passes.
pub fn spots(code: &Code) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (draw, pass) in code.passes.iter().enumerate() {
        let tree = &Tree::parse(&pass.tokens);
        let mut finder = Finder { tree, constants: Constants::of(tree), draw, spots: &mut spots };
        finder.expressions();
        finder.declarations();
    }
    spots
}

struct Finder<'t, 'a> {
    tree: &'t Tree<'a>,
    constants: Constants<'t, 'a>,
    draw: usize,
    spots: &'t mut Vec<Spot>,
}

impl<'a> Finder<'_, 'a> {
    fn add(&mut self, handle: usize, range: Range<usize>, ty: Type, moment: Moment) {
        let (token, tokens) = (&self.tree.tokens[handle], &self.tree.tokens[range]);
        let Some(ty) = ty.value().filter(|ty| ty.columns == 1) else { return };
        let variable = if tokens.len() == 1 { token.text.to_string() } else { String::new() };
        // An engine's uniform is declared where the author cannot see it, and can still be asked for by name.
        if is_authors(token) || moment == Moment::End {
            self.spots.push(Spot {
                draw: self.draw,
                handle: token.span.clone(),
                span: span_of(tokens),
                ty,
                is_authors: is_authors(token),
                variable,
                moment,
            });
        }
    }

    fn expressions(&mut self) {
        let (tree, writes) = (self.tree, Writes::of(self.tree));
        let mut targets = HashSet::new();
        for (index, expression) in tree.expressions.iter().enumerate() {
            for target in writes.targets(expression) {
                targets.extend(bases(tree, target).map(|base| base.range.clone()));
                let variable = whole(tree, target);
                if can_follow(tree, expression) {
                    self.add(variable.range.start, variable.range.clone(), variable.ty, Moment::Written(index));
                }
            }
        }
        for (index, expression) in tree.expressions.iter().enumerate() {
            if self.constants.is_free(expression)
                && !targets.contains(&expression.range)
                && let Some(handle) = handle_of(tree, expression)
            {
                self.add(handle, expression.range.clone(), expression.ty, Moment::Read(index));
            }
        }
    }

    fn declarations(&mut self) {
        let tree = self.tree;
        for variable in tree.globals() {
            self.add_variable(variable, Moment::End);
        }
        for variable in tree.statements.iter().flat_map(|statement| statement.variables()) {
            if let Some(value) = variable.initializer.map(|value| &tree[value])
                && self.constants.is_free(value)
                && let Some(index) = tree.expressions.element_offset(value)
            {
                self.add_variable(variable, Moment::Initialised(index));
            }
        }
        for (function, body) in tree.functions() {
            for parameter in function.parameters.iter().filter(|parameter| parameter.storage() != Storage::Out) {
                self.add_variable(parameter, Moment::Given(body.range.start + 1..body.range.end - 1));
            }
        }
    }

    fn add_variable(&mut self, variable: &Variable<'a>, moment: Moment) {
        let name = variable.declarator.start;
        self.add(name, name..name + 1, variable.resolved, moment);
    }
}

fn handle_of(tree: &Tree<'_>, expression: &Expression<'_>) -> Option<usize> {
    match expression.kind {
        ExpressionKind::Literal(_) | ExpressionKind::Length(_) | ExpressionKind::Missing => None,
        ExpressionKind::Binary { operator, .. } if operator.is(",") => None,
        ExpressionKind::Binary { operator: token, .. }
        | ExpressionKind::Assignment { operator: token, .. }
        | ExpressionKind::Postfix { operator: token, .. }
        | ExpressionKind::Field { name: token, .. } => Some(tree.index_of(token)),
        ExpressionKind::Choice { condition: before, .. } | ExpressionKind::Index { base: before, .. } => {
            Some(tree[before].range.end)
        }
        _ => Some(expression.range.start),
    }
}

/// `NAME` or `NAME@LINE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub name: String,
    pub line: Option<usize>,
}

impl FromStr for Wanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, line) = match text.split_once('@') {
            Some((name, line)) => (name, Some(line.trim().parse().map_err(|_| tr!(probe_not_wanted))?)),
            None => (text, None),
        };
        let name = name.trim();
        let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if is_name { Ok(Self { name: name.into(), line }) } else { Err(tr!(probe_not_wanted)) }
    }
}

impl Wanted {
    /// Where the last pass that has the variable writes it, or else reads it. There is at least one.
    pub fn find(&self, code: &Code) -> Result<Vec<Spot>, Diagnostic> {
        let mut found = spots(code);
        found.retain(|spot| spot.variable == self.name);
        let Some(first) = found.first().cloned() else { return Err(self.unknown(code)) };
        if let Some(line) = self.line {
            let mut lines: Vec<usize> = found.iter().map(|spot| spot.handle.line()).collect();
            found.retain(|spot| spot.handle.line() == line);
            if found.is_empty() {
                lines.sort_unstable();
                lines.dedup();
                lines.truncate(MAX_LINES_OFFERED);
                let fault = TraceProblem::NotOnLine { name: self.name.clone(), line }.error();
                return Err(fault.in_file(&first.handle.file.path).with_help(text!(probe_not_on_line_help, lines)));
            }
        }
        let rank = |spot: &Spot| (spot.draw, spot.is_write(), spot.moment == Moment::End);
        let best = found.iter().map(rank).max();
        found.retain(|spot| Some(rank(spot)) == best);
        Ok(found)
    }

    fn unknown(&self, code: &Code) -> Diagnostic {
        let (name, mut names) = (self.name.clone(), Vec::new());
        for pass in &code.passes {
            for symbol in Tree::parse(&pass.tokens).symbols {
                if !matches!(symbol.kind, SymbolKind::Variable(_) | SymbolKind::Parameter(_)) {
                    continue;
                }
                let is_vector =
                    matches!(symbol.ty.base, Base::Value(ty) if ty.columns == 1) && symbol.ty.length.is_none();
                if symbol.name.is(&name) && !is_vector {
                    return TraceProblem::NotAColor { name }.error().at(&symbol.name.span);
                }
                names.push(symbol.name.text.as_str());
            }
        }
        let fault = TraceProblem::NoSuchVariable { name }.error().with_help(text!(probe_no_such_variable_help));
        fault.suggesting(&self.name, names)
    }
}
