//! The `.meta` file beside each asset: its UUID, and how a picture is imported.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::{
    AssetKind, Filter, Generation, ProjectProblem, Region, Sampling, Treatment, Wrap, json_number, parse_json,
};
use crate::source::{Diagnostic, Files, SourceFile, builtin, disk, paths};

/// By a picture's Type in 3.x, the texture that Creator makes of it. The ids are hashes of fixed names.
const TEXTURES: [(&str, SubTexture); 4] = [
    ("texture", SubTexture { id: "6c48a", is_cube: false }),
    ("sprite-frame", SubTexture { id: "6c48a", is_cube: false }),
    ("normal map", SubTexture { id: "3c318", is_cube: false }),
    (CUBE_TYPE, SubTexture { id: "b47c0", is_cube: true }),
];
const CUBE_TYPE: &str = "texture cube";
const RECT_KEYS: [&str; 4] = ["trimX", "trimY", "width", "height"];
const UNTRIMMED_KEYS: [&str; 2] = ["rawWidth", "rawHeight"];

/// The sub-asset of a 3.x picture that a material can use, which it names as `UUID@id`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SubTexture<'a> {
    pub id: &'a str,
    pub is_cube: bool,
}

#[derive(Clone, Debug)]
pub struct Meta(pub(super) Value);

/// What a picture's `.meta` says of its sprite frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    pub region: Region,
    /// The size of the picture when Creator last imported it.
    pub picture_px: [u32; 2],
    /// The least alpha that is kept, if Creator finds the rectangle by itself.
    pub threshold: Option<u8>,
}

/// One of the sprite frames that a picture's or an atlas's `.meta` lists.
pub struct MetaFrame<'a> {
    pub uuid: &'a str,
    pub name: &'a str,
    /// The UUID of its picture.
    pub texture: Option<&'a str>,
    pub region: Region,
    /// The region's rectangle, unrounded.
    pub exact_rect: [f64; 4],
    pub is_packable: bool,
}

impl Meta {
    pub fn path_for(asset: &Path) -> PathBuf {
        paths::with_suffix(asset, ".meta")
    }

    /// Nothing if the asset has none.
    pub fn of(asset: &Path, files: &Files) -> Result<Option<Self>, Diagnostic> {
        let path = Self::path_for(asset);
        if builtin::name(asset).is_some() || !files.exists(&path) {
            return Ok(None);
        }
        Self::parse(&files.text(&path)?).map(Some)
    }

    /// The one that Creator sees, whatever is unsaved.
    pub fn on_disk(asset: &Path) -> Result<Option<Self>, Diagnostic> {
        let path = Self::path_for(asset);
        if !disk::exists(&path) {
            return Ok(None);
        }
        Self::parse(&disk::text(&path)?).map(Some)
    }

    fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        parse_json(file, |reason| ProjectProblem::UnreadableMeta { reason }).map(Self)
    }

    /// The `.meta` of a new asset, with a fresh UUID. Creator fills in the rest when it imports the asset.
    /// `sibling` is that of another asset of the kind in the same project, which tells the importer's version.
    pub fn new(kind: AssetKind, generation: Generation, sibling: Option<&Self>) -> Self {
        let (importer, usual_versions) = match kind {
            AssetKind::Effect => ("effect", ["1.0.25", "1.7.1"]),
            AssetKind::Material => ("material", ["1.0.3", "1.0.21"]),
            AssetKind::Image => ("image", ["2.3.4", "1.0.27"]),
            AssetKind::Atlas => ("sprite-atlas", ["1.2.4", "1.0.6"]),
            AssetKind::Clip => ("animation-clip", ["2.1.0", "2.0.3"]),
            AssetKind::Scene => ("scene", ["1.3.2", "1.1.50"]),
            AssetKind::Prefab => ("prefab", ["1.3.2", "1.1.50"]),
            AssetKind::Font => ("ttf-font", ["1.1.2", "1.0.1"]),
        };
        let version =
            sibling.filter(|sibling| sibling.generation() == generation).and_then(|sibling| sibling.0["ver"].as_str());
        let version = version.unwrap_or(usual_versions[generation as usize]);
        let uuid = uuid::Uuid::new_v4().to_string();
        let imported = |user_data: Value| {
            json!({
                "ver": version, "importer": importer, "imported": false, "uuid": uuid,
                "files": [], "subMetas": {}, "userData": user_data,
            })
        };
        Self(match (kind, generation) {
            (AssetKind::Image, Generation::Three) => imported(json!({"type": "texture"})),
            (_, Generation::Three) => imported(json!({})),
            (AssetKind::Image, Generation::Two) => json!({
                "ver": version, "uuid": uuid, "type": "raw", "wrapMode": "clamp", "filterMode": "bilinear",
                "premultiplyAlpha": false, "genMipmaps": false, "packable": false, "subMetas": {},
            }),
            (AssetKind::Effect, Generation::Two) => {
                json!({"ver": version, "uuid": uuid, "compiledShaders": [], "subMetas": {}})
            }
            (_, Generation::Two) => json!({"ver": version, "uuid": uuid, "dataAsSubAsset": null, "subMetas": {}}),
        })
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.0)
    }

    pub fn generation(&self) -> Generation {
        if self.0.get("userData").is_some() { Generation::Three } else { Generation::Two }
    }

    pub fn uuid(&self) -> Option<&str> {
        self.0["uuid"].as_str().filter(|uuid| !uuid.is_empty())
    }

    /// For the `.meta` of a new picture. 2.x has no cubes.
    pub fn import_as_cube(&mut self) {
        if let Some(settings) = self.0.get_mut("userData") {
            settings["type"] = CUBE_TYPE.into();
        }
    }

    /// For the `.meta` of a new picture: it is to be sampled so, with no mipmaps, and its pixels left as they are.
    pub fn import_as_texture(&mut self, name: &str, sampling: Sampling) {
        let (is_linear, repeats) = (sampling.mag == Filter::Linear, sampling.wrap[0] == Wrap::Repeat);
        if self.generation() == Generation::Two {
            self.0["filterMode"] = if is_linear { "bilinear" } else { "point" }.into();
            self.0["wrapMode"] = if repeats { "repeat" } else { "clamp" }.into();
            return;
        }
        let (id, uuid) = (TEXTURES[0].1.id, self.uuid().unwrap_or_default().to_owned());
        let (link, filter) = (format!("{uuid}@{id}"), if is_linear { "linear" } else { "nearest" });
        let wrap = if repeats { "repeat" } else { "clamp-to-edge" };
        self.0["subMetas"][id] = json!({
            "importer": "texture", "uuid": link, "displayName": name, "id": id, "name": "texture",
            "userData": {
                "wrapModeS": wrap, "wrapModeT": wrap, "minfilter": filter, "magfilter": filter, "mipfilter": "none",
                "anisotropy": 0, "isUuid": true, "imageUuidOrDatabaseUri": uuid, "visible": false,
            },
            "ver": "1.0.22", "imported": false, "files": [], "subMetas": {},
        });
        self.0["userData"] =
            json!({"type": "texture", "hasAlpha": true, "fixAlphaTransparencyArtifacts": false, "redirect": link});
    }

    /// The name and UUID of each sub-asset.
    pub(super) fn sub_assets(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sub_metas().filter_map(|(name, sub_meta)| Some((name, sub_meta["uuid"].as_str()?)))
    }

    /// The texture that a 3.x picture lists, or else the one that Creator will make as it imports it. A raw one has none.
    pub fn texture(&self) -> Option<SubTexture<'_>> {
        for (id, sub_meta) in self.0["subMetas"].as_object().into_iter().flatten() {
            match sub_meta["importer"].as_str() {
                Some("texture") => return Some(SubTexture { id, is_cube: false }),
                Some("erp-texture-cube") => return Some(SubTexture { id, is_cube: true }),
                _ => {}
            }
        }
        let stated = self.0["userData"]["type"].as_str().unwrap_or("texture");
        TEXTURES.into_iter().find(|(name, _)| *name == stated).map(|(_, texture)| texture)
    }

    pub fn treatment(&self) -> Treatment {
        let is_on = |key: &str| settings(&self.0)[key] == true;
        Treatment {
            flip: is_on("flipVertical"),
            bleed: is_on("fixAlphaTransparencyArtifacts"),
            premultiply: is_on("premultiplyAlpha"),
        }
    }

    /// Nothing if it says nothing of sampling.
    pub fn sampling(&self, size_px: [u32; 2]) -> Option<Sampling> {
        if self.generation() == Generation::Three {
            return self.0["subMetas"][self.texture()?.id].get("userData").map(sampling_in_3x);
        }
        // 2.x runs on WebGL 1, where only sides that are powers of two can repeat or have mipmaps.
        let is_power_of_two = size_px.iter().all(|side| side.is_power_of_two());
        let filter = filter(self.0.get("filterMode")?);
        Some(Sampling {
            min: filter,
            mag: filter,
            mip: (is_power_of_two && self.0["genMipmaps"] == true).then_some(Filter::Linear),
            wrap: [if is_power_of_two { wrap(&self.0["wrapMode"]) } else { Wrap::Clamp }; 2],
        })
    }

    /// Whether the engine may move the picture into its dynamic atlas. 2.x says it of the picture, 3.x of the frame.
    pub fn is_packable(&self) -> bool {
        self.0["packable"] != false && self.frames().all(|(_, frame)| frame["packable"] != false)
    }

    /// Nothing for a picture that is not imported as a sprite frame.
    pub fn trim(&self) -> Option<Trim> {
        let (_, frame) = self.frames().next()?;
        let threshold = json_number(&frame["trimThreshold"]).unwrap_or(1.0) as u8;
        Some(Trim {
            region: region(frame),
            picture_px: numbers(frame, UNTRIMMED_KEYS).map(|side| side as u32),
            threshold: (frame["trimType"] == "auto").then_some(threshold),
        })
    }

    pub fn sprite_frames(&self) -> Vec<MetaFrame<'_>> {
        let mut frames = Vec::new();
        for (name, sub_meta) in self.sub_metas() {
            let frame = settings(sub_meta);
            if let Some(uuid) = sub_meta["uuid"].as_str()
                && frame.get("trimX").is_some()
            {
                frames.push(MetaFrame {
                    uuid,
                    name,
                    texture: frame["imageUuidOrDatabaseUri"].as_str().or(frame["rawTextureUuid"].as_str()),
                    region: region(frame),
                    exact_rect: numbers(frame, RECT_KEYS),
                    is_packable: frame["packable"] != false,
                });
            }
        }
        frames
    }

    /// For the `.meta` of a `.rt`: its size, and how it is sampled.
    pub fn render_texture(&self) -> ([u32; 2], Sampling) {
        let texture = settings(&self.0);
        let size_px = numbers(texture, ["width", "height"]).map(|side| (side as u32).max(1));
        (size_px, Sampling { mip: None, ..sampling_in_3x(texture) })
    }

    pub(super) fn borders_by_frame(&self) -> HashMap<&str, [f32; 4]> {
        self.frames().map(|(name, frame)| (name, borders(frame))).collect()
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = (&str, &Value)> {
        let named = self.sub_metas().map(|(name, sub_meta)| (name, settings(sub_meta)));
        named.filter(|(_, frame)| frame.get("trimX").is_some())
    }

    fn sub_metas(&self) -> impl Iterator<Item = (&str, &Value)> {
        let sub_metas = self.0["subMetas"].as_object().into_iter().flatten();
        sub_metas.map(|(key, sub_meta)| (sub_meta["name"].as_str().unwrap_or(key), sub_meta))
    }
}

