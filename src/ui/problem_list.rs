//! The list of what is wrong: what stops the picture, Creator's verdict, and the hazards.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Sense, Stroke, TextStyle, Ui};

use super::hazards::{Hazards, cure_button_ui, fix_button_ui};
use super::job::{AFTER_LOAD_SECS, Job};
use super::problem::WindowProblem;
use super::scene::SceneView;
use super::settings::DetailsTab;
use super::theme::{CORNER, palette};
use super::widgets::{Icon, capitalized, chip, empty_state, icon_button, icon_of, padded, text_button};
use super::{Command, Session, source};
use crate::check::runtime::{Finding, FlawProblem, Hazard};
use crate::check::{self, Report, SpriteProblem, Verdict};
use crate::document::Loaded;
use crate::game::{GameProblem, ScriptSearch};
use crate::source::{Diagnostic, Severity, Span, builtin, paths};
use crate::stack::StackProblem;
use crate::trace::TraceProblem;
use crate::words::tr;

const MAX_LISTED: usize = 100;

#[derive(Default)]
pub struct Problems {
    all: Vec<Diagnostic>,
    /// What the check last found.
    checked: Vec<Diagnostic>,
    /// What the search for hazards last found. Nothing until it is listed.
    hazards: Option<Result<Vec<Diagnostic>, Diagnostic>>,
    /// Those of the open scene, which come after the document's.
    of_scene: Vec<Diagnostic>,
    /// Whether the picture is a scene with nothing of the document's in it, which its verdict says nothing about.
    pub is_document_unseen: bool,
    is_searching: bool,
    loads: u64,
    /// The properties that had a value or a driver when the check was last asked for.
    set_names: Vec<String>,
    check: Job<Report>,
    /// Nothing while the check is to come, or if no Creator judges this kind of effect and its GLSL was read.
    verdict: Option<Verdict>,
    /// Whether the panel is open only because the effect broke, and so closes when it is mended.
    opened_itself: bool,
    was_broken: bool,
}

impl Problems {
    pub fn all(&self) -> &[Diagnostic] {
        &self.all
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_pending()
    }

    pub fn follow_scene(&mut self, scene: Option<&SceneView>) {
        let problems = scene.into_iter().flat_map(SceneView::problems).take(MAX_LISTED);
        if !problems.clone().eq(&self.of_scene) {
            (self.of_scene, self.hazards) = (problems.cloned().collect(), None);
        }
        self.is_document_unseen = scene.is_some_and(|scene| !scene.shows_document());
    }

