//! What stops the conversion of a project, and what needs a person in one of its files.

use crate::convert::CODE;
use crate::source::problems;
use crate::words::text;

problems! {
    pub enum MigrationProblem {
        NotProject = CODE => text!(migrate_not_project),
        NothingToConvert = CODE => text!(migrate_nothing_to_convert),
        TooManyFiles { limit: usize } = "limit" => text!(migrate_too_many_files, limit),
        NoThreads { reason: String } = CODE => text!(migrate_no_threads, reason),
        Nested = "save" => text!(migrate_nested),
        IntoOldProject = "save" => text!(migrate_into_old_project),
        LinkedToOriginal = "save" => text!(migrate_linked_to_original),
        KeptEdit = "exists" => text!(migrate_kept_edit),
        Leftover = "exists" => text!(migrate_leftover),
        NoUuid = "meta" => text!(migrate_no_uuid),
        ShaderInScript = CODE => text!(migrate_shader_in_script),
        OldChunk = CODE => text!(migrate_old_chunk),
        CopiedUnconverted = CODE => text!(migrate_copied_unconverted),
        OriginalUndrawn = CODE => text!(migrate_original_undrawn),
        BothBlank = CODE => text!(migrate_both_blank),
        EffectRefused { effect: String } = CODE => text!(migrate_effect_refused, effect),
        EngineEffect { name: &'static str } = CODE => text!(migrate_engine_effect, name),
        ValuesLeftOut { names: Vec<String> } = CODE => text!(migrate_values_left_out, names),
        CompanionLeft = CODE => text!(migrate_companion_left),
        Premultiplied = CODE => text!(migrate_premultiplied),
        NeverRepeated = CODE => text!(migrate_never_repeated),
        KeptFromAtlas = CODE => text!(migrate_kept_from_atlas),
    }
}
