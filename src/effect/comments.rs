//! Creator strips every `/* */` before it looks for `//`, so a `/*` inside a line comment opens a block.

use super::EffectProblem;
use crate::glsl::{Kind, Token};
use crate::source::{Diagnostic, Span};
use crate::words::text;

/// Takes out of a program's tokens those that Creator takes for a comment, and says where it differs from GLSL.
pub(super) fn strip_as_creator(body: &Span, tokens: &mut Vec<Token>) -> Vec<Diagnostic> {
    let (text, end) = (body.file.text.as_str(), body.range().end);
    let (mut faults, mut lost, mut at) = (Vec::new(), Vec::new(), body.range().start);
    let mut is_in_line_comment = false;
    while let Some(open) = text[at.min(end)..end].find("/*").map(|offset| at + offset) {
        let Some(close) = text[open + 2..].find("*/").map(|offset| open + offset + 4) else { break };
        let line = text[at..open].rsplit('\n').next().unwrap_or_default();
        is_in_line_comment = line.contains("//") || (is_in_line_comment && line.len() == open - at);
        let mark = body.file.span(open..open + 2);
        if is_in_line_comment && text[open..close].contains('\n') {
            // The line comment goes on after the block.
            let last = text[close..].find('\n').map_or(text.len(), |offset| close + offset);
            let first = tokens.partition_point(|token| token.span.range().start < open);
            let mut inside = tokens[first..].iter().take_while(|token| token.span.range().start < last);
            if inside.any(|token| token.kind != Kind::Newline) {
                let problem = EffectProblem::CodeInComment { line: body.file.span(close..close).line() };
                faults.push(problem.warning().at(&mark).with_help(text!(effect_part_comment_marks)));
                lost.push(open..last);
            }
        } else if !is_in_line_comment && line.ends_with('/') && !text[close..].starts_with('/') {
            let space = (body.file.span(open + 1..open + 1), " ".to_owned());
            let fault = EffectProblem::StraySlash.error().at(&mark);
            faults.push(fault.with_fix(text!(effect_part_comment_marks), vec![space]));
        }
        at = close;
    }
    tokens.retain(|token| {
        let start = token.span.range().start;
        !lost.get(lost.partition_point(|range| range.end <= start)).is_some_and(|range| range.contains(&start))
    });
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glsl::lex;
    use crate::source::SourceFile;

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
}
