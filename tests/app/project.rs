//! Projects, materials and sprites.
