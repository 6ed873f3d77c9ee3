//! Raises precision, no further than the hazard needs.

use super::Reason;
use super::chunks::{Step, rewritten};
use super::code::Sources;
use super::draft::Patch;
use super::layout::indent;
use super::proof::{Attempt, Subject};
use crate::check::runtime::Hazard;
use crate::effect::Effect;
use crate::glsl::tree::ItemKind;
use crate::glsl::words;
use crate::shader::ShaderStage;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    /// The `precision` lines.
    Defaults,
    /// Each `mediump` too.
    Medium,
    /// And each `lowp`, which is mostly on colours, where it does no harm.
    Low,
    /// And what textures give, which is `lowp` unless it is stated. It matters when a texture holds data.
    Textures,
}

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    if subject.finding(Hazard::Precision)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let mut attempt = Err(Reason::NothingToRewrite);
    for reach in [Reach::Defaults, Reach::Medium, Reach::Low, Reach::Textures] {
        let draft = rewritten(&subject.draft, |effect| Ok(Step::Finish(raised(effect, reach))));
        attempt = draft.and_then(|draft| subject.judge(draft, Some(Hazard::Precision)));
        if attempt.is_ok() {
            break;
        }
    }
    attempt
}

fn raised(effect: &Effect, reach: Reach) -> Patch {
    let mut patch = Patch::default();
    for stage in [ShaderStage::Vertex, ShaderStage::Fragment] {
        for code in Sources::of(effect, stage).codes() {
            for [before, word, ty] in code.tree.tokens.array_windows() {
                let needed = match word.text.as_str() {
                    "mediump" | "lowp" if before.is("precision") => Reach::Defaults,
                    "mediump" => Reach::Medium,
                    "lowp" => Reach::Low,
                    _ => continue,
                };
                if needed <= reach && !words::is_sampler(&ty.text) && !ty.is("int") {
                    patch.replace(&word.span, "highp");
                }
            }
            let first = code.tree.items.iter().find(|item| matches!(item.kind, ItemKind::Precision(_)));
            if let (Some(first), Reach::Textures, ShaderStage::Fragment) = (first, reach, stage) {
                let (line, last) = (["precision highp sampler2D;".to_owned()], first.range.end - 1);
                code.add_lines_after(&mut patch, last, indent(&code.span(&first.range)), &line);
            }
        }
    }
    patch
}
