//! Cocos projects: their sprites, materials and lists of assets.

mod engine_shapes;
pub mod fixture;
mod generate;
mod listing;
mod new_materials;
mod opening;
mod pictures;
mod random;
mod runs;
mod saving;
mod sprites;
mod window;
