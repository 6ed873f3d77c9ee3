//! The presets of the open effect: one click switches.

mod store;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{Align, Frame, Layout, Panel, Ui};
pub use store::Known;

use super::dialogs::Dialog;
use super::thumbnails::Subject;
use super::viewport::Compare;
use super::widgets::{Icon, empty_state, padded, primary_button, text_button, tile, tile_grid};
use super::{Command, Session};
use crate::words::tr;

#[derive(Default)]
pub struct Presets {
    known: Vec<Known>,
    /// The count of loads, whether the window had the focus, and the open project, when the folders were last read.
    looked_at: (u64, bool, Option<PathBuf>),
    found: Option<Receiver<Vec<Known>>>,
}

/// Where a new preset of this name goes.
pub fn path_for(session: &Session, name: &str) -> PathBuf {
    let folder = store::natural_folder(session).unwrap_or_else(|| store::personal_folder(session));
    folder.join(store::file_name(&session.document.preset.effect, name))
}

/// Whether a new preset goes to the folder that the user may choose.
pub fn goes_to_personal_folder(session: &Session) -> bool {
    store::natural_folder(session).is_none()
}

impl Presets {
    pub fn known(&self) -> &[Known] {
        &self.known
    }

    /// Looks again after each load, which follows every open and save, and on coming back from another program.
    pub fn update(&mut self, session: &mut Session) {
        if let Some(known) = self.found.as_ref().and_then(|found| found.try_recv().ok()) {
            known.iter().for_each(|known| session.thumbnails.refresh(&known.path));
            (self.known, self.found) = (known, None);
        }
        let now = (session.loads, session.ctx.input(|input| input.focused), session.project.clone());
        if self.found.is_some() || std::mem::replace(&mut self.looked_at, now.clone()) == now {
            return;
        }
        let effect = session.document.preset.effect.clone();
        let (folders, (sender, receiver)) = (store::folders(session), channel());
        let (had_any, ctx) = (!self.known.is_empty(), session.ctx.clone());
        self.found = Some(receiver);
        std::thread::spawn(move || {
            let found = store::find(&effect, &folders);
            let needs_repaint = had_any || !found.is_empty();
            sender.send(found).ok();
            if needs_repaint {
                ctx.request_repaint();
            }
        });
    }

    pub fn look_again(&mut self) {
        (self.looked_at.0, self.found) = (0, None);
    }

    pub fn is_looking(&self) -> bool {
        self.found.is_some()
    }

    pub fn ui(&self, ui: &mut Ui, session: &mut Session, compare: &mut Compare, dialog: &mut Option<Dialog>) {
        if self.known.is_empty() {
            let hint = tr!(presets_none_hint);
            return empty_state(ui, Icon::Bookmark, tr!(presets_no_presets_yet), hint, |ui| {
                if primary_button(ui, Command::NewPreset.label()).clicked() {
                    session.send(Command::NewPreset);
                }
            });
        }
        Panel::bottom("new preset").frame(Frame::NONE).show(ui, |ui| {
            if padded(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
                    text_button(ui, Icon::BookmarkPlus, Command::NewPreset.label())
                })
                .inner
            })
            .clicked()
            {
                session.send(Command::NewPreset);
            }
        });
        tile_grid(ui, self.known.len(), |ui, index, rect| {
            let Known { name, path } = &self.known[index];
            let (response, picture) = tile(ui, rect, path, name, session.document.path() == path);
            session.thumbnails.show(ui, picture, Subject { path, stage: None, time_secs: None });
            response.context_menu(|ui| {
                if ui.button(tr!(presets_compare_with_this)).clicked() {
                    compare.against(path.clone());
                }
                if ui.button(tr!(presets_rename)).clicked() {
                    *dialog = Some(Dialog::RenamePreset(path.clone(), name.clone()));
                }
                if ui.button(tr!(presets_delete)).clicked() {
                    *dialog = Some(Dialog::DeletePreset(path.clone()));
                }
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
