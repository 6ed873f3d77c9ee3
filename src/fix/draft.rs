//! An effect with the changes made so far, none of them on disk.

use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::Change;
use crate::check;
use crate::document::Request;
use crate::effect::{self, Effect, LoadOptions};
use crate::source::edit::{Edits, Overlap, edited};
use crate::source::{Diagnostic, Files, SourceFile, Span, Workspace, sort_and_dedup};

#[derive(Clone)]
pub struct Draft<'a> {
    pub request: &'a Request,
    workspace: &'a Workspace,
    changes: IndexMap<PathBuf, Change>,
}

/// Changes that are made together, in any files.
#[derive(Clone, Default)]
pub struct Patch {
    pub edits: Vec<(Span, String)>,
    /// Each goes with its line, if nothing else is on it.
    pub removals: Vec<Span>,
}

impl<'a> Draft<'a> {
    pub fn new(request: &'a Request, workspace: &'a Workspace) -> Self {
        Self { request, workspace, changes: IndexMap::new() }
    }

    pub fn files(&self) -> Files {
        let mut files = self.workspace.files();
        for (path, change) in &self.changes {
            files = files.with(path, &change.after);
        }
        files
    }

    pub fn effect(&self) -> Result<Effect, Diagnostic> {
        effect::load(&self.request.preset.effect, &self.options(), &self.files())
            .map_err(|mut faults| faults.swap_remove(0))
    }

    /// What `check` says.
    pub fn verdict(&self) -> Vec<Diagnostic> {
        let (effect, files) = (&self.request.preset.effect, self.files());
        let mut found = check::verdict(effect, &self.options(), &files);
        // A file that Creator refuses is never on a Sprite.
        if !found.iter().any(Diagnostic::is_error) {
            found.extend(check::on_sprite_of(self.request, effect, &files));
            sort_and_dedup(&mut found);
        }
        found
    }

    /// The patch's spans are of this draft's text.
    pub fn with(&self, patch: &Patch) -> Result<Self, Overlap> {
        let mut next = self.clone();
        for change in patch.changes()? {
            let before =
                self.changes.get(&change.before.path).map_or(&change.before, |earlier| &earlier.before).clone();
            next.changes.insert(before.path.clone(), Change { before, ..change });
        }
        Ok(next)
    }

    pub fn changes(&self) -> Vec<Change> {
        self.changes.values().filter(|change| change.before.text != change.after).cloned().collect()
    }

    fn options(&self) -> LoadOptions {
        LoadOptions { dialect: self.request.preset.dialect, shader: self.request.preset.shader.clone() }
    }
}

impl Patch {
    /// What it makes of each file.
    pub fn changes(&self) -> Result<Vec<Change>, Overlap> {
        let mut by_file: IndexMap<&PathBuf, (&Arc<SourceFile>, Edits<'_>)> = IndexMap::new();
        let changes = self.edits.iter().map(|(span, text)| (span, Some(text)));
        for (span, text) in changes.chain(self.removals.iter().map(|span| (span, None))) {
            let file = &span.file;
            let (_, edits) = by_file.entry(&file.path).or_insert_with(|| (file, Edits::new(&file.text)));
            match text {
                Some(text) => edits.replace(span.range(), text),
                None => edits.remove(span.range()),
            }
        }
        by_file.into_values().map(|(file, edits)| Ok(Change { before: file.clone(), after: edits.apply()? })).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.removals.is_empty()
    }

    pub fn replace(&mut self, span: &Span, text: impl Into<String>) {
        self.edits.push((span.clone(), text.into()));
    }

    /// Puts text on each side of a span.
    pub fn surround(&mut self, span: &Span, opening: &str, closing: &str) {
        self.replace(&check::fixes::before(span), opening);
        self.replace(&span.after(), closing);
    }

    pub fn append(&mut self, other: Patch) {
        self.edits.extend(other.edits);
        self.removals.extend(other.removals);
    }

    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        self.edits.iter().map(|(span, _)| span).chain(&self.removals)
    }

    /// A span's text with the edits inside it, which leave the patch.
    pub fn take_text(&mut self, span: &Span) -> Result<String, Overlap> {
        let outer = span.range();
        let mut inside = Vec::new();
        for (inner, text) in self.edits.extract_if(.., |(inner, _)| span.holds(inner)) {
            inside.push((inner.range().start - outer.start..inner.range().end - outer.start, text));
        }
        edited(span.text(), &inside)
    }
}

impl From<Vec<(Span, String)>> for Patch {
    fn from(edits: Vec<(Span, String)>) -> Self {
        Self { edits, removals: Vec::new() }
    }
}
