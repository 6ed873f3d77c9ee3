//! What a conversion changes, or cannot carry over.

use super::CODE;
use crate::source::problems;
use crate::words::text;

problems! {
    pub enum ConvertProblem {
        AlreadyCurrent = CODE => text!(convert_already_current),
        OneOfSeveral { shader: String, count: usize } = CODE => text!(convert_one_of_several, shader, count),
        SharedDepthState = CODE => text!(convert_shared_depth_state),
        LastDefinitionWins { name: String } = CODE => text!(convert_last_definition_wins, name),
        WasZero { name: String } = CODE => text!(convert_was_zero, name),
        CameraMoved = CODE => text!(convert_camera_moved),
        UnsuppliedAttribute { name: String } = CODE => text!(convert_unsupplied_attribute, name),
        BoolWidened { name: String, stored: String, ty: String } = CODE =>
            text!(convert_bool_widened, name, stored, ty),
        IntWidened { name: String, stored: String, ty: String } = CODE => text!(convert_int_widened, name, stored, ty),
        ArrayDefaultRepeats { name: String } = CODE => text!(convert_array_default_repeats, name),
        IgnoredKey { key: String } = CODE => text!(convert_ignored_key, key),
        UvWasZero = CODE => text!(convert_uv_was_zero),
        VectorWidened { name: String, stored: String, ty: String } = CODE =>
            text!(convert_vector_widened, name, stored, ty),
        ElementsWidened { name: String, stored: String, ty: String } = CODE =>
            text!(convert_elements_widened, name, stored, ty),
        StructUniform { name: String } = CODE => text!(convert_struct_uniform, name),
        BlackTexture { name: String } = CODE => text!(convert_black_texture, name),
        PropertyLeftOut { name: String } = CODE => text!(convert_property_left_out, name),
        GuessedDefaults { values: Vec<String> } = CODE => text!(convert_guessed_defaults, values),
        SwitchedOnByScript { name: String } = CODE => text!(convert_switched_on_by_script, name),
        MacroStartMoved { name: String, min: i64 } = CODE => text!(convert_macro_start_moved, name, min),
        ShadertoyMouse { name: String } = CODE => text!(convert_shadertoy_mouse, name),
        ShadertoyDate { name: String } = CODE => text!(convert_shadertoy_date, name),
        ShadertoyChannel = CODE => text!(convert_shadertoy_channel),
    }
}
