//! Faults that the editor shows too, but only on some sprites or after a while. The code suggests one, and drawing decides.

mod clipped;
mod double_alpha;
mod wrap;

pub use clipped::reach_share;
pub use double_alpha::times_alpha_applies;
pub use wrap::{runs_off, scrolls};

use super::followed::Followed;
use super::probe::Probe;
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, problems};
use crate::words::text;

problems! {
    pub enum FlawProblem {
        DoubleAlpha = "double-alpha" => text!(flaw_double_alpha),
        Wrap { name: String } = "wrap" => text!(flaw_wrap, name),
        Clipped = "clipped" => text!(flaw_clipped),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    DoubleAlpha,
    Wrap,
    Clipped,
}

impl Flaw {
    pub const ALL: [Self; 3] = [Self::DoubleAlpha, Self::Wrap, Self::Clipped];

    pub fn code(self) -> &'static str {
        match self {
            Self::DoubleAlpha => "double-alpha",
            Self::Wrap => "wrap",
            Self::Clipped => "clipped",
        }
    }

    /// `passes` are the shot's.
    pub fn detect(self, gpu: &Gpu, shot: &Shot<'_>, passes: &[Followed]) -> Result<Option<Diagnostic>, Diagnostic> {
        let probe = Probe::new(gpu, shot);
        let found = match self {
            Self::DoubleAlpha => double_alpha::detect(&probe, shot, passes),
            Self::Wrap => wrap::detect(&probe, shot, passes),
            Self::Clipped => clipped::detect(&probe, shot, passes),
        };
        Ok(Probe::unless_hung(found)?.flatten())
    }
}
