//! The list of what is wrong: what stops the picture, and Creator's verdict.

use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Sense, Stroke, TextStyle, Ui};

use super::settings::DetailsTab;
use super::theme::{CORNER, palette};
use super::widgets::{Icon, chip, empty_state, icon_button, padded, text_button};
use super::{Command, Session, source};
use crate::check;
use crate::source::{Diagnostic, Severity, Span, builtin, paths, sort_and_dedup};
use crate::words::tr;

/// The verdict waits this long after a load, so that it never delays the new picture.
const VERDICT_DELAY_SECS: f64 = 0.25;
const MAX_LISTED: usize = 100;

#[derive(Default)]
pub struct Problems {
    all: Vec<Diagnostic>,
    verdict: Vec<Diagnostic>,
    loads: u64,
    due_at: Option<f64>,
    judging: Option<Receiver<Vec<Diagnostic>>>,
    /// Whether the panel is open only because the effect broke, and so closes when it is mended.
    opened_itself: bool,
    was_broken: bool,
}

pub fn icon_of(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        Severity::Warning => Icon::TriangleAlert,
        Severity::Note => Icon::Info,
    }
}

impl Problems {
    pub fn all(&self) -> &[Diagnostic] {
        &self.all
    }

    pub fn is_due(&self) -> bool {
        self.due_at.is_some() || self.judging.is_some()
    }

    pub fn update(&mut self, session: &mut Session) {
        let Some(loaded) = session.preview.latest().cloned() else { return };
        let now = session.ctx.input(|input| input.time);
        let verdict = self.judging.as_ref().and_then(|judging| judging.try_recv().ok());
        let is_new = std::mem::replace(&mut self.loads, session.loads) != session.loads;
        if is_new {
            let text_of = |problem: &Diagnostic| problem.span.as_ref().map(|span| span.file.clone());
            // What was said of an earlier text of the effect no longer points at the right lines.
            self.verdict.retain(|problem| {
                text_of(problem)
                    .zip(loaded.effect.as_ref())
                    .is_some_and(|(said_of, effect)| said_of.text == effect.file.text)
            });
            (self.due_at, self.judging) = (loaded.effect.as_ref().map(|_| now + VERDICT_DELAY_SECS), None);
            self.follow_breakage(session, !loaded.faults.is_empty());
        } else if let Some(verdict) = verdict {
            (self.verdict, self.judging) = (verdict, None);
        } else {
            return self.judge_when_due(session, now);
        }
        // The verdict says again, and better, what the loader remarked on the effect's text.
        let remarks =
            loaded.remarks.iter().filter(|remark| remark.span.is_none() || self.is_due() && self.verdict.is_empty());
        self.all = remarks.chain(session.document.remarks()).chain(&self.verdict).cloned().collect();
        for fault in &loaded.faults {
            match self
                .all
                .iter_mut()
                .find(|said| said.is_error() && (&said.path, said.line()) == (&fault.path, fault.line()))
            {
                Some(said) if said.fix.is_none() && fault.fix.is_some() => *said = fault.clone(),
                Some(_) => {}
                None => self.all.push(fault.clone()),
            }
        }
        sort_and_dedup(&mut self.all);
        self.judge_when_due(session, now);
    }

    fn judge_when_due(&mut self, session: &mut Session, now: f64) {
        let Some((due_at, effect)) = self.due_at.zip(session.preview.latest().and_then(|loaded| loaded.effect.clone()))
        else {
            return;
        };
        if now < due_at {
            return session.ctx.request_repaint_after(Duration::from_secs_f64(due_at - now));
        }
        let (sender, receiver) = channel();
        (self.due_at, self.judging) = (None, Some(receiver));
        let files = session.workspace.files();
        session.spawn(move || sender.send(check::verdict_of(&effect, &files)).is_ok(), |_, _| {});
    }

    fn follow_breakage(&mut self, session: &mut Session, is_broken: bool) {
        let settings = &mut session.settings;
        if is_broken && !self.was_broken && !settings.shows_details {
            (settings.shows_details, settings.details_tab, self.opened_itself) = (true, DetailsTab::Problems, true);
        } else if !is_broken && std::mem::take(&mut self.opened_itself) && settings.details_tab == DetailsTab::Problems
        {
            settings.shows_details = false;
        }
        self.was_broken = is_broken;
    }

    fn count(&self, severity: Severity) -> usize {
        self.all.iter().filter(|problem| problem.severity == severity).count()
    }

    /// The counts, for the top bar.
    pub fn summary_ui(&self, ui: &mut Ui, session: &mut Session) {
        let palette = palette(ui);
        let counts = [Severity::Warning, Severity::Error]
            .map(|severity| (icon_of(severity), self.count(severity), palette.of_severity(severity)));
        let mut chips: Vec<_> = counts
            .into_iter()
            .filter(|(_, count, _)| *count > 0)
            .map(|(icon, count, color)| (format!("{} {count}", icon.unicode()), color))
            .collect();
        if chips.is_empty() && session.loads > 0 {
            chips.push((format!("{} {}", Icon::Check.unicode(), tr!(problems_no_problems)), palette.success));
        }
        for (text, color) in chips {
            if chip(ui, &text, color)
                .accessible_name(Command::ShowProblems.label())
                .on_hover_text(Command::ShowProblems.label())
                .clicked()
            {
                session.send(Command::ShowProblems);
            }
        }
    }

