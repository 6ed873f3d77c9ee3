//! What Creator refuses in a program, or imports and then draws wrongly.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum ProgramProblem {
        DirectiveInBlock = "EFX2206" => text!(check_directive_in_block),
        UnfixedLength { name: String, written: String } = "EFX2202" => text!(check_unfixed_length, name, written),
        SamplerPrecision = "EFX2201" => text!(check_sampler_precision),
        LooseUniform { name: String } = "EFX2201" => text!(check_loose_uniform, name),
        InstanceName { name: String } = "EFX2209" => text!(check_instance_name, name),
        SamplerInBlock { name: String } = "EFX2208" => text!(check_sampler_in_block, name),
        MemberType { name: String, ty: String } = "EFX2211" => text!(check_member_type, name, ty),
        NarrowArray { name: String, ty: String } = "EFX2203" => text!(check_narrow_array, name, ty),
        ThreeComponents { name: String, ty: String } = "EFX2204" => text!(check_three_components, name, ty),
        SmallMatrix { name: String, ty: String } = "EFX2210" => text!(check_small_matrix, name, ty),
        LostMember { name: String } = "EFX2406" => text!(check_lost_member, name),
        LostUnreadMember { name: String } = "lost-member" => text!(check_lost_member, name),
        Gap { bytes: i64, name: String } = "EFX2205" => text!(check_gap, bytes, name),
        UncallableEntry { entry: String } = "EFX2406" => text!(check_uncallable_entry, entry),
        DroppedFunction { function: String } = "EFX2406" => text!(check_dropped_function, function),
        MayBeTheEngines { name: String } = "unsupported" => text!(check_may_be_the_engines, name),
        PrecisionsDiffer { name: String, precision: String, other_precision: String } = "EFX2407" =>
            text!(check_precisions_differ, name, precision, other_precision),
        UntranslatableCall = "EFX2406" => text!(check_untranslatable_call),
        UntranslatedReservedCall = "EFX2402" => text!(check_untranslatable_call),
        SeveralNames = "EFX2406" => text!(check_several_names),
        NotOneSpace { keyword: String } = "EFX2406" => text!(check_not_one_space, keyword),
        MessagePragma { level: String, said: String, code: &'static str } = code =>
            text!(check_message_pragma, level, said),
        EmptyPragma = "EFX2100" => text!(check_empty_pragma),
        SeveralAnnotations = "EFX2102" => text!(check_several_annotations),
        NoRangeOrOptions = "EFX2105" => text!(check_no_range_or_options),
        AsksIfDefined { name: String } = "EFX2106" => text!(check_asks_if_defined, name),
        AlwaysDefined { name: String } = "always-defined" => text!(check_always_defined, name),
        UnseenMacro { name: String } = "EFX2406" => text!(check_unseen_macro, name),
        UnseenMacroMaybeSkipped { name: String } = "unseen-macro" => text!(check_unseen_macro, name),
        /// An annotation of 3.5's, whose macro the program goes on to use.
        LostMacro { keyword: String } = "EFX2406" => text!(effect_old_annotation, keyword),
        RecursiveMacro { name: String } = "EFX2002" => text!(check_recursive_macro, name),
        ReplacedInTest { name: String } = "EFX2406" => text!(check_replaced_in_test, name),
        UnsetGlobal { name: String } = "never-filled" => text!(check_unset_global, name),
        NeverFilled { name: String } = "never-filled" => text!(check_never_filled, name),
        OtherUvAttribute { name: String, other: String, dialect: String } = "uv-attribute" =>
            text!(check_other_uv_attribute, name, other, dialect),
        NoSpriteSampler = "sprite-texture" => text!(check_no_sprite_sampler),
        LocalBlock = "cc-local" => text!(check_local_block),
        ElifAfterConstant = "EFX2301" => text!(check_elif_after_constant),
        UnboundedEntry { entry: String } = "EFX2403" => text!(check_unbounded_entry, entry),
        UnopenedBrace { entry: String } = "EFX2403" => text!(check_unopened_brace, entry),
        UnclosedBrace { entry: String } = "EFX2403" => text!(check_unclosed_brace, entry),
        BlockNameClash { name: String } = "EFX2207" => text!(check_block_name_clash, name),
        EngineName { name: String } = "EFX2500" => text!(check_engine_name, name),
        UnboundSpriteSampler = "sprite-texture" => text!(check_unbound_sprite_sampler),
        TooManyBlocks { limit: usize } = "EFX2501" => text!(check_too_many_blocks, limit),
        WrongNumber { qualifier: String, name: String, number: usize, code: &'static str } = code =>
            text!(check_wrong_number, qualifier, name, number),
        NumberOutOfRange { qualifier: String, name: String, first: usize, last: usize, code: &'static str } = code =>
            text!(check_number_out_of_range, qualifier, name, first, last),
        NumberTaken { name: String, qualifier: String, other: String } = "EFX2600" =>
            text!(check_number_taken, name, qualifier, other),
        RetiredShadowMacro = "EFX2004" => text!(check_retired_shadow_macro),
        OutputWithoutLocation { name: String } = "EFX2302" => text!(check_output_without_location, name),
        ElseIf = "EFX2406" => text!(check_else_if),
        ExtraInDirective { token: String, directive: String } = "EFX2406" =>
            text!(check_extra_in_directive, token, directive),
        AfterElse { name: String } = "EFX2406" => text!(check_after_else, name),
        NoPrecision { name: String } = "EFX2401" => text!(check_no_precision, name),
        LateExtension = "EFX2400" => text!(check_late_extension),
        ReservedWord { name: String } = "EFX2402" => text!(check_reserved_word, name),
        UntestedDerivatives = "EFX2406" => text!(check_untested_derivatives),
        RedefinedEngineMacro { name: String, line: usize } = "EFX2406" =>
            text!(check_redefined_engine_macro, name, line),
        RedefinedMacro { name: String, line: usize } = "EFX2406" => text!(check_redefined_macro, name, line),
        VersionLine = "EFX2406" => text!(check_version_line),
        WordForNumber { name: String } = "EFX2406" => text!(check_word_for_number, name),
        ReservedMacroName = "EFX2406" => text!(check_reserved_macro_name),
        ContinuedLine = "EFX2406" => text!(check_continued_line),
        /// Only in code that a Sprite never runs.
        UndeclaredModelMatrix { name: String } = "EFX2406" => text!(check_undeclared_model_matrix, name),
        TooManyAttributes { count: usize, limit: usize } = "EFX2407" => text!(check_too_many_attributes, count, limit),
        TakenForTheEngines { name: String } = "engine-name" => text!(check_taken_for_the_engines, name),
        TokenPasting = "EFX2406" => text!(check_token_pasting),
        RequiredExtension { name: String } = "EFX2406" => text!(check_required_extension, name),
    }
}
