//! The one answer to "will Creator import this?", for the window and the commands.

use super::{HeaderProblem, ProgramProblem, Report, rules};
use crate::effect::EffectProblem;
use crate::source::Diagnostic;
use crate::words::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepts {
        judge: &'static str,
    },
    Refuses {
        judge: &'static str,
    },
    /// Something was not looked at, so neither can be promised.
    Unchecked(Doubt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// We lack a chunk, or only some releases of this Creator refuse the effect.
    Unsure { judge: &'static str },
    /// There is an error, but no Creator whose rule it is known to break: an unreadable file, or a limit of ours.
    Stopped,
    /// No compiler of Creator's sees this kind of effect, and its GLSL is valid.
    OnlyGlsl,
    /// No compiler of Creator's sees this kind of effect, and we lack a chunk that its GLSL needs.
    GlslUnread,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let any = |test: fn(&Diagnostic) -> bool| self.diagnostics.iter().any(test);
        match self.judge {
            Some(judge) if any(is_refusal) => Verdict::Refuses { judge },
            _ if any(Diagnostic::is_error) => Verdict::Unchecked(Doubt::Stopped),
            Some(judge) if any(lacks_chunk) || any(breaks_rule) => Verdict::Unchecked(Doubt::Unsure { judge }),
            Some(judge) => Verdict::Accepts { judge },
            None if any(lacks_chunk) => Verdict::Unchecked(Doubt::GlslUnread),
            None => Verdict::Unchecked(Doubt::OnlyGlsl),
        }
    }
}

impl Verdict {
    pub fn text(self) -> Text {
        match self {
            Self::Accepts { judge } => text!(check_verdict_accepts, judge),
            Self::Refuses { judge } => text!(check_verdict_refuses, judge),
            Self::Unchecked(Doubt::Unsure { judge }) => text!(check_verdict_unsure, judge),
            Self::Unchecked(Doubt::Stopped) => text!(check_verdict_stopped),
            Self::Unchecked(Doubt::OnlyGlsl) => text!(check_verdict_only_glsl),
            Self::Unchecked(Doubt::GlslUnread) => text!(check_verdict_glsl_unread),
        }
    }
}

fn is_refusal(fault: &Diagnostic) -> bool {
    fault.is_error() && breaks_rule(fault)
}

fn breaks_rule(fault: &Diagnostic) -> bool {
    rules::broken_by(fault).is_some() || fault.is(&HeaderProblem::TargetCrashes)
}

fn lacks_chunk(fault: &Diagnostic) -> bool {
    matches!(fault.problem(), Some(EffectProblem::LackedChunk { .. }))
        || matches!(fault.problem(), Some(ProgramProblem::MayBeTheEngines { .. }))
}
