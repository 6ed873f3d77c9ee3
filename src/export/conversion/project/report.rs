//! What became of each file of a project, worst first.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbaImage, imageops};

use super::survey::Survey;
use crate::export::conversion::Comparison;
use crate::source::{Diagnostic, Severity, paths, save, sort_and_dedup};
use crate::words::{Text, text};

/// In the output folder.
pub(super) const PAGE: &str = "conversion.html";
/// A page holds two pictures of every material, so each is kept small.
const MAX_SIDE_PX: u32 = 256;

pub struct Report {
    /// The name of the project's folder.
    pub project: String,
    pub entries: Vec<Entry>,
    /// How many of the project's assets are of other kinds, such as scenes and scripts.
    pub others: usize,
    /// Why nothing was drawn.
    pub no_device: Option<Diagnostic>,
    pub page: PathBuf,
    /// Why the page was not written.
    pub page_fault: Option<Diagnostic>,
    /// The user's files that more consent would have replaced.
    pub in_the_way: BTreeSet<PathBuf>,
    /// The project and the output, from which paths are shown.
    pub(super) roots: [PathBuf; 2],
}

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It was not written, or has errors.
    Failed,
    Differs,
    /// It could not be drawn.
    Unchecked,
    /// It has a warning.
    Review,
    Matches,
    /// It has no picture of its own, and nothing is amiss.
    Carried,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub source: PathBuf,
    /// Its path in the project, with `/`.
    pub label: String,
    pub findings: Vec<Diagnostic>,
    pub pair: Option<Pair>,
    /// Whether it is of a kind that is drawn.
    pub(super) wants_pair: bool,
    /// Whether it is an effect that Creator will not import.
    pub(super) is_refused: bool,
}

#[derive(Clone, Debug)]
pub struct Pair {
    /// Old and new, as PNG files.
    pub pictures: [Vec<u8>; 2],
    /// The share of pixels that differ.
    pub difference: f64,
    /// How they differ, if they do not match.
    pub mismatch: Option<Text>,
}

pub(super) fn label(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

impl Report {
    pub(super) fn new(survey: &Survey, output: &Path, mut entries: Vec<Entry>, no_device: Option<Diagnostic>) -> Self {
        let difference = |entry: &Entry| entry.pair.as_ref().map_or(0.0, |pair| pair.difference);
        entries.sort_by(|a, b| {
            let worse = a.outcome().cmp(&b.outcome()).then(difference(b).total_cmp(&difference(a)));
            worse.then_with(|| a.label.cmp(&b.label))
        });
        Self {
            project: paths::file_name(&survey.root),
            entries,
            others: survey.others,
            no_device,
            page: output.join(PAGE),
            page_fault: None,
            in_the_way: BTreeSet::new(),
            roots: [survey.root.clone(), output.to_owned()],
        }
    }

    /// The entries with each outcome that any has.
    pub fn groups(&self) -> impl Iterator<Item = (Outcome, &[Entry])> {
        self.entries.chunk_by(|a, b| a.outcome() == b.outcome()).map(|group| (group[0].outcome(), group))
    }

    pub fn is_faithful(&self) -> bool {
        self.entries.iter().all(|entry| entry.outcome() > Outcome::Differs)
    }
}

impl Outcome {
    pub fn heading(self, count: usize) -> Text {
        match self {
            Self::Failed => text!(migrate_failed, count),
            Self::Differs => text!(migrate_differs, count),
            Self::Unchecked => text!(migrate_unchecked, count),
            Self::Review => text!(migrate_review, count),
            Self::Matches => text!(migrate_matches, count),
            Self::Carried => text!(migrate_carried, count),
        }
    }
}

impl Entry {
    pub(super) fn new(root: &Path, source: &Path) -> Self {
        let (label, source) = (label(root, source), source.to_owned());
        Self { source, label, findings: Vec::new(), pair: None, wants_pair: false, is_refused: false }
    }

    pub(super) fn finish(&mut self, last: Vec<Diagnostic>) {
        let all = std::mem::take(&mut self.findings).into_iter().chain(last);
        self.findings = all.map(|finding| finding.in_file(&self.source)).collect();
        sort_and_dedup(&mut self.findings);
    }

    pub fn outcome(&self) -> Outcome {
        let worst = self.findings.first().map(|finding| finding.severity);
        match &self.pair {
            _ if worst == Some(Severity::Error) => Outcome::Failed,
            Some(pair) if pair.mismatch.is_some() => Outcome::Differs,
            None if self.wants_pair => Outcome::Unchecked,
            _ if worst == Some(Severity::Warning) => Outcome::Review,
            Some(_) => Outcome::Matches,
            None => Outcome::Carried,
        }
    }
}

impl Pair {
    pub(super) fn of(comparison: &Comparison, source: &Path) -> Result<Self, Diagnostic> {
        let encode = |picture: &RgbaImage| {
            let shrink = picture.width().max(picture.height()).div_ceil(MAX_SIDE_PX);
            let small =
                imageops::thumbnail(picture, picture.width().div_ceil(shrink), picture.height().div_ceil(shrink));
            let mut file = Cursor::new(Vec::new());
            small.write_to(&mut file, ImageFormat::Png).map_err(|error| save::write_fault(source, &error))?;
            Ok::<_, Diagnostic>(file.into_inner())
        };
        Ok(Self {
            pictures: [encode(&comparison.old)?, encode(&comparison.new)?],
            difference: comparison.difference,
            mismatch: comparison.mismatch(),
        })
    }
}
