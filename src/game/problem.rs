//! What saving a material did, or could not do, about its scripts.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum GameProblem {
        Added = "script" => text!(game_added),
        NoProject = "script" => text!(game_no_project),
        OldCreator { version: String } = "script" => text!(game_old_creator, version),
        Edited = "script" => text!(game_edited),
        UnknownMotion = "script" => text!(game_unknown_motion),
    }
}
