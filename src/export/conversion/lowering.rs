//! The last step of a conversion: what WebGL 1 lacks is rewritten, since Creator imports nothing else.

use std::path::Path;

use crate::check::{self, Report};
use crate::effect::{self, Dialect, LoadOptions};
use crate::lower::{self, TextureSizes};
use crate::source::edit::edited;
use crate::source::{Diagnostic, Files, Severity, Workspace, on_large_stack};

const OPTIONS: LoadOptions = LoadOptions { dialect: Some(Dialect::V3), shader: None };

/// The new effect, and what there is to say of it.
pub(super) struct Lowered {
    pub text: String,
    /// Without the notes.
    pub report: Report,
    /// The limits of the rewrites, and what has no equal.
    pub remarks: Vec<Diagnostic>,
}

pub(super) struct NewEffect<'a> {
    pub path: &'a Path,
    pub workspace: &'a Workspace,
}

impl NewEffect<'_> {
    /// A chunk folder is one Creator's, and here it is the old one's.
    pub fn files(&self, text: &str) -> Files {
        self.workspace.files().without_chunks().with(self.path, text)
    }

    /// An effect that Creator takes as it is stays so, unless it was written for another player.
    pub fn lowered(&self, text: String, sizes: &TextureSizes, is_foreign: bool) -> Result<Lowered, Diagnostic> {
        if !is_foreign {
            let report = self.report(&text);
            if !report.diagnostics.iter().any(lower::may_cure) {
                return Ok(Lowered { text, report, remarks: Vec::new() });
            }
        }
        let (text, remarks) = on_large_stack(|| self.after_every_step(text, sizes))??;
        Ok(Lowered { report: self.report(&text), text, remarks })
    }

    fn report(&self, text: &str) -> Report {
        let mut report = check::report(self.path, &OPTIONS, &self.files(text));
        report.diagnostics.retain(|remark| remark.severity != Severity::Note);
        report
    }

    fn after_every_step(
        &self,
        mut text: String,
        sizes: &TextureSizes,
    ) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
        for _ in 0..lower::MAX_STEPS {
            let Ok(effect) = effect::load(self.path, &OPTIONS, &self.files(&text)) else { break };
            let is_own = |step: &lower::Step| step.iter().all(|(span, _)| span.file.path == effect.file.path);
            let Some(step) = lower::next_step(&effect, sizes).filter(is_own) else {
                return Ok((text, lower::remarks(&effect)));
            };
            let changes: Vec<_> = step.into_iter().map(|(span, new)| (span.range(), new)).collect();
            text = edited(&effect.file.text, &changes)?;
        }
        Ok((text, Vec::new()))
    }
}
