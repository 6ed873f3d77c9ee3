//! Why something was not cured.

use std::path::PathBuf;

use crate::source::edit::Overlap;
use crate::source::{Diagnostic, paths, problems};
use crate::words::{Text, text};

problems! {
    pub enum FixProblem {
        Builtin = "fix" => text!(fix_builtin),
        MergedStack = "fix" => text!(fix_merged_stack),
        RectangleUniform { uniform: String } = "atlas" => text!(fix_rectangle_uniform, uniform),
        NotForSprites = "scope" => text!(fix_not_for_sprites),
        UnprovedLowering = "fix" => text!(lower_unproved),
        NoDevice = "fix" => text!(fix_no_device),
        /// It keeps the code of the fault that stopped the drawing.
        CannotDraw { code: &'static str, reason: Text } = code => text!(fix_cannot_draw, reason),
        NotCured { code: &'static str, reason: Reason } = code => text!(fix_not_cured, reason = reason.text()),
        Offered { code: &'static str, reason: Reason } = code => text!(fix_offered, reason = reason.text()),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// A script, Shadertoy code or a 2.1 effect.
    OldFormat,
    /// Nothing in the code is of a kind that the cure rewrites.
    NothingToRewrite,
    /// The entry function is the engine's.
    EngineEntry,
    UnknownBlending,
    /// A `__VERSION__` guard leaves WebGL 1 nothing to draw.
    BlankOnWebgl1,
    /// The rewritten effect has an error.
    Breaks(Diagnostic),
    /// The hazard is still seen after the rewrite.
    Remains(Text),
    ChangesPicture,
    /// The quad can grow only with a property.
    NoReach,
    /// The picture changes under a setting, such as `USE_GLOW = true`.
    ChangesVariant(String),
    /// The effect has no period, so a wrapped clock makes it start again.
    Restarts {
        minutes: u32,
    },
    /// The node's alpha does more than fade the effect, and would stop doing it.
    OpacityIsData,
    /// The author's script already gives the effect its rectangle in the atlas.
    ScriptSetsRectangle {
        uniform: String,
        script: PathBuf,
    },
    /// These properties do not fit beside the other values of each sprite.
    TooManyValues(Vec<String>),
}

impl Reason {
    pub fn text(&self) -> Text {
        match self {
            Self::OldFormat => text!(fix_old_format),
            Self::NothingToRewrite => text!(fix_nothing_to_rewrite),
            Self::EngineEntry => text!(fix_engine_entry),
            Self::BlankOnWebgl1 => text!(lower_blank_on_webgl1),
            Self::UnknownBlending => text!(fix_unknown_blending),
            Self::Breaks(fault) => text!(fix_breaks, error = fault.message()),
            Self::Remains(symptom) => text!(fix_remains, symptom),
            Self::NoReach => text!(flaw_no_reach),
            Self::ChangesPicture => text!(fix_changes_picture),
            Self::ChangesVariant(setting) => text!(fix_changes_variant, setting),
            Self::Restarts { minutes } => text!(fix_restarts, minutes),
            Self::OpacityIsData => text!(fix_opacity_is_data),
            Self::ScriptSetsRectangle { uniform, script } => {
                text!(fix_script_sets_rectangle, uniform, script = paths::shown(script))
            }
            Self::TooManyValues(names) => text!(fix_too_many_values, names),
        }
    }
}

impl From<Diagnostic> for Reason {
    fn from(fault: Diagnostic) -> Self {
        Self::Breaks(fault)
    }
}

impl From<Overlap> for Reason {
    fn from(overlap: Overlap) -> Self {
        Self::Breaks(overlap.into())
    }
}
