//! The window. It holds no logic that the command line needs.
//!
//! Panels draw from the [`Session`], edit its document, and send it [`Command`]s; `app` lays them out and
//! `actions` carries the commands out.

mod actions;
mod app;
mod canvas;
mod clock;
mod command;
mod convert;
mod desktop;
mod dialogs;
mod export;
mod file_dialogs;
mod graphics;
mod hazards;
mod inspector;

mod launch;
mod library;
mod menus;
mod notices;
mod pacer;
mod preferences;
mod presets;
mod problem;
mod problem_list;
mod project;
mod question;
mod recovery;
mod saving;
mod session;
mod settings;
mod source;
mod sprite_choice;
mod surface;
mod theme;
mod thumbnails;
mod timeline;
mod viewport;
mod widgets;

pub use app::App;
pub use command::Command;
pub use launch::{Launch, run};
pub use session::Session;
