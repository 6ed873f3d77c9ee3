//! Parses declarations: of variables, structs, blocks and functions, at the top level and inside functions.

use std::ops::Range;

use super::parser::{Parser, is_statement_keyword};
use super::{
    Block, Declaration, ExpressionId, FaultKind, Function, Item, ItemKind, Precision, Qualifiers, Storage, Struct,
    Symbol, SymbolId, SymbolKind, Variable,
};
use crate::glsl::{Base, Length, Token, Type, words};

/// Where a variable is declared, which decides what kind of symbol it is.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Scope,
    Parameters,
    Struct,
    Block,
}

/// What comes before the first name of a declaration.
struct Head<'a> {
    start: usize,
    qualifiers: Qualifiers<'a>,
    ty: &'a Token,
    resolved: Type,
    length: Option<&'a [Token]>,
    definition: Option<Struct<'a>>,
}

fn storage_of(word: &str) -> Option<Storage> {
    Some(match word {
        "const" => Storage::Const,
        "uniform" => Storage::Uniform,
        "in" | "attribute" => Storage::In,
        "out" => Storage::Out,
        "inout" => Storage::InOut,
        "varying" => Storage::Varying,
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub fn item(&mut self) -> Item<'a> {
        self.read_directives();
        let (start, earlier_faults) = (self.here(), self.tree.faults.len());
        let kind = self.item_kind();
        let faults = &self.tree.faults[earlier_faults..];
        let is_broken = match (&kind, faults) {
            // A block is plain enough with no semicolon after its last member.
            (ItemKind::Block(block), [only]) if only.kind == FaultKind::MissingSemicolon => {
                block.members.last().is_none_or(|last| last.statement.end != only.token + 1)
            }
            _ => !faults.is_empty(),
        };
        Item { kind, range: self.range_from(start), is_broken }
    }

    fn item_kind(&mut self) -> ItemKind<'a> {
        if let Some(precision) = self.precision() {
            return ItemKind::Precision(precision);
        }
        if self.sees("invariant") && self.sees_name(1) && !self.sees_word(2) {
            self.skip_statement();
            return ItemKind::Invariant;
        }
        if !self.sees_declaration() {
            return ItemKind::Statement(self.statement_or_skip());
        }
        let start = self.here();
        let qualifiers = self.qualifiers();
        if qualifiers.storage == Storage::Uniform && self.sees_name(0) && self.text(1) == "{" {
            return ItemKind::Block(self.uniform_block(qualifiers));
        }
        match self.head(start, qualifiers) {
            Some(head) if self.sees_name(0) && self.text(1) == "(" => ItemKind::Function(self.function(&head)),
            head => ItemKind::Variables(self.variables(head, Place::Scope)),
        }
    }

    pub fn precision(&mut self) -> Option<Precision<'a>> {
        if !self.sees("precision") || !words::is_precision(self.text(1)) || !self.sees_word(2) {
            return None;
        }
        self.bump();
        let precision = Precision { precision: self.bump(), ty: self.bump() };
        self.end_statement();
        Some(precision)
    }

    /// The words that only GLSL ES 3.00 reserves are names in older code.
    pub fn sees_name(&self, ahead: usize) -> bool {
        self.sees_word(ahead) && !words::is_keyword(self.text(ahead), false)
    }

    fn sees_qualifier(&self) -> bool {
        match self.text(0) {
            "invariant" => true,
            "flat" | "smooth" | "centroid" => self.sees_word(1),
            "layout" => self.text(1) == "(",
            word if storage_of(word).is_some() || words::is_precision(word) => true,
            // Such as one that stands for a precision.
            word => self.is_macro(word) && Type::of_keyword(self.text(1)).is_some() && !self.starts_line(1),
        }
    }

    /// The type that the next word names, if it is known to name one.
    pub fn sees_type(&self) -> Option<Type> {
        let word = self.peek(0).filter(|token| token.is_word())?;
        match self.lookup(word).map(|symbol| &self.tree[symbol]) {
            Some(Symbol { kind: SymbolKind::Struct(_), ty, .. }) => Some(*ty),
            Some(Symbol { kind: SymbolKind::Variable(_) | SymbolKind::Parameter(_), .. }) => None,
            _ => Type::of_keyword(&word.text),
        }
    }

    /// The one test of whether a declaration starts here.
    pub fn sees_declaration(&self) -> bool {
        if self.sees("struct") || self.sees_qualifier() {
            return true;
        }
        let after_type = if self.text(1) == "[" { self.partner(1).map_or(1, |close| close + 1) } else { 1 };
        if self.sees_type().is_some() {
            return self.text(after_type) != "(";
        }
        // Two names in a row are a variable of a type from an include, or two lines that lack a semicolon.
        self.sees_name(0) && self.sees_name(after_type) && !self.starts_line(after_type)
    }

    pub fn sees_function(&self) -> bool {
        let first = usize::from(words::is_precision(self.text(0)));
        let is_type = self.sees_name(first) || Type::of_keyword(self.text(first)).is_some();
        is_type && self.sees_name(first + 1) && self.text(first + 2) == "(" && !self.starts_line(first + 1)
    }

    fn qualifiers(&mut self) -> Qualifiers<'a> {
        let mut found = Qualifiers::default();
        while self.sees_qualifier() {
            let word = self.bump();
            if let Some(storage) = storage_of(&word.text) {
                (found.storage, found.keyword) = (storage, Some(word));
            } else if words::is_precision(&word.text) {
                found.precision = Some(word);
            } else if word.is("flat") {
                found.flat = true;
            } else if word.is("layout") {
                found.layout = Some(self.layout());
            } else {
                self.resolve(word);
            }
        }
        found
    }

    fn layout(&mut self) -> &'a [Token] {
        self.expect("(");
        let start = self.here();
        while self.sees_word(0) && !is_statement_keyword(self.text(0)) {
            self.bump();
            if self.eat("=") {
                self.assignment();
            }
            if !self.eat(",") {
                break;
            }
        }
        let inside = self.range_from(start);
        self.close(")");
        &self.tree.tokens[inside]
    }

    fn head(&mut self, start: usize, qualifiers: Qualifiers<'a>) -> Option<Head<'a>> {
        let mut definition = None;
        let (ty, mut resolved) = if self.sees("struct") {
            let symbol = definition.insert(self.nested(Self::struct_definition)?).symbol;
            (self.tree[symbol].name, self.tree[symbol].ty)
        } else if self.sees_name(0) || self.sees_type().is_some() {
            let resolved = self.sees_type().unwrap_or(Type::UNKNOWN);
            let ty = self.bump();
            self.resolve(ty);
            (ty, resolved)
        } else {
            self.unexpected();
            return None;
        };
        let length = self.brackets(&mut resolved);
        Some(Head { start, qualifiers, ty, resolved, length, definition })
    }

    /// Reads any `[...]`, which makes `ty` an array, and returns what is inside.
    pub fn brackets(&mut self, ty: &mut Type) -> Option<&'a [Token]> {
        let mut written = None;
        while self.eat("[") {
            let start = self.here();
            let length = if self.sees("]") { None } else { Some(self.expression()) };
            let mut length = length.and_then(|length| usize::try_from(self.tree[length].value?).ok());
            // Arrays of arrays came after ES 3.00. Only the number of their elements is kept.
            if ty.length.is_some() {
                self.unexpected();
                length = length.zip(ty.known_length()).map(|(inner, outer)| inner.saturating_mul(outer));
                ty.base = Base::Unknown;
            }
            ty.length = Some(length.map_or(Length::Unknown, Length::Known));
            let inside = self.range_from(start);
            written = Some(&self.tree.tokens[inside]);
            self.close("]");
        }
        written
    }

    /// A declaration inside a function.
    pub fn local_declaration(&mut self) -> Declaration<'a> {
        self.declaration(Place::Scope)
    }

    /// The `bool more = test()` that a loop may have for its condition. Returns the value.
    pub fn condition_declaration(&mut self) -> Option<ExpressionId> {
        let (start, qualifiers) = (self.here(), self.qualifiers());
        let head = self.head(start, qualifiers)?;
        self.declarator(&head, Place::Scope)?.initializer
    }

    fn declaration(&mut self, place: Place) -> Declaration<'a> {
        let (start, mut qualifiers) = (self.here(), self.qualifiers());
        if place == Place::Block {
            qualifiers.storage = Storage::Uniform;
        }
        let head = self.head(start, qualifiers);
        self.variables(head, place)
    }

    /// Reads `a, b[2], c = 1.0;`.
    fn variables(&mut self, head: Option<Head<'a>>, place: Place) -> Declaration<'a> {
        let Some(head) = head else {
            self.skip_statement();
            return Declaration { definition: None, variables: Vec::new() };
        };
        let mut variables = Vec::new();
        while head.definition.is_none() || !variables.is_empty() || self.sees_name(0) {
            let Some(variable) = self.declarator(&head, place) else {
                self.unexpected();
                break;
            };
            variables.push(variable);
            if !self.eat(",") {
                break;
            }
        }
        self.end_statement();
        let statement = self.range_from(head.start);
        for variable in &mut variables {
            variable.statement = statement.clone();
        }
        Declaration { definition: head.definition, variables }
    }

    fn declarator(&mut self, head: &Head<'a>, place: Place) -> Option<Variable<'a>> {
        if !self.sees_name(0) {
            return None;
        }
        let Head { qualifiers, ty, mut resolved, .. } = *head;
        let (start, name) = (self.here(), self.bump());
        let length = self.brackets(&mut resolved).or(head.length);
        let declarator = self.range_from(start);
        let initializer = self.eat("=").then(|| self.assignment());
        let given = initializer.map(|value| &self.tree[value]);
        if resolved.length == Some(Length::Unknown) {
            resolved.length = given.and_then(|given| given.ty.length).or(resolved.length);
        }
        let is_whole_constant = qualifiers.storage == Storage::Const && resolved.is_whole_number();
        let value = if is_whole_constant { given.and_then(|given| given.value) } else { None };
        let kind = match place {
            Place::Scope => SymbolKind::Variable(qualifiers.storage),
            Place::Parameters => SymbolKind::Parameter(qualifiers.storage),
            Place::Struct | Place::Block => SymbolKind::Field,
        };
        // A name comes into scope after its own initialiser.
        let symbol = self.add_symbol(name, kind, resolved);
        self.tree.symbols[symbol.0].value = value;
        if matches!(place, Place::Scope | Place::Parameters) {
            self.publish(symbol);
        }
        let statement = self.range_from(head.start);
        Some(Variable { qualifiers, ty, name, length, initializer, symbol, resolved, declarator, statement })
    }

    fn struct_definition(&mut self) -> Struct<'a> {
        let (start, keyword) = (self.here(), self.bump());
        let name = self.sees_name(0).then(|| self.bump());
        let (symbol, members) = self.members(name.unwrap_or(keyword), Place::Struct);
        if name.is_some() {
            self.publish(symbol);
        }
        Struct { symbol, members, range: self.range_from(start) }
    }

    /// Reads the braces of a struct or block, and makes its symbol.
    fn members(&mut self, name: &'a Token, place: Place) -> (SymbolId, Vec<Variable<'a>>) {
        let mut members = Vec::new();
        let is_closed = self.partner(0).is_some();
        if self.expect("{") {
            while !matches!(self.text(0), "" | "{" | "}") && (is_closed || !self.sees_function()) {
                if self.sees_declaration() {
                    members.extend(self.declaration(place).variables);
                } else if !self.eat(";") {
                    self.unexpected();
                    self.skip();
                }
            }
            self.expect("}");
        }
        let symbol = self.add_symbol(name, SymbolKind::Struct(Vec::new()), Type::UNKNOWN);
        self.tree.symbols[symbol.0].ty = Base::Struct(symbol).into();
        self.set_fields(symbol, members.iter().map(|member| member.symbol).collect());
        (symbol, members)
    }

    fn uniform_block(&mut self, qualifiers: Qualifiers<'a>) -> Block<'a> {
        let name = self.bump();
        let (symbol, members) = self.members(name, Place::Block);
        let closing_brace = &self.tree.tokens[self.previous()];
        let instance = (self.sees_name(0) && matches!(self.text(1), ";" | "[")).then(|| self.bump());
        if let Some(instance) = instance {
            let mut ty = self.tree[symbol].ty;
            self.brackets(&mut ty);
            let instance = self.add_symbol(instance, SymbolKind::Variable(Storage::Uniform), ty);
            self.publish(instance);
        } else {
            for member in &members {
                self.tree.symbols[member.symbol.0].kind = SymbolKind::Variable(Storage::Uniform);
                self.publish(member.symbol);
            }
        }
        Block { qualifiers, name, members, closing_brace, instance, has_semicolon: self.eat(";") }
    }

    fn function(&mut self, head: &Head<'a>) -> Function<'a> {
        let name = self.bump();
        self.open_scope();
        let (parameters, types, parameter_list) = self.parameters();
        let symbol = self.declare_function(name, head.resolved, types);
        let (mut body, mut is_ended) = (None, self.sees(";"));
        if self.sees("{") {
            is_ended = self.partner(0).is_some();
            self.in_unclosed_function = !is_ended;
            body = Some(self.function_body());
            self.in_unclosed_function = false;
        } else {
            self.end_statement();
        }
        self.close_scope(self.previous() + 1);
        Function { returns: head.ty, name, symbol, parameters, parameter_list, body, is_ended }
    }

    /// Those that have names, the types of all, and where they are.
    fn parameters(&mut self) -> (Vec<Variable<'a>>, Vec<Type>, Range<usize>) {
        self.expect("(");
        let first = self.here();
        let (mut named, mut types) = (Vec::new(), Vec::new());
        while !self.sees(")") {
            let (start, qualifiers) = (self.here(), self.qualifiers());
            let Some(head) = self.head(start, qualifiers) else { break };
            let variable = self.declarator(&head, Place::Parameters);
            let ty = variable.as_ref().map_or(head.resolved, |variable| variable.resolved);
            if ty.base != Base::Void {
                types.push(ty);
            }
            named.extend(variable);
            if !self.eat(",") {
                break;
            }
        }
        let list = self.range_from(first);
        self.close(")");
        (named, types, list)
    }
}
