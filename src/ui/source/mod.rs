//! The effect's source, to read. Developers edit it in their own editor.

mod defaults;
mod editor;
mod highlight;
mod line;

use std::path::PathBuf;
use std::sync::Arc;

pub use defaults::make_defaults;
pub use editor::open_at;
use egui::{ScrollArea, Ui, vec2};

use self::line::{GUTTER_WIDTH, LINE_HEIGHT, ShownLine};
use super::debugger::{COST_WIDTH, Debugger};
use super::widgets::{Icon, choice};
use super::{Command, Session};
use crate::document::stack_path;
use crate::source::{Diagnostic, SourceFile, Span, builtin, paths};
use crate::words::tr;
use crate::{effect, glsl};

/// Where in the panel the chosen line is brought.
#[derive(Clone, Copy, PartialEq)]
enum Scroll {
    ToTop,
    ToMiddle,
}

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
    /// The file of the problem that was last clicked, which may be a scene's and so none of the effect's.
    revealed: Option<Arc<SourceFile>>,
    line: usize,
    scroll: Option<Scroll>,
    /// The file and line of the first fault, as last seen.
    first_fault: Option<(PathBuf, usize)>,
}

impl Source {
    pub fn reveal(&mut self, span: &Span) {
        (self.view, self.line) = (View::Include(span.file.path.clone()), span.line());
        self.scroll = Some(Scroll::ToMiddle);
        (self.revealed, self.shown) = (Some(span.file.clone()), None);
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
        if self.scroll.is_none()
            && let Some((path, line)) = place
        {
            self.view = if path == shown_effect(session) { View::Effect } else { View::Include(path) };
            (self.line, self.scroll) = (line, Some(Scroll::ToMiddle));
        }
    }

    /// Laid out from the right.
    pub fn toolbar_ui(&mut self, ui: &mut Ui, session: &mut Session) {
        Command::OpenInEditor.icon_button(ui, session, Icon::ExternalLink, false);
        Command::MakeDefaults.icon_button(ui, session, Icon::FileCheck, false);
        let effect = &shown_effect(session);
        let mut views = vec![(View::Effect, paths::file_name(effect))];
        for file in includes(session).iter().chain(&self.revealed) {
            let view = View::Include(file.path.clone());
            if file.path != *effect && views.iter().all(|(listed, _)| *listed != view) {
                views.push((view, paths::file_name(&file.path)));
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

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, problems: &[Diagnostic], debugger: &mut Debugger) {
        self.follow_first_fault(session);
        if !self.shown.as_ref().is_some_and(|(view, loads, _)| *view == self.view && *loads == session.loads) {
            self.revealed.take_if(|file| self.view != View::Include(file.path.clone()));
            let file = text_of(&self.view, session).or_else(|| self.revealed.clone());
            self.shown = file.map(|file| (self.view.clone(), session.loads, file));
        }
        let Some((_, _, file)) = self.shown.clone() else { return };
        let mut area = ScrollArea::both().id_salt(&file.path).auto_shrink(false);
        if let Some(scroll) = self.scroll.take() {
            let above = if scroll == Scroll::ToMiddle { ui.available_height() / 2.0 } else { 2.0 * LINE_HEIGHT };
            area = area.vertical_scroll_offset((self.line as f32 * LINE_HEIGHT - above).max(0.0));
        }
        let gutter = if debugger.is_on() { GUTTER_WIDTH + COST_WIDTH } else { GUTTER_WIDTH };
        let mut lines = debugger.lines(&file);
        area.show_rows(ui, LINE_HEIGHT, file.line_count(), |ui, rows| {
            for line in rows.map(|row| row + 1) {
                let problem = problems.iter().find(|problem| problem.is_at_line(&file.path, line));
                let shown = ShownLine { file: &file, line, problem, is_chosen: self.line == line, gutter };
                let response = shown.ui(ui, lines.as_mut());
                if response.clicked() {
                    self.line = line;
                }
                if response.double_clicked() && !matches!(self.view, View::Expanded(..)) {
                    session.send(Command::OpenInEditor);
                }
            }
        });
        if let Some(lines) = lines {
            lines.finish();
        }
        if let Some(entry) = debugger.take_entry() {
            self.reveal(&entry);
            self.scroll = Some(Scroll::ToTop);
            ui.ctx().request_repaint();
        }
    }
}

/// For a stack, the merged effect. Its layers are listed as includes are.
fn shown_effect(session: &Session) -> PathBuf {
    let preset = &session.document.preset;
    if preset.is_stack() { stack_path(&preset.effect) } else { preset.effect.clone() }
}

/// The effects that are drawn, and the author's files that their programs came from.
fn includes(session: &Session) -> Vec<Arc<SourceFile>> {
    let effects = match session.preview.latest() {
        Some(latest) if latest.request.preset.is_stack() => latest.own_effects(),
        _ => Vec::from_iter(session.effect()),
    };
    let mut files: Vec<Arc<SourceFile>> = Vec::new();
    for effect in &effects {
        if !files.iter().any(|known| known.path == effect.file.path) {
            files.push(effect.file.clone());
        }
    }
    let units = effects.into_iter().flat_map(|effect| effect.units());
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
