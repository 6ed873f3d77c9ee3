//! Follows the unsaved text of an editor.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};

use super::pacer::repaint_once;
use super::{Command, Session};
use crate::live::EditorMessage;
use crate::source::paths;

pub struct EditorLink(Receiver<EditorMessage>);

impl EditorLink {
    /// Once the input ends, every file reads as it is saved.
    pub fn new(input: impl Read + Send + 'static, ctx: egui::Context) -> Self {
        let (outbox, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut unsaved = HashSet::new();
            let pass_on = |message| {
                outbox.send(message).ok();
                repaint_once(&ctx);
            };
            for line in BufReader::new(input).lines().map_while(Result::ok) {
                let Ok(message) = serde_json::from_str(&line) else { continue };
                if let EditorMessage::Text { path, .. } = &message {
                    unsaved.insert(path.clone());
                }
                pass_on(message);
            }
            for path in unsaved {
                pass_on(EditorMessage::Text { path, text: None });
            }
        });
        Self(messages)
    }

    pub fn update(&self, session: &mut Session) {
        let mut has_changed = false;
        for message in self.0.try_iter() {
            match message {
                EditorMessage::Text { path, text } => {
                    match text {
                        Some(text) => session.workspace.set_unsaved(&path, &text),
                        None => session.workspace.clear_unsaved(&path),
                    }
                    has_changed = true;
                }
                EditorMessage::Open(path) => {
                    session.ctx.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
                    session.ctx.send_viewport_cmd(egui::ViewportCommand::Focus);
                    // A preset of this effect stays, with its values.
                    if paths::identity(&path) != paths::identity(&session.document.preset.effect) {
                        session.send(Command::Open(path));
                    }
                }
            }
        }
        if has_changed {
            session.preview.reload();
        }
    }
}
