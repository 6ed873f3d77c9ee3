//! Why a Sprite will be white, black or missing.

use super::Switches;
use crate::material::{Breakage, layer_key};
use crate::source::{Diagnostic, problems};
use crate::words::{Text, text};

problems! {
    pub enum SpriteProblem {
        StandInSampler { name: String } = "no-sprite" => text!(sprite_stand_in, name),
        ReadSwitchedOff { name: String, switches: Switches } = "no-sprite" => text!(sprite_switched_off, name),
        UnsetUniform { name: String, breakage: Breakage } = "unset-uniform" => {
            text!(sprite_unset_uniform, name, outcome = outcome(*breakage))
        },
        StoppedClock { name: String } = "unset-uniform" => text!(sprite_stopped_clock, name),
        ZeroDefault { name: String, breakage: Breakage } = "unset-uniform" => {
            text!(sprite_zero_default, name, outcome = outcome(*breakage))
        },
        BoolUniform { name: String } = "uniform-type" => text!(sprite_bool_uniform, name),
        BoolValue { name: String } = "uniform-type" => text!(sprite_bool_value, name),
        IntUniform { name: String } = "uniform-type" => text!(sprite_int_uniform, name),
        NoBlending = "no-blend" => text!(sprite_no_blending),
        FreshVariant { error: Text } = "variant" => text!(sprite_fresh_variant, error),
        ChosenVariant { owner: String, error: Text, switches: Switches } = "variant" => {
            text!(sprite_chosen_variant, owner, error)
        },
        FixedScreen { size: String } = "fixed-size" => text!(sprite_fixed_screen, size),
    }
}

impl SpriteProblem {
    /// The macros that cure it, where the fault is in the values and not in the effect.
    pub fn switches(diagnostic: &Diagnostic) -> Option<&Switches> {
        match diagnostic.problem()? {
            Self::ReadSwitchedOff { switches, .. } | Self::ChosenVariant { switches, .. } => Some(switches),
            _ => None,
        }
    }

    /// `USE_TEXTURE = true`, for each.
    pub fn settings(switches: &Switches) -> Vec<String> {
        switches.iter().map(|(name, value)| format!("{name} = {}", serde_json::json!(value))).collect()
    }
}

fn outcome(breakage: Breakage) -> Text {
    match breakage {
        Breakage::Empty => text!(sprite_outcome_empty),
        Breakage::Undefined => text!(sprite_outcome_undefined),
        Breakage::Flat => text!(sprite_outcome_flat),
    }
}

/// With its macros named as a stack names those of a layer.
pub(super) fn in_layer(fault: Diagnostic, place: usize) -> Diagnostic {
    let Some(mut problem) = fault.problem::<SpriteProblem>().cloned() else { return fault };
    if let SpriteProblem::ReadSwitchedOff { switches, .. } | SpriteProblem::ChosenVariant { switches, .. } =
        &mut problem
    {
        *switches = switches.drain(..).map(|(name, value)| (layer_key(place, &name), value)).collect();
    }
    fault.restated(problem)
}
