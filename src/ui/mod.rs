//! The window. It holds no logic that the command line needs.
//!
//! Panels draw from the [`Session`], edit its document, and send it [`Command`]s; `app` lays them out and
//! carries the commands out. Slow work is a `job`.
mod app;
mod canvas;
mod clock;
mod command;
mod command_widgets;
mod convert;
mod debugger;
mod derived;
mod desktop;

mod editor_link;
mod export;
mod fix;

mod graphics;
mod grid;
mod hazards;
mod inspector;

mod job;
mod launch;
mod layering;
mod library;
mod menus;
mod meshes;
mod new_effect;
mod notices;
mod overlay;
mod pacer;
mod preferences;
mod presets;
mod problem;
mod problem_list;
mod project;

mod recovery;
mod saving;
mod scene;
mod session;
mod settings;
mod source;
mod still;

mod surface;
mod theme;
mod thumbnails;
mod timeline;
mod used_by;
mod viewport;
mod widgets;
mod window;

pub use app::App;
pub use command::Command;
pub use launch::Launch;
pub use session::Session;
pub use window::run;
