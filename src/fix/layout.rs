//! Adds lines to an author's code, laid out like those around them.

use super::code::Code;
use super::draft::Patch;
use crate::check::fixes;
use crate::effect::Effect;
use crate::glsl::tree::{ItemKind, Statement, Variable};
use crate::glsl::{Kind, Token, Tree};
use crate::source::Span;
use crate::source::edit::indent_of;

pub fn indent(span: &Span) -> &str {
    indent_of(span.file.line_text(span.line()))
}

/// Puts text at the end of the file, after a blank line.
pub fn append_program(patch: &mut Patch, effect: &Effect, text: &str) {
    let old = &effect.file.text;
    let line_ends = old[old.trim_end().len()..].matches('\n').count();
    let gap = "\n".repeat(2usize.saturating_sub(line_ends));
    patch.replace(&effect.file.span(old.len()..old.len()), gap + text);
}

impl Code<'_> {
    /// New lines after the token at an index. They follow a comment that ends its line, and split a line that goes on.
    pub fn add_lines_after(&self, patch: &mut Patch, at: usize, indent: &str, lines: &[String]) {
        let mut text = String::new();
        for line in lines.iter().flat_map(|lines| lines.split('\n')) {
            text += &if line.is_empty() { "\n".into() } else { format!("\n{indent}{line}") };
        }
        let (token, next) = (&self.tree.tokens[at], self.tree.tokens.get(at + 1));
        match next.filter(|next| next.kind == Kind::Newline && next.span.text() == "\n") {
            Some(Token { span, .. }) => {
                let end = span.file.line_range(span.line()).end;
                patch.replace(&span.file.span(end..end), text);
            }
            None => patch.replace(&token.span.after(), format!("{text}\n{indent}")),
        }
    }

    /// New statements at the start of a function's body.
    pub fn add_first_statements(&self, patch: &mut Patch, body: &Statement<'_>, lines: &[String]) {
        self.add_statements_after(patch, body.range.start, &self.indent_inside(body), lines);
    }

    /// As [`Self::add_lines_after`], but code that is written on one line stays so.
    pub fn add_statements_after(&self, patch: &mut Patch, at: usize, indent: &str, lines: &[String]) {
        if self.tree.tokens.get(at + 1).is_some_and(|next| next.kind == Kind::Newline) {
            self.add_lines_after(patch, at, indent, lines);
        } else {
            patch.replace(&self.tree.tokens[at].span.after(), format!(" {}", lines.join(" ")));
        }
    }

    /// That of a block's first statement.
    pub fn indent_inside(&self, block: &Statement<'_>) -> String {
        let first = self.tree.block_statements(block).first().map_or(block.range.start, |first| first.range.start);
        let start = self.tree.tokens[block.range.start + 1..=first.max(block.range.start + 1)]
            .iter()
            .find(|token| !token.is_line_end());
        start.map_or("", |token| indent(&token.span)).to_owned()
    }

    /// New includes, after the program's own. The patch must already hold the changes that need them.
    pub fn add_includes(&self, patch: &mut Patch, lines: &[String]) {
        self.add_at_top(patch, lines, false);
    }

    /// New inputs, outputs or functions, after the declarations that the program starts with.
    pub fn add_declarations(&self, patch: &mut Patch, lines: &[String]) {
        self.add_at_top(patch, lines, true);
    }

    fn add_at_top(&self, patch: &mut Patch, lines: &[String], follows_variables: bool) {
        let (tree, tokens) = (&self.tree, self.tree.tokens);
        let limit = self.first_changed_function(patch);
        // The last token of each thing that the new lines should follow.
        let mut ends = Vec::new();
        for item in &tree.items {
            let is_interface = item.variables().first().is_some_and(|variable| variable.is_interface());
            if matches!(item.kind, ItemKind::Precision(_)) || follows_variables && is_interface {
                ends.push(item.range.end - 1);
            }
        }
        for line in &tree.outline.lines {
            if let Some(directive) = line.directive.filter(|found| matches!(found.name, "include" | "extension")) {
                ends.push(line.start + directive.tokens.len() - 1);
            }
        }
        let mut slots: Vec<usize> = ends.into_iter().map(|end| self.outside_conditionals(end)).collect();
        slots.retain(|slot| *slot < limit && !patch.removals.iter().any(|removed| removed.holds(&tokens[*slot].span)));
        // Text that the other stage includes too is the last resort.
        let is_root = |slot: usize| self.root_holds(&tokens[slot].span);
        let last_precision =
            tree.items.iter().rfind(|item| matches!(item.kind, ItemKind::Precision(_)) && item.range.end <= limit);
        let is_late_enough = |slot: usize| last_precision.is_none_or(|item| slot + 1 >= item.range.end);
        match slots.into_iter().max_by_key(|slot| (is_late_enough(*slot), is_root(*slot), *slot)) {
            Some(slot) => self.add_lines_after(patch, slot, indent(&tokens[slot].span), lines),
            None => self.add_at_start(patch, &format!("\n  {}", lines.join("\n").replace('\n', "\n  "))),
        }
    }

    /// Lines before all of the program's own. Each starts with a line end.
    pub fn add_at_start(&self, patch: &mut Patch, text: &str) {
        let Some(root) = self.root() else { return };
        let starts_on_a_new_line = root.text().starts_with(['\r', '\n']);
        patch.replace(&fixes::before(root), format!("{text}{}", if starts_on_a_new_line { "" } else { "\n" }));
    }

    /// Where the first function starts, passing over included programs that the patch leaves alone.
    fn first_changed_function(&self, patch: &Patch) -> usize {
        let bodies = self.unit.includes.iter().filter_map(|include| include.own.as_ref());
        let changed: Vec<&Span> = bodies.filter(|body| patch.spans().any(|span| body.holds(span))).collect();
        let is_changed = |span: &Span| self.root_holds(span) || changed.iter().any(|body| body.holds(span));
        let mut functions = self.tree.items.iter().filter_map(|item| Some((item.range.start, item.function()?.name)));
        let first = functions.find(|(_, name)| is_changed(&name.span) || name.is(self.entry_name()));
        first.map_or(self.tree.tokens.len(), |(start, _)| start)
    }

    /// The index of a token, or of the `endif` of the outermost conditional round it.
    pub fn outside_conditionals(&self, at: usize) -> usize {
        let outline = &self.tree.outline;
        let endif = outline.branches_at(at).last().and_then(|branch| outline.conditional_of(branch).endif);
        endif.and_then(|endif| endif.tokens.last()).map_or(at, |last| self.tree.index_of(last))
    }

    /// Sees that a vector attribute is declared under any macros, and gives the size that it is declared with.
    pub fn require_attribute(&self, patch: &mut Patch, name: &str, usual_size: usize) -> usize {
        let whole = Tree::parse(&self.unit.tokens);
        let declared = whole.globals().find(|variable| variable.name.is(name));
        let size = declared.and_then(|variable| variable.resolved.value()).map_or(usual_size, |ty| ty.rows);
        let own = self.declarations(name);
        let is_conditional = |variable: &&Variable<'_>| self.tree.outline.branch_at(variable.statement.start).is_some();
        if declared.is_some_and(|variable| variable.name.from_engine) || !own.iter().all(is_conditional) {
            return size;
        }
        let Some(first) = own.first() else {
            self.add_declarations(patch, &[format!("in vec{size} {name};")]);
            return size;
        };
        // It moves to just above its conditional.
        let outline = &self.tree.outline;
        let outermost = outline.branches_at(first.statement.start).last().map(|branch| outline.conditional_of(branch));
        if let Some(conditional) = outermost {
            let opening = outline.branches[conditional.branches[0]].directive.hash;
            patch.edits.push(fixes::line_above(&opening.span, self.span(&first.statement).text()));
            patch.removals.extend(own.iter().map(|variable| self.span(&variable.statement)));
        }
        size
    }
}
