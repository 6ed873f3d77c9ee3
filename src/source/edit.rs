//! Changes to a text by byte range, so that all the rest stays as its author wrote it.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::faults::bug;
use super::{Diagnostic, Fix, SourceFile, SourceProblem, disk, save};
use crate::words::text;

/// Two changes want the same text, or one lies outside it. Then none is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlap;

/// For changes that we work out ourselves, an overlap is our bug.
impl From<Overlap> for Diagnostic {
    fn from(_: Overlap) -> Self {
        bug()
    }
}

/// Sorts changes by place. Insertions keep their order, and go before a replacement that starts where they are.
pub fn put_in_order<T>(changes: &mut [(Range<usize>, T)]) -> Result<(), Overlap> {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    if changes.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) { Err(Overlap) } else { Ok(()) }
}

type Change = (Range<usize>, String);
/// A cut has no text.
type ChangeOrCut = (Range<usize>, Option<String>);

/// Changes that are made together. Every range is of the text as it was.
pub struct Edits<'a> {
    text: &'a str,
    changes: Vec<Change>,
    cuts: Vec<Range<usize>>,
    touch_ups: Vec<Change>,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new(), cuts: Vec::new(), touch_ups: Vec::new() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.changes.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// A change that is wanted only if its text stays, and so gives way to any other change round it.
    pub fn touch_up(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.touch_ups.push((range, text.into()));
    }

    /// Removes a range. If that brings two blank lines together, one goes too. Cuts may overlap each other.
    pub fn cut(&mut self, range: Range<usize>) {
        self.cuts.push(range);
    }

    /// Cuts a range with the spaces after it, or its lines if nothing else is on them.
    pub fn remove(&mut self, range: Range<usize>) {
        let whole = self.lines(&range);
        let (before, after) = (&self.text[whole.start..range.start], &self.text[range.end..whole.end]);
        let is_alone = before.trim().is_empty() && after.trim().is_empty();
        self.cut(if is_alone { whole } else { range.start..range.end + indent_of(after).len() });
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

    /// The new text. A change made twice, as through a YAML alias, counts once. New lines get the text's own line ends.
    pub fn apply(self) -> Result<String, Overlap> {
        let text = self.text;
        let uses_crlf = text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'));
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        let mut follows_cut = false;
        for (range, new) in self.in_order()?.into_iter().chain([(text.len()..text.len(), None)]) {
            text.get(range.clone()).ok_or(Overlap)?;
            let kept = text.get(done..range.start).ok_or(Overlap)?;
            result += if follows_cut && ends_with_blank_line(&result) { without_blank_first_line(kept) } else { kept };
            (done, follows_cut) = (range.end, new.is_none());
            let new = new.unwrap_or_default();
            result += &if uses_crlf { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new };
        }
        Ok(result)
    }

    /// Each change once.
    fn in_order(mut self) -> Result<Vec<ChangeOrCut>, Overlap> {
        self.cuts.retain(|cut| !cut.is_empty());
        self.cuts.sort_by_key(|cut| cut.start);
        let mut all: Vec<ChangeOrCut> = Vec::new();
        for cut in self.cuts {
            match all.last_mut() {
                Some((last, _)) if cut.start < last.end => last.end = last.end.max(cut.end),
                _ => all.push((cut, None)),
            }
        }
        let mut seen = HashSet::new();
        all.extend(self.changes.iter().filter(|change| seen.insert(*change)).cloned().map(|(at, new)| (at, Some(new))));
        let firm = all.into_iter().map(|change| (change, false));
        let touch_ups = self.touch_ups.iter().filter(|change| seen.insert(*change)).cloned();
        let mut all: Vec<_> = firm.chain(touch_ups.map(|(at, new)| ((at, Some(new)), true))).collect();
        // What lies round a change comes before it.
        all.sort_by_key(|((range, _), _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut kept: Vec<ChangeOrCut> = Vec::new();
        for ((range, new), gives_way) in all {
            let is_covered = kept.last().is_some_and(|(outer, _)| range.start < outer.end && range.end <= outer.end);
            if !(gives_way && is_covered) {
                kept.push((range, new));
            }
        }
        put_in_order(&mut kept)?;
        Ok(kept)
    }
}

/// A text with each range replaced.
pub fn edited(text: &str, changes: &[(Range<usize>, String)]) -> Result<String, Overlap> {
    Edits { changes: changes.to_vec(), ..Edits::new(text) }.apply()
}

fn ends_with_blank_line(text: &str) -> bool {
    text.strip_suffix('\n').is_some_and(|rest| rest.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()))
}

fn without_blank_first_line(text: &str) -> &str {
    text.split_once('\n').filter(|(line, _)| line.trim().is_empty()).map_or(text, |(_, rest)| rest)
}

pub fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Each line behind `indent`, and ended.
pub fn indented(text: &str, indent: &str) -> String {
    text.lines().map(|line| if line.trim().is_empty() { "\n".into() } else { format!("{indent}{line}\n") }).collect()
}

/// Makes a cure's changes in the files on disk.
pub fn apply_fix(fix: &Fix) -> Result<(), Diagnostic> {
    let mut rest: Vec<_> = fix.edits.iter().collect();
    while let Some(file) = rest.first().map(|(span, _)| Arc::clone(&span.file)) {
        let in_file = rest.extract_if(.., |(span, _)| span.file.path == file.path);
        edit_file(&file, &in_file.map(|(span, text)| (span.range(), text.clone())).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// Replaces byte ranges of `file.text` in the file that it was read from. New lines get the file's own line ends.
pub fn edit_file(file: &SourceFile, edits: &[(Range<usize>, String)]) -> Result<(), Diagnostic> {
    let text = edited(&file.text, edits).map_err(|Overlap| SourceProblem::EditsOverlap.error().in_file(&file.path))?;
    rewrite_files([(file, text.as_str())])
}

/// Gives each file a new text, in the encoding that it has, unless one of them has changed since it was read.
pub fn rewrite_files<'a>(files: impl IntoIterator<Item = (&'a SourceFile, &'a str)>) -> Result<(), Diagnostic> {
    let mut planned = Vec::new();
    for (file, text) in files {
        let old = disk::undecoded(&file.path)?;
        if SourceFile::decode(&file.path, &old).text != file.text {
            return Err(save::changed_outside(&file.path));
        }
        if encode_like(&old, &file.text) != old {
            let refusal = SourceProblem::EditNotUtf8.error().in_file(&file.path);
            return Err(refusal.with_help(text!(source_edit_not_utf8_help)));
        }
        let new = encode_like(&old, text);
        planned.push((save::Target::new(&file.path, save::Kind::Revision(old)), new));
    }
    save::write_all(planned, &save::Consent::NONE)
}

/// `text` with the byte-order mark and encoding of `model`.
fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(model).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = model[..mark_length].to_vec();
    if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, change: impl FnOnce(&mut Edits<'_>)) -> Result<String, Overlap> {
        let mut edits = Edits::new(text);
        change(&mut edits);
        edits.apply()
    }

    #[test]
    fn a_removed_paragraph_leaves_one_blank_line_and_a_comment_keeps_its_place() {
        let result = after("a\n\n  b;\n\n  c; // why\n", |edits| {
            edits.remove(5..7);
            edits.remove(11..13);
        });
        assert_eq!(result.unwrap(), "a\n\n  // why\n");
    }

    #[test]
    fn changes_that_overlap_or_miss_the_text_are_refused() {
        for (first, second) in [(0..3, 2..4), (0..3, 1..1), (0..3, 0..3), (0..1, 5..9), (0..1, 4..5)] {
            assert_eq!(edited("abc色", &[(first, "x".into()), (second, "y".into())]), Err(Overlap));
        }
        let inside_a_cut = after("abcd", |edits| {
            edits.cut(0..3);
            edits.replace(1..2, "x");
        });
        assert_eq!(inside_a_cut, Err(Overlap));
    }

    #[test]
    fn repeats_count_once_and_insertions_keep_their_order() {
        let changes = [(1..2, "B"), (1..1, "2"), (1..1, "1"), (1..2, "B"), (2..2, "\n")];
        assert_eq!(edited("ab\r\n", &changes.map(|(range, new)| (range, new.to_owned()))).unwrap(), "a21B\r\n\r\n");
    }

    #[test]
    fn cuts_merge_and_a_touch_up_gives_way_only_to_a_change_round_it() {
        let with_touch_up = |range: Range<usize>| {
            after("abcdef", |edits| {
                edits.touch_up(range, "X");
                edits.cut(1..3);
                edits.cut(2..4);
            })
        };
        assert_eq!([1..2, 2..2, 4..4, 4..5].map(|range| with_touch_up(range).unwrap()), ["aef", "aef", "aXef", "aXf"]);
        assert_eq!(with_touch_up(3..5), Err(Overlap));
    }
}
