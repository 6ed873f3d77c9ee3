//! The outline: techniques, passes and properties, then each program with what it declares.

use gen_lsp_types::{DocumentSymbol, SymbolKind as Kind};

use super::view::{View, is_written_in};
use super::{describe, names, positions};
use crate::effect::header::Node;
use crate::glsl::Tree;
use crate::glsl::tree::{ItemKind, Storage, Symbol, SymbolKind};
use crate::source::Span;
use crate::words::tr;

pub fn outline(view: &View) -> Vec<DocumentSymbol> {
    if view.is_chunk() {
        return view.bodies().iter().flat_map(|body| declared_in(view, body)).collect();
    }
    let effect = &view.partial.effect;
    let techniques = effect.header.iter().flat_map(|header| header.list("techniques"));
    let mut symbols: Vec<_> = techniques.enumerate().map(|(index, node)| technique(index, node)).collect();
    for program in &effect.programs {
        let name = names::name_of(program);
        symbols.push(symbol(
            &program.name,
            Kind::Module,
            &name,
            &name.to(&program.body),
            declared_in(view, &program.body),
        ));
    }
    symbols
}

fn technique(index: usize, node: &Node) -> DocumentSymbol {
    let mut passes = Vec::new();
    for (index, pass) in node.list("passes").iter().enumerate() {
        let entries = pass.get("properties").map(Node::entries).unwrap_or_default().iter();
        // Those that an alias brings in are listed where they are written.
        let own = entries.filter(|entry| pass.span.holds(&entry.key_span) && !entry.key.trim().is_empty());
        let properties = own.map(|entry| {
            symbol(&entry.key, Kind::Property, &entry.key_span, &entry.key_span.to(&entry.value.span), Vec::new())
        });
        if node.span.holds(&pass.span) {
            passes.push(symbol(&tr!(lsp_pass, index), Kind::Object, &pass.span, &pass.span, properties.collect()));
        }
    }
    let detail = node.get("name").and_then(Node::to_text);
    DocumentSymbol { detail, ..symbol(&tr!(lsp_technique, index), Kind::Namespace, &node.span, &node.span, passes) }
}

fn declared_in(view: &View, body: &Span) -> Vec<DocumentSymbol> {
    let Some(unit) = view.unit_holding(body) else { return Vec::new() };
    let tree = Tree::parse_top_level(&unit.tokens);
    let described = |declared: &Symbol<'_>, name: &Span, whole: &Span, children: Vec<DocumentSymbol>| DocumentSymbol {
        detail: Some(describe::declaration(&tree, declared)),
        ..symbol(name.text(), kind_of(declared), name, whole, children)
    };
    let leaf = |declared: &Symbol<'_>| described(declared, &declared.name.span, &declared.name.span, Vec::new());
    let is_own_macro =
        |declared: &&Symbol<'_>| declared.kind == SymbolKind::Macro && is_written_in(declared.name, body);
    let mut symbols: Vec<_> = tree.symbols.iter().filter(is_own_macro).map(leaf).collect();
    for item in &tree.items {
        let [first, .., last] = &tree.tokens[item.range.clone()] else { continue };
        if !is_written_in(first, body) || !is_written_in(last, body) {
            continue;
        }
        let whole = first.span.to(&last.span);
        let (owner, members) = match &item.kind {
            ItemKind::Function(function) => (Some(function.name), &[][..]),
            ItemKind::Block(block) => (Some(block.name), &block.members[..]),
            ItemKind::Variables(declaration) => {
                symbols.extend(declaration.variables.iter().map(|variable| leaf(&tree[variable.symbol])));
                let definition = declaration.definition.as_ref();
                (definition.map(|it| tree[it.symbol].name), definition.map_or(&[][..], |it| &it.members))
            }
            _ => continue,
        };
        if let Some(name) = owner.filter(|name| is_written_in(name, body))
            && let Some(declared) = tree.symbol_at(tree.index_of(name))
        {
            let members = members.iter().filter(|member| is_written_in(member.name, body));
            symbols.push(described(
                declared,
                &name.span,
                &whole,
                members.map(|member| leaf(&tree[member.symbol])).collect(),
            ));
        }
    }
    symbols.sort_by_key(|symbol| symbol.range.start);
    symbols
}

fn kind_of(symbol: &Symbol<'_>) -> Kind {
    match symbol.kind {
        SymbolKind::Function(_) => Kind::Function,
        SymbolKind::Struct(_) => Kind::Struct,
        SymbolKind::Field => Kind::Field,
        SymbolKind::Macro | SymbolKind::Variable(Storage::Const) => Kind::Constant,
        SymbolKind::Variable(_) | SymbolKind::Parameter(_) => Kind::Variable,
    }
}

fn symbol(name: &str, kind: Kind, selected: &Span, whole: &Span, children: Vec<DocumentSymbol>) -> DocumentSymbol {
    DocumentSymbol::new(
        name.into(),
        None,
        kind,
        None,
        None,
        positions::range(whole),
        positions::range(selected),
        Some(children),
    )
}
