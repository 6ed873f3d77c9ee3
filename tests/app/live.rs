//! Reloading, on real files.
