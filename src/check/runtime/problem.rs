//! What drawing an effect shows: its hazards, and its cost.

use super::{Cost, Finding, Followed, Hazard};
use crate::effect::Effect;
use crate::frame;
use crate::glsl::Token;
use crate::scene::Scene;
use crate::source::{Diagnostic, Span, problems};
use crate::words::text;

problems! {
    pub enum RuntimeProblem {
        Hazard { finding: Finding } = finding.condition.hazard().code() => finding.message(),
        Cost { cost: Cost } = "cost" => cost.message(),
    }
}

impl Finding {
    /// The one that a diagnostic tells of.
    pub fn of(diagnostic: &Diagnostic) -> Option<Self> {
        if let RuntimeProblem::Hazard { finding } = diagnostic.problem()? { Some(*finding) } else { None }
    }

    pub fn diagnostic(self, scene: &Scene, passes: &[Followed]) -> Diagnostic {
        let hazard = self.condition.hazard();
        let help = text!(check_hazard_help, cause = hazard.cause(), cure = hazard.cure());
        let warning = RuntimeProblem::Hazard { finding: self }.warning().with_help(help);
        let result = passes.last().map(|pass| &pass.result);
        let program = scene.passes().last().map(|compiled| &compiled.pass.frag.span);
        match likely_place(hazard, scene, passes).or(result).or(program) {
            Some(span) => warning.at(span),
            None => warning.in_file(&scene.effect.file.path),
        }
    }
}

/// Where to start looking, if not at the result. The pictures alone decide whether there is a hazard.
fn likely_place<'a>(hazard: Hazard, scene: &'a Scene, passes: &'a [Followed]) -> Option<&'a Span> {
    let first_of = |words: &[&str]| {
        let stages = scene.programs.iter().flat_map(|(_, program)| [&program.fragment, &program.vertex]);
        let mut tokens = stages.flat_map(|stage| &stage.source);
        let is_authors = |token: &Token| !token.from_engine && !is_generated(&scene.effect, &token.span);
        tokens.find(|token| words.contains(&token.text.as_str()) && is_authors(token)).map(|token| &token.span)
    };
    match hazard {
        Hazard::Uptime => first_of(&["cc_time"]),
        Hazard::Precision => first_of(&["mediump", "lowp"]),
        Hazard::Atlas => passes.iter().find_map(|Followed { outlook, .. }| {
            let sampler = scene.effect.dialect.rules().sprite_sampler;
            let of_other = outlook.fragment.reads.iter().find(|read| read.sampler != sampler).map(|read| &read.call);
            outlook.fragment.uv_arithmetic.as_ref().or(outlook.vertex.uv_arithmetic.as_ref()).or(of_other)
        }),
        Hazard::Opacity => None,
    }
}

fn is_generated(effect: &Effect, span: &Span) -> bool {
    let names = [frame::VERTEX_PROGRAM, frame::FRAGMENT_PROGRAM];
    effect.programs.iter().any(|program| names.contains(&program.name.as_str()) && program.body.holds(span))
}
