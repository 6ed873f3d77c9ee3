//! The changes that one rewrite asks for. Where a macro is in the way of one, its call is written out instead.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use indexmap::IndexMap;

use super::functions::ON_WEBGL1;
use super::program::{Place, Program, place};
use super::site::Site;
use super::{Edit, Step, layout};
use crate::glsl::tree::{Declaration, Expression, Item, ItemKind};
use crate::glsl::{self, Origin, Token};
use crate::source::{SourceFile, Span};

pub struct Plan<'p> {
    program: &'p Program<'p>,
    /// By where their anchors were written. A macro can bring one anchor in many times.
    changes: IndexMap<Place, Vec<Change>>,
    /// Tokens of the macro calls to write out.
    obstacles: Vec<usize>,
    /// Those that the next change needs.
    helpers: Vec<Helper>,
}

struct Change {
    anchor: usize,
    edits: Vec<Edit>,
    helpers: Vec<Helper>,
}

/// Code that is added once, before the author's.
struct Helper {
    code: String,
    /// The index of a token that needs it.
    user: usize,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        Self { program, changes: IndexMap::new(), obstacles: Vec::new(), helpers: Vec::new() }
    }

    /// Replaces an expression, in the macro that holds the token at `anchor` if one does.
    pub fn expression(&mut self, anchor: usize, old: &Expression<'_>, new: impl FnOnce(&Site<'_>) -> Option<String>) {
        self.record(anchor, &Site::of(self.program, anchor), |site| Some(vec![(site.span(&old.range)?, new(site)?)]));
    }

    /// Replaces a token, wherever it was written.
    pub fn rename(&mut self, token: usize, name: &str) {
        self.record(token, &Site::of(self.program, token), |site| Some(vec![(site.token(token)?, name.to_owned())]));
    }

    /// Replaces tokens in the code. `new` is given the indentation of their line.
    pub fn replace(&mut self, tokens: &Range<usize>, new: impl FnOnce(&Site<'_>, &str) -> Option<String>) {
        self.edit(tokens.start, |site| {
            let span = site.span(tokens)?;
            let text = new(site, layout::indent(&span))?;
            Some(vec![(span, text)])
        });
    }

    /// Edits of the code that are made together or not at all.
    pub fn edit(&mut self, anchor: usize, edits: impl FnOnce(&Site<'_>) -> Option<Vec<Edit>>) {
        self.record(anchor, &Site::in_code(self.program), edits);
    }

    /// Code that the next change needs, for the token at `user`.
    pub fn need(&mut self, user: usize, code: String) {
        self.helpers.push(Helper { code, user });
    }

    /// Adds code, and changes nothing else.
    pub fn supply(&mut self, user: usize, code: String) {
        self.need(user, code);
        self.edit(user, |_| Some(Vec::new()));
    }

    fn record(&mut self, anchor: usize, site: &Site<'_>, edits: impl FnOnce(&Site<'_>) -> Option<Vec<Edit>>) {
        let (token, helpers) = (&self.program.tree.tokens[anchor], std::mem::take(&mut self.helpers));
        if token.from_engine || self.program.tree.item_at(anchor).is_none_or(|item| item.is_broken) {
            return;
        }
        let Some(edits) = edits(site) else { return self.obstacles.extend(site.obstacle()) };
        let Some(edits) = layout::keeping_comments(edits) else { return };
        let changes = self.changes.entry(place(token.written().unwrap_or(&token.span))).or_default();
        changes.push(Change { anchor, edits, helpers });
    }

    /// Nothing if nothing would change. Of two changes that touch, the later waits for the next step.
    pub fn finish(mut self) -> Option<Step> {
        let mut wanted = Vec::new();
        for changes in std::mem::take(&mut self.changes).into_values() {
            if self.agree(&changes) {
                wanted.extend(changes);
            } else {
                self.obstacles.extend(changes.iter().map(|change| change.anchor));
            }
        }
        let unfolded = self.unfold_obstacles();
        let (mut taken, mut step, mut helpers) = (Taken::default(), Step::new(), Vec::new());
        for change in if unfolded.is_empty() { wanted } else { unfolded } {
            let is_repeat = change.edits.iter().all(|edit| taken.has(&edit.0)) && !change.edits.is_empty();
            if is_repeat || change.edits.iter().all(|(span, _)| taken.is_free(span)) {
                helpers.extend(change.helpers);
                step.extend(change.edits.into_iter().filter(|(span, _)| taken.take(span)));
            }
        }
        let mut all = self.placed(helpers);
        all.extend(step);
        (!all.is_empty()).then_some(all)
    }

    /// Whether one edit of a macro's body, or of its argument, suits every place that it is expanded in.
    fn agree(&self, changes: &[Change]) -> bool {
        let token = &self.program.tree.tokens[changes[0].anchor];
        let Some(written) = token.written() else { return true };
        let is_edited = |change: &Change| change.edits.iter().any(|(span, _)| span.holds(written));
        let is_everywhere = changes.len() >= self.program.copies(written);
        !changes.iter().any(is_edited) || is_everywhere && changes.iter().all(|other| other.edits == changes[0].edits)
    }

    fn unfold_obstacles(&self) -> Vec<Change> {
        let site = Site::in_code(self.program);
        let unfold = |anchor: &usize| {
            let token = &self.program.tree.tokens[*anchor];
            if token.origin == Origin::InPlace {
                return None;
            }
            let call = site.extent(*anchor)?;
            let text = self.program.source.unfolded(&call, token.written())?;
            let edits = layout::keeping_comments(vec![(call.clone(), text)])?;
            Some(Change { anchor: *anchor, edits, helpers: Vec::new() })
        };
        self.obstacles.iter().filter_map(unfold).collect()
    }

    /// Each helper that the program lacks, once.
    fn placed(&self, mut helpers: Vec<Helper>) -> Vec<Edit> {
        helpers.sort_by_key(|helper| helper.user);
        let mut by_code: IndexMap<&str, &Helper> = IndexMap::new();
        for helper in &helpers {
            by_code.entry(&helper.code).or_insert(helper);
        }
        let mut paragraphs: Vec<(Span, String)> = Vec::new();
        for (code, helper) in by_code {
            let is_there = code.lines().all(|line| self.program.source.contains(line.trim()));
            let Some(place) = (!is_there).then(|| self.place_for(helper)).flatten() else { continue };
            // Neighbours share one `#if`.
            if let Some((last_place, last)) = paragraphs.last_mut()
                && *last_place == place
                && last.starts_with(ON_WEBGL1)
                && let Some(rest) = code.strip_prefix(ON_WEBGL1)
            {
                *last = last.trim_end_matches("\n#endif").to_owned() + rest;
            } else {
                paragraphs.push((place, code.to_owned()));
            }
        }
        paragraphs.iter().map(|(place, code)| layout::paragraph_above(place, code)).collect()
    }

    /// Above the first code of its user's program that follows all that it needs itself, and in no `#if`.
    fn place_for(&self, helper: &Helper) -> Option<Span> {
        let (site, tree) = (Site::in_code(self.program), self.program.tree);
        let user = tree.item_at(helper.user)?;
        let own_start = site.extent(user.range.start)?;
        let piece = self.program.source.piece(&own_start)?;
        let earlier = &tree.items[..tree.items.element_offset(user)?];
        let words = glsl::lex_str(&helper.code);
        let is_named = |name: &Token| words.iter().any(|word| word.text == name.text);
        let comes_first = |item: &Item<'_>| match &item.kind {
            ItemKind::Precision(_) => true,
            ItemKind::Function(function) => is_named(function.name),
            ItemKind::Variables(Declaration { definition: Some(own), .. }) => is_named(tree[own.symbol].name),
            _ => false,
        };
        let free = earlier.rsplit(comes_first).next()?;
        let is_code = |item: &&Item<'_>| {
            item.function().is_some() || item.variables().iter().any(|variable| variable.initializer.is_some())
        };
        let mut starts = free.iter().filter(is_code).filter_map(|item| site.extent(item.range.start));
        Some(piece.outside_conditionals(&starts.find(|start| piece.span.holds(start)).unwrap_or(own_start)))
    }
}

/// The spans that a step changes: for each file, their ends by their starts.
#[derive(Default)]
struct Taken(HashMap<*const SourceFile, BTreeMap<usize, usize>>);

impl Taken {
    fn has(&self, span: &Span) -> bool {
        let (file, start) = place(span);
        self.0.get(&file).and_then(|spans| spans.get(&start)) == Some(&span.range().end)
    }

    fn is_free(&self, span: &Span) -> bool {
        let before = self.0.get(&place(span).0).and_then(|spans| spans.range(..=span.range().end).next_back());
        before.is_none_or(|(_, end)| *end < span.range().start)
    }

    /// Returns whether it is new.
    fn take(&mut self, span: &Span) -> bool {
        let is_new = !self.has(span);
        self.0.entry(place(span).0).or_default().insert(span.range().start, span.range().end);
        is_new
    }
}
