//! Completion in the header.

use gen_lsp_types::{CompletionItem, CompletionItemKind as Kind};

use super::item;
use crate::check::header_keys;
use crate::effect::parse_header_start;
use crate::frame;
use crate::glsl::Tree;
use crate::glsl::tree::{Storage, SymbolKind};
use crate::lsp::glossary::header as words;
use crate::lsp::header::{Keyed, Within, entries};
use crate::lsp::view::View;
use crate::lsp::{describe, hover};
use crate::source::{SourceFile, Span};

/// Stands for the word being typed, so that the header's own reader can say where that is.
const MARK: &str = "__cursor__";

/// What has been typed of the word, and what it may become.
pub fn complete(view: &View, offset: usize) -> Option<(Span, Vec<CompletionItem>)> {
    let text = &view.file.text;
    let start = text[..offset].rfind("CCEffect")?;
    let header = text.get(start + text[start..].find("%{")? + 2..offset)?;
    let before = header.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-.:!".contains(c));
    let line = before.rsplit('\n').next()?;
    if header.contains("}%") || line.contains('#') || header.ends_with(':') && !line.trim_end().ends_with(':') {
        return None;
    }
    let is_value = line.trim_end().ends_with(':');
    let marked = format!("{before}{MARK}{}\n", if is_value { "" } else { ": 0" });
    let marked = parse_header_start(&SourceFile::new("", marked.as_str()).span(0..marked.len()));
    let is_marked = |keyed: &Keyed<'_>| keyed.entry.key == MARK || keyed.entry.value.as_str() == Some(MARK);
    let keyed = entries(&marked).into_iter().find(is_marked)?;
    let mut items = if is_value { values(view, keyed) } else { keys(view, keyed) };
    let mut rest = text[offset..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').chars();
    if !is_value && rest.next() != Some(':') {
        for item in &mut items {
            item.insert_text = Some(format!("{}: ", item.label));
        }
    }
    Some((view.file.span(offset - (header.len() - before.len())..offset), items))
}

fn keys(view: &View, Keyed { within, map, .. }: Keyed<'_>) -> Vec<CompletionItem> {
    let known = match within {
        Within::Top => vec!["techniques"],
        Within::Property(_) => vec!["value", "editor", "target", "linear", "sampler"],
        Within::Key(key) => header_keys::under(key),
    };
    let about = |key: &str| words::about_key(key).map(|text| text.to_string());
    let mut items: Vec<_> = known.into_iter().map(|key| item(key, Kind::Property, about(key))).collect();
    match within {
        Within::Key("properties") => items = uniforms(view),
        Within::Key("embeddedMacros") => items = macros(view),
        _ => {}
    }
    items.retain(|item| map.entry(&item.label).is_none());
    items
}

fn values(view: &View, Keyed { within, entry, .. }: Keyed<'_>) -> Vec<CompletionItem> {
    let key = entry.key.as_str();
    let known = match (within, key) {
        (Within::Key("passes"), "vert" | "frag") => return entry_points(view),
        (Within::Key("passes"), "switch") | (_, "parent") => return macros(view),
        (Within::Property(_), "target") => return uniforms(view),
        (Within::Property(name), "value") if is_sampler(view, name) => {
            vec!["white", "black", "grey", "normal", "empty"]
        }
        (Within::Key("editor" | "inspector"), "type") => vec!["color", "vector", "number", "boolean"],
        (_, "minFilter" | "magFilter") => vec!["linear", "point"],
        (_, "mipFilter") => vec!["none", "linear", "point"],
        (_, "addressU" | "addressV" | "addressW") => vec!["wrap", "clamp", "mirror"],
        (_, "blendColorMask") => vec!["all", "none", "r", "g", "b", "a", "rgb"],
        (_, "linear" | "slide" | "visible" | "isFrontFaceCCW" | "stencilTest") => vec!["true", "false"],
        _ => view.rules().importer.and_then(|importer| header_keys::words_for(key, importer)).unwrap_or_default(),
    };
    known
        .into_iter()
        .map(|word| item(word, Kind::EnumMember, words::about_value(key, word).map(|text| text.to_string())))
        .collect()
}

fn macros(view: &View) -> Vec<CompletionItem> {
    distinct(view.macros().map(|known| item(&known.name, Kind::Constant, hover::macro_of(view, &known.name))).collect())
}

/// Those that a property may fill.
fn uniforms(view: &View) -> Vec<CompletionItem> {
    let mut items = Vec::new();
    for unit in view.units() {
        let tree = Tree::parse_top_level(&unit.tokens);
        for symbol in tree.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Variable(Storage::Uniform)) {
            let name = symbol.name.text.as_str();
            if !name.starts_with("cc_") && !frame::is_own_uniform(name) {
                let detail = Some(describe::declaration(&tree, symbol));
                items.push(CompletionItem { detail, ..item(name, Kind::Variable, describe::about(symbol)) });
            }
        }
    }
    distinct(items)
}

fn is_sampler(view: &View, name: &str) -> bool {
    view.units().any(|unit| unit.tokens.windows(2).any(|pair| pair[1].is(name) && pair[0].text.starts_with("sampler")))
}

/// Each program with a `main`, and each function that could stand in for one.
fn entry_points(view: &View) -> Vec<CompletionItem> {
    let mut items = Vec::new();
    for (program, unit) in &view.partial.programs {
        for (function, _) in Tree::parse_top_level(&unit.tokens).functions() {
            if function.name.is("main") {
                items.push(item(program, Kind::Module, None));
            } else if function.returns.is("vec4") && function.parameters.is_empty() {
                items.push(item(&format!("{program}:{}", function.name.text), Kind::Function, None));
            }
        }
    }
    distinct(items)
}

fn distinct(mut items: Vec<CompletionItem>) -> Vec<CompletionItem> {
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items.dedup_by(|a, b| a.label == b.label);
    items
}