    pub fn update(&mut self, session: &mut Session, hazards: &Hazards) {
        self.is_searching = hazards.is_searching(session);
        let Some(loaded) = session.preview.latest().cloned() else { return };
        if self.loads != session.loads {
            self.loads = session.loads;
            self.verdict = None;
            self.check.cancel();
            match &loaded.effect {
                Some(effect) => {
                    // What was said of an earlier text of the effect no longer points at the right lines.
                    let is_current = |span: &Span| span.file.text == effect.file.text;
                    self.checked.retain(|problem| problem.span.as_ref().is_some_and(is_current));
                    self.check.schedule(&session.workers, AFTER_LOAD_SECS);
                }
                None => self.checked.clear(),
            }
            self.follow_breakage(session, !loaded.faults.is_empty());
            self.hazards = None;
        } else if let Some(outcome) = self.check.take() {
            let report = outcome.unwrap_or_else(|bug| Report { judge: None, diagnostics: vec![bug] });
            let verdict = loaded.effect.as_ref().map(|effect| check::verdict_on(&session.document, effect, &report));
            self.verdict = verdict.filter(|verdict| report.judge.is_some() || verdict.is_silently_unchecked());
            (self.checked, self.hazards) = (report.diagnostics, None);
        }
        // A value that is set or unset needs no load, and may be the cure or the cause of a finding.
        let material = &session.document.preset.material;
        let set_names: Vec<String> = material.properties.keys().chain(material.drivers.keys()).cloned().collect();
        if (std::mem::take(&mut session.needs_check) || self.set_names != set_names) && loaded.effect.is_some() {
            self.set_names = set_names;
            self.check.schedule(&session.workers, AFTER_LOAD_SECS);
        }
        let found = Some(hazards.found().map(<[_]>::to_vec).map_err(Diagnostic::clone));
        if self.hazards != found {
            self.hazards = found;
            let is_unchecked = self.is_checking() && self.checked.is_empty();
            self.all = session.document.problems(&loaded, if is_unchecked { None } else { Some(&self.checked) });
            self.list_hazards(&loaded);
            self.drop_allowed(&loaded);
            let unlisted = self.of_scene.iter().filter(|problem| !self.all.contains(problem));
            self.all.extend(unlisted.cloned().collect::<Vec<_>>());
        }
        if self.check.is_due(&session.workers)
            && let Some(effect) = loaded.effect.clone()
        {
            let (workspace, request) = (session.workspace.clone(), session.document.request());
            let owner = session.document.path().to_owned();
            self.check.start(&session.workers, move || {
                let files = workspace.files();
                let mut report = match loaded.request.preset.is_stack() {
                    true => check::report_of_stack(&loaded, &files),
                    false => check::report_of(&effect, &files),
                };
                if !report.diagnostics.iter().any(Diagnostic::is_error) {
                    report.diagnostics.extend(check::on_sprite_of(&request, &owner, &files));
                }
                let readers = check::frame_readers(&request.preset, &files);
                report.diagnostics.extend(check::missed_scripts(&readers, &mut ScriptSearch::default(), &workspace));
                report
            });
        }
    }

    /// While the effect is broken, the hazards are those of an earlier text.
    fn list_hazards(&mut self, loaded: &Loaded) {
        let (Some(hazards), Ok(shot)) = (&self.hazards, loaded.shot(0.0)) else { return };
        let listed = match hazards {
            Ok(findings) => findings.clone(),
            Err(fault) => {
                let warning = WindowProblem::NoHazardSearch { reason: fault.message() }.warning();
                vec![warning.in_file(&shot.scene.effect.file.path)]
            }
        };
        let after_errors = self.all.iter().take_while(|problem| problem.is_error()).count();
        self.all.splice(after_errors..after_errors, listed);
        // Why the sprite does not show matters more than what may go wrong once it does.
        self.all.sort_by_key(|problem| (problem.severity, problem.problem::<SpriteProblem>().is_none()));
    }

    /// What stops the picture stays, whatever a comment allows.
    fn drop_allowed(&mut self, loaded: &Loaded) {
        let errors = self.all.iter().take_while(|problem| problem.is_error()).count();
        let mut others = self.all.split_off(errors);
        check::silence(&mut others, &Vec::from_iter(loaded.own_effects().into_iter().map(|effect| &effect.file)), &[]);
        self.all.append(&mut others);
    }

    /// Whether an empty list means that there is nothing wrong.
    fn is_complete(&self) -> bool {
        !self.is_checking() && !self.is_searching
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
        let mut chips = Vec::new();
        for severity in [Severity::Warning, Severity::Error] {
            let count = self.count(severity);
            if count > 0 {
                chips.push((format!("{} {count}", icon_of(severity).unicode()), palette.of_severity(severity)));
            }
        }
        if chips.is_empty() && session.loads > 0 && !self.is_document_unseen {
            chips.push(match self.is_complete() {
                true if self.verdict.is_some_and(Verdict::is_silently_unchecked) => {
                    (format!("{} {}", Icon::Info.unicode(), tr!(problems_unchecked)), palette.subdued)
                }
                true => (format!("{} {}", Icon::Check.unicode(), tr!(problems_no_problems)), palette.success),
                false => (tr!(overview_checking).into(), palette.subdued),
            });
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

    /// For the panel's bar: the way to cure what is listed, and whether Creator imports the effect.
    pub fn toolbar_ui(&self, ui: &mut Ui, session: &mut Session) {
        let cure = Command::fix_all();
        if self
            .all
            .iter()
            .any(|problem| problem.fix.is_some() || hazard_of(problem).is_some() || is_for_dialog(problem))
            && cure.is_enabled(session)
            && text_button(ui, Icon::WandSparkles, tr!(fixer_fix_all)).clicked()
        {
            session.send(cure);
        }
        if let Some(verdict) = self.verdict {
            ui.add_space(8.0);
            ui.add(Label::new(RichText::new(capitalized(verdict.text().to_string())).weak()).truncate());
        }
    }

    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        if self.all.is_empty() {
            let hint = tr!(problems_none_hint);
            let (icon, title) = match self.is_complete() {
                true => (Icon::CircleCheck, tr!(problems_no_problems)),
                false => (Icon::Ellipsis, tr!(overview_checking)),
            };
            return empty_state(ui, icon, title, hint, |_| {});
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (index, problem) in self.all.iter().take(MAX_LISTED).enumerate() {
                ui.push_id(index, |ui| padded(ui, |ui| problem_ui(ui, session, problem)));
                ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), Stroke::new(1.0, palette(ui).divider));
            }
            if self.all.len() > MAX_LISTED {
                let more = self.all.len() - MAX_LISTED;
                padded(ui, |ui| ui.weak(tr!(problems_more, more)));
            }
        });
    }
}

