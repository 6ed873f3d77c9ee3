//! The effect library, as live thumbnails on the present sprite.

mod copy;
mod words;

use std::path::PathBuf;

pub use copy::new_from;
use egui::{Frame, Panel, Ui};
pub use words::controls_of;

use super::thumbnails::Subject;
use super::widgets::{Icon, padded, tile, tile_grid, wide_button};
use super::{Command, Session};
use crate::document::library::Heading;
use crate::source::builtin;
use crate::stage::Stage;
use crate::words::tr;

/// Thumbnails move at this rate, to leave the device to the viewport.
const THUMBNAIL_FPS: f64 = 20.0;

pub struct Library {
    entries: Vec<Entry>,
}

struct Entry {
    path: PathBuf,
    heading: Heading<'static>,
}

impl Default for Library {
    fn default() -> Self {
        let entry = |name| Entry { path: builtin::path(name), heading: Heading::of_builtin(name) };
        let mut entries: Vec<Entry> = builtin::effects().map(entry).collect();
        // The rainbow comes first and its variants last, so that the first screen shows the library's range.
        entries.sort_by_key(|entry| {
            let title = entry.heading.title;
            (title != "Color Rotate", title.starts_with("Color Rotate"), title)
        });
        Self { entries }
    }
}

impl Library {
    pub fn ui(&self, ui: &mut Ui, session: &mut Session) {
        let effect = session.document.preset.effect.clone();
        if builtin::name(&effect).is_some() {
            Panel::bottom("new from this").frame(Frame::NONE).show(ui, |ui| {
                padded(ui, |ui| {
                    let command = Command::NewFrom(effect.clone());
                    let button = wide_button(ui, Icon::CopyPlus, command.label());
                    if button.on_hover_text(tr!(gallery_new_from_tip)).clicked() {
                        session.send(command);
                    }
                });
            });
        }
        let stage = Stage {
            size: None,
            canvas: None,
            margin: None,
            position: None,
            backdrop: None,
            time: None,
            blend: None,
            loop_secs: None,
            color: None,
            background: None,
            ..session.stage_to_share()
        };
        let time_secs = Some((session.clock.time_secs * THUMBNAIL_FPS).floor() / THUMBNAIL_FPS);
        session.needs_clock = true;
        tile_grid(ui, self.entries.len(), |ui, index, rect| {
            let Entry { path, heading } = &self.entries[index];
            let (title, about) = (words::translated(heading.title), words::translated(heading.description));
            let (response, picture) = tile(ui, rect, path, title, *path == effect);
            // The document's own picture comes first.
            if session.loads > 0 {
                session.thumbnails.show(ui, picture, Subject { path, stage: Some(&stage), time_secs });
            }
            response.context_menu(|ui| Command::NewFrom(path.clone()).menu_item(ui, session, None));
            if response.on_hover_text(format!("{title}\n{about}")).clicked() {
                session.send(Command::Open(path.clone()));
            }
        });
    }
}
