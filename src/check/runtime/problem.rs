//! What drawing an effect shows: its hazards, and its cost.

use super::{Cost, Finding};
use crate::source::problems;

problems! {
    pub enum RuntimeProblem {
        Hazard { finding: Finding } = finding.condition.hazard().code() => finding.message(),
        Cost { cost: Cost } = "cost" => cost.message(),
    }
}
