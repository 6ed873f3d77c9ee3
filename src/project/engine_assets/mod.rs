//! The assets that come with Creator. A project names them by UUID, and has no file for them.

mod properties;
mod three;
mod two;

pub use properties::is_engine_property;

use super::{AssetKind, Generation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineAsset {
    pub kind: AssetKind,
    pub generation: Generation,
    /// As Creator lists it. A picture has one name in both generations.
    pub name: &'static str,
}

type Table = (AssetKind, Generation, &'static [(&'static str, &'static str)]);

const TABLES: [Table; 7] = [
    (AssetKind::Effect, Generation::Three, three::EFFECTS),
    (AssetKind::Material, Generation::Three, three::MATERIALS),
    (AssetKind::Image, Generation::Three, three::PICTURES),
    (AssetKind::Effect, Generation::Two, two::EFFECTS),
    (AssetKind::Material, Generation::Two, two::MATERIALS),
    (AssetKind::Image, Generation::Two, two::TEXTURES),
    (AssetKind::Image, Generation::Two, two::FRAMES),
];

impl EngineAsset {
    /// The one with this UUID, or that holds this texture or sprite frame.
    pub fn find(uuid: &str) -> Option<Self> {
        let uuid = uuid.split('@').next().unwrap_or(uuid);
        for (kind, generation, assets) in TABLES {
            if let Some((_, name)) = assets.iter().find(|(known, _)| known.eq_ignore_ascii_case(uuid)) {
                return Some(Self { kind, generation, name });
            }
        }
        None
    }

    /// The UUID of the 3.x asset of the same kind and name. That of a picture still needs its `@` and sub-asset.
    pub fn uuid_in_3x(self) -> Option<&'static str> {
        let (.., assets) = TABLES.iter().find(|table| (table.0, table.1) == (self.kind, Generation::Three))?;
        assets.iter().find(|(_, name)| *name == self.name).map(|(uuid, _)| *uuid)
    }
}
