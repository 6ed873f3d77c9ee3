//! A Cocos project's version and its assets, as plain data. Knows nothing of effects or the GPU.

mod animation;
mod assets;
mod atlas;
mod engine_assets;
mod frame_list;
mod json;
mod kind;
mod mentions;
mod meta;
mod natural;
mod new_meta;
mod problem;
mod region;
mod sampling;
mod timing;
mod uuids;
mod version;
mod watch;

pub use assets::{Asset, Listing, Scope};
pub use atlas::Atlas;
pub use engine_assets::{EngineAsset, is_engine_property};
pub use frame_list::{FrameList, FrameSource};
pub use json::{json_keys, json_number, parse_json};
pub use kind::{AssetKind, FONT_EXTENSIONS, IMAGE_EXTENSIONS, SCENE_EXTENSIONS};
pub use mentions::Mentions;
pub use meta::{Meta, MetaFrame, Trim};
pub use problem::ProjectProblem;
pub use region::Region;
pub use sampling::{Filter, Sampling, Treatment, Wrap};
pub use timing::Timing;
pub use uuids::{Uuids, uuid_of};
pub use version::{Generation, Version, root_of, version_in_meta, version_of_project};
pub use watch::{ProjectWatch, Update};
