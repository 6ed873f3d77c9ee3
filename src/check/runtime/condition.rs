//! The ways in which a running game differs from the editor, as values that change what is drawn.

use crate::document;
use crate::material::Material;
use crate::scene::Scene;
use crate::shader::Options;
use crate::source::Diagnostic;
use crate::stage::{Atlases, Color, Slot, Stage};
use crate::words::{Text, text};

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

    pub fn cause(self) -> Text {
        match self {
            Self::Atlas => text!(check_atlas_cause),
            Self::Uptime => text!(check_uptime_cause),
            Self::Precision => {
                text!(check_precision_cause)
            }
            Self::Opacity => text!(check_opacity_cause),
        }
    }

    pub fn cure(self) -> Text {
        match self {
            Self::Atlas => {
                text!(check_atlas_cure)
            }
            Self::Uptime => text!(check_uptime_cure),
            Self::Precision => text!(check_precision_cure),
            Self::Opacity => {
                text!(check_opacity_cure)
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
            Hazard::Atlas => {
                let slot = if self == Self::Packed { Slot::Early } else { Slot::LateRotated };
                scene.sprite = scene.workspace.cache::<Atlases>().pack(&scene.sprite, slot);
            }
            Hazard::Precision => {
                let mut programs = document::compile(
                    &scene.effect,
                    &Material { technique: scene.technique, ..material.clone() },
                    Options { half_precision: true, ..Options::default() },
                    &scene.workspace.cache(),
                )
                .map_err(|mut faults| faults.swap_remove(0))?;
                for ((_, rounded), (_, exact)) in programs.iter_mut().zip(&scene.programs) {
                    if let Some(rounded) = std::sync::Arc::get_mut(rounded) {
                        rounded.merged_from.clone_from(&exact.merged_from);
                    }
                }
                scene.programs = programs;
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
