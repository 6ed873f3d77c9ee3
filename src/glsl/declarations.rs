//! Splits preprocessed code into its top-level declarations. Function bodies and expressions stay tokens.

use std::ops::Range;

use super::{Token, closing, split_on, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Plain,
    Const,
    Uniform,
    /// `in` or `attribute`.
    In,
    Out,
    Varying,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifiers<'a> {
    pub storage: Storage,
    pub precision: Option<&'a Token>,
    pub flat: bool,
    /// What is inside `layout(...)`.
    pub layout: Option<&'a [Token]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub qualifiers: Qualifiers<'a>,
    pub ty: &'a Token,
    pub name: &'a Token,
    /// What is inside `[...]`.
    pub length: Option<&'a [Token]>,
    pub initializer: Option<&'a [Token]>,
}

#[derive(Debug)]
pub struct Struct<'a> {
    pub name: &'a Token,
    pub members: Vec<Variable<'a>>,
    /// From `struct` to the closing brace.
    pub tokens: &'a [Token],
}

#[derive(Debug)]
pub struct Block<'a> {
    pub qualifiers: Qualifiers<'a>,
    pub name: &'a Token,
    pub members: Vec<Variable<'a>>,
    pub closing_brace: &'a Token,
    pub instance: Option<&'a Token>,
    pub has_semicolon: bool,
}

#[derive(Debug)]
pub enum ItemKind<'a> {
    /// A definition, or with no body a prototype.
    Function {
        name: &'a Token,
        has_body: bool,
    },
    /// Variables, a struct, or both at once.
    Variables {
        definition: Option<Struct<'a>>,
        variables: Vec<Variable<'a>>,
    },
    Block(Block<'a>),
    /// A precision statement, generated code, or something that does not parse.
    Other,
}

#[derive(Debug)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    pub range: Range<usize>,
}

impl<'a> Item<'a> {
    /// The variables or block members that it declares.
    pub fn variables(&self) -> &[Variable<'a>] {
        match &self.kind {
            ItemKind::Variables { variables, .. } => variables,
            ItemKind::Block(block) => &block.members,
            _ => &[],
        }
    }
}

/// The items, which together cover every token.
pub fn parse(tokens: &[Token]) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    let mut start = 0;
    while start < tokens.len() {
        let mut cursor = Cursor { tokens, at: start };
        let (kind, end) = match cursor.item() {
            Some(kind) => (kind, cursor.at),
            None => (ItemKind::Other, end_of_statement(tokens, start)),
        };
        items.push(Item { kind, range: start..end });
        start = end;
    }
    items
}

/// Every uniform, loose or in a block.
pub fn uniforms<'a>(items: &[Item<'a>]) -> Vec<Variable<'a>> {
    items
        .iter()
        .flat_map(Item::variables)
        .filter(|variable| variable.qualifiers.storage == Storage::Uniform)
        .copied()
        .collect()
}

fn end_of_statement(tokens: &[Token], start: usize) -> usize {
    match (start..tokens.len()).find(|&at| tokens[at].is(";") || tokens[at].is("{")) {
        Some(at) => closing(tokens, at).map_or(tokens.len(), |end| end + 1),
        None => tokens.len(),
    }
}

