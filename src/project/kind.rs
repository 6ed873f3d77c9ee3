//! The kinds of asset that spritefx opens.

use std::path::Path;

use crate::source::paths;

pub const IMAGE_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "bmp", "tga"];
pub const SCENE_EXTENSIONS: [&str; 3] = ["scene", "prefab", "fire"];
pub const FONT_EXTENSIONS: [&str; 5] = ["fnt", "labelatlas", "ttf", "otf", "ttc"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AssetKind {
    Material,
    Effect,
    Image,
    Atlas,
    Clip,
    Scene,
    Prefab,
    Font,
}

impl AssetKind {
    pub fn of(path: &Path) -> Option<Self> {
        match paths::extension(path).as_str() {
            "mtl" => Some(Self::Material),
            "effect" => Some(Self::Effect),
            "plist" => Some(Self::Atlas),
            "anim" => Some(Self::Clip),
            "scene" | "fire" => Some(Self::Scene),
            "prefab" => Some(Self::Prefab),
            extension if FONT_EXTENSIONS.contains(&extension) => Some(Self::Font),
            extension => IMAGE_EXTENSIONS.contains(&extension).then_some(Self::Image),
        }
    }
}
