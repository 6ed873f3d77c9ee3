//! Completion in GLSL.

use std::collections::HashSet;

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind};

use super::item;
use crate::check::fixes;
use crate::glsl::tree::{ExpressionKind, Storage, Symbol, SymbolKind};
use crate::glsl::{self, Base, Tree};
use crate::lsp::glossary::{engine, glsl as language};
use crate::lsp::view::{Cursor, View, is_written_in};
use crate::lsp::{describe, hover, positions};
use crate::source::builtin;

const DIRECTIVES: [&str; 11] =
    ["include", "define", "if", "elif", "else", "endif", "ifdef", "ifndef", "undef", "pragma", "extension"];
const COMPONENTS: [&str; 2] = ["xyzw", "rgba"];

/// Editors list in this order.
#[derive(Clone, Copy)]
enum Rank {
    Local,
    Own,
    Engine,
    Language,
    NotIncluded,
}

pub fn complete(view: &View, cursor: &Cursor<'_>) -> Vec<CompletionItem> {
    let line = cursor.line_before();
    let before_word = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let directive = before_word.trim_start().strip_prefix('#').map(str::trim);
    let is_number = line[before_word.len()..].starts_with(|c: char| c.is_ascii_digit());
    let keywords = |words: &[&str]| words.iter().map(|word| item(word, Kind::Keyword, None)).collect();
    match directive {
        Some("") => return keywords(&DIRECTIVES),
        Some("pragma") => return keywords(&["builtin", "extension", "define", view.rules().macro_annotation]),
        _ if is_number => return Vec::new(),
        _ => {}
    }
    let tree = Tree::parse(&cursor.unit.tokens);
    if before_word.trim_end().ends_with('.') {
        return members(&tree, cursor.at).unwrap_or_default();
    }
    let is_condition = directive.is_some_and(|directive| directive.starts_with("if") || directive.starts_with("elif"));
    let (mut offer, reached) = (Offer::default(), place_in_scopes(&tree, cursor.at));
    // The latest comes first, so that a local hides what is outside it.
    for symbol in tree.symbols.iter().rev() {
        let is_macro = symbol.kind == SymbolKind::Macro;
        let start = tree.index_of(symbol.name);
        let is_in_scope = symbol.is_global || reached < symbol.scope.end;
        let is_visible = (start < cursor.at && is_in_scope) || (symbol.is_global && is_macro);
        if is_visible && start != cursor.at && (is_macro || !is_condition) {
            let rank = if !symbol.is_global {
                Rank::Local
            } else if symbol.name.from_engine {
                Rank::Engine
            } else {
                Rank::Own
            };
            offer.add(rank, &symbol.name.text, || of_symbol(&tree, symbol));
        }
    }
    for known in view.macros().filter(|known| cursor.word().is_none_or(|word| word.span != known.span)) {
        offer.add(Rank::Own, &known.name, || item(&known.name, Kind::Constant, hover::macro_of(view, &known.name)));
    }
    if is_condition {
        return offer.items;
    }
    for known in language::all() {
        let kind = if !known.forms[0].contains('(') || glsl::words::is_keyword(known.name, true) {
            Kind::Keyword
        } else {
            Kind::Function
        };
        let detail = Some(known.forms[0].to_owned());
        offer
            .add(Rank::Language, known.name, || CompletionItem { detail, ..item(known.name, kind, Some(known.about)) });
    }
    for word in language::PLAIN_KEYWORDS {
        offer.add(Rank::Language, word, || item(word, Kind::Keyword, None));
    }
    if view.is_vertex_program(cursor.unit) {
        for name in view.rules().sprite_attributes() {
            offer.add(Rank::Engine, name, || {
                item(name, Kind::Variable, engine::about(name).map(|text| text.to_string()))
            });
        }
    }
    not_included(view, cursor, &mut offer);
    offer.items
}

