//! The components that decide what a node draws, in one form for both engines.

use std::sync::Arc;

use serde_json::Value;

use super::entries::{class, color, is_enabled, is_script, number, numbers, uuid};
use crate::effect::state::{Factor, Named};
use crate::project::{EngineAsset, Generation};
use crate::stage::{Color, Fill, FillType, SpriteType};
use crate::words::{Text, text};

/// The engine clamps an ellipse's corners to this.
const SEGMENTS: [f64; 2] = [3.0, 10_000.0];
/// 3.8.5 never hands a sprite stencil its saved threshold.
const STENCIL_THRESHOLD_IN_3X: f64 = 0.5;
const NORMAL_FACTORS: [Factor; 2] = [Factor::SrcAlpha, Factor::OneMinusSrcAlpha];

#[derive(Clone, Debug)]
pub struct Renderer {
    pub is_enabled: bool,
    /// The UUID of its custom material, in lower case.
    pub material: Option<String>,
    /// Whether the built-in material turns it grey.
    pub is_grey: bool,
    /// In 2.x, the node's, and opaque.
    pub color: Color,
    /// Source and destination, unless they are the usual ones.
    pub blend: Option<[Factor; 2]>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Sprite(SpriteFields),
    Label(LabelFields),
    /// The node's `undrawn` says what.
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct SpriteFields {
    /// The frame's UUID, in lower case.
    pub frame: Option<String>,
    pub sprite_type: SpriteType,
    pub fill: Fill,
    pub trims: bool,
    pub size_mode: SizeMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SizeMode {
    #[default]
    Custom,
    Trimmed,
    Raw,
}

/// As they are saved.
#[derive(Clone, Debug)]
pub struct LabelFields {
    pub label: Arc<Value>,
    /// The node's enabled `cc.LabelOutline` and `cc.LabelShadow`.
    pub decorations: Vec<Arc<Value>>,
}

#[derive(Clone, Debug)]
pub struct Mask {
    pub shape: MaskShape,
    pub is_inverted: bool,
}

#[derive(Clone, Debug)]
pub enum MaskShape {
    Rect,
    Ellipse {
        segments: usize,
    },
    /// Passes where the alpha is at least `threshold`.
    Sprite {
        sprite: SpriteFields,
        threshold: f64,
    },
}

#[derive(Clone, Debug)]
pub struct Camera {
    /// The layers that it sees.
    pub visibility: u32,
    pub is_orthographic: bool,
    /// The UUID of the render texture that it draws into.
    pub target: Option<String>,
    /// Half the height that it sees.
    pub half_height: f64,
    /// Its part of the target, as shares of it: left, bottom, width and height.
    pub viewport: [f64; 4],
    pub clear_color: Option<Color>,
    /// A lower one draws earlier.
    pub priority: f64,
}

/// What a node holds that spritefx does not draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Undrawn {
    Spine,
    DragonBones,
    Particles,
    Graphics,
    RichText,
    TiledMap,
    Streak,
    Model,
    Embedded,
    /// A user's own kind of renderer.
    ScriptedRenderer,
    /// What a camera draws into a render texture, unless it looks straight at the nodes' plane without perspective.
    CameraView,
    Skew,
    Sorting,
    PostProcess,
    Script,
    /// What cannot be found or read.
    Lost,
}

impl Renderer {
    /// The first among a node's components.
    pub(super) fn among(components: &[Arc<Value>], node: &Value, generation: Generation) -> Option<Self> {
        let (component, content) = components.iter().find_map(|component| {
            let content = match class(component) {
                "cc.Sprite" => Content::Sprite(SpriteFields::read(component)),
                "cc.Label" => Content::Label(LabelFields::read(component, components)),
                "cc.Mask" => return None,
                _ if has_material(component) => Content::Other,
                _ => return None,
            };
            Some((component, content))
        })?;
        let mut material = uuid(&component["_customMaterial"]).or_else(|| uuid(&component["_materials"][0]));
        let built_in = material.as_deref().and_then(EngineAsset::find);
        if built_in.is_some() {
            material = None;
        }
        // Creator 2.0 keeps grey as a Sprite's `_state`.
        let is_grey = component["_useGrayscale"] == true
            || component["_state"] == 1
            || built_in.is_some_and(|asset| asset.name.contains("gray"));
        let color = match generation {
            Generation::Three => color(&component["_color"]),
            Generation::Two => {
                let [red, green, blue, _] = color(&node["_color"]).0;
                Color([red, green, blue, 255])
            }
        };
        let [source, destination] = ["_srcBlendFactor", "_dstBlendFactor"].map(|key| Factor::read(&component[key]));
        let factors = [source.unwrap_or(NORMAL_FACTORS[0]), destination.unwrap_or(NORMAL_FACTORS[1])];
        let blend = (factors != NORMAL_FACTORS).then_some(factors);
        Some(Self { is_enabled: is_enabled(component), material, is_grey, color, blend, content })
    }
}

fn has_material(component: &Value) -> bool {
    component.get("_customMaterial").is_some() || component.get("_materials").is_some()
}

impl SpriteFields {
    fn read(component: &Value) -> Self {
        let choice = |key: &str, default: f64| number(&component[key], default) as u8;
        Self {
            frame: uuid(&component["_spriteFrame"]),
            sprite_type: match choice("_type", 0.0) {
                1 => SpriteType::Sliced,
                2 => SpriteType::Tiled,
                3 => SpriteType::Filled,
                _ => SpriteType::Simple,
            },
            fill: Fill {
                fill_type: match choice("_fillType", 0.0) {
                    1 => FillType::Vertical,
                    2 => FillType::Radial,
                    _ => FillType::Horizontal,
                },
                start: number(&component["_fillStart"], 0.0),
                range: number(&component["_fillRange"], 0.0),
                center: numbers(&component["_fillCenter"], ["x", "y"], 0.0),
                ..Fill::default()
            },
            trims: component["_isTrimmedMode"] != false,
            size_mode: match choice("_sizeMode", 1.0) {
                1 => SizeMode::Trimmed,
                2 => SizeMode::Raw,
                _ => SizeMode::Custom,
            },
        }
    }
}

impl LabelFields {
    fn read(label: &Arc<Value>, components: &[Arc<Value>]) -> Self {
        let decorates =
            |other: &&Arc<Value>| matches!(class(other), "cc.LabelOutline" | "cc.LabelShadow") && is_enabled(other);
        Self { label: label.clone(), decorations: components.iter().filter(decorates).cloned().collect() }
    }
}

impl Mask {
    /// Nothing if it does not clip. `sprite` is the node's own.
    pub(super) fn read(component: &Value, sprite: Option<&SpriteFields>, generation: Generation) -> Option<Self> {
        let shape = match (number(&component["_type"], 0.0) as u8, generation) {
            (0, _) => MaskShape::Rect,
            (1, _) => {
                let segments = number(&component["_segments"], 64.0).clamp(SEGMENTS[0], SEGMENTS[1]);
                MaskShape::Ellipse { segments: segments as usize }
            }
            (2, Generation::Two) => {
                let frame = Some(uuid(&component["_spriteFrame"])?);
                let sprite = SpriteFields { frame, trims: true, ..SpriteFields::default() };
                MaskShape::Sprite { sprite, threshold: number(&component["_N$alphaThreshold"], 0.1) }
            }
            (3, Generation::Three) => {
                // Before 3.6 the frame was the Mask's own. The editor moves it to a Sprite as it opens the file.
                let own =
                    SpriteFields { frame: uuid(&component["_spriteFrame"]), trims: true, ..SpriteFields::default() };
                let sprite = sprite.into_iter().chain([&own]).find(|sprite| sprite.frame.is_some())?.clone();
                MaskShape::Sprite { sprite, threshold: STENCIL_THRESHOLD_IN_3X }
            }
            _ => return None,
        };
        Some(Self { shape, is_inverted: component["_inverted"] == true || component["_N$inverted"] == true })
    }
}

impl MaskShape {
    /// The least alpha that passes.
    pub fn threshold(&self) -> f64 {
        if let Self::Sprite { threshold, .. } = self { *threshold } else { 0.0 }
    }
}

impl Camera {
    pub(super) fn read(component: &Value, generation: Generation) -> Self {
        const CLEARS_COLOR: i64 = 1;
        let mask = if generation == Generation::Two { "_cullingMask" } else { "_visibility" };
        let clears = number(&component["_clearFlags"], 7.0) as i64 & CLEARS_COLOR != 0;
        Self {
            // JavaScript's bitwise operators leave a mask signed or unsigned.
            visibility: number(&component[mask], -1.0) as i64 as u32,
            is_orthographic: generation == Generation::Two || component["_projection"] == 0,
            target: uuid(&component["_targetTexture"]),
            half_height: number(&component["_orthoHeight"], 10.0),
            viewport: [("x", 0.0), ("y", 0.0), ("width", 1.0), ("height", 1.0)]
                .map(|(key, usual)| number(&component["_rect"][key], usual)),
            clear_color: clears.then(|| color(&component["_color"])),
            priority: number(&component["_priority"], 0.0),
        }
    }
}

impl Undrawn {
    pub(super) fn of(component: &Value) -> Option<Self> {
        Some(match class(component) {
            "sp.Skeleton" => Self::Spine,
            "dragonBones.ArmatureDisplay" => Self::DragonBones,
            "cc.ParticleSystem" | "cc.ParticleSystem2D" | "cc.ParticleSystem3D" => Self::Particles,
            "cc.Graphics" => Self::Graphics,
            "cc.RichText" => Self::RichText,
            "cc.TiledMap" | "cc.TiledLayer" => Self::TiledMap,
            "cc.MotionStreak" | "cc.Line" => Self::Streak,
            "cc.MeshRenderer"
            | "cc.SkinnedMeshRenderer"
            | "cc.SkinnedMeshBatchRenderer"
            | "cc.Model"
            | "cc.SkinningModel"
            | "cc.BatchedSkinningModel"
            | "cc.Terrain"
            | "cc.Billboard"
            | "cc.SpriteRenderer" => Self::Model,
            "cc.VideoPlayer" | "cc.WebView" => Self::Embedded,
            "cc.UISkew" if numbers(&component["_skew"], ["x", "y"], 0.0) != [0.0; 2] => Self::Skew,
            "cc.Sorting2D" => Self::Sorting,
            "cc.PostProcess" => Self::PostProcess,
            "cc.Sprite" | "cc.Label" | "cc.Mask" | "cc.UIStaticBatch" => return None,
            _ if has_material(component) => Self::ScriptedRenderer,
            _ if is_script(component) => Self::Script,
            _ => return None,
        })
    }

