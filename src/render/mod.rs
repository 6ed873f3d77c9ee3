//! Draws a list of draws off screen, and reads it back. Knows nothing of sprites, presets, files or egui.

mod adapter;
mod backdrop;
mod backend;
mod bands;
mod bindings;
mod blending;
mod cuts;
mod draw;
mod earlier;
mod engine_values;
mod frame;
mod gpu;
mod gradual;
mod mesh;
mod pace;
mod pipeline;
mod problem;
mod readback;
mod second_device;
mod stencil;
mod target;
mod textures;
mod wgsl;

pub use backend::Backend;
pub use cuts::Cut;
pub use frame::{Camera, Draw, DrawMaterial, DrawSource, Earlier, Frame, Inset, Step, TextureSource};
pub use gpu::Gpu;
pub use gradual::Gradual;
pub use mesh::Mesh;
pub use problem::RenderProblem;
pub use readback::{PendingPicture, Picture};
pub use second_device::SecondDevice;
pub use stencil::Stencil;
pub use target::{Target, TargetKind};
