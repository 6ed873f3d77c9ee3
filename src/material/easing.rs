//! How a value moves from one keyframe to the next.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Ease {
    #[default]
    Linear,
    In,
    Out,
    InOut,
    /// Stays put, then jumps.
    Hold,
}

impl Ease {
    pub const ALL: [Self; 5] = [Self::Linear, Self::In, Self::Out, Self::InOut, Self::Hold];

    /// How far the value has moved when `progress` of the time has passed, both from 0 to 1.
    pub fn apply(self, progress: f64) -> f64 {
        match self {
            Self::Linear => progress,
            Self::In => progress * progress,
            Self::Out => progress * (2.0 - progress),
            Self::InOut => progress * progress * (3.0 - 2.0 * progress),
            Self::Hold => 0.0,
        }
    }
}
