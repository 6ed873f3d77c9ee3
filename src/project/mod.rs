//! A Cocos project's version and its assets, as plain data. Knows nothing of effects or the GPU.

mod version;

pub use version::{Version, root_of, version_in_meta, version_of_project};
