//! Has a program offer its values as it computes them. Each slot has up to three numbers, which go into `_probeKept` if
//! a function `bool _probeWants(int slot)` says so.
//!
//! The added code has no branch and moves no spare number: it is many times the author's own once calls are inlined,
//! and the driver's time to compile it is most of a first probe.

use std::fmt;
use std::ops::Range;

use super::code::is_authors;
use super::patch::Patch;
use super::variables::{Writes, components, is_repeatable, leaves, whole};
use crate::glsl::tree::{Expression, Statement, StatementKind, Storage, Variable};
use crate::glsl::{Base, Scalar, Tree, Type, ValueType, join};
use crate::source::Span;

/// The fourth float of a pixel says what the other three are.
const SLOT_FLOATS: usize = 3;

/// A place at which a value is noted.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    /// That of the variable, if it is about one.
    pub name: String,
    pub span: Span,
    /// The tokens that run once each time the value is noted.
    pub range: Range<usize>,
    /// An array or a struct has several.
    pub types: Vec<ValueType>,
    pub(super) slots: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    Assignment,
    /// A parameter, or a loop's variable at the start of a turn.
    Given,
    Condition,
    Return,
    Discard,
    /// How many turns a loop has begun.
    Turns,
    /// How many times a function has been called.
    Calls,
    /// Only that the code was reached.
    Reached,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Float(f32),
    Whole(i64),
    Bool(bool),
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(float) if float.is_infinite() => {
                f.write_str(if *float > 0.0 { "Infinity" } else { "-Infinity" })
            }
            Self::Float(float) => float.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
        }
    }
}

impl Site {
    /// The value, from what each of its slots was given.
    pub(super) fn numbers(&self, mut slots: &[[f32; 4]]) -> Vec<Number> {
        let mut numbers = Vec::new();
        for ty in &self.types {
            let (own, rest) = slots.split_at(slots_of(*ty));
            let floats: Vec<f32> = own.iter().flat_map(|slot| &slot[..SLOT_FLOATS]).copied().collect();
            for parts in floats.chunks(floats_of(ty.scalar)).take(ty.components()) {
                numbers.push(match ty.scalar {
                    Scalar::Float => Number::Float(parts[0]),
                    Scalar::Bool => Number::Bool(parts[0] != 0.0),
                    Scalar::Int | Scalar::Uint => Number::Whole(((parts[0] as i64) << 16) + parts[1] as i64),
                });
            }
            slots = rest;
        }
        numbers
    }
}

/// A float cannot hold every whole number, so those go in halves.
fn floats_of(scalar: Scalar) -> usize {
    if matches!(scalar, Scalar::Int | Scalar::Uint) { 2 } else { 1 }
}

fn slots_of(ty: ValueType) -> usize {
    (ty.components() * floats_of(ty.scalar)).div_ceil(SLOT_FLOATS)
}

pub struct Notes<'t, 'a> {
    pub patch: Patch<'t, 'a>,
    pub sites: Vec<Site>,
    tree: &'t Tree<'a>,
}

impl<'t, 'a> Notes<'t, 'a> {
    /// `patch` has declared `_probeWants`.
    pub fn new(patch: Patch<'t, 'a>) -> Self {
        Self { tree: patch.tree, patch, sites: Vec::new() }
    }

    pub fn slot_count(&self) -> usize {
        self.sites.last().map_or(0, |site| site.slots.end)
    }

    /// A new site, which the author sees at `token`. Gives the start of the call that notes each part of its value.
    fn add(
        &mut self,
        kind: SiteKind,
        name: &str,
        token: usize,
        range: Range<usize>,
        types: &[ValueType],
    ) -> Vec<String> {
        let first = self.slot_count();
        let (mut calls, mut slot) = (Vec::new(), first);
        for ty in types {
            self.patch.declare(note_function(*ty));
            calls.push(format!("_probeNote({slot}, "));
            slot += slots_of(*ty);
        }
        let span = self.tree.tokens[token].span.clone();
        self.sites.push(Site { kind, name: name.into(), span, range, types: types.into(), slots: first..slot });
        calls
    }

    /// An expression that notes what `code` holds, unless that is too large or not numbers.
    pub fn of_code(
        &mut self,
        kind: SiteKind,
        code: &str,
        ty: Type,
        token: usize,
        range: Range<usize>,
    ) -> Option<String> {
        let (codes, types): (Vec<_>, Vec<_>) = leaves(self.tree, code, ty)?.into_iter().unzip();
        let calls = self.add(kind, code, token, range, &types);
        Some(calls.iter().zip(codes).map(|(call, code)| format!("{call}{code})")).collect::<Vec<_>>().join(", "))
    }

    /// An expression that notes a float, for a site that is about no variable.
    pub fn of_count(&mut self, kind: SiteKind, count: &str, token: usize, range: Range<usize>) -> String {
        format!("{}{count})", self.add(kind, "", token, range, &[ValueType::vector(Scalar::Float, 1)])[0])
    }

