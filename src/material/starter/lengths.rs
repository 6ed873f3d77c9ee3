//! Lengths in pixels that suit one size of image, made to suit another.

use crate::material::{Controls, Material};

/// Lengths grow more slowly than the image: in proportion, a glow would vanish on small art and swamp large art.
const GROWTH: f64 = 0.75;

/// Sets each property that has `editor.forImageSize` to whole pixels, and never to none. `image_px` is asked only if there is one.
pub fn fit_lengths(material: &mut Material, controls: &Controls, image_px: impl Fn() -> Option<[u32; 2]>) {
    for control in controls.properties.values().filter(|control| control.active) {
        let (Some(numbers), Some(suited_px)) = (control.numbers(), control.editor.for_image_px) else { continue };
        let Some([width, height]) = image_px() else { return };
        let scale = ((f64::from(width) * f64::from(height)).sqrt() / suited_px).powf(GROWTH);
        let most = control.editor.max.unwrap_or(f64::MAX);
        let fit = |length: &f64| (length.abs() * scale).round().max(length.abs().min(1.0)).min(most).copysign(*length);
        let lengths: Vec<f64> = numbers.default().iter().map(fit).collect();
        if scale != 1.0 && lengths != numbers.default() {
            material.properties.insert(control.name.clone(), numbers.value(&lengths));
        }
    }
}
