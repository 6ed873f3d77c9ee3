//! Starts the window, and keeps it told of the unsaved text on its standard input.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};

use super::ServerProblem;
use super::buffers::Buffers;
use crate::live::EditorMessage;
use crate::source::{Diagnostic, reason_of};

pub const COMMAND: &str = "spritefx.preview";

pub struct Preview {
    program: PathBuf,
    chunks: Option<PathBuf>,
    /// When it is dropped the window stays, and follows the saved files.
    window: Option<(Child, Sender<EditorMessage>)>,
}

impl Preview {
    pub fn new(program: PathBuf, chunks: Option<PathBuf>) -> Self {
        Self { program, chunks, window: None }
    }

    /// In the window that is already open, if there is one.
    pub fn open(&mut self, effect: &Path, buffers: &Buffers) -> Result<(), Diagnostic> {
        if let Some(outbox) = self.outbox() {
            outbox.send(EditorMessage::Open(effect.into())).ok();
            return Ok(());
        }
        let mut command = Command::new(&self.program);
        command.arg(effect).arg("--follow-editor");
        if let Some(chunks) = &self.chunks {
            command.arg("--chunks").arg(chunks);
        }
        // Our standard output is the protocol's, and the window may outlive the pipe of our errors.
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = spawned.map_err(|error| ServerProblem::NoPreview { reason: reason_of(&error) }.error())?;
        let (outbox, messages) = mpsc::channel();
        if let Some(input) = child.stdin.take() {
            // On a thread, so that a window which is not reading holds nothing up.
            std::thread::spawn(move || forward(&messages, input));
        }
        self.window = Some((child, outbox));
        for buffer in &buffers.open {
            self.follow(&buffer.file.path, Some(&buffer.file.text));
        }
        Ok(())
    }

    /// With no text, the file has been closed.
    pub fn follow(&mut self, path: &Path, text: Option<&str>) {
        if let Some(outbox) = self.outbox() {
            outbox.send(EditorMessage::Text { path: path.into(), text: text.map(str::to_owned) }).ok();
        }
    }

    fn outbox(&mut self) -> Option<&Sender<EditorMessage>> {
        self.window.take_if(|(child, _)| !matches!(child.try_wait(), Ok(None)));
        self.window.as_ref().map(|(_, outbox)| outbox)
    }
}

fn forward(messages: &Receiver<EditorMessage>, mut window: impl Write) -> std::io::Result<()> {
    for message in messages {
        let mut line = serde_json::to_vec(&message)?;
        line.push(b'\n');
        window.write_all(&line)?;
    }
    Ok(())
}
