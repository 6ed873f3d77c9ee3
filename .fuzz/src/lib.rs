//! What each fuzz target feeds its bytes to.

pub mod targets;
