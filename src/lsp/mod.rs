//! The language server. It needs no device, and knows nothing of egui.
//!
//! One thread keeps the editor's [`buffers`] and answers requests, each from a [`view`] of one buffer. Another, the
//! [`checker`], finds the problems.

mod actions;
mod buffers;
mod checker;
mod colors;
mod completion;
mod definition;
mod describe;
mod glossary;
mod header;
mod hover;
mod includers;
mod macro_words;
mod names;
mod outline;
mod positions;
mod preview;
mod problem;
mod publisher;
mod rename;
mod server;
mod setters;
mod signatures;
mod view;

use std::path::PathBuf;

pub use problem::ServerProblem;
pub use server::serve;

use crate::words::Language;

pub struct Options {
    /// Wins over the client's locale.
    pub language: Option<Language>,
    /// The chunk folder of a Creator install.
    pub chunks: Option<PathBuf>,
    /// Where our own chunks are written, for an editor to open.
    pub chunk_copies: PathBuf,
    /// What is started for the preview.
    pub program: PathBuf,
}
