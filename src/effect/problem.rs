//! What can be wrong with an effect's file, header, includes or macro annotations.

use super::Dialect;
use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum EffectProblem {
        NotAnEffect = "file" => text!(effect_not_an_effect),
        LoneCarriageReturns = "file" => text!(effect_lone_carriage_returns),
        NoInstalledChunks { extension: String } = "chunks" => text!(effect_no_installed_chunks, extension),
        RenamedChunk { name: String, current: String } = "EFX2001" => text!(effect_renamed_chunk, name, current),
        LinkedInclude = "EFX2001" => text!(effect_linked_include),
        LackedChunk { name: String } = "unsupported" => text!(effect_lacked_chunk, name),
        NoSuchChunk { name: String } = "EFX2001" => text!(effect_no_such_chunk, name),
        MetadataTooLarge { limit: usize } = "limit" => text!(effect_metadata_too_large, limit),
        TooManyProperties { limit: usize } = "limit" => text!(effect_too_many_properties, limit),
        NotANumber { written: String } = "value" => text!(effect_not_a_number, written),
        BadTarget { target: String } = "EFX3303" => text!(effect_bad_target, target),
        ScatteredTarget { target: String } = "EFX3304" => text!(effect_scattered_target, target),
        GuessedDialect { dialect: Dialect, reason: Text } = "dialect" =>
            text!(effect_guessed_dialect, dialect = dialect.to_string(), reason),
        NoHeader = "EFX1000" => text!(effect_no_header),
        UnclosedBlock = "EFX1000" => text!(effect_unclosed_block),
        HeaderNeeds { expected: Text } = "EFX1001" => text!(effect_header_needs, expected),
        OutOfScope { kind: Text } = "scope" => text!(effect_out_of_scope, kind),
        TooManyIncludes { includes: usize, depth: usize } = "limit" =>
            text!(effect_too_many_includes, includes, depth),
        IncludeCycle { chain: String } = "include-cycle" => text!(effect_include_cycle, chain),
        EndlessIncludes { chain: String } = "include-cycle" => text!(effect_include_cycle, chain),
        ProgramTooLong { limit: usize } = "limit" => text!(effect_program_too_long, limit),
        MalformedInclude = "EFX2001" => text!(effect_malformed_include),
        TooManyPrograms { limit: usize } = "limit" => text!(effect_too_many_programs, limit),
        NotAList { key: String } = "EFX1002" => text!(effect_not_a_list, key),
        Compute = "unsupported" => text!(effect_compute),
        EffectTooLarge { passes: usize, tokens: usize, properties: usize } = "limit" =>
            text!(effect_effect_too_large, passes, tokens, properties),
        NotAMapping { key: String } = "EFX1003" => text!(effect_not_a_mapping, key),
        MissingList { key: String } = "EFX1002" => text!(effect_missing_list, key),
        MissingProgram { key: String } = "EFX2001" => text!(effect_missing_list, key),
        InvalidYaml { said: String } = "EFX1001" => text!(effect_invalid_yaml, said),
        HeaderTooLarge { values: usize, depth: usize } = "limit" => text!(effect_header_too_large, values, depth),
        DuplicateKey { key: String } = "EFX1001" => text!(effect_duplicate_key, key),
        UsualVertex = "script" => text!(effect_usual_vertex),
        NoSuchShader { name: String } = "script" => text!(effect_no_such_shader, name),
        ForCreator1 = "no-shader" => text!(effect_for_creator1),
        NoShader = "no-shader" => text!(effect_no_shader),
        ScriptTooLarge { mebibytes: usize, depth: usize } = "limit" =>
            text!(effect_script_too_large, mebibytes, depth),
        ScriptSyntax { said: String } = "script" => text!(effect_script_syntax, said),
        TooManyShaders { limit: usize } = "limit" => text!(effect_too_many_shaders, limit),
        NoMainImage = "shadertoy" => text!(effect_no_main_image),
        Buffer { name: String } = "shadertoy" => text!(effect_buffer, name),
        SeveralPasses = "shadertoy" => text!(effect_several_passes),
        LikelyBuffer { sign: String } = "shadertoy" => text!(effect_likely_buffer, sign),
        ChannelIsSprite = "shadertoy" => text!(effect_channel_is_sprite),
        ChannelStandIn { name: String } = "shadertoy" => text!(effect_channel_stand_in, name),
        UnreadValue { name: String } = "shadertoy" => text!(effect_unread_value, name),
        UnknownVarying { name: String } = "shadertoy" => text!(effect_unknown_varying, name),
        AlphaIgnored = "shadertoy" => text!(effect_alpha_ignored),
        AlphaCounts = "shadertoy" => text!(effect_alpha_counts),
        MainLeftOut = "shadertoy" => text!(effect_main_left_out),
        CubeMap = "shadertoy" => text!(effect_cube_map),
        CodeInComment { line: usize } = "comment" => text!(effect_code_in_comment, line),
        ProgramInComment { name: String } = "EFX2001" => text!(effect_program_in_comment, name),
        StraySlash = "EFX2406" => text!(effect_stray_slash),
        UnnamedAnnotation = "EFX2101" => text!(effect_unnamed_annotation),
        OldAnnotation { keyword: String } = "old-pragma" => text!(effect_old_annotation, keyword),
        UnclosedAnnotation { name: String } = "EFX2102" => text!(effect_unclosed_annotation, name),
        AnnotationNotYaml { name: String } = "EFX2102" => text!(effect_annotation_not_yaml, name),
        BadRange = "EFX2103" => text!(effect_bad_range),
        BadOptions = "EFX2104" => text!(effect_bad_options),
        UnknownAnnotation { name: String } = "EFX2105" => text!(effect_unknown_annotation, name),
    }
}

impl EffectProblem {
    /// Whether it is one of the limits in `docs/limits.md`.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::MetadataTooLarge { .. }
                | Self::TooManyProperties { .. }
                | Self::TooManyIncludes { .. }
                | Self::ProgramTooLong { .. }
                | Self::TooManyPrograms { .. }
                | Self::EffectTooLarge { .. }
                | Self::HeaderTooLarge { .. }
                | Self::ScriptTooLarge { .. }
                | Self::TooManyShaders { .. }
        )
    }
}

impl EffectProblem {
    /// Whether a script gave no shader to check, as most scripts of a project do.
    pub fn is_shaderless_script(&self) -> bool {
        matches!(self, Self::NoShader | Self::ForCreator1 | Self::NoSuchShader { .. } | Self::ScriptSyntax { .. })
    }
}
