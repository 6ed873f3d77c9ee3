//! What is shown for the word under the pointer.

use gen_lsp_types::{Contents, Hover};

use super::definition::include_at;
use super::describe::{self, code_block, markdown};
use super::glossary::{engine, glsl, header as header_words};
use super::header::{self, Keyed, Role, Within};
use super::positions;
use super::view::{Cursor, View, touches};
use crate::effect::{MacroKind, MacroValue};
use crate::glsl::Tree;
use crate::glsl::tree::{Meaning, Storage, SymbolKind};
use crate::source::Span;
use crate::words::tr;

/// Of a chunk or a property, which is shown as it is written.
const MAX_QUOTED_LINES: usize = 24;

pub fn hover(view: &View, offset: usize) -> Option<Hover> {
    let (span, parts) = match (include_at(view, offset), view.cursor(offset)) {
        (Some(include), _) => {
            (include.span.clone(), vec![quoted("glsl", include.own.as_ref().or(include.of_engine.as_ref())?)])
        }
        (None, Some(cursor)) => (cursor.word()?.span.clone(), in_code(view, &cursor)),
        (None, None) => in_header(view, offset)?,
    };
    if parts.is_empty() {
        return None;
    }
    Some(Hover {
        contents: Contents::MarkupContent(markdown(parts.join("\n\n"))),
        range: Some(positions::range(&span)),
    })
}

fn in_code(view: &View, cursor: &Cursor<'_>) -> Vec<String> {
    let tree = Tree::parse(&cursor.unit.tokens);
    let name = tree.tokens[cursor.at].text.as_str();
    let mut parts = Vec::new();
    if let Some(symbol) = tree.symbol_at(cursor.at) {
        parts.push(code_block("glsl", &describe::declaration(&tree, symbol)));
        parts.extend(describe::about(symbol));
        if symbol.kind == SymbolKind::Variable(Storage::Uniform) {
            parts.extend(properties_of(view, name));
        }
    } else if cursor.at > 0 && tree.tokens[cursor.at - 1].is(".") {
        let selection = tree.expressions.iter().find(|expression| expression.range.end == cursor.at + 1);
        parts.extend(
            selection.and_then(|selection| selection.ty.value()).map(|ty| code_block("glsl", &format!("{ty} {name}"))),
        );
    } else if let Some(known) = glsl::find(name) {
        parts.push(code_block("glsl", &known.forms.join("\n")));
        parts.push(known.about);
    } else if let Some(text) = engine::about(name) {
        parts.push(text.to_string());
    }
    if parts.is_empty() && tree.meaning(cursor.at) == Meaning::Free {
        parts.extend(macro_of(view, name));
    }
    parts
}

/// The properties that fill a uniform, as the header has them.
fn properties_of(view: &View, uniform: &str) -> Vec<String> {
    let properties = view.partial.effect.passes().flat_map(|pass| &pass.properties);
    let mut found = Vec::new();
    for property in properties.filter(|property| property.uniform() == uniform) {
        let written =
            quoted("yaml", &property.span.to(property.node.as_ref().map_or(&property.span, |node| &node.span)));
        if !found.contains(&written) {
            found.push(written);
        }
    }
    found
}

pub fn macro_of(view: &View, name: &str) -> Option<String> {
    let known = view.macros().find(|known| known.name == name)?;
    let value = match &known.default {
        MacroValue::Bool(on) => on.to_string(),
        other => other.to_string(),
    };
    Some(match &known.kind {
        MacroKind::Bool => tr!(lsp_macro_switch).into(),
        MacroKind::Number { min, max } => tr!(lsp_macro_number, min, max, value),
        MacroKind::Options(options) => format!("{}\n\n{}", tr!(lsp_macro_options), code_block("", &options.join(", "))),
        MacroKind::Constant => tr!(lsp_macro_constant).into(),
    })
}

fn in_header(view: &View, offset: usize) -> Option<(Span, Vec<String>)> {
    let effect = &view.partial.effect;
    let mentions = header::mentions(effect);
    if let Some(mention) =
        mentions.into_iter().find(|mention| touches(&mention.span, offset) && mention.role != Role::Program)
    {
        let name = mention.span.text();
        let property = effect.passes().flat_map(|pass| &pass.properties).find(|property| property.name == name);
        let mut parts = declared(view, property.map_or(name, |property| property.uniform()));
        parts.extend(macro_of(view, name));
        return Some((mention.span, parts));
    }
    for Keyed { within, entry, .. } in header::entries(effect.header.as_ref()?) {
        if touches(&entry.key_span, offset) && within != Within::Key("properties") {
            return Some((entry.key_span.clone(), vec![header_words::about_key(&entry.key)?.to_string()]));
        }
        if let Some(word) = entry.value.as_str()
            && touches(&entry.value.span, offset)
        {
            return Some((entry.value.span.clone(), vec![header_words::about_value(&entry.key, word)?.to_string()]));
        }
    }
    None
}

/// The first global of this name in any program.
fn declared(view: &View, name: &str) -> Vec<String> {
    for unit in view.units() {
        let tree = Tree::parse_top_level(&unit.tokens);
        if let Some(symbol) = tree.symbols.iter().find(|symbol| symbol.is_global && symbol.name.is(name)) {
            return [code_block("glsl", &describe::declaration(&tree, symbol))]
                .into_iter()
                .chain(describe::about(symbol))
                .collect();
        }
    }
    Vec::new()
}

/// Without the indentation of the span's first line.
fn quoted(language: &str, span: &Span) -> String {
    let indent = " ".repeat(span.column() - 1);
    let all = span.text().trim_matches(['\r', '\n']).lines();
    let mut lines: Vec<&str> =
        all.take(MAX_QUOTED_LINES + 1).map(|line| line.strip_prefix(&indent).unwrap_or(line)).collect();
    if let Some(extra) = lines.get_mut(MAX_QUOTED_LINES) {
        *extra = "…";
    }
    code_block(language, &lines.join("\n"))
}
