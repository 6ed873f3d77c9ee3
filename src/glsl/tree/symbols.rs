//! What names stand for, and the scopes in which they do.

use std::collections::HashMap;
use std::ops::Range;

use super::Storage;
use crate::glsl::{Token, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub(super) usize);

#[derive(Debug)]
pub struct Symbol<'a> {
    /// Where it is first declared. A struct with no name has its keyword here.
    pub name: &'a Token,
    pub kind: SymbolKind,
    /// For a function, what it returns. For a macro, that of its body.
    pub ty: Type,
    /// Its value, if it is a constant whole number.
    pub value: Option<i64>,
    /// The tokens among which it is in scope.
    pub scope: Range<usize>,
    pub is_global: bool,
}

#[derive(Debug, PartialEq)]
pub enum SymbolKind {
    /// A global, a local, or a member of a block that has no instance name.
    Variable(Storage),
    /// Of a function or a macro.
    Parameter(Storage),
    Field,
    /// One overload, with the types of its parameters.
    Function(Vec<Type>),
    /// A struct or block, with its members.
    Struct(Vec<SymbolId>),
    Macro,
}

/// What a token has to do with symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// It is not a name, or it selects components or an unknown field.
    None,
    Declares(SymbolId),
    Uses(SymbolId),
    /// A name that this code does not declare: a built-in, one from an include, or a mistake.
    Free,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    /// By name, the variables and structs in scope, innermost last.
    pub visible: HashMap<&'a str, Vec<SymbolId>>,
    /// What each open scope has declared. The global one is not among them.
    pub open: Vec<Vec<SymbolId>>,
    pub overloads: HashMap<(&'a str, Vec<Type>), SymbolId>,
    /// By name, the latest overload.
    pub functions: HashMap<&'a str, SymbolId>,
    pub macros: HashMap<&'a str, SymbolId>,
    pub fields: HashMap<(SymbolId, &'a str), SymbolId>,
}
