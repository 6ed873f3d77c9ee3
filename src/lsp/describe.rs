//! A declared name as a reader wants to see it.

use gen_lsp_types::{MarkupContent, MarkupKind};

use super::glossary;
use crate::glsl::tree::{Storage, Symbol, SymbolKind};
use crate::glsl::{Base, Length, Tree, Type, join};
use crate::source::Span;

/// Enough for a parameter list or a comment, and keeps a half-written one from taking in the whole file.
const MAX_HEAD_TOKENS: usize = 300;
const MAX_COMMENT_LINES: usize = 20;
const MAX_LINE_CHARS: usize = 200;

/// `uniform vec4 tint`, or `float wave(vec2 at)`.
pub fn declaration(tree: &Tree<'_>, symbol: &Symbol<'_>) -> String {
    let (name, at) = (&symbol.name.text, tree.index_of(symbol.name));
    match symbol.kind {
        SymbolKind::Function(_) => {
            let inside = tree.tokens.get(at + 2..).unwrap_or_default().iter().take(MAX_HEAD_TOKENS);
            let inside = inside.take_while(|token| !matches!(token.text.as_str(), ")" | "{" | ";"));
            let parameters: Vec<_> = inside.filter(|token| !token.is_line_end()).cloned().collect();
            format!("{} {name}({})", type_name(tree, symbol), join(&parameters))
        }
        SymbolKind::Struct(_) if at > 0 && tree.tokens[at - 1].is("uniform") => format!("uniform {name}"),
        SymbolKind::Struct(_) => format!("struct {name}"),
        SymbolKind::Macro | SymbolKind::Variable(Storage::Const) => {
            let line = symbol.name.written().map_or("", |span| span.file.line_text(span.line()));
            line.trim().chars().take(MAX_LINE_CHARS).collect()
        }
        SymbolKind::Variable(storage) | SymbolKind::Parameter(storage) => {
            format!("{}{} {name}{}", keyword(storage), type_name(tree, symbol), brackets(symbol.ty)).trim_start().into()
        }
        SymbolKind::Field => format!("{} {name}{}", type_name(tree, symbol), brackets(symbol.ty)),
    }
}

fn keyword(storage: Storage) -> &'static str {
    match storage {
        Storage::Plain => "",
        Storage::Const => "const ",
        Storage::Uniform => "uniform ",
        Storage::In => "in ",
        Storage::Out => "out ",
        Storage::InOut => "inout ",
        Storage::Varying => "varying ",
    }
}

fn type_name(tree: &Tree<'_>, symbol: &Symbol<'_>) -> String {
    match symbol.ty.base {
        Base::Value(ty) => ty.to_string(),
        Base::Sampler(name) => name.into(),
        Base::Struct(definition) => tree[definition].name.text.to_string(),
        Base::Void => "void".into(),
        Base::Unknown | Base::DepthRange => {
            let before = tree.tokens[..tree.index_of(symbol.name)].last();
            before.filter(|word| word.is_word()).map(|word| word.text.to_string()).unwrap_or_default()
        }
    }
}

fn brackets(ty: Type) -> String {
    match ty.length {
        Some(Length::Known(length)) => format!("[{length}]"),
        Some(Length::Unknown) => "[]".into(),
        None => String::new(),
    }
}

/// What we say of one of the engine's names, or else the comment above the declaration. In Markdown.
pub fn about(symbol: &Symbol<'_>) -> Option<String> {
    if symbol.is_global
        && let Some(text) = glossary::engine::about(&symbol.name.text)
    {
        return Some(text.to_string());
    }
    if matches!(symbol.kind, SymbolKind::Parameter(_)) {
        return None;
    }
    Some(code_block("glsl", &comment_above(symbol.name.written()?)?))
}

fn comment_above(span: &Span) -> Option<String> {
    let above = (1..span.line()).rev().take(MAX_COMMENT_LINES).map(|line| span.file.line_text(line).trim());
    let mut lines: Vec<&str> = above.take_while(|line| line.starts_with("//")).collect();
    lines.reverse();
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}

/// An author's text is shown only this way, so that it is never taken for a link or a picture.
pub fn code_block(language: &str, code: &str) -> String {
    format!("```{language}\n{}\n```", code.replace("```", "'''"))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
