//! Gives an effect its frame, with clear all round the sprite, and grows its quad with the property that sets its reach.

use super::chunks::{Step, rewritten};
use super::code::Sources;
use super::draft::{Draft, Patch};
use super::proof::{Attempt, Subject};
use super::{Reason, atlas};
use crate::check::fixes;
use crate::check::runtime::{Flaw, codes, reach_share};
use crate::effect::{Dialect, Effect};
use crate::estimate::Sources as Dependence;
use crate::frame::{self, Growth};
use crate::material::{PassUniforms, naming};
use crate::shader::ShaderStage;

/// As much room as is measured, in shares of the image's longer side.
const AMPLE_SHARE: f64 = 0.5;
/// For the faint end of a glow, and for other moments than the one measured.
const SPARE_ROOM: f64 = 1.25;
const REACH_WORDS: [&str; 9] = ["width", "radius", "thick", "offset", "dist", "range", "spread", "glow", "outline"];

/// A property that moves the reads of the sprite.
struct Reach {
    pass: usize,
    name: String,
    /// Its largest component, without sign.
    size: f64,
}

/// The cut edge is the fault, so the picture may change.
pub fn cure<'a>(subject: &Subject<'a>) -> Result<Attempt<'a>, Reason> {
    if subject.flaw(Flaw::Clipped)?.is_none() {
        return Ok(Attempt::Needless);
    }
    let reach = reach_of(subject).ok_or(Reason::NoReach)?;
    let framed = match atlas::cure(subject)? {
        Attempt::Proved(after) => after.draft,
        Attempt::Needless => subject.draft.clone(),
        Attempt::Offered(_, reason) => return Err(reason),
    };
    let technique = subject.material().technique;
    let grown = |share: f64| -> Result<Draft<'a>, Reason> {
        rewritten(&framed, |effect| grown(effect, technique, &reach, share).map(Step::Finish))
    };
    let ample = subject.redrafted(grown(AMPLE_SHARE)?)?;
    let share = reach_share(subject.gpu, &ample.shot())?;
    if share == 0.0 || share >= AMPLE_SHARE {
        return Err(Reason::NoReach);
    }
    Ok(Attempt::Proved(Box::new(subject.rid_of(grown(share * SPARE_ROOM)?, Flaw::Clipped)?)))
}

/// A size of the image moves the reads too, but the other way.
fn reach_of(subject: &Subject<'_>) -> Option<Reach> {
    let (shot, mut found) = (subject.shot(), Vec::new());
    for code in codes(&shot) {
        let values = PassUniforms::new(code.passes, code.index, shot.material);
        let sampler = code.passes.dialect.rules().sprite_sampler;
        for uniform in code.uniforms() {
            let (name, numbers) = (&uniform.name, values.at_rest(&uniform, shot.material).unwrap_or_default());
            let size = numbers.iter().fold(0.0, |largest: f64, number| largest.max(number.abs()));
            let is_property = values.properties(name).iter().any(|property| property.name == *name);
            let is_image_size = naming::is_sprite_size(name) || naming::sprite_axis(name).is_some();
            let opened = code.outlook(shot.material, &|other| other == name)?;
            let moves_reads =
                opened.reads_of(sampler).any(|read| Dependence::of(&read.place).has_any(Dependence::OPEN));
            if size > 0.0 && is_property && moves_reads && !is_image_size && uniform.ty.rows <= 2 {
                found.push(Reach { pass: code.index, name: name.clone(), size });
            }
        }
    }
    found.into_iter().min_by_key(|reach| !naming::mentions(&reach.name, &REACH_WORDS))
}

fn grown(effect: &Effect, technique: usize, reach: &Reach, share: f64) -> Result<Patch, Reason> {
    let (mut patch, wish) = (Patch::default(), Growth::wish_for_shares(&reach.name));
    let program = &*effect.techniques[technique].passes[reach.pass].frag;
    for code in Sources::of(effect, ShaderStage::Fragment).codes() {
        for call in code.calls() {
            let name = &code.tree.tokens[call.name];
            if name.is("fxReadImage") {
                patch.replace(&name.span, "fxReadSprite");
            } else if name.is("fxImageCover") {
                patch.replace(&name.span, "fxCover(fxTextureUv");
                patch.replace(&code.tree.tokens[call.close].span, "), v_fxMode.y)");
            }
        }
        if effect.dialect != Dialect::V3 && std::ptr::eq(code.unit, program) {
            code.add_declarations(&mut patch, &[format!("uniform FxGrowth {{ float {wish}; }};")]);
        }
    }
    let entry = frame::wish_entry(&wish, &format!("{:.5}", share / reach.size), effect.dialect);
    let pass = effect.pass_node(technique, reach.pass).ok_or(Reason::NothingToRewrite)?;
    patch.edits.push(fixes::add_to_pass(pass, "properties", &[entry]).ok_or(Reason::NothingToRewrite)?);
    Ok(patch)
}
