//! What the check says of a file as a whole, and how it restates another stage's problem.

use crate::project::Version;
use crate::source::{Diagnostic, problems};
use crate::words::text;

problems! {
    pub enum CheckProblem {
        UnreadableFolder { reason: String } = "file" => text!(check_unreadable_folder, reason),
        RetiredChunk = "EFX2003" => text!(check_retired_chunk),
        ProjectChunk = "EFX2001" => text!(check_project_chunk),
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