    /// Notes an expression's own value. Returns whether it is a scalar, a vector or a matrix, as it must be.
    pub fn around(&mut self, kind: SiteKind, name: &str, token: usize, expression: &Expression<'_>) -> bool {
        let Some(ty) = expression.ty.value() else { return false };
        let call = self.add(kind, name, token, expression.range.clone(), &[ty]).remove(0);
        self.patch.wrap(expression.range.clone(), format!("{call}("), "))");
        true
    }

    /// Notes each variable that the author's code writes, but for at the tokens that `is_left_out`.
    pub fn assignments(&mut self, is_left_out: impl Fn(usize) -> bool) {
        let (tree, writes) = (self.tree, Writes::of(self.tree));
        for expression in tree.expressions.iter().filter(|expression| !is_left_out(expression.range.start)) {
            let mut notes = Vec::new();
            for target in writes.targets(expression) {
                notes.extend(self.written(target, expression));
            }
            if !notes.is_empty() {
                after(&mut self.patch, expression, &notes.join(", "));
            }
        }
        for variable in tree.globals() {
            self.initialised(variable, None);
        }
        for statement in tree.statements.iter().filter(|statement| !is_left_out(statement.range.start)) {
            for variable in statement.variables() {
                self.initialised(variable, Some(statement));
            }
        }
    }

    /// The whole variable, or of a long array the part that was written.
    fn written(&mut self, target: &'t Expression<'a>, by: &Expression<'a>) -> Option<String> {
        let (tree, variable) = (self.tree, whole(self.tree, target));
        let name = variable.range.start;
        if !is_authors(&tree.tokens[name]) || !can_follow(tree, by) {
            return None;
        }
        for part in [variable, target].into_iter().filter(|part| is_repeatable(tree, part)) {
            let code = join(&tree.tokens[part.range.clone()]);
            if let Some(note) = self.of_code(SiteKind::Assignment, &code, part.ty, name, by.range.clone()) {
                return Some(note);
            }
        }
        None
    }

    fn initialised(&mut self, variable: &Variable<'a>, statement: Option<&Statement<'a>>) {
        let Some(value) = variable.initializer.map(|value| &self.tree[value]) else { return };
        let (name, token) = (variable.name.text.as_str(), variable.declarator.start);
        if variable.storage() == Storage::Const
            || !is_authors(variable.name)
            || self.around(SiteKind::Assignment, name, token, value)
        {
            return;
        }
        // An array or a struct is noted by a statement of its own, where there is room for one.
        if let Some(statement) = statement
            && statement.parent.is_some_and(|parent| matches!(self.tree[parent].kind, StatementKind::Block(_)))
            && let Some(note) = self.of_code(SiteKind::Assignment, name, variable.resolved, token, value.range.clone())
        {
            self.patch.wrap(statement.range.clone(), "", format!("{note};"));
        }
    }
}

/// Whether [`after`] can take it: its value is numbers, or is not used.
pub fn can_follow(tree: &Tree<'_>, expression: &Expression<'_>) -> bool {
    let is_statement =
        || expression.parent.is_none() && !matches!(&*tree.tokens[expression.range.start - 1].text, "=" | "return");
    expression.ty.value().is_some() || expression.ty.base == Base::Void || is_statement()
}

/// Runs `code`, which is expressions with commas between, straight after an expression.
pub fn after(patch: &mut Patch<'_, '_>, expression: &Expression<'_>, code: &str) {
    match expression.ty.value() {
        Some(ty) => {
            patch.declare(format!("{ty} _probeFirst({ty} first, int second) {{ return first; }}"));
            patch.wrap(expression.range.clone(), "_probeFirst(", format!(", ({code}, 0))"));
        }
        None => patch.wrap(expression.range.clone(), "(", format!(", {code})")),
    }
}

fn note_function(ty: ValueType) -> String {
    let mut floats = Vec::new();
    for number in components("value", ty) {
        match ty.scalar {
            Scalar::Float | Scalar::Bool => floats.push(number),
            Scalar::Int => floats.extend([format!("{number} >> 16"), format!("{number} & 65535")]),
            Scalar::Uint => floats.extend([format!("{number} >> 16u"), format!("{number} & 65535u")]),
        }
    }
    let mut code = format!("{ty} _probeNote(int slot, {ty} value) {{");
    for (offset, floats) in floats.chunks(SLOT_FLOATS).enumerate() {
        let kept = format!("_probeKept.{}", &"xyz"[..floats.len()]);
        let [numbers, flags] = [Scalar::Float, Scalar::Bool].map(|scalar| ValueType::vector(scalar, floats.len()));
        let floats = floats.join(", ");
        code += &format!("{kept} = mix({kept}, {numbers}({floats}), {flags}(_probeWants(slot + {offset})));");
    }
    code + "return value; }"
}
