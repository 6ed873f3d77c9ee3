//! Prints what `check` finds, each finding once, and counts it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indexmap::IndexMap;

use super::rows;
use crate::check::runtime::RuntimeProblem;
use crate::check::{self, CheckProblem, Checked, Doubt, Summary, Variant, Verdict};
use crate::cli::{print, show};
use crate::source::{Diagnostic, Severity, paths};
use crate::words::{Text, tr};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Short,
    Json,
}

/// Many materials share an effect, and many effects a chunk.
type Identity = (Option<PathBuf>, Option<usize>, Severity, &'static str, Text);

pub struct Output {
    format: Format,
    printed: HashSet<Identity>,
    files: usize,
    unchecked: usize,
    /// The materials whose effect comes with Creator.
    built_in: usize,
}

impl Output {
    pub fn new(format: Format) -> Self {
        Self { format, printed: HashSet::new(), files: 0, unchecked: 0, built_in: 0 }
    }

    /// Each variant, with the materials that use it. It comes first, so that the findings stay in sight.
    pub fn variants(&self, all: &[Checked]) {
        let mut users: IndexMap<&Variant, (&Summary, Vec<&Path>)> = IndexMap::new();
        for Checked { path, summary, report, .. } in all {
            let Some(summary) = summary else { continue };
            users.entry(&summary.variant).or_insert((summary, Vec::new())).1.push(path);
            if self.format == Format::Json {
                print(&rows::summary(path, summary, report.judge).to_string());
            }
        }
        if self.format != Format::Text || users.is_empty() {
            return;
        }
        users.sort_by_key(|variant, _| &variant.effect);
        let materials: usize = users.values().map(|(_, materials)| materials.len()).sum();
        if materials > 1 {
            let effects = users.keys().map(|variant| &variant.effect).collect::<HashSet<_>>().len();
            print(&tr!(cli_variants, materials, variants = users.len(), effects));
        }
        for (summary, materials) in users.values() {
            print(&summary.text().to_string());
            for material in materials {
                print(&format!("  {}", paths::shown(material)));
            }
        }
        print("");
    }

    /// A file that was found in a folder gets a verdict only if there is something new to say of it.
    pub fn file(&mut self, Checked { path, report, .. }: &Checked, is_named: bool) {
        let verdict = report.verdict();
        self.files += 1;
        self.unchecked += usize::from(verdict.is_silently_unchecked());
        self.built_in += usize::from(matches!(verdict, Verdict::BuiltIn { .. }));

        let has_findings = self.findings(&report.diagnostics, report.judge);
        let is_fine =
            matches!(verdict, Verdict::Accepts { .. } | Verdict::BuiltIn { .. } | Verdict::Unchecked(Doubt::OnlyGlsl));
        if self.format == Format::Text && (is_named || has_findings || !is_fine) {
            let line = tr!(cli_verdict, path = paths::shown(path), verdict = verdict.text());
            print(&format!("{line}{}", if has_findings { "\n" } else { "" }));
        }
    }

    /// Returns whether any was printed.
    pub fn findings(&mut self, found: &[Diagnostic], judge: Option<&str>) -> bool {
        let mut has_printed = false;
        for fault in found {
            let is_in_verdict = matches!(fault.problem(), Some(CheckProblem::EngineEffect { .. }));
            if check::stands_for_allowed(fault) || (is_in_verdict && self.format != Format::Json) {
                continue;
            }
            let identity = (fault.path.clone(), fault.line(), fault.severity, fault.code(), fault.message());
            // Each drawing has its own cost, even if two come out alike.
            let is_cost = matches!(fault.problem(), Some(RuntimeProblem::Cost { .. }));
            if !self.printed.insert(identity) && !is_cost {
                continue;
            }
            has_printed = true;
            match self.format {
                Format::Text => show(anstream::stdout(), fault),
                Format::Short => print(&rows::line(fault)),
                Format::Json => print(&rows::object(fault, judge).to_string()),
            }
        }
        has_printed
    }

    /// Returns whether the check is passed.
    pub fn finish(self, denies_warnings: bool) -> bool {
        let count = |wanted| self.printed.iter().filter(|(_, _, severity, ..)| *severity == wanted).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        let is_denied = denies_warnings && warnings > 0;
        if self.format == Format::Text {
            if self.built_in > 0 && self.files > 1 {
                print(&tr!(cli_built_in, count = self.built_in));
            }
            if self.unchecked > 0 && self.files > 1 {
                print(&tr!(cli_unchecked, count = self.unchecked));
            }
            print(&tr!(cli_checked, files = self.files, errors, warnings));
            if is_denied && errors == 0 {
                print(tr!(cli_warnings_denied));
            }
        }
        errors == 0 && !is_denied
    }
}
