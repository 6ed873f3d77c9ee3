//! The ways in which a running game differs from the editor, as values that change what is drawn.

use super::atlas;
use crate::document;
use crate::material::Material;
use crate::scene::Scene;
use crate::shader::Options;
use crate::source::Diagnostic;
use crate::stage::{Color, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hazard {
    Atlas,
    Uptime,
    Precision,
    Opacity,
}

/// One form that a hazard takes. Conditions of different hazards can be applied one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Packed,
    PackedRotated,
    AfterHour,
    AfterDay,
    Phone,
    PhoneAfterMinutes,
    HalfOpacity,
    /// The last step of a fade. At exactly zero the engine skips the node, whatever its effect does.
    AlmostZeroOpacity,
}

impl Hazard {
    pub const ALL: [Self; 4] = [Self::Atlas, Self::Uptime, Self::Precision, Self::Opacity];

    pub fn code(self) -> &'static str {
        match self {
            Self::Atlas => "atlas",
            Self::Uptime => "uptime",
            Self::Precision => "precision",
            Self::Opacity => "opacity",
        }
    }

    /// The milder one first.
    pub fn conditions(self) -> [Condition; 2] {
        match self {
            Self::Atlas => [Condition::Packed, Condition::PackedRotated],
            Self::Uptime => [Condition::AfterHour, Condition::AfterDay],
            Self::Precision => [Condition::Phone, Condition::PhoneAfterMinutes],
            Self::Opacity => [Condition::HalfOpacity, Condition::AlmostZeroOpacity],
        }
    }

    pub fn cause(self) -> &'static str {
        match self {
            Self::Atlas => "The game packs sprites into an atlas, where UVs no longer run from 0 to 1.",
            Self::Uptime => "The clock keeps growing, and a large float has no digits left for small steps.",
            Self::Precision => {
                "Phones do mediump and lowp arithmetic in 16 bits: three digits, and nothing past 65504."
            }
            Self::Opacity => "The node's opacity arrives as the alpha of a_color, and only the effect can apply it.",
        }
    }

    pub fn cure(self) -> &'static str {
        match self {
            Self::Atlas => {
                "Turn Packable off on the image and keep it out of atlases, or pass in the frame's rectangle and remap the UV."
            }
            Self::Uptime => "Wrap the time before it meets a UV, as in uv + fract(cc_time.x * speed).",
            Self::Precision => "Use precision highp float, or declare times, UVs and large numbers highp.",
            Self::Opacity => {
                "Multiply the result by the vertex colour once, with blending on; if blendSrc is one, multiply rgb by its alpha too."
            }
        }
    }
}

impl Condition {
    pub fn hazard(self) -> Hazard {
        match self {
            Self::Packed | Self::PackedRotated => Hazard::Atlas,
            Self::AfterHour | Self::AfterDay => Hazard::Uptime,
            Self::Phone | Self::PhoneAfterMinutes => Hazard::Precision,
            Self::HalfOpacity | Self::AlmostZeroOpacity => Hazard::Opacity,
        }
    }

    /// The slow part, which packs or compiles. Of the material, only the macros matter.
    pub fn scene(self, scene: &Scene, material: &Material) -> Result<Scene, Diagnostic> {
        let mut scene = scene.clone();
        match self.hazard() {
            Hazard::Atlas => scene.sprite = atlas::pack(&scene.sprite, self == Self::PackedRotated),
            Hazard::Precision => {
                scene.programs = document::compile(
                    &scene.effect,
                    material,
                    Options { half_precision: true, ..Options::default() },
                    &scene.workspace.cache(),
                )
                .map_err(|mut faults| faults.swap_remove(0))?;
            }
            Hazard::Uptime | Hazard::Opacity => {}
        }
        Ok(scene)
    }

    pub fn stage(self, stage: &Stage) -> Stage {
        let Color([red, green, blue, opacity]) = stage.node_color();
        let opacity = match self {
            Self::HalfOpacity => opacity.div_ceil(2),
            Self::AlmostZeroOpacity => opacity.min(1),
            _ => return stage.clone(),
        };
        Stage { color: Some(Color([red, green, blue, opacity])), ..stage.clone() }
    }

    pub fn time_secs(self, time_secs: f64) -> f64 {
        time_secs
            + match self {
                Self::PhoneAfterMinutes => 600.0,
                Self::AfterHour => 3600.0,
                Self::AfterDay => 86_400.0,
                _ => 0.0,
            }
    }
}
