//! A word on why a picture comes out empty, or of one colour.

use super::followed::{Followed, codes, follow};
use super::probe::Probe;
use crate::check::sprite::{breaking_zeros, fixed_screen, hiding_switch};
use crate::effect::state::Cull;
use crate::estimate::Sources;
use crate::material::{Breakage, PassUniforms, Passes, TextureChoice};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, Span, on_large_stack, problems};
use crate::words::{Text, text};

/// Nearly every picture shows at this size that it is not blank.
const GLANCE_PX: u32 = 16;

problems! {
    pub enum BlankProblem {
        Empty { reason: Text } = "blank" => text!(blank_empty, reason),
        Flat { reason: Text } = "blank" => text!(blank_flat, reason),
    }
}

/// What there is to say of an exported picture at these times: that it is blank, or made for a larger canvas.
pub fn remarks_on(gpu: &Gpu, shot: &Shot<'_>, times_secs: &[f64]) -> Result<Vec<Diagnostic>, Diagnostic> {
    let mut remarks = Vec::from_iter(blank(gpu, shot, times_secs)?);
    if shot.scene.stages().any(|stage| stage.source.iter().any(|token| token.is("gl_FragCoord"))) {
        remarks.extend(follow(shot).iter().find_map(|pass| fixed_screen(&pass.outlook, Some(shot.layout().canvas))));
    }
    Ok(remarks)
}

/// A note, if the picture is blank at each of the times.
pub fn blank(gpu: &Gpu, shot: &Shot<'_>, times_secs: &[f64]) -> Result<Option<Diagnostic>, Diagnostic> {
    // A probe draws the node alone, which says nothing of a pass over the whole screen.
    if shot.scene.screen.is_some() {
        return Ok(None);
    }
    // The load has said which letters the font lacks.
    let lacks_letters = shot.scene.sprite.lettering.as_ref().is_some_and(|lettering| !lettering.lacked.is_empty());
    if lacks_letters && shot.scene.sprite.glyphs().is_some_and(|glyphs| glyphs.points.is_empty()) {
        return Ok(None);
    }
    if shot.stage.node_color().0[3] == 0 {
        let note = BlankProblem::Empty { reason: text!(blank_no_opacity) }.note();
        return Ok(Some(note.in_file(&shot.scene.effect.file.path)));
    }
    let whole = Probe::unshrunk(gpu, shot).with_margin(0);
    let mut is_empty = true;
    for probe in [whole.within(GLANCE_PX), whole] {
        for &time_secs in times_secs {
            let frame = probe.frame(time_secs)?;
            if frame.detail() != [0.0; 2] {
                return Ok(None);
            }
            is_empty &= frame.mean_distance(&probe.empty_frame()) == 0.0;
        }
    }
    // With no pass, the load has said why. Art of one colour gives a picture of one colour.
    let art = &shot.scene.sprite.lone().texture.image.pixels;
    if shot.scene.programs.is_empty() || (!is_empty && art.pixels().all(|pixel| pixel == art.get_pixel(0, 0))) {
        return Ok(None);
    }
    let passes = follow(shot);
    let (reason, place) = match passes.last() {
        _ if is_empty && art.pixels().all(|pixel| pixel[3] == 0) => (text!(blank_clear_sprite), None),
        Some(pass) => on_large_stack(|| reason(shot, pass, is_empty))?,
        None => (text!(blank_these_values), None),
    };
    let note = if is_empty { BlankProblem::Empty { reason } } else { BlankProblem::Flat { reason } }.note();
    let note = note.with_help(text!(blank_help));
    Ok(Some(match place {
        Some(span) => note.at(&span),
        None => note.in_file(&shot.scene.effect.file.path),
    }))
}

fn reason(shot: &Shot<'_>, Followed { index, result, outlook }: &Followed, is_empty: bool) -> (Text, Option<Span>) {
    let passes = Passes::of(&shot.scene.effect, shot.scene.technique);
    let (state, pass) = (outlook.state, &passes.all[*index]);
    if is_empty && state.cull == if state.front_is_counter_clockwise { Cull::Front } else { Cull::Back } {
        return (text!(blank_culled), Some(pass.span.clone()));
    }
    if state.color_mask[..3] == [false; 3] {
        return (text!(blank_masked), Some(pass.span.clone()));
    }
    if let Some(switch) = hiding_switch(passes, *index, shot.material, outlook) {
        return (text!(blank_switched_off, name = switch.name), Some(switch.span.clone()));
    }
    let zeros = codes(shot).into_iter().flat_map(|code| breaking_zeros(&code, shot.material)).next();
    if let Some((uniform, _)) = zeros {
        return (text!(blank_zero, name = uniform.name), Some(uniform.span));
    }
    let values = PassUniforms::new(passes, *index, shot.material);
    let is_unassigned = |sampler: &str| matches!(values.texture(sampler, shot.material), TextureChoice::Default { .. });
    let reason = match (outlook.breakage(), outlook.color) {
        (_, None) => text!(blank_discarded),
        (Some(Breakage::Empty), Some([.., alpha])) if alpha.high <= 0.0 => text!(blank_no_alpha),
        (Some(Breakage::Empty), _) => return (text!(blank_no_area), Some(pass.vert.span.clone())),
        (Some(Breakage::Undefined), _) => text!(blank_undefined),
        (Some(Breakage::Flat), _) if outlook.sources().has_any(Sources::SPRITE) => text!(blank_one_texel),
        // That a result is the same everywhere does not say why it cannot be seen.
        (Some(Breakage::Flat), _) if !is_empty => text!(blank_constant),
        (Some(Breakage::Flat) | None, _) => {
            match outlook.fragment.reads.iter().find(|read| is_unassigned(&read.sampler)) {
                Some(read) => return (text!(blank_default_texture, name = read.sampler), Some(read.call.clone())),
                None => text!(blank_these_values),
            }
        }
    };
    (reason, Some(result.clone()))
}
