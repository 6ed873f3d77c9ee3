//! What can be wrong with a typed gradient, noise or palette.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum RecipeProblem {
        UnknownKey { key: String, known: Vec<&'static str> } = "value" => text!(recipe_unknown_key, key, known),
        NotAlone = "value" => text!(recipe_not_alone),
        NotJson { reason: String } = "value" => text!(recipe_not_json, reason),
        StopCount { limit: usize } = "value" => text!(recipe_stop_count, limit),
        NotStop = "value" => text!(recipe_not_stop),
        StopOutside = "value" => text!(recipe_stop_outside),
        NotColor { typed: String } = "value" => text!(stage_not_a_color, typed),
        NotNoise = "value" => text!(recipe_not_noise),
        NoSuchNoise { typed: String, known: Vec<&'static str> } = "value" => text!(recipe_no_such_noise, typed, known),
        ScaleOutside { limit: f64 } = "value" => text!(recipe_scale_outside, limit),
        NotSeed = "value" => text!(recipe_not_seed, limit = u32::MAX),
        SwapCount { limit: usize } = "value" => text!(recipe_swap_count, limit),
        NotSwap = "value" => text!(recipe_not_swap),
    }
}
