//! The effect library.
