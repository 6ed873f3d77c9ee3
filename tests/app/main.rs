//! Every test that goes through the public interface, in one binary, because linking is slow.
#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

mod check;
mod chinese;
mod cli;
mod clips;
mod convert;
#[cfg(windows)]
mod direct3d;
mod draw_list;
mod driver;
mod export;
mod fix;
mod formats;
mod frames;
mod grid;
mod hazards;
mod in_scenes;
mod keeping;
mod labels;
mod library;
mod live;
mod long_effects;
mod lowering;
mod lsp;
mod migrate;
mod new_effect;
mod on_sprite;
mod period;
mod platforms;
mod ports;
mod probe;
mod problems;
mod project;
mod recipes;
mod robustness;
mod stacks;
mod support;
mod window;
mod workspace;
