//! Pictures, animations, scripts and checked conversions. Knows nothing of egui.

pub mod conversion;
