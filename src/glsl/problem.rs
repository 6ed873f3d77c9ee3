//! What can be wrong with GLSL's directives and macros.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum GlslProblem {
        ArgumentCount { name: String, wanted: usize, given: usize } = "EFX2005" =>
            text!(glsl_argument_count, name, wanted, given),
        TooManyParameters { limit: usize } = "limit" => text!(glsl_too_many_parameters, limit),
        ExpandsTooFar { name: String, tokens: usize, depth: usize } = "limit" =>
            text!(glsl_expands_too_far, name, tokens, depth),
        UnclosedCall { name: String } = "EFX2406" => text!(glsl_unclosed_call, name),
        Unopened { name: String } = "EFX2406" => text!(glsl_unopened, name),
        UnnamedMacro = "EFX2406" => text!(glsl_unnamed_macro),
        ErrorDirective { said: String } = "EFX2406" => text!(glsl_error_directive, said),
        UnknownDirective { name: String } = "EFX2406" => text!(glsl_unknown_directive, name),
        Unclosed { name: String } = "EFX2406" => text!(glsl_unclosed, name),
        BadCondition = "EFX2406" => text!(glsl_bad_condition),
    }
}

impl GlslProblem {
    /// Whether it is one of the limits in `docs/limits.md`.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooManyParameters { .. } | Self::ExpandsTooFar { .. })
    }
}