/// 3.x keeps under `userData` what 2.x keeps at the top.
fn settings(meta: &Value) -> &Value {
    meta.get("userData").unwrap_or(meta)
}

fn filter(value: &Value) -> Filter {
    if value == "nearest" || value == "point" { Filter::Nearest } else { Filter::Linear }
}

fn wrap(value: &Value) -> Wrap {
    match value.as_str() {
        Some("repeat") => Wrap::Repeat,
        Some("mirrored-repeat") => Wrap::Mirror,
        _ => Wrap::Clamp,
    }
}

fn sampling_in_3x(texture: &Value) -> Sampling {
    Sampling {
        min: filter(&texture["minfilter"]),
        mag: filter(&texture["magfilter"]),
        mip: texture.get("mipfilter").filter(|mip| *mip != "none").map(filter),
        wrap: ["wrapModeS", "wrapModeT"].map(|key| texture.get(key).map_or(Wrap::Repeat, wrap)),
    }
}

fn numbers<const COUNT: usize>(object: &Value, keys: [&str; COUNT]) -> [f64; COUNT] {
    keys.map(|key| json_number(&object[key]).unwrap_or(0.0))
}

fn region(frame: &Value) -> Region {
    let (untrimmed, offset) = (numbers(frame, UNTRIMMED_KEYS), numbers(frame, ["offsetX", "offsetY"]));
    let region = Region::trimmed(numbers(frame, RECT_KEYS), frame["rotated"] == true, untrimmed, offset);
    Region { borders: borders(frame), ..region }
}

fn borders(frame: &Value) -> [f32; 4] {
    numbers(frame, ["borderLeft", "borderTop", "borderRight", "borderBottom"]).map(|side| side as f32)
}
