//! What was done, or could not be done, about the scripts of a material or an effect.

use crate::source::problems;
use crate::words::text;

pub const NO_SCRIPT: &str = "no-script";

problems! {
    pub enum GameProblem {
        NoScript = NO_SCRIPT => text!(game_no_script),
        EffectOutsideProject = NO_SCRIPT => text!(game_effect_outside_project),
        EffectInOldCreator { version: String } = NO_SCRIPT => text!(game_effect_in_old_creator, version),
        Added = "script" => text!(game_added),
        NoProject = "script" => text!(game_no_project),
        OldCreator { version: String } = "script" => text!(game_old_creator, version),
        Edited = "script" => text!(game_edited),
        UnknownMotion = "script" => text!(game_unknown_motion),
    }
}
