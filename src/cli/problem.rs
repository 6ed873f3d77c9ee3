//! What only a command reports.

use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum CommandProblem {
        EmptyFolder = "file" => text!(cli_empty_folder),
        /// It keeps the code of the fault that stopped the drawing.
        NoHazardSearch { code: &'static str, reason: Text } = code => text!(cli_no_hazard_search, reason),
        SlowSearch = "hazards" => text!(cli_slow_search),
        HazardsUnchecked { reason: Text } = "hazards" => text!(cli_hazards_unchecked, reason),
        ConversionUnchecked = "convert" => text!(check_verdict_stopped),
        ConversionDiffers = "convert" => text!(cli_conversion_differs),
        ConversionRefused = "convert" => text!(cli_conversion_refused),
    }
}
