//! The effect library, as live thumbnails on the present sprite.

mod chinese;
mod copy;

use std::path::PathBuf;

pub use chinese::translated;
pub use copy::new_from;
use egui::{Align, Frame, Layout, Panel, Ui};

use super::language::tr;
use super::thumbnails::Subject;
use super::widgets::{Icon, padded, text_button, tile, tile_grid};
use super::{Command, Session};
use crate::source::builtin;
use crate::stage::Stage;

/// Thumbnails move at this rate, to leave the device to the viewport.
const THUMBNAIL_FPS: f64 = 20.0;

pub struct Library {
    entries: Vec<Entry>,
}

struct Entry {
    path: PathBuf,
    english: (&'static str, &'static str),
    chinese: (&'static str, &'static str),
}

/// The library effect that a text is, or began as a copy of: it still opens with that one's title and description.
pub fn original_of(text: &str) -> Option<PathBuf> {
    let own = heading(text);
    builtin::effects().find(|name| heading_of_builtin(name) == own).map(builtin::path)
}

fn heading_of_builtin(name: &str) -> (&'static str, &'static str) {
    heading(builtin::file(name).and_then(|file| file.contents_utf8()).unwrap_or_default())
}

fn heading(text: &str) -> (&str, &str) {
    let mut lines = text.lines().map(|line| line.trim_start_matches('/').trim());
    (lines.next().unwrap_or_default(), lines.next().unwrap_or_default())
}

impl Default for Library {
    fn default() -> Self {
        let entry = |name: &'static str| {
            let english = heading_of_builtin(name);
            let chinese = chinese::EFFECTS
                .iter()
                .find(|(own, ..)| *own == name)
                .map_or(english, |(_, title, about)| (*title, *about));
            Entry { path: builtin::path(name), english, chinese }
        };
        let mut entries: Vec<Entry> = builtin::effects().map(entry).collect();
        // The rainbow comes first and its variants last, so that the first screen shows the library's range.
        entries.sort_by_key(|entry| {
            (entry.english.0 != "Color Rotate", entry.english.0.starts_with("Color Rotate"), entry.english.0)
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
                    let button = ui
                        .with_layout(Layout::top_down_justified(Align::Center), |ui| {
                            text_button(ui, Icon::CopyPlus, command.label())
                        })
                        .inner;
                    if button
                        .on_hover_text(tr(
                            "Copies this effect and its textures to a folder of yours, to edit and ship.",
                            "把此效果及其纹理复制到你的文件夹，以便修改和发布。",
                        ))
                        .clicked()
                    {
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
            let Entry { path, english, chinese } = &self.entries[index];
            let (title, about) = *tr(english, chinese);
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
