//! Previews Cocos Creator shader effects on a sprite. `docs/architecture.md` is the map.
#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "tests set up their own files"))]

pub mod check;
pub mod cli;
pub mod convert;
pub mod document;
pub mod effect;
pub mod estimate;
pub mod export;
pub mod fix;
pub mod frame;
pub mod game;
pub mod glsl;
pub mod grid;
pub mod label;
pub mod live;
pub mod lower;
pub mod lsp;
pub mod material;
pub mod nodes;
pub mod period;
pub mod project;
pub mod recipe;
pub mod render;
pub mod scene;
pub mod shader;
pub mod source;
pub mod stack;
pub mod stage;
pub mod trace;
pub mod ui;
pub mod words;
pub mod world;
