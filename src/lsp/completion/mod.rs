//! Completion. Everything that fits the place is offered, and the editor narrows it down.

mod code;
mod header;
mod includes;

use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionItemTextEdit, Documentation};

use super::describe::markdown;
use super::positions;
use super::view::View;
use crate::source::{Files, Span};

/// `trigger` is the character that made the editor ask.
pub fn complete(view: &View, offset: usize, trigger: Option<&str>, files: &Files) -> Vec<CompletionItem> {
    // Outside an include these are operators, and a list would only be in the way.
    let is_for_include = matches!(trigger, Some("<" | "/"));
    match view.cursor(offset) {
        Some(cursor) => match includes::typed_name(&cursor) {
            Some(typed) => replacing(&typed, includes::complete(view, &cursor, typed.text(), files)),
            None if is_for_include || cursor.is_in_comment() => Vec::new(),
            None => code::complete(view, &cursor),
        },
        None if is_for_include => Vec::new(),
        None => header::complete(view, offset).map(|(typed, items)| replacing(&typed, items)).unwrap_or_default(),
    }
}

/// For names with `-`, `/` or `:`, where an editor would take only the last part for the word.
fn replacing(typed: &Span, mut items: Vec<CompletionItem>) -> Vec<CompletionItem> {
    for item in &mut items {
        let text = item.insert_text.take().unwrap_or_else(|| item.label.clone());
        item.text_edit = Some(CompletionItemTextEdit::TextEdit(positions::edit(typed, &text)));
    }
    items
}

fn item(label: &str, kind: CompletionItemKind, about: Option<String>) -> CompletionItem {
    let documentation = about.map(|about| Documentation::MarkupContent(markdown(about)));
    CompletionItem { label: label.into(), kind: Some(kind), documentation, ..CompletionItem::default() }
}
