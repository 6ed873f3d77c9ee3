//! What cannot be lowered, or is lowered within a limit.

use crate::source::problems;
use crate::words::text;

pub const CODE: &str = "webgl1";
/// Under this code, `fix` keeps what has no equal from WebGL 1.
pub const GUARD_CODE: &str = "webgl2-only";

problems! {
    pub enum LowerProblem {
        InventedBound { turns: u32 } = "webgl1" => text!(lower_invented_bound, turns),
        NarrowIntegers = "webgl1" => text!(lower_narrow_integers),
        SizeByProperty { sampler: String, property: String } = "webgl1" =>
            text!(lower_size_by_property, sampler, property),
        Unsigned = "webgl2-only" => text!(lower_unsigned),
        NoEqual { name: String } = "webgl2-only" => text!(lower_no_equal, name),
        ReturnsArray { name: String } = "webgl2-only" => text!(lower_returns_array, name),
    }
}
