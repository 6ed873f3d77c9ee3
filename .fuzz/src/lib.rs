//! The product's readers, without the window and the GPU, which would take most of the build.

#[path = "../../src/effect/mod.rs"]
pub mod effect;
#[path = "../../src/glsl/mod.rs"]
pub mod glsl;
#[path = "../../src/material/mod.rs"]
pub mod material;
#[path = "../../src/project/mod.rs"]
pub mod project;
#[path = "../../src/shader/mod.rs"]
pub mod shader;
#[path = "../../src/source/mod.rs"]
pub mod source;
#[path = "../../src/stage/mod.rs"]
pub mod stage;

pub mod targets;
