//! What is wrong with a file, where, and how to cure it.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A mechanical cure: each span is replaced by its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<(Span, String)>,
}

/// Boxed, so that results that carry one stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    pub severity: Severity,
    /// Creator's `EFX` code where it has one, otherwise a word of ours.
    pub code: Cow<'static, str>,
    pub message: String,
    /// The cure, in words.
    pub help: Option<String>,
    pub path: Option<PathBuf>,
    pub span: Option<Span>,
    pub fix: Option<Fix>,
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
    pub fn new(severity: Severity, code: impl Into<Cow<'static, str>>, message: impl Into<String>) -> Self {
        let (code, message) = (code.into(), message.into());
        Self(Box::new(Details { severity, code, message, help: None, path: None, span: None, fix: None }))
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn note(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message)
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.path = Some(span.file.path.clone());
        self.span = Some(span.clone());
        self
    }

    /// A refusal of input that is past one of the limits in `docs/limits.md`.
    pub fn limit(message: impl Into<String>, span: &Span) -> Self {
        Self::error("limit", message).at(span)
    }

    /// Names the file, unless the diagnostic already names one.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.path.get_or_insert_with(|| path.to_owned());
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn with_fix(mut self, title: impl Into<String>, edits: Vec<(Span, String)>) -> Self {
        self.fix = Some(Fix { title: title.into(), edits });
        self
    }

    /// Adds "did you mean" when one of the candidates is a near spelling of `name`.
    pub fn suggesting<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest_name(name, candidates) {
            Some(near) => self.with_help(format!("did you mean \"{near}\"?")),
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

    /// The message with its source line, as a compiler prints it.
    pub fn render(&self, colored: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let path = self.path.as_deref().map(super::paths::shown);
        let mut group = Group::with_title(level.primary_title(&self.message).id(&*self.code));
        if let Some(span) = &self.span {
            let line = span.file.line_range(span.line());
            let within = |at: usize| at.min(line.end) - line.start;
            let marked = within(span.range().start)..within(span.range().end);
            let snippet = Snippet::source(span.file.line_text(span.line())).line_start(span.line());
            group = group.element(snippet.path(path.as_deref()).annotation(AnnotationKind::Primary.span(marked)));
        } else if let Some(path) = &path {
            group = group.element(Origin::path(path));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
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
        f.write_str(&self.message)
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
    diagnostics.sort_by_cached_key(|d| (d.severity, d.path.clone(), d.line(), d.code.clone(), d.message.clone()));
    diagnostics.dedup_by(|a, b| (&a.path, a.line(), &a.code, &a.message) == (&b.path, b.line(), &b.code, &b.message));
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
