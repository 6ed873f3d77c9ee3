//! The presets of the open effect: one click switches.

use std::path::PathBuf;

use egui::{Frame, Panel, Ui};

use super::job::{AFTER_LOAD_SECS, Job};
use super::thumbnails::Subject;
use super::widgets::{Icon, empty_state, padded, primary_button, tile, tile_grid, wide_button};
use super::{Command, Session};
use crate::document::presets::{self, Known};
use crate::words::tr;

#[derive(Default)]
pub struct Presets {
    known: Vec<Known>,
    /// When the folders were last read.
    looked_at: Option<Occasion>,
    loads: u64,
    search: Job<Vec<Known>>,
}

/// What changes with every open, and on coming back from another program.
#[derive(PartialEq)]
struct Occasion {
    document: PathBuf,
    has_focus: bool,
    project: Option<PathBuf>,
}

impl Presets {
    pub fn known(&self) -> &[Known] {
        &self.known
    }

    pub fn update(&mut self, session: &mut Session) {
        match self.search.take() {
            Some(Ok(found)) => {
                for known in &found {
                    session.thumbnails.refresh(&known.path);
                }
                self.known = found;
            }
            Some(Err(bug)) => session.report(&bug),
            None => {}
        }
        let has_focus = session.ctx.input(|input| input.focused);
        let document = session.document.path().to_owned();
        let now = Some(Occasion { document, has_focus, project: session.project.clone() });
        if self.looked_at != now {
            self.search.schedule(&session.workers, 0.0);
        } else if self.loads != session.loads {
            self.search.schedule(&session.workers, AFTER_LOAD_SECS);
        }
        (self.looked_at, self.loads) = (now, session.loads);
        if self.search.is_due(&session.workers) {
            let (effect, folders) = (session.document.preset.effect.clone(), session.preset_places().folders());
            self.search.start(&session.workers, move || presets::find(&effect, &folders));
        }
    }

    pub fn look_again(&mut self) {
        self.looked_at = None;
        self.search.cancel();
    }

    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        if self.known.is_empty() {
            let hint = tr!(presets_none_hint);
            return empty_state(ui, Icon::Bookmark, tr!(presets_no_presets_yet), hint, |ui| {
                if primary_button(ui, Command::NewPreset.label()).clicked() {
                    session.send(Command::NewPreset);
                }
            });
        }
        Panel::bottom("new preset").frame(Frame::NONE).show(ui, |ui| {
            if padded(ui, |ui| wide_button(ui, Icon::BookmarkPlus, Command::NewPreset.label())).clicked() {
                session.send(Command::NewPreset);
            }
        });
        tile_grid(ui, self.known.len(), |ui, index, rect| {
            let Known { name, path } = &self.known[index];
            let (response, picture) = tile(ui, rect, path, name, session.document.path() == path);
            session.thumbnails.show(ui, picture, Subject { path, stage: None, time_secs: None });
            response.context_menu(|ui| {
                Command::CompareWith(path.clone()).menu_item(ui, session, None);
                Command::RenamePreset(self.known[index].clone()).menu_item(ui, session, None);
                Command::DeletePreset(path.clone()).menu_item(ui, session, None);
                if ui.button(tr!(window_open_its_folder)).clicked() {
                    session.reveal(path);
                }
            });
            if response.on_hover_text(path.display().to_string()).clicked() && session.document.path() != path {
                session.send(Command::Open(path.clone()));
            }
        });
    }
}
