//! What is wrong with a file, where, and how to cure it.

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{Problem, SourceFile, Span};
use crate::words::{Text, text, tr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A mechanical cure: each span is replaced by its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Text,
    pub edits: Vec<(Span, String)>,
}

/// Boxed, so that results that carry one stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    problem: Arc<dyn Problem>,
    /// The cure, in words.
    help: Option<Text>,
    pub severity: Severity,
    pub path: Option<PathBuf>,
    pub span: Option<Span>,
    pub fix: Option<Fix>,
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        (self.severity, self.problem.code(), &self.help, &self.path, &self.span, &self.fix)
            == (other.severity, other.problem.code(), &other.help, &other.path, &other.span, &other.fix)
            && self.problem.text() == other.problem.text()
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Diagnostic {
    pub fn of(severity: Severity, problem: impl Problem) -> Self {
        Self(Box::new(Details { problem: Arc::new(problem), help: None, severity, path: None, span: None, fix: None }))
    }

    /// The problem, if it is one of this stage's.
    pub fn problem<P: Problem>(&self) -> Option<&P> {
        (&*self.problem as &dyn Any).downcast_ref()
    }

    pub fn is<P: Problem + PartialEq>(&self, problem: &P) -> bool {
        self.problem() == Some(problem)
    }

    /// The same place, severity and cure, with a better account of what is wrong.
    pub fn restated(mut self, problem: impl Problem) -> Self {
        self.problem = Arc::new(problem);
        self
    }

    pub fn code(&self) -> &'static str {
        self.problem.code()
    }

    pub fn message(&self) -> Text {
        self.problem.text()
    }

    /// The cure, in words.
    pub fn help(&self) -> Option<Text> {
        self.help.clone()
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.path = Some(span.file.path.clone());
        self.span = Some(span.clone());
        self
    }

    /// Points at the first place where a JSON file has this string.
    pub fn at_string(self, file: &Arc<SourceFile>, string: &str) -> Self {
        match file.text.find(&format!("\"{string}\"")) {
            Some(quote) => self.at(&file.span(quote + 1..quote + 1 + string.len())),
            None => self.in_file(&file.path),
        }
    }

    /// Names the file, unless the diagnostic already names one.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub fn with_help(mut self, help: Text) -> Self {
        self.help = Some(help);
        self
    }

    pub fn with_fix(mut self, title: Text, edits: Vec<(Span, String)>) -> Self {
        self.fix = Some(Fix { title, edits });
        self
    }

    /// Adds "did you mean" when one of the candidates is a near spelling of `name`.
    pub fn suggesting<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest_name(name, candidates) {
            Some(near) => self.with_help(text!(did_you_mean, name = near)),
            None => self,
        }
    }

    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn line(&self) -> Option<usize> {
        self.span.as_ref().map(Span::line)
    }

    pub fn is_at_line(&self, path: &Path, line: usize) -> bool {
        self.path.as_deref() == Some(path) && self.line() == Some(line)
    }

    /// The message with its source line, as a compiler prints it.
    pub fn render(&self, colored: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR.with_name(tr!(level_error)),
            Severity::Warning => Level::WARNING.with_name(tr!(level_warning)),
            Severity::Note => Level::NOTE.with_name(tr!(level_note)),
        };
        let path = self.path.as_deref().map(super::paths::shown);
        let mut group = Group::with_title(level.primary_title(self.message().to_string()).id(self.code()));
        if let Some(span) = &self.span {
            let line = span.file.line_range(span.line());
            let within = |at: usize| at.min(line.end) - line.start;
            let marked = within(span.range().start)..within(span.range().end);
            let snippet = Snippet::source(span.file.line_text(span.line())).line_start(span.line());
            group = group.element(snippet.path(path.as_deref()).annotation(AnnotationKind::Primary.span(marked)));
        } else if let Some(path) = &path {
            group = group.element(Origin::path(path));
        }
        if let Some(help) = self.help() {
            group = group.element(Level::HELP.with_name(tr!(level_help)).message(help.to_string()));
        }
        if colored { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}:", super::paths::shown(path))?;
            if let Some(span) = &self.span {
                write!(f, "{}:{}:", span.line(), span.column())?;
            }
            f.write_str(" ")?;
        }
        self.message().fmt(f)
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}

/// Orders by severity, file and line, and drops repeats: passes share programs, so one mistake is met several times.
pub fn sort_and_dedup(diagnostics: &mut Vec<Diagnostic>) {
    let identity = |found: &Diagnostic| (found.path.clone(), found.line(), found.code(), found.message());
    diagnostics.sort_by_cached_key(|found| (found.severity, identity(found)));
    diagnostics.dedup_by_key(|found| identity(found));
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes time in the square of the length.
    let lower = Some(name).filter(|name| name.len() <= 100)?.to_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed && *distance < name.len())
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
