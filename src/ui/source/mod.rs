//! The effect's source, to read. Developers edit it in their own editor.

mod defaults;
mod editor;
mod highlight;

use std::path::PathBuf;
use std::sync::Arc;

pub use defaults::make_defaults;
pub use editor::open_at;
use egui::{Align2, Rect, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::theme::palette;
use super::widgets::{Icon, choice};
use super::{Command, Session};
use crate::document::stack_path;
use crate::source::{Diagnostic, SourceFile, Span, builtin, paths};
use crate::words::tr;
use crate::{effect, glsl};

const LINE_HEIGHT: f32 = 17.0;
const GUTTER_WIDTH: f32 = 52.0;

#[derive(Clone, Debug, Default, PartialEq)]
enum View {
    #[default]
    Effect,
    Include(PathBuf),
    /// The expanded GLSL of a pass, by its place in the technique, and of its stage: 0 vertex, 1 fragment.
    Expanded(usize, usize),
}

#[derive(Default)]
pub struct Source {
    view: View,
    /// The text that is shown, and the view and count of loads that it was made for.
    shown: Option<(View, u64, Arc<SourceFile>)>,
    line: usize,
    scrolls_to_line: bool,
    /// The file and line of the first fault, as last seen.
    first_fault: Option<(PathBuf, usize)>,
}

impl Source {
    pub fn reveal(&mut self, span: &Span) {
        (self.view, self.line, self.scrolls_to_line) = (View::Include(span.file.path.clone()), span.line(), true);
    }

    pub fn open_in_editor(&self, session: &mut Session) {
        match &self.view {
            View::Include(path) => open_at(session, path, self.line.max(1)),
            view => open_at(
                session,
                &session.document.preset.effect.clone(),
                if *view == View::Effect { self.line.max(1) } else { 1 },
            ),
        }
    }

    /// Goes to the first fault when that changes, unless the user has just asked for another line.
    fn follow_first_fault(&mut self, session: &Session) {
        let span = session.preview.faults().iter().find_map(|fault| fault.span.as_ref());
        let place = span.map(|span| (span.file.path.clone(), span.line()));
        if self.first_fault == place {
            return;
        }
        self.first_fault.clone_from(&place);
        if !self.scrolls_to_line
            && let Some((path, line)) = place
        {
            self.view = if path == shown_effect(session) { View::Effect } else { View::Include(path) };
            (self.line, self.scrolls_to_line) = (line, true);
        }
    }

    /// Laid out from the right.
    pub fn toolbar_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        Command::OpenInEditor.icon_button(ui, session, Icon::ExternalLink, false);
        Command::MakeDefaults.icon_button(ui, session, Icon::FileCheck, false);
        let effect = &shown_effect(session);
        let mut views = vec![(View::Effect, paths::file_name(effect))];
        for file in includes(session) {
            if file.path != *effect {
                views.push((View::Include(file.path.clone()), paths::file_name(&file.path)));
            }
        }
        if let Some(loaded) = session.preview.tunable()
            && let Some(scene) = &loaded.scene
        {
            for (pass, _) in &scene.programs {
                views.push((View::Expanded(*pass, 0), tr!(viewer_vertex_glsl, pass)));
                views.push((View::Expanded(*pass, 1), tr!(viewer_fragment_glsl, pass)));
            }
        }
        if !views.iter().any(|(view, _)| *view == self.view) {
            self.view = View::Effect;
        }
        ui.add_space(6.0);
        ui.allocate_ui(vec2(200.0, 22.0), |ui| choice(ui, tr!(viewer_shown_source), &mut self.view, &views));
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, problems: &[Diagnostic]) {
        self.follow_first_fault(session);
        if !self.shown.as_ref().is_some_and(|(view, loads, _)| *view == self.view && *loads == session.loads) {
            self.shown = text_of(&self.view, session).map(|file| (self.view.clone(), session.loads, file));
        }
        let Some((_, _, file)) = &self.shown else { return };
        let (font, palette) = (TextStyle::Monospace.resolve(ui.style()), palette(ui));
        let mut area = ScrollArea::both().id_salt(&file.path).auto_shrink(false);
        if std::mem::take(&mut self.scrolls_to_line) {
            area = area.vertical_scroll_offset((self.line as f32 * LINE_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, LINE_HEIGHT, file.line_count(), |ui, rows| {
            for line in rows.map(|row| row + 1) {
                let problem = problems
                    .iter()
                    .find(|problem| problem.path.as_ref() == Some(&file.path) && problem.line() == Some(line));
                let mut job = highlight::line(file, line, &font, palette);
                let mut fill = if self.line == line { Some(palette.field) } else { None };
                if let Some(problem) = problem {
                    let color = palette.of_severity(problem.severity);
                    let format = egui::TextFormat::simple(TextStyle::Small.resolve(ui.style()), color);
                    job.append(&problem.message().to_string(), 24.0, format);
                    fill = Some(palette.wash(color));
                }
                let galley = ui.painter().layout_job(job);
                let (rect, response) = ui.allocate_exact_size(
                    vec2((galley.size().x + GUTTER_WIDTH + 12.0).max(ui.available_width()), LINE_HEIGHT),
                    Sense::CLICK,
                );
                response
                    .widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{line}: {}", galley.text())));
                if let Some(fill) = fill {
                    let band = Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range());
                    ui.painter().rect_filled(band, 0.0, fill);
                }
                ui.painter().text(
                    rect.left_center() + vec2(GUTTER_WIDTH - 12.0, 0.0),
                    Align2::RIGHT_CENTER,
                    line,
                    font.clone(),
                    palette.subdued.gamma_multiply(0.7),
                );
                ui.painter().galley(
                    rect.left_center() + vec2(GUTTER_WIDTH, -galley.size().y / 2.0),
                    galley,
                    palette.text,
                );
                if response.clicked() {
                    self.line = line;
                }
                if response.double_clicked() && !matches!(self.view, View::Expanded(..)) {
                    session.send(Command::OpenInEditor);
                }
            }
        });
    }
}

/// For a stack, the merged effect. Its layers are listed as includes are.
fn shown_effect(session: &Session) -> PathBuf {
    let preset = &session.document.preset;
    if preset.is_stack() { stack_path(&preset.effect) } else { preset.effect.clone() }
}

/// The author's files that the effect's programs came from.
fn includes(session: &Session) -> Vec<Arc<SourceFile>> {
    let effects = match session.preview.latest() {
        Some(latest) if latest.request.preset.is_stack() => latest.own_effects(),
        _ => Vec::from_iter(session.effect()),
    };
    let units = effects.into_iter().flat_map(|effect| effect.units());
    let mut files: Vec<Arc<SourceFile>> = Vec::new();
    for run in units.flat_map(|unit| unit.tokens.chunk_by(|a, b| Arc::ptr_eq(&a.span.file, &b.span.file))) {
        let file = &run[0].span.file;
        if builtin::name(&file.path).is_none() && !files.iter().any(|known| known.path == file.path) {
            files.push(file.clone());
        }
    }
    files
}

fn text_of(view: &View, session: &Session) -> Option<Arc<SourceFile>> {
    let latest = session.preview.latest()?;
    match view {
        View::Effect => {
            if let Some(effect) = &latest.effect {
                return Some(effect.file.clone());
            }
            let path = &session.document.preset.effect;
            for fault in &latest.faults {
                if let Some(span) = &fault.span
                    && span.file.path == *path
                {
                    return Some(span.file.clone());
                }
            }
            if !effect::is_effect_path(path) || path.is_symlink() {
                return None;
            }
            session.workspace.files().text(path).ok()
        }
        View::Include(path) => {
            let faulty = latest.faults.iter().filter_map(|fault| Some(fault.span.as_ref()?.file.clone()));
            faulty.chain(includes(session)).find(|file| file.path == *path)
        }
        View::Expanded(pass, stage) => {
            let (_, program) =
                session.preview.tunable()?.scene.as_ref()?.programs.iter().find(|(index, _)| index == pass)?;
            Some(SourceFile::new(format!("pass {pass} stage {stage}"), glsl::print(&program.stages()[*stage].source)))
        }
    }
}
