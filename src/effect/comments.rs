//! Creator strips every `/* */` before it looks for `//`, so a `/*` inside a line comment opens a block.

use std::ops::Range;
use std::sync::Arc;

use super::EffectProblem;
use crate::glsl::{Kind, Token};
use crate::source::{Diagnostic, SourceFile, Span};
use crate::words::text;

/// How Creator's reading of one `/* */` differs from GLSL's.
#[derive(PartialEq)]
enum Misreading {
    /// It opens in a line comment, and takes the lines below.
    RunsOn,
    /// It opens at the second slash of `//*`, which leaves the first as code.
    SplitsSlashes,
}

struct Block {
    range: Range<usize>,
    misreading: Option<Misreading>,
}

/// The block comments that Creator finds to open in a span. One may close after it.
struct Blocks<'a> {
    text: &'a str,
    rest: Range<usize>,
    is_in_line_comment: bool,
    /// The end of the latest block, and its last line break. Many marks that are parted can share them.
    close: usize,
    last_break: usize,
}

impl<'a> Blocks<'a> {
    fn of(span: &'a Span) -> Self {
        Self { text: &span.file.text, rest: span.range(), is_in_line_comment: false, close: 0, last_break: 0 }
    }

    /// Goes on as if the block that was just given had a space in its `/*`.
    fn part(&mut self, block: &Block) {
        (self.rest.start, self.is_in_line_comment) = (block.range.start + 2, true);
    }
}

impl Iterator for Blocks<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let (text, at) = (self.text, self.rest.start);
        let open = at + text.get(self.rest.clone())?.find("/*")?;
        if self.close < open + 4 {
            self.close = open + 4 + text[open + 2..].find("*/")?;
            self.last_break = open + text[open..self.close].rfind('\n').unwrap_or(0);
        }
        let line = text[at..open].rsplit('\n').next().unwrap_or_default();
        self.is_in_line_comment = line.contains("//") || (self.is_in_line_comment && line.len() == open - at);
        let misreading = if self.is_in_line_comment {
            (self.last_break > open).then_some(Misreading::RunsOn)
        } else {
            line.ends_with('/').then_some(Misreading::SplitsSlashes)
        };
        self.rest.start = self.close;
        Some(Block { range: open..self.close, misreading })
    }
}

/// The spaces that make Creator read a program's comments as GLSL does.
pub fn part_comment_marks(body: &Span) -> Vec<(Span, String)> {
    let (mut blocks, mut spaces) = (Blocks::of(body), Vec::new());
    while let Some(block) = blocks.next() {
        if block.misreading.is_some() {
            spaces.push(space_in(&body.file, block.range.start));
            blocks.part(&block);
        }
    }
    spaces
}

fn space_in(file: &Arc<SourceFile>, mark: usize) -> (Span, String) {
    (file.span(mark + 1..mark + 1), " ".to_owned())
}

/// What Creator strips from an effect before it looks for the programs.
pub(super) struct BlockComments<'a> {
    file: &'a Arc<SourceFile>,
    ranges: Vec<Range<usize>>,
}

impl<'a> BlockComments<'a> {
    pub fn of(file: &'a Arc<SourceFile>) -> Self {
        Self { file, ranges: Blocks::of(&file.span(0..file.text.len())).map(|block| block.range).collect() }
    }

    /// The `/*` of the one that holds this offset.
    pub fn mark_over(&self, at: usize) -> Option<Span> {
        around(&self.ranges, at).map(|range| self.file.span(range.start..range.start + 2))
    }
}

pub(super) fn program_lost(name: &str, mark: &Span) -> Diagnostic {
    let fault = EffectProblem::ProgramInComment { name: name.to_owned() }.error().at(mark);
    fault.with_fix(text!(effect_part_comment_marks), vec![space_in(&mark.file, mark.range().start)])
}

fn around(sorted: &[Range<usize>], at: usize) -> Option<&Range<usize>> {
    sorted.get(sorted.partition_point(|range| range.end <= at)).filter(|range| range.contains(&at))
}

/// Takes out of a program's tokens those that Creator takes for a comment, and says where it differs from GLSL.
pub(super) fn strip_as_creator(body: &Span, tokens: &mut Vec<Token>) -> Vec<Diagnostic> {
    let text = body.file.text.as_str();
    let (mut faults, mut lost) = (Vec::new(), Vec::new());
    for Block { range: Range { start: open, end: close }, misreading } in Blocks::of(body) {
        let mark = body.file.span(open..open + 2);
        if misreading == Some(Misreading::RunsOn) {
            // The line comment goes on after the block.
            let last = text[close..].find('\n').map_or(text.len(), |offset| close + offset);
            let first = tokens.partition_point(|token| token.span.range().start < open);
            let mut inside = tokens[first..].iter().take_while(|token| token.span.range().start < last);
            if inside.any(|token| token.kind != Kind::Newline) {
                let problem = EffectProblem::CodeInComment { line: body.file.span(close..close).line() };
                faults.push(problem.warning().at(&mark).with_help(text!(effect_part_comment_marks)));
                lost.push(open..last);
            }
        } else if misreading == Some(Misreading::SplitsSlashes) && !text[close..].starts_with('/') {
            let fault = EffectProblem::StraySlash.error().at(&mark);
            faults.push(fault.with_fix(text!(effect_part_comment_marks), vec![space_in(&body.file, open)]));
        }
    }
    tokens.retain(|token| around(&lost, token.span.range().start).is_none());
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex;

    fn stripped(text: &str) -> (String, Vec<&'static str>) {
        let body = SourceFile::new("", text).span(0..text.len());
        let mut tokens = lex(&body);
        let codes = strip_as_creator(&body, &mut tokens).iter().map(Diagnostic::code).collect();
        let words = tokens.iter().filter(|token| token.is_word());
        (words.map(|token| token.text.as_str()).collect(), codes)
    }

    #[test]
    fn a_block_that_opens_in_a_line_comment_takes_the_code_below() {
        assert_eq!(stripped("a // see fx/*.png\nb /* 注释 */ c\nd"), ("ad".into(), vec!["comment"]));
        assert_eq!(stripped("a //* off */\nb"), ("ab".into(), vec!["EFX2406"]));
    }

    #[test]
    fn comments_that_both_read_alike_are_quiet() {
        for text in ["a //*****\nb", "a // x /* y */ z\nb", "a // /* x\n// */\nb", "/* // */ a / /* x */ b"] {
            assert_eq!(stripped(text), ("ab".into(), vec![]), "{text}");
        }
    }

    #[test]
    fn only_the_marks_that_creator_misreads_are_parted() {
        let text = "//*a /* b\n// c /* d /* e\n// f /* g */ h /* i\n/* j\n// /* k */";
        let body = SourceFile::new("", text).span(0..text.len());
        let spaces = part_comment_marks(&body);
        let next: String = spaces.iter().map(|(span, _)| &text[span.range().start + 1..][..2]).collect();
        assert_eq!(next, "a  b d e i");
    }
}
