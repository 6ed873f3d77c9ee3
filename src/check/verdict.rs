//! The one answer to "will Creator import this?", for the window and the commands.

use super::{CheckProblem, HeaderProblem, ProgramProblem, Report, SpriteProblem, rules, stands_for_allowed};
use crate::document::DocumentProblem;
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
    /// A material lacks its effect or its technique, or chooses a variant that does not compile.
    DoesNotDraw,
    /// A material's effect comes with Creator.
    BuiltIn {
        name: &'static str,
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
    /// A finding that bears on the verdict is silenced.
    Allowed,
    /// A folder search found the file, and it holds nothing that we can read.
    PassedOver,
    /// A chunk was read without an effect.
    SyntaxOnly,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let any = |test: fn(&Diagnostic) -> bool| self.diagnostics.iter().any(test);
        let of_whole_file = self.diagnostics.iter().find_map(|fault| match fault.problem()? {
            CheckProblem::EngineEffect { name } => Some(Verdict::BuiltIn { name }),
            CheckProblem::PassedOver { .. } => Some(Verdict::Unchecked(Doubt::PassedOver)),
            CheckProblem::SyntaxOnly => Some(Verdict::Unchecked(Doubt::SyntaxOnly)),
            _ => None,
        });
        if let Some(verdict) = of_whole_file {
            return verdict;
        }
        match self.judge {
            Some(judge) if any(is_refusal) => Verdict::Refuses { judge },
            _ if any(stops_material) => Verdict::DoesNotDraw,
            _ if any(Diagnostic::is_error) => Verdict::Unchecked(Doubt::Stopped),
            _ if any(stands_for_allowed) => Verdict::Unchecked(Doubt::Allowed),
            Some(judge) if any(lacks_chunk) || any(breaks_rule) => Verdict::Unchecked(Doubt::Unsure { judge }),
            Some(judge) => Verdict::Accepts { judge },
            None if any(lacks_chunk) => Verdict::Unchecked(Doubt::GlslUnread),
            None => Verdict::Unchecked(Doubt::OnlyGlsl),
        }
    }
}

impl Verdict {
    /// Whether something went unchecked with no error to show for it.
    pub fn is_silently_unchecked(self) -> bool {
        matches!(self, Self::Unchecked(doubt) if !matches!(doubt, Doubt::Stopped | Doubt::OnlyGlsl))
    }

    pub fn text(self) -> Text {
        match self {
            Self::Accepts { judge } => text!(check_verdict_accepts, judge),
            Self::Refuses { judge } => text!(check_verdict_refuses, judge),
            Self::DoesNotDraw => text!(check_verdict_does_not_draw),
            Self::BuiltIn { name } => text!(check_verdict_built_in, name),
            Self::Unchecked(Doubt::Allowed) => text!(check_verdict_allowed),
            Self::Unchecked(Doubt::PassedOver) => text!(check_verdict_passed_over),
            Self::Unchecked(Doubt::SyntaxOnly) => text!(check_verdict_syntax_only),
            Self::Unchecked(Doubt::Unsure { judge }) => text!(check_verdict_unsure, judge),
            Self::Unchecked(Doubt::Stopped) => text!(check_verdict_stopped),
            Self::Unchecked(Doubt::OnlyGlsl) => text!(check_verdict_only_glsl),
            Self::Unchecked(Doubt::GlslUnread) => text!(check_verdict_glsl_unread),
        }
    }
}

/// Whether the verdict might be another without this finding.
pub(super) fn depends_on(fault: &Diagnostic) -> bool {
    let is_passed_over = matches!(
        fault.problem(),
        Some(CheckProblem::PassedOver { .. } | CheckProblem::EngineEffect { .. } | CheckProblem::SyntaxOnly)
    );
    fault.is_error() || breaks_rule(fault) || lacks_chunk(fault) || is_passed_over
}

fn stops_material(fault: &Diagnostic) -> bool {
    let lacks_asset = matches!(fault.problem(), Some(DocumentProblem::MissingAsset { .. }));
    let has_bad_variant = fault.problem::<SpriteProblem>().is_some();
    fault.is_error()
        && (lacks_asset || has_bad_variant || matches!(fault.problem(), Some(CheckProblem::LostTechnique { .. })))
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
