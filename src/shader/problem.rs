//! What keeps a pass from being drawn, or from being drawn everywhere, besides what glslang says.

use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum ShaderProblem {
        NoEntry { entry: String } = "EFX2403" => text!(shader_no_entry, entry),
        BadLength { name: String, limit: usize } = "EFX2202" => text!(shader_bad_length, name, limit),
        SamplerType { ty: String } = "unsupported" => text!(shader_sampler_type, ty),
        TooManySamplers { limit: usize } = "limit" => text!(shader_too_many_samplers, limit),
        SamplerInStruct = "unsupported" => text!(shader_sampler_in_struct),
        NotAType { name: String } = "EFX2406" => text!(shader_not_a_type, name),
        TooManyUniforms { limit: usize } = "limit" => text!(shader_too_many_uniforms, limit),
        InitialisedInput { name: String } = "EFX2406" => text!(shader_initialised_input, name),
        NotPassedOn { name: String } = "EFX2407" => text!(shader_not_passed_on, name),
        TypesDiffer { name: String, line: usize } = "EFX2407" => text!(shader_types_differ, name, line),
        Unpassable { name: String } = "EFX2407" => text!(shader_unpassable, name),
        TooManyVaryings { limit: usize } = "limit" => text!(shader_too_many_varyings, limit),
        StatementTooLong { tokens: usize, depth: usize } = "limit" => text!(shader_statement_too_long, tokens, depth),
        WordTooLong { limit: usize } = "limit" => text!(shader_word_too_long, limit),
        StatementTooDeep { limit: usize } = "limit" => text!(shader_statement_too_deep, limit),
        InlinedTooLong { limit: usize } = "limit" => text!(shader_inlined_too_long, limit),
        TooManyElements { limit: usize } = "limit" => text!(shader_too_many_elements, limit),
        CannotRun { reason: Text } = "unsupported" => text!(shader_cannot_run, reason),
        NoCompiler = "internal" => text!(shader_no_compiler),
        UndeclaredSampler { name: String } = "EFX2300" => text!(shader_undeclared_sampler, name),
        UnendedBlock { name: String } = "EFX2209" => text!(shader_unended_block, name),
        BuiltInOnWebgl2 { name: String } = "webgl2" => text!(shader_built_in_on_webgl2, name),
        NotConstantOnWebgl2 { name: String } = "webgl2" => text!(shader_not_constant_on_webgl2, name),
        AbsentOnWebgl2 { name: String } = "webgl2" => text!(shader_absent_on_webgl2, name),
        ReservedOnWebgl2 { name: String } = "webgl2" => text!(shader_reserved_on_webgl2, name),
    }
}

impl ShaderProblem {
    /// Whether it is one of the limits in `docs/limits.md`.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManySamplers { .. }
                | Self::TooManyUniforms { .. }
                | Self::TooManyVaryings { .. }
                | Self::StatementTooLong { .. }
                | Self::WordTooLong { .. }
                | Self::StatementTooDeep { .. }
                | Self::InlinedTooLong { .. }
                | Self::TooManyElements { .. }
        )
    }
}

/// What rspirv or naga said, as the reason of [`ShaderProblem::CannotRun`].
pub(super) fn translator_said(said: impl ToString) -> Text {
    text!(shader_translator_said, said = said.to_string())
}
