//! The four file formats, against the engine's pictures.