struct Cursor<'a> {
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn item(&mut self) -> Option<ItemKind<'a>> {
        let qualifiers = self.qualifiers();
        let start = self.at;
        let mut ty = self.word().filter(|word| !word.is("precision"))?;
        let mut definition = None;
        if ty.is("struct") {
            ty = self.word()?;
            let members = members(self.bracketed("{")?, Storage::Plain)?;
            definition = Some(Struct { name: ty, members, tokens: &self.tokens[start..self.at] });
        } else if qualifiers.storage == Storage::Uniform && self.sees(0, "{") {
            return self.block(qualifiers, ty).map(ItemKind::Block);
        }
        let length = self.bracketed("[");
        if self.sees(1, "(") {
            let name = self.word()?;
            self.bracketed("(")?;
            let has_body = self.bracketed("{").is_some();
            return (has_body || self.eat(";")).then_some(ItemKind::Function { name, has_body });
        }
        let end = (self.at..self.tokens.len()).find(|&at| self.tokens[at].is(";") || self.tokens[at].is("{"))?;
        let list = &self.tokens[self.at..end];
        let variables = if list.is_empty() && definition.is_some() {
            Vec::new()
        } else {
            declarators(list, qualifiers, ty, length)?
        };
        self.at = end;
        self.eat(";").then_some(ItemKind::Variables { definition, variables })
    }

    fn block(&mut self, qualifiers: Qualifiers<'a>, name: &'a Token) -> Option<Block<'a>> {
        let members = members(self.bracketed("{")?, Storage::Uniform)?;
        let closing_brace = &self.tokens[self.at - 1];
        let instance = if !self.sees(0, ";") && (self.sees(1, ";") || self.sees(1, "[")) { self.word() } else { None };
        self.bracketed("[");
        Some(Block { qualifiers, name, members, closing_brace, instance, has_semicolon: self.eat(";") })
    }

    fn qualifiers(&mut self) -> Qualifiers<'a> {
        let mut found = Qualifiers::default();
        while let Some(token) = self.tokens.get(self.at) {
            match token.text.as_str() {
                "const" => found.storage = Storage::Const,
                "uniform" => found.storage = Storage::Uniform,
                "in" | "attribute" => found.storage = Storage::In,
                "out" => found.storage = Storage::Out,
                "varying" => found.storage = Storage::Varying,
                "flat" => found.flat = true,
                "smooth" | "centroid" | "invariant" | "layout" => {}
                word if words::is_precision(word) => found.precision = Some(token),
                _ => break,
            }
            self.at += 1;
            if token.is("layout") {
                found.layout = self.bracketed("(");
            }
        }
        found
    }

    fn sees(&self, ahead: usize, text: &str) -> bool {
        self.tokens.get(self.at + ahead).is_some_and(|token| token.is(text))
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        self.at += usize::from(found);
        found
    }

    fn word(&mut self) -> Option<&'a Token> {
        let word = self.tokens.get(self.at).filter(|token| token.is_word())?;
        self.at += 1;
        Some(word)
    }

    /// Steps over a bracket pair and returns what is inside.
    fn bracketed(&mut self, open: &str) -> Option<&'a [Token]> {
        let close = self.sees(0, open).then(|| closing(self.tokens, self.at))??;
        let inside = &self.tokens[self.at + 1..close];
        self.at = close + 1;
        Some(inside)
    }
}

fn members(body: &[Token], storage: Storage) -> Option<Vec<Variable<'_>>> {
    let mut members = Vec::new();
    for statement in split_on(body, ";").into_iter().filter(|statement| !statement.is_empty()) {
        let mut cursor = Cursor { tokens: statement, at: 0 };
        let qualifiers = Qualifiers { storage, ..cursor.qualifiers() };
        let (ty, length) = (cursor.word()?, cursor.bracketed("["));
        members.extend(declarators(&statement[cursor.at..], qualifiers, ty, length)?);
    }
    Some(members)
}

/// Reads `a, b[2], c = 1.0`.
fn declarators<'a>(
    list: &'a [Token],
    qualifiers: Qualifiers<'a>,
    ty: &'a Token,
    length: Option<&'a [Token]>,
) -> Option<Vec<Variable<'a>>> {
    let declarator = |tokens: &'a [Token]| {
        let mut cursor = Cursor { tokens, at: 0 };
        let (name, length) = (cursor.word()?, cursor.bracketed("[").or(length));
        let initializer = cursor.eat("=").then(|| &tokens[cursor.at..]);
        (initializer.is_some() || cursor.at == tokens.len()).then_some(Variable {
            qualifiers,
            ty,
            name,
            length,
            initializer,
        })
    };
    split_on(list, ",").into_iter().map(declarator).collect()
}
