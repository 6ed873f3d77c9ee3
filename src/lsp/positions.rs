//! The protocol counts lines from 0, and columns in UTF-16 units.

use gen_lsp_types::{Position, Range, TextEdit};

use crate::source::{SourceFile, Span};

/// A place past the end of its line is at the end.
pub fn offset(file: &SourceFile, position: Position) -> usize {
    let line = file.line_range(position.line as usize + 1);
    let mut units = 0;
    for (at, character) in file.text[line.clone()].char_indices() {
        units += character.len_utf16();
        if units > position.character as usize {
            return line.start + at;
        }
    }
    line.end
}

pub fn position(file: &SourceFile, offset: usize) -> Position {
    let line = file.line_of(offset);
    let bytes = file.line_range(line);
    let before = &file.text[bytes.start..offset.min(bytes.end)];
    let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
    Position { line: line as u32 - 1, character: units as u32 }
}

pub fn range(span: &Span) -> Range {
    Range { start: position(&span.file, span.range().start), end: position(&span.file, span.range().end) }
}

pub fn edit(span: &Span, text: &str) -> TextEdit {
    TextEdit { range: range(span), new_text: text.into() }
}
