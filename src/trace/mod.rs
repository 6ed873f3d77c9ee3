//! What a fragment program computes, read from the device: the values at a pixel, one value over the picture, and the
//! results that GLSL leaves undefined. Knows nothing of files or egui.
//!
//! Each of these adds code to a copy of the program and draws the copy with the shot's own mesh, uniforms and textures.
//! What varies from one question to the next is a uniform, so a copy is compiled once.

mod code;
mod constants;
mod dependence;
mod guards;
mod layers;
mod listing;
mod notes;
mod patch;
mod problem;
mod reader;
mod readying;
mod sequence;
mod show;
mod spots;
mod steps;
mod successor;
mod tiles;
mod undefined;
mod variables;

pub use code::{Code, is_authors, span_of};
pub use dependence::{Dependence, dependences};
pub use guards::Undefined;
pub use listing::{Line, Listing};
pub use notes::{Number, Site, SiteKind};
pub use problem::TraceProblem;
pub use reader::{PassReading, Reader, Seen};
pub use sequence::{Assigned, Sequence};
pub use show::{Survey, Surveyor, showing};
pub use spots::{Spot, Wanted};
pub use steps::Steps;
pub use tiles::Outcome;
pub use undefined::{Detector, Marks};
