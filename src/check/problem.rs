//! What the check says of a file as a whole, and how it restates another stage's problem.

use super::project::Summary;
use crate::project::Version;
use crate::source::{Diagnostic, problems};
use crate::words::{Text, text};

problems! {
    pub enum CheckProblem {
        UnreadableFolder { reason: String } = "file" => text!(check_unreadable_folder, reason),
        RetiredChunk = "EFX2003" => text!(check_retired_chunk),
        ProjectChunk = "EFX2001" => text!(check_project_chunk),
        DatabaseInclude = "EFX2001" => text!(check_database_include),
        IncludeFromChunk = "EFX2001" => text!(check_include_from_chunk),
        /// Creator prefers one in the chunk folder only if it has imported that since it started.
        NamedAsEngineChunk { name: String } = "engine-name" => text!(check_named_as_engine_chunk, name),
        IncludedTwice { name: String } = "EFX2406" => text!(check_included_twice, name),
        /// A 3.x material then has no pass, and a 2.x one takes the first technique.
        LostTechnique { effect: String, technique: usize } = "technique" =>
            text!(check_lost_technique, effect, technique),
        UnknownCode { code: String } = "unknown-code" => text!(check_unknown_code, code),
        /// What is left of a silenced finding that bears on the verdict.
        Allowed { code: &'static str } = "allowed" => text!(check_allowed, code),
        EngineEffect { name: &'static str } = "built-in" => text!(check_verdict_built_in, name),
        /// A file that a folder search found, and that holds nothing which we can read.
        PassedOver { reason: Text } = "unchecked" => reason.clone(),
        SyntaxOnly = "unchecked" => text!(check_syntax_only),
        DeadLink = "unchecked" => text!(check_dead_link),
        NoCode = "unknown-code" => text!(check_no_code),
        MovedInVain { effect: String, name: String } = "unused-value" => text!(check_moved_in_vain, effect, name),
        StaleNames { effect: String, names: Vec<String> } = "unused-value" =>
            text!(check_stale_names, effect, names, count = names.len()),
        SetInVain { name: String } = "unused-value" => text!(check_set_in_vain, name),
        ScriptUnread { reason: Text } = "unchecked" => text!(check_script_unread, reason),
        Summary { summary: Summary } = "summary" => summary.text(),
        /// A syntax error, which Creator 2.4 meets in a parser of its own.
        Unparsed { fault: Diagnostic } = "EFX2404" => fault.message(),
        /// A macro's fault that only WebGL's preprocessor meets.
        PreprocessedByWebgl { fault: Diagnostic } = "EFX2406" => fault.message(),
        /// A fault in code that no compiler of Creator's sees.
        PlainGlsl { fault: Diagnostic } = "glsl" => fault.message(),
        /// A refusal that may be newer than the project.
        MayBeNewer { fault: Diagnostic, code: &'static str, judge: &'static str, version: Version } = code => {
            text!(check_may_be_newer, fault = fault.message(), judge, major = version.major, minor = version.minor)
        },
    }
}
