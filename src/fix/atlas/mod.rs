//! Gives an effect its frame: its UV runs over the lone image again, and each read of the sprite finds the frame.

mod need;
mod reads;
mod rectangle;
mod sharing;
mod vertex;

use super::chunks::{Step, can_rewrite, rewritten};
use super::code::Sources;
use super::draft::Patch;
use super::flow::Flow;
use super::layout::append_program;
use super::proof::{Attempt, Subject};
use super::{FixProblem, Reason};
use crate::check::runtime::Hazard;
use crate::effect::Effect;
use crate::effect::container::{self, ProgramSource};
use crate::glsl::{Token, lex};
use crate::material::Motion;
use crate::shader::ShaderStage;
use crate::source::{SourceFile, Span};
use crate::{frame, game};

pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    let effect = &subject.shot().scene.effect;
    let mut samplers = vec![effect.dialect.rules().sprite_sampler];
    for (name, driver) in &subject.material().drivers {
        if driver.motion == Motion::Sprite {
            samplers.push(name);
        }
    }
    // The code speaks for every material, and a picture only for the present one.
    let is_suspect = if effect.passes().any(frame::is_held_by) {
        !renewals(effect, &todays_programs(effect)?).is_empty()
    } else {
        can_rewrite(effect) && !need::only_reads_at_its_uv(effect, &samplers)
    };
    if !is_suspect && subject.finding(Hazard::Atlas)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let draft = rewritten(&subject.draft, |effect| step(effect, &samplers))?;
    let attempt = subject.judge(draft, Some(Hazard::Atlas))?;
    Ok(if effect.passes().any(frame::is_held_by) { attempt } else { heeding_rectangles(effect, attempt) })
}

/// An effect that is told its rectangle already would apply it twice, unless that uniform stays at the whole texture.
fn heeding_rectangles<'a>(effect: &Effect, attempt: Attempt<'a>) -> Attempt<'a> {
    let Attempt::Proved(mut after) = attempt else { return attempt };
    let uniforms = rectangle::uniforms(effect);
    for uniform in &uniforms {
        let mut names = vec![uniform.clone()];
        for property in effect.passes().flat_map(|pass| &pass.properties) {
            if property.target.as_ref().is_some_and(|target| target.uniform == *uniform) {
                names.push(property.name.clone());
            }
        }
        if let Some(script) = game::script_naming(&effect.file.path, &names) {
            return Attempt::Offered(after.draft, Reason::ScriptSetsRectangle { uniform: uniform.clone(), script });
        }
    }
    if !uniforms.is_empty() {
        let problem = FixProblem::RectangleUniform { uniform: uniforms.join(", ") };
        after.caution = Some(problem.warning().in_file(&effect.file.path));
    }
    Attempt::Proved(after)
}

fn step(effect: &Effect, samplers: &[&str]) -> Result<Step, Reason> {
    let [vertex, fragment] = [ShaderStage::Vertex, ShaderStage::Fragment].map(|stage| Sources::of(effect, stage));
    let (vertex, fragment) = (vertex.codes(), fragment.codes());
    if let Some(code) = vertex.iter().find(|code| code.entries().is_empty()) {
        return Ok(Step::Prepare(vertex::own_entry(effect, code.unit)));
    }
    let sprite = Flow::of(&fragment, samplers.iter().copied());
    if let Some(patch) = sharing::split(effect, &fragment, &sprite) {
        return Ok(Step::Prepare(patch));
    }
    let mut patch = programs(effect)?;
    for code in &vertex {
        vertex::read_frame(effect, code, &mut patch);
    }
    for code in &fragment {
        patch.append(reads::through_frame(effect, code, &sprite)?);
    }
    Ok(Step::Finish(patch))
}

/// Adds the frame's programs, or renews those that the effect has.
fn programs(effect: &Effect) -> Result<Patch, Reason> {
    let todays = todays_programs(effect)?;
    let mut patch = renewals(effect, &todays);
    let lacked: Vec<_> = todays.iter().filter(|new| effect.programs.iter().all(|old| old.name != new.name)).collect();
    match lacked[..] {
        [] => {}
        [one] => append_program(&mut patch, effect, &format!("CCProgram {} %{{{}}}%\n", one.name, one.body.text())),
        _ => append_program(&mut patch, effect, &frame::programs(effect.dialect)),
    }
    Ok(patch)
}

fn todays_programs(effect: &Effect) -> Result<Vec<ProgramSource>, Reason> {
    let text = format!("CCEffect %{{}}%\n{}", frame::programs(effect.dialect));
    Ok(container::parse(&SourceFile::new("", text))?.programs)
}

/// Comments and layout are no reason for one.
fn renewals(effect: &Effect, todays: &[ProgramSource]) -> Patch {
    let words = |body: &Span| lex(body).into_iter().filter(|token| !token.is_line_end()).map(|Token { text, .. }| text);
    let mut patch = Patch::default();
    for new in todays {
        if let Some(old) = effect.programs.iter().rfind(|old| old.name == new.name)
            && !words(&old.body).eq(words(&new.body))
        {
            patch.replace(&old.body, new.body.text());
        }
    }
    patch
}