/// The scopes of a function that lacks its closing brace end at its last token, but the author is still typing in them.
fn place_in_scopes(tree: &Tree<'_>, at: usize) -> usize {
    let is_unclosed =
        |last: &usize| tree.item_at(*last).and_then(|item| item.function()).is_some_and(|it| !it.is_ended);
    tree.tokens[..at].iter().rposition(|token| !token.is_line_end()).filter(is_unclosed).unwrap_or(at)
}

#[derive(Default)]
struct Offer {
    items: Vec<CompletionItem>,
    names: HashSet<String>,
}

impl Offer {
    fn add(&mut self, rank: Rank, name: &str, item: impl FnOnce() -> CompletionItem) {
        if self.names.insert(name.into()) {
            self.items.push(CompletionItem { sort_text: Some(format!("{}{name}", rank as u8)), ..item() });
        }
    }
}

fn of_symbol(tree: &Tree<'_>, symbol: &Symbol<'_>) -> CompletionItem {
    let kind = match symbol.kind {
        SymbolKind::Function(_) => Kind::Function,
        SymbolKind::Struct(_) => Kind::Struct,
        SymbolKind::Field => Kind::Field,
        SymbolKind::Macro | SymbolKind::Variable(Storage::Const) => Kind::Constant,
        SymbolKind::Variable(_) | SymbolKind::Parameter(_) => Kind::Variable,
    };
    CompletionItem {
        detail: Some(describe::declaration(tree, symbol)),
        ..item(&symbol.name.text, kind, describe::about(symbol))
    }
}

/// What can follow the dot before the token at an index.
fn members(tree: &Tree<'_>, at: usize) -> Option<Vec<CompletionItem>> {
    let dot = at.checked_sub(1).filter(|dot| tree.tokens[*dot].is("."))?;
    // An expression comes before those round it, so this is the one that the dot binds to.
    let mut before = tree.expressions.iter().filter(|expression| expression.range.end == dot);
    let ty = before.find(|expression| !matches!(expression.kind, ExpressionKind::Missing))?.ty;
    if let Base::Struct(owner) = ty.base
        && let SymbolKind::Struct(fields) = &tree[owner].kind
    {
        return Some(fields.iter().map(|field| of_symbol(tree, &tree[*field])).collect());
    }
    let vector = ty.value().filter(|ty| ty.columns == 1 && ty.rows > 1)?;
    let mut items = Vec::new();
    for letters in COMPONENTS {
        for length in 1..=vector.rows {
            for start in 0..=vector.rows - length {
                let detail = Some(glsl::ValueType::vector(vector.scalar, length).to_string());
                items.push(CompletionItem { detail, ..item(&letters[start..start + length], Kind::Field, None) });
            }
        }
    }
    Some(items)
}

/// The engine's names that we can describe. Choosing one adds its include.
fn not_included(view: &View, cursor: &Cursor<'_>, offer: &mut Offer) {
    let precision = cursor.unit.tokens[..cursor.at]
        .iter()
        .find(|token| token.is("precision") && is_written_in(token, &cursor.body));
    let Some(precision) = precision.filter(|word| word.span.file.line_range(word.span.line()).end < cursor.offset)
    else {
        return;
    };
    let mut chunks = builtin::chunks(view.rules().chunks);
    chunks.sort_unstable();
    for (chunk, code) in chunks {
        let tokens = glsl::lex_str(code);
        let tree = Tree::parse_top_level(&tokens);
        // An attribute is declared by the author; the chunks that have one are for models.
        let globals =
            tree.symbols.iter().filter(|symbol| symbol.is_global && symbol.kind != SymbolKind::Variable(Storage::In));
        for symbol in globals.filter(|symbol| engine::about(&symbol.name.text).is_some()) {
            offer.add(Rank::NotIncluded, &symbol.name.text, || {
                let (place, line) = fixes::line_below(&precision.span, &format!("#include <{chunk}>"));
                let line =
                    if place.file.text[place.range().end..].starts_with('\r') { format!("\r{line}") } else { line };
                CompletionItem {
                    additional_text_edits: Some(vec![positions::edit(&place, &line)]),
                    ..of_symbol(&tree, symbol)
                }
            });
        }
    }
}