    /// Whether Creator imports the effect, for the panel's bar.
    pub fn verdict_ui(&self, ui: &mut Ui, session: &Session) {
        let Some(judge) = session
            .preview
            .latest()
            .and_then(|loaded| check::judge(loaded.effect.as_ref()?))
            .filter(|_| !self.is_due())
        else {
            return;
        };
        ui.add_space(8.0);
        ui.weak(match self.verdict.iter().any(Diagnostic::is_error) {
            true => tr!(problems_refused, judge),
            false => tr!(problems_accepted, judge),
        });
    }

    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        if self.all.is_empty() {
            let hint = tr!(problems_none_hint);
            return empty_state(ui, Icon::CircleCheck, tr!(problems_no_problems), hint, |_| {});
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, problem) in self.all.iter().take(MAX_LISTED).enumerate() {
                ui.push_id(index, |ui| padded(ui, |ui| problem_ui(ui, session, problem)));
                ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), Stroke::new(1.0, palette(ui).divider));
            }
            if let Some(more) = self.all.len().checked_sub(MAX_LISTED).filter(|more| *more > 0) {
                padded(ui, |ui| ui.weak(tr!(problems_more, more)));
            }
        });
    }
}

fn problem_ui(ui: &mut Ui, session: &mut Session, problem: &Diagnostic) {
    let color = palette(ui).of_severity(problem.severity);
    let is_users = problem.path.as_deref().is_some_and(|path| builtin::name(path).is_none());
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon_of(problem.severity).unicode()).size(14.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(Label::new(RichText::new(problem.message().to_string()).strong()).selectable(true));
            problem
                .span
                .iter()
                .filter(|span| !span.file.line_text(span.line()).trim().is_empty())
                .for_each(|span| excerpt_ui(ui, session, span, color));
            if let Some(help) = problem.help() {
                ui.label(with_code(ui, &help.to_string()));
            }
            ui.horizontal(|ui| {
                let place = problem.path.as_deref().map(paths::file_name).unwrap_or_default();
                let line =
                    problem.span.as_ref().map(|span| format!(":{}:{}", span.line(), span.column())).unwrap_or_default();
                ui.label(RichText::new(format!("{place}{line}   {}", problem.code())).weak().small());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(span) = problem.span.as_ref().filter(|_| is_users)
                        && icon_button(ui, Icon::ExternalLink, Command::OpenInEditor.label()).clicked()
                    {
                        source::open_at(session, &span.file.path, span.line());
                    }
                    if let Some(fix) = problem.fix.as_ref().filter(|_| is_users)
                        && text_button(ui, Icon::WandSparkles, &fix.title.to_string()).clicked()
                    {
                        let files = fix.edits.iter().map(|(span, _)| span.file.path.clone()).collect();
                        let applied = session.document.edit_with_files(files, |_| crate::source::edit::apply_fix(fix));
                        session.report_failure(applied);
                    }
                });
            });
        });
    });
}

/// Text with what stands between backticks set as code.
fn with_code(ui: &Ui, text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (part, style) in text.split('`').zip([TextStyle::Body, TextStyle::Monospace].into_iter().cycle()) {
        job.append(
            part,
            0.0,
            TextFormat { valign: Align::Center, ..TextFormat::simple(style.resolve(ui.style()), palette(ui).text) },
        );
    }
    job
}

/// The line with the mistake marked. A click shows it in the source.
fn excerpt_ui(ui: &mut Ui, session: &mut Session, span: &Span, color: egui::Color32) {
    const CONTEXT_BYTES: usize = 80;
    let (text, line, palette) = (&span.file.text, span.file.line_range(span.line()), palette(ui));
    let marked = span.range().start.min(line.end)
        ..text.floor_char_boundary(span.range().end.min(line.end).min(span.range().start + 4 * CONTEXT_BYTES));
    let first = text.floor_char_boundary(marked.start.saturating_sub(CONTEXT_BYTES)).max(line.start);
    let last = text.floor_char_boundary(marked.end + CONTEXT_BYTES).min(line.end);
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), palette.text);
    let mut job = LayoutJob::default();
    job.append(text[first..marked.start].trim_start(), 0.0, plain.clone());
    job.append(&text[marked.clone()], 0.0, TextFormat { color, underline: Stroke::new(1.5, color), ..plain.clone() });
    job.append(&text[marked.end..last], 0.0, plain);
    let shown = Frame::new().fill(palette.band).corner_radius(CORNER).inner_margin(egui::Margin::symmetric(8, 4)).show(
        ui,
        |ui| {
            ui.take_available_width();
            ui.add(Label::new(job).truncate().sense(Sense::click()))
        },
    );
    if shown.inner.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        session.send(Command::ShowSource(span.clone()));
    }
}
