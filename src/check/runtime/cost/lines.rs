//! Each line's share of one pixel's work: what its operations cost, times how often the device ran them there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::Work;
use crate::frame;
use crate::glsl::Tree;
use crate::glsl::tree::{ExpressionKind, Meaning};
use crate::source::Span;
use crate::trace::{Dependence, PassReading, Reader, Site, SiteKind, dependences, is_authors, span_of};

/// Less than one sine's worth is not worth moving out of the fragment program.
const LEAST_HINTED: Work = Work { transcendentals: 1, ..Work::NONE };

#[derive(Default)]
pub struct LineCosts {
    /// For each file and line: its costliest expression that is the same for every pixel, and the weight of that.
    lines: IndexMap<(PathBuf, usize), Option<(Span, u64)>>,
    /// The operations of all passes, in the order of the code.
    operations: Vec<Operation>,
    /// For each function, the site that counts its calls. The engine's functions have none.
    calls: Vec<Option<usize>>,
}

struct Operation {
    draw: usize,
    /// The site that runs as often as it does. With none, it runs once for each call.
    site: Option<usize>,
    weight: u64,
    /// The function that it is in, and its line. Code that the author did not write has no line.
    function: Option<usize>,
    line: Option<usize>,
    /// A function of such code, whose work counts at the line that calls it.
    callee: Option<usize>,
}

/// For each line, from 0 to 1.
pub struct Shares(Vec<f64>);

impl LineCosts {
    pub fn new(reader: &Reader) -> Self {
        let mut costs = Self::default();
        for (draw, (pass, sites)) in reader.code.passes.iter().zip(&reader.sites).enumerate() {
            costs.add_pass(draw, &Tree::parse(&pass.tokens), sites);
        }
        costs
    }

    fn add_pass(&mut self, draw: usize, tree: &Tree<'_>, sites: &[Site]) {
        // For each token: its function, whether that is the author's own, and its site.
        let (mut owners, mut site_at) = (vec![None; tree.tokens.len()], vec![None; tree.tokens.len()]);
        let mut borrowed = HashMap::new();
        for (function, body) in tree.functions() {
            let first = sites.partition_point(|site| site.range.start < body.range.start);
            let mut at_brace = (first..sites.len()).take_while(|site| sites[*site].range.start == body.range.start);
            let calls = at_brace.find(|site| sites[*site].kind == SiteKind::Calls);
            let is_own = is_authors(function.name) && !frame::is_in_own_code(&function.name.text);
            if !is_own {
                borrowed.insert(function.symbol, self.calls.len());
            }
            owners[body.range.clone()].fill(Some((self.calls.len(), is_own)));
            site_at[body.range.clone()].fill(calls);
            self.calls.push(calls);
        }
        let mut outer_first = Vec::from_iter(0..sites.len());
        outer_first.sort_by_key(|site| std::cmp::Reverse(sites[*site].range.len()));
        for site in outer_first {
            site_at[sites[site].range.clone()].fill(Some(site));
        }

        let mut with_operands: Vec<u64> = Vec::new();
        for (expression, dependence) in tree.expressions.iter().zip(dependences(tree)) {
            let weight = if dependence == Dependence::Constant { 0 } else { Work::of_glsl(tree, expression).weight() };
            let operands = expression.kind.operands().into_iter();
            let operands = operands.filter_map(|operand| tree.expressions.element_offset(&tree[operand]));
            let whole = weight + operands.map(|operand| with_operands[operand]).sum::<u64>();
            with_operands.push(whole);
            let (at, callee) = match (&expression.kind, tree.meaning(expression.range.start)) {
                (ExpressionKind::Binary { operator, .. } | ExpressionKind::Assignment { operator, .. }, _) => {
                    (tree.index_of(operator), None)
                }
                (ExpressionKind::Call { .. }, Meaning::Uses(symbol)) => {
                    (expression.range.start, borrowed.get(&symbol).copied())
                }
                _ => (expression.range.start, None),
            };
            if weight == 0 && callee.is_none() {
                continue;
            }
            let (token, function) = (&tree.tokens[at], owners[at].map(|(function, _)| function));
            let mut line = None;
            if owners[at].map_or(is_authors(token), |(_, is_own)| is_own) {
                let entry = self.lines.entry((token.span.file.path.clone(), token.span.line()));
                line = Some(entry.index());
                let hint = entry.or_default();
                if dependence == Dependence::Uniform
                    && whole >= hint.as_ref().map_or(LEAST_HINTED.weight(), |(_, most)| most + 1)
                {
                    *hint = Some((span_of(&tree.tokens[expression.range.clone()]), whole));
                }
            }
            self.operations.push(Operation { draw, site: site_at[at], weight, function, line, callee });
        }
    }

    /// `readings` are from the reader that these costs are of.
    pub fn shares(&self, readings: &[PassReading]) -> Shares {
        let (mut of_lines, mut of_functions) = (vec![0.0; self.lines.len()], vec![0.0; self.calls.len()]);
        for &Operation { draw, site, weight, function, line, callee } in &self.operations {
            let runs = |site: Option<usize>| site.map_or(1.0, |site| f64::from(readings[draw].seen[site].runs));
            let called = callee.map_or(0.0, |callee| of_functions[callee] / runs(self.calls[callee]).max(1.0));
            let work = (weight as f64 + called) * runs(site);
            if let Some(function) = function {
                of_functions[function] += work;
            }
            if let Some(line) = line {
                of_lines[line] += work;
            }
        }
        let total = of_lines.iter().sum::<f64>().max(1.0);
        Shares(of_lines.into_iter().map(|work| work / total).collect())
    }

    pub fn share(&self, shares: &Shares, path: &Path, line: usize) -> f64 {
        self.lines.get_index_of(&(path.to_owned(), line)).map_or(0.0, |index| shares.0[index])
    }

    /// Work on the line that every pixel repeats with the same result.
    pub fn repeated(&self, path: &Path, line: usize) -> Option<&Span> {
        Some(&self.lines.get(&(path.to_owned(), line))?.as_ref()?.0)
    }
}
