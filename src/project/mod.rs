//! A Cocos project's version and its assets, as plain data. Knows nothing of effects or the GPU.

mod assets;
mod atlas;
mod json;
mod meta;
mod natural;
mod sampling;
mod uuids;
mod version;
mod watch;

pub use assets::{Asset, AssetKind, IMAGE_EXTENSIONS, Listing, Scope};
pub use atlas::{Atlas, Region};
pub use json::{json_number, parse_json};
pub use meta::{Meta, Trim};
pub use sampling::{Filter, Sampling, Treatment, Wrap};
pub use uuids::{Uuids, uuid_of};
pub use version::{Version, root_of, version_in_meta, version_of_project};
pub use watch::{ProjectWatch, Update};
