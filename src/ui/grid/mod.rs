//! Many sprites by many looks, in the viewport's place.

mod board;
mod choices;
mod export;
mod line_menu;
mod painter;
mod toolbar;
mod zoom;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{Ui, UiBuilder};

use self::choices::{Change, Choices};
use self::export::Form;
use self::painter::Painter;
use self::zoom::Zoom;
use super::export::{Answer, Running, form_dialog};
use super::viewport::messages;
use super::{Command, Session};
use crate::document::presets::Known;
use crate::grid::{Follower, Grid, Loader, snapshots};
use crate::words::tr;

pub struct GridView {
    choices: Choices,
    /// Answers of dialogs and of other threads come this way.
    changes: (Sender<Change>, Receiver<Change>),
    /// Only while the grid is on show, since it holds every sprite.
    shown: Option<Shown>,
    has_been_shown: bool,
    zoom: Zoom,
    /// While it is being asked for.
    snapshot_name: Option<String>,
    /// Kept once closed, for the choices that carry over to the next export.
    form: Option<Form>,
    is_exporting: bool,
}

struct Shown {
    follower: Follower,
    grid: Option<Arc<Grid>>,
    painter: Painter,
}

impl Default for GridView {
    fn default() -> Self {
        Self {
            choices: Choices::default(),
            changes: channel(),
            shown: None,
            has_been_shown: false,
            zoom: Zoom::default(),
            snapshot_name: None,
            form: None,
            is_exporting: false,
        }
    }
}

impl GridView {
    pub fn is_on(&self) -> bool {
        self.shown.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.follower.is_loading())
    }

    pub fn toggle(&mut self, session: &mut Session) {
        if self.shown.take().is_some() {
            self.form = None;
            return;
        }
        self.load_afresh(session);
        if !std::mem::replace(&mut self.has_been_shown, true) {
            self.add_snapshots(session);
        }
    }

    fn load_afresh(&mut self, session: &Session) {
        let (loader, ctx) = (Loader::new(session.workspace.clone(), session.gpu.clone()), session.ctx.clone());
        let follower = Follower::start(loader, move || ctx.request_repaint());
        self.shown = Some(Shown { follower, grid: None, painter: Painter::default() });
        self.choices.order_again();
    }

    /// Sprites, folders of them, and looks.
    pub fn add(&self, session: &mut Session, paths: Vec<PathBuf>) {
        choices::add(session, self.changes.0.clone(), paths);
    }

    fn add_snapshots(&self, session: &mut Session) {
        let home = session.home.clone();
        self.change_later(session, move || Change::AddLooks(snapshots::list(&home)));
    }

    fn change(&self, session: &Session, change: Change) {
        choices::send(session, &self.changes.0, change);
    }

    fn change_later(&self, session: &mut Session, work: impl FnOnce() -> Change + Send + 'static) {
        let changes = self.changes.0.clone();
        session.spawn(work, move |session, change| choices::send(session, &changes, change));
    }

    /// Whether a command is the grid's alone, in which case it has been carried out.
    pub fn takes(&mut self, command: &Command, session: &mut Session) -> bool {
        match command {
            _ if !self.is_on() => return false,
            Command::Fit => self.zoom.fit(),
            Command::ActualSize => self.zoom.actual_size(),
            Command::ZoomIn => self.zoom.step_in(),
            Command::ZoomOut => self.zoom.step_out(),
            Command::ChooseSprite => self.choose_sprites(session),
            Command::Export => self.begin_export(session),
            Command::Reload => {
                self.load_afresh(session);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn grid(&self) -> Option<Arc<Grid>> {
        self.shown.as_ref()?.grid.clone()
    }

    fn begin_export(&mut self, session: &mut Session) {
        let Some(grid) = self.grid().filter(|grid| !grid.series.is_empty()) else { return };
        self.form = Some(Form::new(session, grid, self.form.take()));
        self.is_exporting = true;
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session, presets: &[Known], running: &Running) {
        self.update(session);
        self.toolbar_ui(ui, session, presets);
        session.notices.remarks_ui(ui, &mut session.commands);
        let area = ui.available_rect_before_wrap();
        let mut inside = ui.new_child(UiBuilder::new().id_salt("grid").max_rect(area));
        inside.set_clip_rect(area);
        session.screen.surround(&inside, area, egui::Rect::NOTHING);
        self.board_ui(&mut inside, session);
        messages::successes_ui(&mut inside, area, session);
        messages::drop_hint_ui(&inside, area, tr!(grid_drop_hint));
        self.snapshot_dialog_ui(ui.ctx(), session);
        if self.is_exporting
            && let Some(form) = &mut self.form
            && let Some(answer) = form_dialog(form, ui.ctx(), session)
        {
            self.is_exporting = false;
            if answer == Answer::Export {
                form.export(session, running);
            }
        }
    }

    fn update(&mut self, session: &mut Session) {
        for change in self.changes.1.try_iter() {
            self.choices.apply(change, session);
        }
        let Some(shown) = &mut self.shown else { return };
        if let Some(grid) = shown.follower.poll() {
            shown.grid = Some(Arc::new(grid));
        }
        if let Some(order) = self.choices.new_order(session) {
            shown.follower.order(order);
        }
    }
}
