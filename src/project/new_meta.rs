//! The `.meta` that an older project's asset gets in Creator 3.8. Its UUID stays, so that scenes still find it.

use serde_json::{Value, json};

use super::{AssetKind, Filter, Generation, Meta, Sampling, Wrap};

/// The ids that 3.x gives a picture's sub-assets.
const TEXTURE: &str = "6c48a";
const SPRITE_FRAME: &str = "f9941";

/// What a sprite frame's settings are called in both generations.
#[rustfmt::skip]
const FRAME_KEYS: [&str; 15] = [
    "trimType", "trimThreshold", "rotated", "offsetX", "offsetY", "trimX", "trimY", "width", "height", "rawWidth",
    "rawHeight", "borderTop", "borderBottom", "borderLeft", "borderRight",
];

impl Meta {
    /// How a 3.x material names the texture of the 2.x picture with this UUID.
    pub fn texture_link(uuid: &str) -> String {
        format!("{uuid}@{TEXTURE}")
    }

    /// With 3.8's version, or Creator would upgrade the new text a second time.
    pub fn for_new(&self, kind: AssetKind) -> Self {
        let mut new = Self::new(kind, Generation::Three, None);
        new.0["uuid"] = self.0["uuid"].clone();
        if self.0["userData"].is_object() {
            new.0["userData"] = self.0["userData"].clone();
        }
        new
    }

    pub fn for_new_chunk(&self) -> Self {
        let mut new = self.for_new(AssetKind::Effect);
        (new.0["importer"], new.0["ver"]) = ("effect-header".into(), "1.0.7".into());
        new
    }

    /// For a picture of 2.x, which keeps the sampling that it was drawn with.
    pub fn for_new_picture(&self, name: &str, size_px: [u32; 2]) -> Self {
        let mut new = self.for_new(AssetKind::Image);
        let sampling = self.sampling(size_px).unwrap_or(Sampling::linear(Wrap::Clamp));
        new.import_as_texture(name, sampling);
        let texture = &mut new.0["subMetas"][TEXTURE]["userData"];
        if sampling.wrap[0] == Wrap::Mirror {
            (texture["wrapModeS"], texture["wrapModeT"]) = ("mirrored-repeat".into(), "mirrored-repeat".into());
        }
        if sampling.mip == Some(Filter::Linear) {
            texture["mipfilter"] = "linear".into();
        }
        let Some((_, frame)) = self.frames().next() else { return new };
        let uuid = self.uuid().unwrap_or_default();
        let mut settings = json!({
            "packable": !self.was_kept_from_atlas(), "isUuid": true, "imageUuidOrDatabaseUri": Self::texture_link(uuid),
            "atlasUuid": "",
        });
        for key in FRAME_KEYS.into_iter().filter(|key| frame[*key] != Value::Null) {
            settings[key] = frame[key].clone();
        }
        new.0["subMetas"][SPRITE_FRAME] = json!({
            "importer": "sprite-frame", "uuid": format!("{uuid}@{SPRITE_FRAME}"), "displayName": name,
            "id": SPRITE_FRAME, "name": "spriteFrame", "userData": settings,
            "ver": "1.0.12", "imported": false, "files": [], "subMetas": {},
        });
        new.0["userData"]["type"] = "sprite-frame".into();
        new
    }

    /// Whether 2.x left this sprite out of the dynamic atlas, where 3.8 would pack it unless told not to.
    /// 2.x packs only what is clamped and not premultiplied; 3.8 looks at neither.
    pub fn was_kept_from_atlas(&self) -> bool {
        let is_unusual = !self.is_packable() || self.asks_to_repeat() || self.treatment().premultiply;
        self.generation() == Generation::Two && self.frames().next().is_some() && is_unusual
    }

    /// Of a 2.x picture, whatever its size allowed.
    pub fn asks_to_repeat(&self) -> bool {
        self.0["wrapMode"].as_str().is_some_and(|mode| mode != "clamp")
    }
}
