//! Gives an effect its frame: its UV runs over the lone image again, and each read of the sprite finds the frame.

mod need;
mod reads;
mod sharing;
mod vertex;

use super::Reason;
use super::chunks::{Step, can_rewrite, rewritten};
use super::code::Sources;
use super::draft::Patch;
use super::flow::Flow;
use super::layout::append_program;
use super::proof::{Attempt, Subject};
use crate::check::runtime::Hazard;
use crate::effect::{Effect, container};
use crate::frame;
use crate::glsl::{Token, lex};
use crate::material::Motion;
use crate::shader::ShaderStage;
use crate::source::{SourceFile, Span};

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
        !programs(effect)?.is_empty()
    } else {
        can_rewrite(effect) && !need::only_reads_at_its_uv(effect, &samplers)
    };
    if !is_suspect && subject.finding(Hazard::Atlas)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let draft = rewritten(&subject.draft, |effect| step(effect, &samplers))?;
    subject.judge(draft, Some(Hazard::Atlas))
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

/// Adds the frame's programs, or renews those whose code is not today's.
fn programs(effect: &Effect) -> Result<Patch, Reason> {
    let text = frame::programs(effect.dialect);
    let fresh = container::parse(&SourceFile::new("", format!("CCEffect %{{}}%\n{text}")))?.programs;
    let words = |body: &Span| lex(body).into_iter().filter(|token| !token.is_line_end()).map(|Token { text, .. }| text);
    let (mut patch, mut lacked) = (Patch::default(), Vec::new());
    for program in &fresh {
        match effect.programs.iter().rfind(|old| old.name == program.name) {
            Some(old) if words(&old.body).eq(words(&program.body)) => {}
            Some(old) => patch.replace(&old.body, program.body.text()),
            None => lacked.push(program),
        }
    }
    if lacked.len() == fresh.len() {
        append_program(&mut patch, effect, &text);
    } else if let [one] = lacked[..] {
        append_program(&mut patch, effect, &format!("CCProgram {} %{{{}}}%\n", one.name, one.body.text()));
    }
    Ok(patch)
}