    /// Whether the engine draws it among the Sprites. A Graphics is empty until a script draws in it.
    pub fn is_drawn_by_engine(self) -> bool {
        matches!(
            self,
            Self::Spine
                | Self::DragonBones
                | Self::Particles
                | Self::RichText
                | Self::TiledMap
                | Self::Streak
                | Self::ScriptedRenderer
        )
    }

    pub fn name(self) -> Text {
        match self {
            Self::Spine => text!(nodes_spine),
            Self::DragonBones => text!(nodes_dragon_bones),
            Self::Particles => text!(nodes_particles),
            Self::Graphics => text!(nodes_graphics),
            Self::RichText => text!(nodes_rich_text),
            Self::TiledMap => text!(nodes_tiled_map),
            Self::Streak => text!(nodes_streak),
            Self::Model => text!(nodes_model),
            Self::Embedded => text!(nodes_embedded),
            Self::ScriptedRenderer => text!(nodes_scripted_renderer),
            Self::CameraView => text!(nodes_camera_view),
            Self::Skew => text!(nodes_skew),
            Self::Sorting => text!(nodes_sorting),
            Self::PostProcess => text!(nodes_post_process),
            Self::Script => text!(nodes_script),
            Self::Lost => text!(nodes_lost),
        }
    }
}
