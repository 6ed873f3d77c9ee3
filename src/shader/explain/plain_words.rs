//! glslang's messages in plain words.

use super::CompileProblem;
use crate::words::{Text, text};

/// Words in glslang's message, what they mean given the token at fault, and the cure.
type Meaning = (&'static str, fn(&str) -> CompileProblem, fn() -> Text);

/// Words that start with a quote are the start of a feature that glslang calls unsupported.
#[rustfmt::skip]
pub const PLAIN_WORDS: &[Meaning] = &[
    ("inductive-loop init", |_| CompileProblem::LoopStart, || text!(shader_counted_loop_help)),
    ("inductive loop requires", |_| CompileProblem::LoopCounterType, || text!(shader_counted_loop_help)),
    ("inductive-loop condition", |_| CompileProblem::LoopCondition, || text!(shader_counted_loop_help)),
    ("inductive-loop termination", |_| CompileProblem::LoopStep, || text!(shader_counted_loop_help)),
    ("inductive loop index modified", |_| CompileProblem::LoopCounterChanged, || text!(shader_loop_counter_changed_help)),
    ("while loops not available", |_| CompileProblem::WhileLoop, || text!(shader_counted_loop_help)),
    ("Non-constant-index", |_| CompileProblem::VariableIndex, || text!(shader_variable_index_help)),
    ("'%", |_| CompileProblem::Remainder, || text!(shader_remainder_help)),
    ("'bit", |_| CompileProblem::BitOperator, || text!(shader_whole_numbers_help)),
    ("floating-point suffix", |_| CompileProblem::FloatSuffix, || text!(shader_float_suffix_help)),
    ("unsigned literal", |_| CompileProblem::Unsigned, || text!(shader_whole_numbers_help)),
    ("'array", |_| CompileProblem::WholeArray, || text!(shader_whole_array_help)),
    ("required extension not requested", |name| CompileProblem::NeedsExtension { name: name.to_string() }, || text!(shader_needs_extension_help)),
    ("requires declaration of default precision", |_| CompileProblem::NoPrecisionYet, || text!(shader_no_precision_yet_help)),
    ("can only be used in uniform variables", |_| CompileProblem::PlainSampler, || text!(shader_plain_sampler_help)),
    ("l-value required", |name| CompileProblem::ReadOnly { name: name.to_string() }, || text!(shader_read_only_help)),
    ("function does not return a value", |_| CompileProblem::NeverReturns, || text!(shader_never_returns_help)),
    ("already has a body", |name| CompileProblem::SecondBody { name: name.to_string() }, || text!(shader_second_body_help)),
    ("swizzle selection out of range", |name| CompileProblem::NoSuchComponent { name: name.to_string() }, || text!(shader_no_such_component_help)),
    ("not enough data provided", |_| CompileProblem::TooFewComponents, || text!(shader_too_few_components_help)),
    ("too many arguments", |_| CompileProblem::TooManyArguments, || text!(shader_too_many_arguments_help)),
    ("boolean expression expected", |_| CompileProblem::ConditionNotBool, || text!(shader_condition_not_bool_help)),
    ("consecutive underscores", |_| CompileProblem::DoubleUnderscore, || text!(shader_rename_help)),
    ("'.length'", |_| CompileProblem::LengthMethod, || text!(shader_length_method_help)),
    ("index out of range", |_| CompileProblem::IndexPastEnd, || text!(shader_index_past_end_help)),
    ("array size", |_| CompileProblem::ArrayLength, || text!(shader_array_length_help)),
    ("duplicate components", |_| CompileProblem::RepeatedComponent, || text!(shader_repeated_component_help)),
    ("scalar swizzle", |_| CompileProblem::ScalarSwizzle, || text!(shader_scalar_swizzle_help)),
    ("not from the same set", |name| CompileProblem::MixedSwizzle { name: name.to_string() }, || text!(shader_mixed_swizzle_help)),
    ("unknown swizzle selection", |name| CompileProblem::UnknownSwizzle { name: name.to_string() }, || text!(shader_swizzle_letters_help)),
    ("non-constant initializer", |_| CompileProblem::ConstNotConstant, || text!(shader_const_not_constant_help)),
    ("const initializers must be constant", |_| CompileProblem::ConstNotConstant, || text!(shader_const_not_constant_help)),
    ("must be initialized", |name| CompileProblem::ConstWithoutValue { name: name.to_string() }, || text!(shader_const_without_value_help)),
    ("starting with \"gl_\"", |_| CompileProblem::ReservedGlName, || text!(shader_rename_help)),
    ("function syntax on variable", |name| CompileProblem::HiddenFunction { name: name.to_string() }, || text!(shader_hidden_function_help)),
    ("redeclaration of existing name", |name| CompileProblem::VariableAndFunction { name: name.to_string() }, || text!(shader_variable_and_function_help)),
    ("redefinition of built-in", |_| CompileProblem::RedefinedBuiltIn, || text!(shader_redefined_built_in_help)),
    ("user function from global scope", |_| CompileProblem::CallInInitialiser, || text!(shader_assign_in_function_help)),
    ("function's return type", |_| CompileProblem::WrongReturnType, || text!(shader_wrong_return_type_help)),
    ("must return a value", |_| CompileProblem::EmptyReturn, || text!(shader_empty_return_help)),
    ("cannot return a value", |_| CompileProblem::ReturnInVoid, || text!(shader_return_in_void_help)),
    ("same return type", |name| CompileProblem::ReturnTypesDiffer { name: name.to_string() }, || text!(shader_return_types_differ_help)),
    ("multiple prototypes", |_| CompileProblem::SecondPrototype, || text!(shader_second_prototype_help)),
    ("extraneous semicolon", |_| CompileProblem::LoneSemicolon, || text!(shader_remove_help)),
    ("only allowed in switch and loops", |_| CompileProblem::OutsideLoop, || text!(shader_outside_loop_help)),
    ("non-float shader input", |_| CompileProblem::VaryingNotFloat, || text!(shader_varying_not_float_help)),
    ("not supported in this stage", |name| CompileProblem::WrongStage { name: name.to_string() }, || text!(shader_wrong_stage_help)),
    ("swizzle too long", |name| CompileProblem::SwizzleTooLong { name: name.to_string() }, || text!(shader_swizzle_letters_help)),
    ("not previously declared", |_| CompileProblem::NoType, || text!(shader_no_type_help)),
    ("for stage ", |_| CompileProblem::UntranslatableDeclaration, || text!(shader_untranslatable_declaration_help)),
    ("no such field", |name| CompileProblem::NoSuchField { name: name.to_string() }, || text!(shader_no_such_field_help)),
];