fn hazard_of(problem: &Diagnostic) -> Option<Hazard> {
    Some(Finding::of(problem)?.condition.hazard())
}

/// Whether `fix` has a cure for it that is no hazard's, and more than an edit.
fn is_for_dialog(problem: &Diagnostic) -> bool {
    problem.problem::<FlawProblem>().is_some() || problem.is(&GameProblem::NoScript)
}

fn problem_ui(ui: &mut Ui, session: &mut Session, problem: &Diagnostic) {
    let color = palette(ui).of_severity(problem.severity);
    let is_users = problem.path.as_deref().is_some_and(|path| builtin::name(path).is_none());
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon_of(problem.severity).unicode()).size(14.0).color(color));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(Label::new(RichText::new(problem.message().to_string()).strong()).selectable(true));
            if let Some(span) = &problem.span
                && !span.file.line_text(span.line()).trim().is_empty()
            {
                excerpt_ui(ui, session, span, color);
            }
            if let Some(help) = problem.help() {
                ui.label(with_code(ui, &help.to_string()));
            }
            ui.horizontal(|ui| {
                let place = problem.path.as_deref().map(paths::file_name).unwrap_or_default();
                let line =
                    problem.span.as_ref().map(|span| format!(":{}:{}", span.line(), span.column())).unwrap_or_default();
                ui.label(RichText::new(format!("{place}{line}   {}", problem.code())).weak().small());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if is_users
                        && let Some(span) = &problem.span
                        && icon_button(ui, Icon::ExternalLink, Command::OpenInEditor.label()).clicked()
                    {
                        source::open_at(session, &span.file.path, span.line());
                    }
                    if let Some(StackProblem::CostlyOrder { places, .. }) = problem.problem()
                        && places.len() == session.document.preset.layers.len() + 1
                        && text_button(ui, Icon::ArrowUpDown, tr!(layers_use_order)).clicked()
                    {
                        session.document.preset.arrange_layers(places);
                    }
                    if let (Some(TraceProblem::Undefined { .. }), Some(span)) = (problem.problem(), &problem.span)
                        && text_button(ui, Icon::Bug, tr!(debugger_show_pixels)).clicked()
                    {
                        session.send(Command::ProbeUndefined(span.clone()));
                    }
                    if let Some(hazard) = hazard_of(problem) {
                        cure_button_ui(ui, session, hazard);
                    } else if is_for_dialog(problem) {
                        fix_button_ui(ui, session, problem.code(), problem.code());
                    }
                    if let Some(switches) = SpriteProblem::switches(problem) {
                        let title = tr!(sprite_set_switches, settings = SpriteProblem::settings(switches));
                        if text_button(ui, Icon::WandSparkles, &title).clicked() {
                            session.document.preset.material.set_defines(switches);
                        }
                    }
                    if is_users
                        && let Some(fix) = &problem.fix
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
