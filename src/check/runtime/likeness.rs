//! Whether two versions of an effect draw the same picture in the editor.

use image::{Rgba, RgbaImage};

use super::probe::Probe;
use crate::convert;
use crate::document::{Loaded, Request};
use crate::effect::{MacroKind, MacroValue};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::Diagnostic;

/// The share of pixels that may differ: those on a hard edge, which rounding decides.
const OUTLIERS: f64 = 0.002;
/// How many techniques and switches are compared besides the ones in use.
const MAX_VARIANTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One moment.
    Glance,
    /// Every other moment.
    Brief,
    /// Every moment, and on the user's sprite too.
    Thorough,
}

pub fn draw_alike(gpu: &Gpu, before: &Shot<'_>, after: &Shot<'_>, effort: Effort) -> Result<bool, Diagnostic> {
    let own = [before, after].map(|shot| Probe::new(gpu, shot));
    let mut pairs = vec![own.each_ref().map(Probe::on_smooth_sprite)];
    // On a part of a texture, the picture before may be the very fault.
    let sprite = before.scene.sprite.lone();
    let [width, height] = sprite.texture.image.size_px().map(i64::from);
    if effort == Effort::Thorough && sprite.rect == [0, 0, width, height] && sprite.margins == [0.0; 4] {
        pairs.push(own);
    }
    for [before, after] in &pairs {
        let moments = before.moments_secs();
        let step = match effort {
            Effort::Glance => moments.len(),
            Effort::Brief => 2,
            Effort::Thorough => 1,
        };
        for &time_secs in moments.iter().rev().step_by(step) {
            if before.frame(time_secs)?.share_apart(&after.frame(time_secs)?) > OUTLIERS {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// For a rewrite that is meant to change only what is partly clear.
pub fn draw_alike_on_opaque_art(gpu: &Gpu, before: &Shot<'_>, after: &Shot<'_>) -> Result<bool, Diagnostic> {
    let ramps = RgbaImage::from_fn(16, 16, |x, y| Rgba([x as u8 * 17, y as u8 * 17, 150, u8::MAX]));
    let [before, after] = [before, after].map(|shot| Probe::new(gpu, shot).on_picture(ramps.clone()));
    for &time_secs in before.moments_secs() {
        if before.frame(time_secs)?.share_apart(&after.frame(time_secs)?) > OUTLIERS {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The document with each other technique, and with each switch flipped.
pub fn variants(old: &Loaded) -> Vec<(String, Request)> {
    let material = &old.request.preset.material;
    let mut variants = Vec::new();
    let techniques = old.effect.as_ref().map_or(0, |effect| effect.techniques.len());
    for index in (0..techniques).filter(|index| *index != material.technique).take(MAX_VARIANTS) {
        let mut request = old.request.clone();
        request.preset.material.technique = index;
        variants.push((format!("technique {index}"), request));
    }
    for (name, declared) in &old.controls.macros {
        if variants.len() < MAX_VARIANTS && declared.kind == MacroKind::Bool && !convert::is_settled(name) {
            let on = !material.define(0, name).is_some_and(MacroValue::is_on);
            let mut request = old.request.clone();
            request.preset.material.set_define(name, Some(MacroValue::Bool(on)));
            variants.push((format!("{name} = {on}"), request));
        }
    }
    variants
}
