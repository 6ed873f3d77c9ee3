//! How the parser declares names, and finds what they stand for.

use super::parser::Parser;
use super::{Meaning, Symbol, SymbolId, SymbolKind};
use crate::glsl::{Token, Type, words};

/// How many declarations of a name in other `#if` branches a use looks past, so that cost stays linear.
const MAX_ALTERNATIVES: usize = 16;

impl<'a> Parser<'a> {
    pub fn open_scope(&mut self) {
        self.scopes.open.push(Vec::new());
    }

    /// `end` is the index of the first token outside it.
    pub fn close_scope(&mut self, end: usize) {
        for id in self.scopes.open.pop().unwrap_or_default() {
            let symbol = &mut self.tree.symbols[id.0];
            symbol.scope.end = end;
            self.scopes.visible.entry(&symbol.name.text).or_default().pop();
        }
    }

    pub fn set_meaning(&mut self, token: &Token, meaning: Meaning) {
        let index = self.tree.index_of(token);
        self.tree.meanings[index] = meaning;
    }

    /// Makes a symbol that no scope holds yet.
    pub fn add_symbol(&mut self, name: &'a Token, kind: SymbolKind, ty: Type) -> SymbolId {
        let id = SymbolId(self.tree.symbols.len());
        let start = self.tree.index_of(name);
        self.tree.symbols.push(Symbol { name, kind, ty, value: None, scope: start..start, is_global: false });
        self.set_meaning(name, Meaning::Declares(id));
        id
    }

    /// Brings a symbol into scope from here on.
    pub fn publish(&mut self, id: SymbolId) {
        let symbol = &mut self.tree.symbols[id.0];
        let name = symbol.name.text.as_str();
        symbol.scope.end = self.tree.tokens.len();
        symbol.is_global = true;
        match &symbol.kind {
            SymbolKind::Macro => {
                self.scopes.macros.insert(name, id);
            }
            SymbolKind::Function(parameters) => {
                self.scopes.overloads.insert((name, parameters.clone()), id);
                self.scopes.functions.insert(name, id);
            }
            _ => {
                self.scopes.visible.entry(name).or_default().push(id);
                if let Some(scope) = self.scopes.open.last_mut() {
                    symbol.is_global = false;
                    scope.push(id);
                }
            }
        }
    }

    /// A prototype and its definition are one symbol.
    pub fn declare_function(&mut self, name: &'a Token, returns: Type, parameters: Vec<Type>) -> SymbolId {
        if let Some(&known) = self.scopes.overloads.get(&(name.text.as_str(), parameters.clone())) {
            self.set_meaning(name, Meaning::Declares(known));
            return known;
        }
        let id = self.add_symbol(name, SymbolKind::Function(parameters), returns);
        self.publish(id);
        id
    }

    pub fn set_fields(&mut self, owner: SymbolId, fields: Vec<SymbolId>) {
        for field in &fields {
            self.scopes.fields.insert((owner, &self.tree.symbols[field.0].name.text), *field);
        }
        self.tree.symbols[owner.0].kind = SymbolKind::Struct(fields);
    }

    pub fn field(&self, owner: SymbolId, name: &'a Token) -> Option<SymbolId> {
        self.scopes.fields.get(&(owner, name.text.as_str())).copied()
    }

    pub fn is_macro(&self, name: &str) -> bool {
        self.scopes.macros.contains_key(name)
    }

    /// The variable, struct or macro that a name stands for where it is.
    pub fn lookup(&self, name: &Token) -> Option<SymbolId> {
        let (tree, text) = (&self.tree, name.text.as_str());
        let reaches = |id: &&SymbolId| !tree.outline.are_alternatives(tree[**id].scope.start, tree.index_of(name));
        let candidates = self.scopes.visible.get(text).map(Vec::as_slice).unwrap_or_default();
        candidates.iter().rev().take(MAX_ALTERNATIVES).find(reaches).or_else(|| self.scopes.macros.get(text)).copied()
    }

    /// Gives a token its meaning, with no help from the code round it.
    pub fn resolve(&mut self, token: &'a Token) -> Option<SymbolId> {
        if !token.is_word() {
            return None;
        }
        let symbol = self.lookup(token).or_else(|| self.scopes.functions.get(token.text.as_str()).copied());
        if symbol.is_some() || !words::is_keyword(&token.text, true) {
            self.set_meaning(token, symbol.map_or(Meaning::Free, Meaning::Uses));
        }
        symbol
    }

    /// What a call means. A variable hides no function here: in `texture(texture, uv)`, Creator renames the call.
    pub fn resolve_call(&mut self, name: &'a Token, arguments: Vec<Type>) {
        let (text, scopes) = (name.text.as_str(), &self.scopes);
        let mut symbol = scopes.macros.get(text).or_else(|| scopes.overloads.get(&(text, arguments))).copied();
        if symbol.is_none() && !words::is_builtin_function(text) {
            symbol = scopes.functions.get(text).copied().or_else(|| self.lookup(name));
        }
        self.set_meaning(name, symbol.map_or(Meaning::Free, Meaning::Uses));
    }
}
