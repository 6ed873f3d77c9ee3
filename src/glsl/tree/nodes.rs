//! What a tree is made of. Every `range` is of indices into the tree's tokens.

use std::ops::Range;

use super::SymbolId;
use crate::glsl::{Token, Type, join};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExpressionId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StatementId(pub(super) usize);

/// Something at the top level.
#[derive(Debug)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    pub range: Range<usize>,
    /// Whether it has a syntax error that leaves its meaning in doubt.
    pub is_broken: bool,
}

#[derive(Debug)]
pub enum ItemKind<'a> {
    Function(Function<'a>),
    Variables(Declaration<'a>),
    Block(Block<'a>),
    Precision(Precision<'a>),
    /// `invariant gl_Position;`
    Invariant,
    /// What belongs inside a function, unless it is the call of a macro or a lone semicolon.
    Statement(StatementId),
}

impl<'a> Item<'a> {
    /// The variables or block members that it declares. Those of a broken item are known only as symbols.
    pub fn variables(&self) -> &[Variable<'a>] {
        match &self.kind {
            _ if self.is_broken => &[],
            ItemKind::Variables(declaration) => &declaration.variables,
            ItemKind::Block(block) => &block.members,
            _ => &[],
        }
    }

    /// Nothing if it is broken.
    pub fn block(&self) -> Option<&Block<'a>> {
        match &self.kind {
            ItemKind::Block(block) if !self.is_broken => Some(block),
            _ => None,
        }
    }

    pub fn function(&self) -> Option<&Function<'a>> {
        match &self.kind {
            ItemKind::Function(function) => Some(function),
            _ => None,
        }
    }
}

/// A definition, or with no body a prototype.
#[derive(Debug)]
pub struct Function<'a> {
    pub returns: &'a Token,
    pub name: &'a Token,
    pub symbol: SymbolId,
    /// Those that have names.
    pub parameters: Vec<Variable<'a>>,
    /// What is between the parentheses.
    pub parameter_list: Range<usize>,
    pub body: Option<StatementId>,
    /// Whether it has its closing brace or its semicolon.
    pub is_ended: bool,
}

/// Variables, a struct, or both at once.
#[derive(Debug)]
pub struct Declaration<'a> {
    pub definition: Option<Struct<'a>>,
    pub variables: Vec<Variable<'a>>,
}

#[derive(Debug)]
pub struct Struct<'a> {
    pub symbol: SymbolId,
    pub members: Vec<Variable<'a>>,
    /// From `struct` to the closing brace.
    pub range: Range<usize>,
}

/// A uniform block.
#[derive(Debug)]
pub struct Block<'a> {
    pub qualifiers: Qualifiers<'a>,
    pub name: &'a Token,
    pub members: Vec<Variable<'a>>,
    pub closing_brace: &'a Token,
    pub instance: Option<&'a Token>,
    pub has_semicolon: bool,
}

/// `precision highp float;`
#[derive(Clone, Copy, Debug)]
pub struct Precision<'a> {
    pub precision: &'a Token,
    pub ty: &'a Token,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Plain,
    Const,
    Uniform,
    /// `in` or `attribute`.
    In,
    Out,
    InOut,
    Varying,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifiers<'a> {
    pub storage: Storage,
    /// The word that gives the storage.
    pub keyword: Option<&'a Token>,
    pub precision: Option<&'a Token>,
    pub flat: bool,
    /// What is inside `layout(...)`.
    pub layout: Option<&'a [Token]>,
}

/// A global, a local, a parameter, or a member of a struct or block.
#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub qualifiers: Qualifiers<'a>,
    /// The name of its type, or of its elements' type.
    pub ty: &'a Token,
    pub name: &'a Token,
    /// What is inside `[...]`.
    pub length: Option<&'a [Token]>,
    pub initializer: Option<ExpressionId>,
    pub symbol: SymbolId,
    /// What `ty` and `length` come to.
    pub resolved: Type,
    /// Its name, and the brackets after it.
    pub declarator: Range<usize>,
    /// The declaration that it is part of, with the semicolon.
    pub statement: Range<usize>,
}

impl Variable<'_> {
    pub fn storage(&self) -> Storage {
        self.qualifiers.storage
    }

    /// For a global: whether its value crosses into or out of the program.
    pub fn is_interface(&self) -> bool {
        !matches!(self.storage(), Storage::Plain | Storage::Const)
    }

    /// `highp vec2 name[3]`: how a variable like this one is declared, with no storage.
    pub fn plain_declaration(&self) -> String {
        let precision = self.qualifiers.precision.map(|word| format!("{} ", word.text)).unwrap_or_default();
        let length = self.length.map(|length| format!("[{}]", join(length))).unwrap_or_default();
        format!("{precision}{} {}{length}", self.ty.text, self.name.text)
    }
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub kind: StatementKind<'a>,
    pub range: Range<usize>,
    pub parent: Option<StatementId>,
}

