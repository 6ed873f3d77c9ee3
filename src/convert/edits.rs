//! Changes to a text by byte range, so that all the rest stays as its author wrote it.

use std::ops::Range;

pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.changes.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes a range, and its lines if nothing else is on them.
    pub fn remove(&mut self, range: Range<usize>) {
        let whole = self.lines(&range);
        let (before, after) = (&self.text[whole.start..range.start], &self.text[range.end..whole.end]);
        let gap = after.len() - after.trim_start_matches([' ', '\t']).len();
        let is_alone = before.trim().is_empty() && after.trim().is_empty();
        self.replace(if is_alone { whole } else { range.start..range.end + gap }, "");
    }

    /// The lines that a range touches, with the last one's line end.
    pub fn lines(&self, range: &Range<usize>) -> Range<usize> {
        let end = self.text[range.end..].find('\n').map_or(self.text.len(), |at| range.end + at + 1);
        self.text[..range.start].rfind('\n').map_or(0, |at| at + 1)..end
    }

    /// The white space that starts the line of an offset.
    pub fn indent(&self, at: usize) -> &'a str {
        indent_of(&self.text[self.lines(&(at..at)).start..])
    }

    /// Of changes that overlap, the first wins. One made twice, as through a YAML alias, counts once.
    pub fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let mut seen = std::collections::HashSet::new();
        let (mut result, mut done) = (String::with_capacity(self.text.len()), 0);
        let mut after_removal = false;
        let end = (self.text.len()..self.text.len(), String::new());
        for change @ (range, text) in self.changes.iter().chain([&end]) {
            if range.start < done || !seen.insert(change) {
                continue;
            }
            let mut kept = &self.text[done..range.start];
            // Removing a paragraph must not leave the blank lines on both of its sides.
            if after_removal && ends_with_blank_line(&result) {
                kept = kept.split_once('\n').filter(|(line, _)| line.trim().is_empty()).map_or(kept, |(_, rest)| rest);
            }
            result.extend([kept, text]);
            (done, after_removal) = (range.end, text.is_empty());
        }
        result + &self.text[done..]
    }
}

fn ends_with_blank_line(text: &str) -> bool {
    text.strip_suffix('\n').is_some_and(|rest| rest.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()))
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Each line behind `indent`, and ended.
pub fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| if line.trim().is_empty() { "\n".into() } else { format!("{indent}{line}\n") }).collect()
}

/// Without blank lines at either end, or the indentation that its lines share.
/// The first line is left out of the count: in a script it follows the opening quote.
pub fn dedented(text: &str) -> String {
    let margin = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(|line| indent_of(line).len()).min();
    let lines = text.lines().map(|line| line[margin.unwrap_or(0).min(indent_of(line).len())..].trim_end());
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_removed_paragraph_leaves_one_blank_line_and_a_comment_keeps_its_place() {
        let text = "a\n\n  b;\n\n  c; // why\n";
        let mut edits = Edits::new(text);
        edits.remove(5..7);
        edits.remove(11..13);
        assert_eq!(edits.apply(), "a\n\n  // why\n");
    }
}
