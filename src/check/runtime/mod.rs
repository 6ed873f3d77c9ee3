//! Faults that show only in the running game, found by drawing the effect both ways; and what the effect costs.

mod blank;
mod condition;
mod cost;
mod detect;
mod fading;
mod finding;
mod flaws;
mod followed;
mod frame;
mod likeness;
mod probe;
mod problem;
mod search;
mod undefined;
mod uptime;

pub use blank::{BlankProblem, remarks_on};
pub use condition::{Condition, Hazard};
pub use cost::{Cost, LineCosts, Shares, Timing, Work};
pub use detect::detect;
pub use fading::uses_opacity_as_data;
pub use finding::{Finding, Symptom};
pub use flaws::{Flaw, FlawProblem, reach_share, runs_off, scrolls, times_alpha_applies};
pub use followed::{Followed, codes, follow};
pub use likeness::{Effort, draw_alike, draw_alike_on_opaque_art, variants};
pub use problem::RuntimeProblem;
pub use search::Search;

use crate::document::Loaded;
use crate::render::Gpu;
use crate::source::Diagnostic;

/// A warning for each hazard that the effect has, then a note on its cost.
///
/// An effect that cannot be drawn gives nothing: its faults say why.
pub fn hazards(gpu: &Gpu, loaded: &Loaded) -> Result<Vec<Diagnostic>, Diagnostic> {
    let Ok(shot) = loaded.shot(0.0) else { return Ok(Vec::new()) };
    probe::Probe::new(gpu, &shot).keep_atlases();
    let report = || {
        let mut diagnostics = Search::run(gpu, &shot).whole()?;
        diagnostics.push(Cost::measure(gpu, &shot)?.diagnostic(shot.scene));
        Ok(diagnostics)
    };
    report().map_err(|fault: Diagnostic| fault.in_file(&shot.scene.effect.file.path))
}
