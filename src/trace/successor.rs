//! Finds spots and stepped loops again after their file has been edited.

use std::cmp::Reverse;
use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::notes::SiteKind;
use super::reader::Reader;
use super::spots::Spot;
use super::steps::Steps;
use crate::source::{SourceFile, Span};

impl Spot {
    /// The one of `spots` that this has become: on the same line, on that line as it was edited, or where it was moved.
    pub fn successor<'s>(&self, spots: &'s [Spot]) -> Option<&'s Spot> {
        let is_kin = |spot: &&Spot| {
            (&spot.handle.file.path, spot.handle.text(), spot.is_write())
                == (&self.handle.file.path, self.handle.text(), self.is_write())
        };
        let kin: Vec<&Spot> = spots.iter().filter(is_kin).collect();
        let (lines, likeliest) = lines_become(&self.handle, &kin.first()?.handle.file);
        let is_same_line = |spot: &Spot| line_text(&spot.handle) == line_text(&self.handle);
        let candidates = kin.into_iter().filter(|spot| lines.contains(&spot.handle.line()) || is_same_line(spot));
        candidates.max_by_key(|spot| {
            let (line, is_same_code) = (spot.handle.line(), spot.span.text() == self.span.text());
            let distance =
                (line.abs_diff(likeliest), indented_column(&spot.handle).abs_diff(indented_column(&self.handle)));
            (is_same_line(spot), is_same_code, Reverse(distance), spot.draw == self.draw)
        })
    }
}

impl Steps {
    /// The same choices in a reader's code, less those whose loop or function is gone.
    pub fn successor(&self, reader: &Reader) -> Self {
        let stepped =
            reader.sites.iter().flatten().filter(|site| matches!(site.kind, SiteKind::Turns | SiteKind::Calls));
        let mut carried = Vec::new();
        for (old, count) in &self.0 {
            let spans = stepped.clone().map(|site| &site.span);
            let mut kin = spans.filter(|span| span.file.path == old.file.path && span.text() == old.text()).peekable();
            let Some((lines, likeliest)) = kin.peek().map(|first| lines_become(old, &first.file)) else { continue };
            let nearest = kin.filter(|span| lines.contains(&span.line())).min_by_key(|span| {
                (span.line().abs_diff(likeliest), indented_column(span).abs_diff(indented_column(old)))
            });
            carried.extend(nearest.map(|span| (span.clone(), *count)));
        }
        Self(carried)
    }
}

/// The lines of the new text that stand in place of the span's line, and the likeliest of them.
fn lines_become(old: &Span, new: &SourceFile) -> (Range<usize>, usize) {
    let [before, after] = [&*old.file, new].map(|file| Vec::from_iter(file.text.lines().map(str::trim)));
    let index = old.line() - 1;
    let changes = capture_diff_slices(Algorithm::Myers, &before, &after);
    let Some(change) = changes.iter().find(|change| change.old_range().contains(&index)) else { return (0..0, 0) };
    let Range { start, end } = change.new_range();
    let line = start + (index - change.old_range().start) + 1;
    (if matches!(change, DiffOp::Equal { .. }) { line..line + 1 } else { start + 1..end + 1 }, line)
}

fn line_text(span: &Span) -> &str {
    span.file.line_text(span.line()).trim()
}

/// In bytes, from the line's first word.
fn indented_column(span: &Span) -> usize {
    span.file.text[span.file.line_range(span.line()).start..span.range().start].trim_start().len()
}
