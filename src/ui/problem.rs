//! What can go wrong in the window itself.

use crate::render::Backend;
use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum WindowProblem {
        CannotOpen { reason: String } = "window" => text!(window_cannot_open, error = reason),
        Crashed { reason: String } = "internal" => text!(window_crashed, reason),
        NoDevice = "gpu" => text!(window_no_device),
        BackendDied { dead: Backend, opened: Backend } = "gpu" =>
            text!(window_backend_died, dead = dead.to_string(), opened = opened.to_string()),
        BackendUnavailable { preferred: Backend, opened: Backend } = "gpu" =>
            text!(window_backend_unavailable, preferred = preferred.to_string(), opened = opened.to_string()),
        UnknownKindOfFile = "file" => text!(window_unknown_kind_of_file),
        CannotReveal { reason: String } = "file" => text!(window_cannot_reveal, reason),
        NoEditor = "editor" => text!(window_no_editor),
        NothingToExport = "export" => text!(exporter_nothing_drawn),
        SavedWithHazards { symptoms: Vec<Text> } = "hazards" => text!(fixer_saved_with_hazards, symptoms),
        NoHazardSearch { reason: Text } = "hazards" => text!(cli_no_hazard_search, reason),
        DefaultsLeftOut { names: Vec<String> } = "defaults" => text!(viewer_defaults_left_out, names),
    }
}
