//! Creator's rules and run-time hazards. Knows nothing of egui.

pub mod runtime;
