//! Finds the header and the programs in an effect file.

use std::ops::Range;
use std::sync::Arc;

use super::EffectProblem;
use super::comments::BlockComments;
use crate::source::{Diagnostic, SourceFile, Span};
use crate::words::text;

const MAX_NAME_BYTES: usize = 256;

#[derive(Clone, Debug)]
pub struct ProgramSource {
    pub name: String,
    pub body: Span,
    /// The code, where a script builds it, so that it is not simply the text of `body`.
    pub text: Option<String>,
    /// The `/*` from which Creator reads a comment over this program's beginning or end.
    pub lost_at: Option<Span>,
}

impl ProgramSource {
    pub(super) fn new(name: impl Into<String>, body: Span) -> Self {
        Self { name: name.into(), body, text: None, lost_at: None }
    }
}

pub struct Container {
    pub header: Span,
    pub programs: Vec<ProgramSource>,
    /// Whether the file is in Creator 2.1's syntax: `%{ header %}` and `%% name { program }`.
    pub old_syntax: bool,
}

pub fn parse(file: &Arc<SourceFile>) -> Result<Container, Diagnostic> {
    let code = blank_comments(&file.text);
    let without_hashes = blank_hash_comments(&file.text);
    if let Some(start) = header_start(&without_hashes) {
        let header = block(file, &without_hashes, start)?;
        let mut programs = programs(&code, |start| block(file, &code, start))?;
        let blocks = BlockComments::of(file);
        for program in &mut programs {
            let Range { start, end } = program.body.range();
            program.lost_at = blocks.mark_over(start - 1).or(blocks.mark_over(end));
        }
        return Ok(Container { header, programs, old_syntax: false });
    }
    match after(&code, 0, "%{") {
        Some(start) => Ok(Container {
            header: block(file, &file.text, start)?,
            programs: old_programs(file, &code),
            old_syntax: true,
        }),
        None => {
            let first_word = code.len() - code.trim_start().len();
            let fault = EffectProblem::NoHeader.error().at(&file.span(first_word..first_word));
            Err(fault.with_help(text!(effect_no_header_help)))
        }
    }
}

/// As [`parse`], but a missing header is an empty one, and a block that is never closed runs to the end of the file.
pub(super) fn parse_leniently(file: &Arc<SourceFile>) -> Container {
    if let Ok(container) = parse(file) {
        return container;
    }
    let (code, without_hashes) = (blank_comments(&file.text), blank_hash_comments(&file.text));
    let open_block = |text: &str, start| block(file, text, start).unwrap_or_else(|_| file.span(start..text.len()));
    Container {
        header: header_start(&without_hashes).map_or(file.span(0..0), |start| open_block(&without_hashes, start)),
        programs: programs(&code, |start| Ok(open_block(&code, start))).unwrap_or_default(),
        old_syntax: false,
    }
}

fn header_start(text: &str) -> Option<usize> {
    text.match_indices("CCEffect").find_map(|(at, word)| after(text, at + word.len(), "%{"))
}

/// The offset after `expected`, if that is what follows `from` and any white space.
fn after(text: &str, from: usize, expected: &str) -> Option<usize> {
    text[from..].trim_start().strip_prefix(expected).map(|rest| text.len() - rest.len())
}

/// The name that follows `from`, and the offset after the `opening` that follows it.
fn named_opening(text: &str, from: usize, opening: &str) -> Option<(String, usize)> {
    let rest = text[from..].trim_start();
    let ends_name = |byte: u8| !byte.is_ascii_alphanumeric() && !b"_-".contains(&byte);
    let length = rest.bytes().take(MAX_NAME_BYTES).position(ends_name).filter(|length| *length > 0)?;
    Some((rest[..length].to_owned(), after(text, text.len() - rest.len() + length, opening)?))
}

fn block(file: &Arc<SourceFile>, text: &str, start: usize) -> Result<Span, Diagnostic> {
    let length = text.as_bytes()[start..].windows(2).position(|pair| pair == b"}%" || pair == b"%}");
    let unclosed = || {
        EffectProblem::UnclosedBlock
            .error()
            .at(&file.span(start - 2..start))
            .with_help(text!(effect_unclosed_block_help))
    };
    Ok(file.span(start..start + length.ok_or_else(unclosed)?))
}

fn programs(
    code: &str,
    body_from: impl Fn(usize) -> Result<Span, Diagnostic>,
) -> Result<Vec<ProgramSource>, Diagnostic> {
    let mut programs: Vec<ProgramSource> = Vec::new();
    for (at, word) in code.match_indices("CCProgram") {
        let is_outside = programs.last().is_none_or(|last| last.body.range().end <= at);
        if let Some((name, start)) = named_opening(code, at + word.len(), "%{")
            && is_outside
        {
            programs.push(ProgramSource::new(name, body_from(start)?));
        }
    }
    Ok(programs)
}

fn old_programs(file: &Arc<SourceFile>, code: &str) -> Vec<ProgramSource> {
    let program = |(at, marker): (usize, &str)| {
        let (name, start) = named_opening(code, at + marker.len(), "{")?;
        let rest = code[start..].split("%%").next()?;
        Some(ProgramSource::new(name, file.span(start..start + rest.rfind('}')?)))
    };
    code.match_indices("%%").filter_map(program).collect()
}

/// The text with each comment, as GLSL reads it, turned into as many spaces as it has bytes.
fn blank_comments(text: &str) -> String {
    let last_block_end = text.rfind("*/").unwrap_or(0);
    let mut blanked = String::with_capacity(text.len());
    while let Some(slash) = text[blanked.len()..].find('/').map(|at| blanked.len() + at) {
        blanked.push_str(&text[blanked.len()..slash]);
        let rest = &text[slash..];
        match rest.as_bytes().get(1) {
            Some(b'/') => blanked.push_str(&" ".repeat(rest.find('\n').unwrap_or(rest.len()))),
            Some(b'*') if slash + 2 <= last_block_end => {
                blanked.push_str(&" ".repeat(rest[2..].find("*/").map_or(2, |at| at + 4)))
            }
            _ => blanked.push('/'),
        }
    }
    let rest = &text[blanked.len()..];
    blanked + rest
}

/// Creator drops everything after a `#` in a header, even inside quotes.
pub(super) fn blank_hash_comments(text: &str) -> String {
    let blank = |line: &str| match line.split_once('#') {
        Some((kept, dropped)) => format!("{kept} {}", " ".repeat(dropped.len())),
        None => line.to_owned(),
    };
    text.split('\n').map(blank).collect::<Vec<_>>().join("\n")
}
