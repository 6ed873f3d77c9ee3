//! A reader's sites and spots by the lines of the author's files, and which lines ran.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::code::is_authors;
use super::notes::{Site, SiteKind};
use super::reader::{PassReading, Reader};
use super::spots::{Spot, spots};
use crate::effect::Effect;
use crate::frame;
use crate::glsl::{Tree, without_directives};
use crate::source::{SourceFile, Span};

#[derive(Default)]
pub struct Listing {
    /// Those of all passes.
    pub spots: Vec<Spot>,
    /// The name of the function that gives the last pass its colour.
    pub entry: Option<Span>,
    files: HashMap<PathBuf, ListedFile>,
    /// What a line is that no pass has.
    left_out: Line,
}

struct ListedFile {
    source: Arc<SourceFile>,
    /// By number, and then by the place among the drawn passes.
    lines: HashMap<usize, BTreeMap<usize, Line>>,
}

/// A line as one pass has it.
#[derive(Default)]
pub struct Line {
    pub draw: usize,
    /// Places among the pass's sites.
    pub sites: Vec<usize>,
    /// Places among the listing's spots, by the byte at which the handle begins.
    pub spots: BTreeMap<usize, usize>,
    /// The line ran if one of these runs of sites has one that did.
    ran_with: Vec<Range<usize>>,
    /// Whether it has code that is no function's.
    is_global: bool,
}

impl Line {
    /// Whether it is a line of a fragment function, none of which ran.
    pub fn is_idle(&self, readings: &[PassReading]) -> bool {
        let ran =
            |sites: &Range<usize>| readings[self.draw].seen[sites.clone()].iter().any(|seen| seen.value.is_some());
        !self.is_global && !self.ran_with.iter().any(ran)
    }
}

impl Listing {
    /// `effects` give the lines that macros left out, and the functions that nothing calls.
    pub fn new<'a>(reader: &Reader, effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        let mut listing = Self::default();
        for (draw, (pass, sites)) in reader.code.passes.iter().zip(&reader.sites).enumerate() {
            let tree = Tree::parse(&pass.tokens);
            for (token, owners) in pass.tokens.iter().zip(owners(&tree, sites)).filter(|(token, _)| !token.from_engine)
            {
                let line = listing.line_at(&token.span, draw);
                match owners {
                    None => line.is_global = true,
                    Some(owners) if line.ran_with.last() == Some(&owners) => {}
                    Some(owners) => line.ran_with.push(owners),
                }
            }
            for (index, site) in sites.iter().enumerate() {
                listing.line_at(&site.span, draw).sites.push(index);
                if site.kind == SiteKind::Calls && !frame::is_in_own_code(site.span.text()) {
                    listing.entry = Some(site.span.clone());
                }
            }
        }
        let spots = spots(&reader.code);
        // All of a macro's expressions are at its name. The outermost comes last.
        for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spot.is_authors) {
            listing.line_at(&spot.handle, spot.draw).spots.insert(spot.handle.range().start, index);
        }
        for pass in effects.into_iter().flat_map(Effect::passes) {
            let tokens = without_directives(&pass.frag.tokens);
            for item in Tree::parse_top_level(&tokens).items {
                // A stack runs its own copy of the frame's code, and not each layer's.
                if item.function().is_none_or(|function| frame::is_in_own_code(&function.name.text)) {
                    continue;
                }
                for token in tokens[item.range.clone()].iter().filter(|token| is_authors(token)) {
                    listing.passes_at(&token.span);
                }
            }
        }
        Self { spots, ..listing }
    }

    /// Whether the lines here are those of this text, and not of an earlier one.
    pub fn is_of(&self, file: &Arc<SourceFile>) -> bool {
        self.files.get(&file.path).is_some_and(|own| Arc::ptr_eq(&own.source, file) || own.source.text == file.text)
    }

    /// As the pass at `draw` has it, or else the last that has. Nothing unless it is of a fragment program.
    pub fn line(&self, path: &Path, line: usize, draw: usize) -> Option<&Line> {
        let passes = self.files.get(path)?.lines.get(&line)?;
        Some(passes.get(&draw).or(passes.values().next_back()).unwrap_or(&self.left_out))
    }

    fn line_at(&mut self, span: &Span, draw: usize) -> &mut Line {
        self.passes_at(span).entry(draw).or_insert_with(|| Line { draw, ..Line::default() })
    }

    fn passes_at(&mut self, span: &Span) -> &mut BTreeMap<usize, Line> {
        let file = self.files.entry(span.file.path.clone());
        let file = file.or_insert_with(|| ListedFile { source: span.file.clone(), lines: HashMap::new() });
        file.lines.entry(span.line()).or_default()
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
