//! A `.scene`, `.prefab` or `.fire` as a tree of nodes, with its prefabs expanded and its Widgets run. It reads no
//! picture and compiles nothing, and it never writes.

mod assets;
mod components;
mod entries;
mod expand;
mod look_alikes;
mod matrix;
mod node;
mod overrides;
mod problem;
mod tree;
mod widget;

pub use assets::{Assets, FrameAsset, RenderTexture};
pub use components::{Camera, Content, LabelFields, Mask, MaskShape, Renderer, SizeMode, SpriteFields, Undrawn};
pub use expand::{MAX_BYTES, MAX_DEPTH, MAX_NODES};
pub use matrix::Matrix;
pub use node::Node;
pub use problem::{NodesProblem, at_uuid};
pub use tree::{Tree, is_scene_path};