#[derive(Debug)]
pub enum StatementKind<'a> {
    Block(Vec<StatementId>),
    Declaration(Declaration<'a>),
    Precision(Precision<'a>),
    Expression(ExpressionId),
    /// Each `else if` is one more branch, so that a long chain is not deep.
    If {
        branches: Vec<(ExpressionId, StatementId)>,
        otherwise: Option<StatementId>,
    },
    /// Where a loop's condition declares a variable, `condition` is that variable's value.
    For {
        start: StatementId,
        condition: Option<ExpressionId>,
        step: Option<ExpressionId>,
        body: StatementId,
    },
    While {
        condition: ExpressionId,
        body: StatementId,
    },
    Do {
        body: StatementId,
        condition: ExpressionId,
    },
    Switch {
        value: ExpressionId,
        body: StatementId,
    },
    /// A `case`, or with no value `default`, up to its colon.
    Label(Option<ExpressionId>),
    Return(Option<ExpressionId>),
    Break,
    Continue,
    Discard,
    Empty,
    /// Tokens that were passed over.
    Broken,
}

impl<'a> Statement<'a> {
    /// Those that it declares itself.
    pub fn variables(&self) -> &[Variable<'a>] {
        if let StatementKind::Declaration(declaration) = &self.kind { &declaration.variables } else { &[] }
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.kind, StatementKind::For { .. } | StatementKind::While { .. } | StatementKind::Do { .. })
    }
}

#[derive(Debug)]
pub struct Expression<'a> {
    pub kind: ExpressionKind<'a>,
    pub range: Range<usize>,
    pub parent: Option<ExpressionId>,
    pub ty: Type,
    /// Its value, if it is a constant whole number.
    pub value: Option<i64>,
}

#[derive(Debug)]
pub enum ExpressionKind<'a> {
    /// A number, `true` or `false`.
    Literal(&'a Token),
    Name(&'a Token),
    /// In parentheses.
    Group(ExpressionId),
    Prefix {
        operator: &'a Token,
        operand: ExpressionId,
    },
    Postfix {
        operand: ExpressionId,
        operator: &'a Token,
    },
    /// The comma is such an operator too.
    Binary {
        left: ExpressionId,
        operator: &'a Token,
        right: ExpressionId,
    },
    Assignment {
        target: ExpressionId,
        operator: &'a Token,
        value: ExpressionId,
    },
    Choice {
        condition: ExpressionId,
        then: ExpressionId,
        otherwise: ExpressionId,
    },
    /// Of a function or a macro.
    Call {
        name: &'a Token,
        arguments: Vec<ExpressionId>,
    },
    Constructor {
        ty: Type,
        arguments: Vec<ExpressionId>,
    },
    Index {
        base: ExpressionId,
        index: ExpressionId,
    },
    /// A struct's field, or components of a vector.
    Field {
        base: ExpressionId,
        name: &'a Token,
    },
    /// `base.length()`
    Length(ExpressionId),
    /// Where one should be and is not. It has no tokens.
    Missing,
}

impl ExpressionKind<'_> {
    /// From left to right.
    pub fn operands(&self) -> Vec<ExpressionId> {
        match *self {
            Self::Literal(_) | Self::Name(_) | Self::Missing => Vec::new(),
            Self::Group(only)
            | Self::Prefix { operand: only, .. }
            | Self::Postfix { operand: only, .. }
            | Self::Field { base: only, .. }
            | Self::Length(only) => vec![only],
            Self::Binary { left, right, .. }
            | Self::Assignment { target: left, value: right, .. }
            | Self::Index { base: left, index: right } => vec![left, right],
            Self::Choice { condition, then, otherwise } => vec![condition, then, otherwise],
            Self::Call { ref arguments, .. } | Self::Constructor { ref arguments, .. } => arguments.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Statement(StatementId),
    Expression(ExpressionId),
}

impl Declaration<'_> {
    fn children(&self) -> Vec<Node> {
        self.variables.iter().filter_map(|variable| variable.initializer).map(Node::Expression).collect()
    }
}

impl ItemKind<'_> {
    pub fn children(&self) -> Vec<Node> {
        match self {
            Self::Function(Function { body: Some(statement), .. }) | Self::Statement(statement) => {
                vec![Node::Statement(*statement)]
            }
            Self::Variables(declaration) => declaration.children(),
            _ => Vec::new(),
        }
    }
}

impl StatementKind<'_> {
    /// From left to right.
    pub fn children(&self) -> Vec<Node> {
        use Node::{Expression, Statement};
        match *self {
            Self::Block(ref statements) => statements.iter().copied().map(Statement).collect(),
            Self::Declaration(ref declaration) => declaration.children(),
            Self::Expression(only) | Self::Label(Some(only)) | Self::Return(Some(only)) => vec![Expression(only)],
            Self::If { ref branches, otherwise } => {
                let branches = branches.iter().flat_map(|(condition, body)| [Expression(*condition), Statement(*body)]);
                branches.chain(otherwise.map(Statement)).collect()
            }
            Self::For { start, condition, step, body } => {
                let header = [condition, step].into_iter().flatten().map(Expression);
                [Statement(start)].into_iter().chain(header).chain([Statement(body)]).collect()
            }
            Self::While { condition: head, body } | Self::Switch { value: head, body } => {
                vec![Expression(head), Statement(body)]
            }
            Self::Do { body, condition } => vec![Statement(body), Expression(condition)],
            _ => Vec::new(),
        }
    }
}

/// A syntax error. The parser is there to read on past these, and lets some pass that a compiler refuses.
#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The index of the token at fault, or of the one that a semicolon should follow.
    pub token: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    MissingSemicolon,
    Unexpected,
    /// Past [`super::MAX_DEPTH`].
    TooDeep,
}
