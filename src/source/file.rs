//! A text file in memory, and positions in it.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    line_starts: Vec<usize>,
    /// Whether some of the file's bytes could not be decoded, and stand in `text` as U+FFFD.
    pub(super) is_lossy: bool,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Self::decoded(path.into(), text.into(), false)
    }

    /// UTF-8, or UTF-16 with a byte-order mark. Other bytes, such as GBK in a comment, become U+FFFD.
    pub fn decode(path: &Path, bytes: &[u8]) -> Arc<Self> {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
        Self::decoded(path.into(), text.into(), is_lossy)
    }

    fn decoded(path: PathBuf, text: String, is_lossy: bool) -> Arc<Self> {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Arc::new(Self { path, text, line_starts, is_lossy })
    }

    /// The span of a byte range, narrowed to whole characters of the file.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self.text.floor_char_boundary(range.end).max(start);
        Span { file: self.clone(), start: start as u32, end: end as u32 }
    }

    /// The span of the character at a line and byte column, both counted from 1.
    pub fn span_at(self: &Arc<Self>, line: usize, byte_column: usize) -> Span {
        let line = self.line_range(line);
        let at = (line.start + byte_column.saturating_sub(1)).min(line.end);
        self.span(at..self.text.ceil_char_boundary(at + 1))
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |index: usize| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        let start = start_of(line.saturating_sub(1));
        start..start + self.text[start..start_of(line.max(1))].trim_end_matches(['\r', '\n']).len()
    }

    pub fn line_text(&self, line: usize) -> &str {
        &self.text[self.line_range(line)]
    }
}

/// A byte range of a file.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<SourceFile>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range()]
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.file.line_of(self.start as usize)
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> usize {
        self.file.text[self.file.line_range(self.line()).start..self.start as usize].chars().count() + 1
    }

    /// From the start of this span to the end of a later one in the same file.
    pub fn to(&self, other: &Span) -> Span {
        let end = if Arc::ptr_eq(&self.file, &other.file) { self.end.max(other.end) } else { self.end };
        Span { end, ..self.clone() }
    }

    /// Whether another span lies within this one.
    pub fn holds(&self, other: &Span) -> bool {
        self.start <= other.start && other.end <= self.end && self.file.path == other.file.path
    }

    /// The empty span just after this one.
    pub fn after(&self) -> Span {
        Span { start: self.end, ..self.clone() }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.range() == other.range() && self.file.path == other.file.path
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.path.display(), self.line(), self.column())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_lines_drop_crlf() {
        let file = SourceFile::new("a", "one\r\n/* 颜色 */ x\r\n");
        let at = file.text.find('x').unwrap();
        let span = file.span(at..at + 1);
        assert_eq!((span.line(), span.column()), (2, 10));
        assert_eq!(file.line_text(1), "one");
        assert_eq!(file.line_text(9), "");
    }
}
