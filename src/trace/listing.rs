//! A reader's sites by the lines of the author's files, and which lines ran.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::code::is_authors;
use super::notes::Site;
use super::reader::{PassReading, Reader};
use crate::effect::Effect;
use crate::frame;
use crate::glsl::{Tree, without_directives};
use crate::source::Span;

#[derive(Default)]
pub struct Listing {
    files: HashMap<PathBuf, HashMap<usize, Line>>,
}

#[derive(Default)]
struct Line {
    /// Each as its place among the drawn passes, and among that pass's sites.
    sites: Vec<(usize, usize)>,
    /// The line ran if one of these runs of sites has one that did.
    ran_with: Vec<(usize, Range<usize>)>,
    /// Whether it has code that is no function's.
    is_global: bool,
}

impl Listing {
    /// `effects` give the lines that macros left out, and the functions that nothing calls.
    pub fn new<'a>(reader: &Reader, effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        let mut listing = Self::default();
        for pass in effects.into_iter().flat_map(Effect::passes) {
            let tokens = without_directives(&pass.frag.tokens);
            for item in Tree::parse(&tokens).items {
                // A stack runs its own copy of the frame's code, and not each layer's.
                if item.function().is_none_or(|function| frame::is_in_own_code(&function.name.text)) {
                    continue;
                }
                for token in tokens[item.range.clone()].iter().filter(|token| is_authors(token)) {
                    listing.line_at(&token.span);
                }
            }
        }
        for (draw, (pass, sites)) in reader.code.passes.iter().zip(&reader.sites).enumerate() {
            for (token, owners) in pass.tokens.iter().zip(owners(&Tree::parse(&pass.tokens), sites)) {
                if token.from_engine {
                    continue;
                }
                let line = listing.line_at(&token.span);
                match owners {
                    None => line.is_global = true,
                    Some(owners) if line.ran_with.last() == Some(&(draw, owners.clone())) => {}
                    Some(owners) => line.ran_with.push((draw, owners)),
                }
            }
            for (index, site) in sites.iter().enumerate() {
                listing.line_at(&site.span).sites.push((draw, index));
            }
        }
        listing
    }

    /// Each as its place among the drawn passes, and among that pass's sites.
    pub fn sites(&self, path: &Path, line: usize) -> &[(usize, usize)] {
        self.line(path, line).map_or(&[], |line| &line.sites)
    }

    /// Whether it is a line of a fragment function, none of which ran.
    pub fn is_idle(&self, path: &Path, line: usize, readings: &[PassReading]) -> bool {
        let Some(line) = self.line(path, line) else { return false };
        let ran = |(draw, sites): &(usize, Range<usize>)| {
            readings[*draw].seen[sites.clone()].iter().any(|seen| seen.value.is_some())
        };
        !line.is_global && !line.ran_with.iter().any(ran)
    }

    fn line(&self, path: &Path, line: usize) -> Option<&Line> {
        self.files.get(path)?.get(&line)
    }

    fn line_at(&mut self, span: &Span) -> &mut Line {
        self.files.entry(span.file.path.clone()).or_default().entry(span.line()).or_default()
    }
}

/// For each token, the sites of the innermost statement round it that has any.
fn owners(tree: &Tree<'_>, sites: &[Site]) -> Vec<Option<Range<usize>>> {
    let mut owners = vec![None; tree.tokens.len()];
    let functions = tree.items.iter().filter(|item| item.function().is_some()).map(|item| &item.range);
    for range in functions.chain(tree.statements.iter().rev().map(|statement| &statement.range)) {
        let [first, end] = [range.start, range.end].map(|at| sites.partition_point(|site| site.range.start < at));
        if first < end {
            owners[range.clone()].fill(Some(first..end));
        }
    }
    owners
}
