//! What Creator refuses in a header, or passes over in silence.

use crate::source::problems;
use crate::words::text;

problems! {
    pub enum HeaderProblem {
        UnknownKey { key: String } = "unknown-key" => text!(check_unknown_key, key),
        UnknownValue { word: String, key: String } = "unknown-value" => text!(check_unknown_value, word, key),
        BadPriority = "EFX3000" => text!(check_bad_priority),
        TestedSwitch = "EFX3200" => text!(check_tested_switch),
        StencilSidesDiffer { key: String, code: &'static str } = code => text!(check_stencil_sides_differ, key),
        BlendWithoutFactors = "blend-factors" => text!(check_blend_without_factors),
        HiddenPass = "hidden-pass" => text!(check_hidden_pass),
        UnknownSamplerOption { name: String } = "EFX3301" => text!(check_unknown_sampler_option, name),
        TargetCrashes = "target" => text!(check_target_crashes),
        StatedType = "EFX3300" => text!(check_stated_type),
        NoTargetUniform { name: String } = "EFX3305" => text!(check_no_target_uniform, name),
        NoUniform { name: String } = "EFX3302" => text!(check_no_uniform, name),
        NumberReadAsText { written: String } = "EFX3302" => text!(check_number_read_as_text, written),
        TextForNumbers { name: String, written: String } = "EFX3302" => text!(check_text_for_numbers, name, written),
        UnusableValue { name: String } = "EFX3302" => text!(check_unusable_value, name),
        WrongCount { name: String, wanted: usize, given: usize } = "EFX3302" =>
            text!(check_wrong_count, name, wanted, given),
        ListForSampler { name: String } = "EFX3302" => text!(check_list_for_sampler, name),
        TargetsNotAList = "EFX1002" => text!(check_targets_not_a_list),
        TargetNotAMapping = "EFX1003" => text!(check_target_not_a_mapping),
        NotAMapping { key: String } = "EFX1003" => text!(check_not_a_mapping, key),
        BareProperty { name: String } = "EFX1003" => text!(check_bare_property, name),
        UnspacedColon { written: String } = "EFX1004" => text!(check_unspaced_colon, written),
        IgnoredUnspacedColon { written: String } = "unknown-key" => text!(check_unspaced_colon, written),
    }
}
