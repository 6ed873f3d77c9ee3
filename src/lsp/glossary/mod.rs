//! What we say of the names that an author does not declare.

pub mod engine;
pub mod glsl;
pub mod header;
