//! Sets the text of a scene's Labels, once for all that look alike.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::art::{Art, Kind, PixelBudget};
use crate::label::{self, CacheMode, Font, Label, Lettered, Place};
use crate::source::{Diagnostic, Files, paths};
use crate::stage::{Color, ImageCache};

/// A Label's text, ready to draw.
#[derive(Clone)]
pub(super) struct Setting {
    pub art: Arc<Art>,
    /// The node's box.
    pub size: [f32; 2],
    /// What the art covers, in the node's space: left, bottom, right and top. Nothing if there is no text.
    pub rect: Option<[f32; 4]>,
    pub tint: Color,
}

/// One result for each Label.
pub(super) fn set(labels: &[(Label, Place)], files: &Files, budget: &PixelBudget) -> Vec<Result<Setting, Diagnostic>> {
    let (mut distinct, mut places, mut latest) = (Vec::<&(Label, Place)>::new(), Vec::new(), HashMap::new());
    for wanted @ (label, place) in labels {
        let likeness = (&label.string, label.font_size.to_bits(), place.size.map(f32::to_bits), place.color.0);
        let known = latest.entry(likeness).or_insert(distinct.len());
        if distinct.get(*known) != Some(&wanted) {
            *known = distinct.len();
            distinct.push(wanted);
        }
        places.push(*known);
    }
    let images = files.cache::<ImageCache>();
    let lay_out = |(label, place): &&(Label, Place)| {
        budget.check()?;
        let lettered = label.lay_out(*place, &images, files)?;
        if !label.font.is_bitmap() {
            budget.spend(lettered.texture.image.size_px());
        }
        Ok(lettered)
    };
    // In turn, a bitmap font's page is decoded once, and so is one texture.
    let in_turn: Vec<_> = distinct.iter().map(|wanted| wanted.0.font.is_bitmap().then(|| lay_out(wanted))).collect();
    let mut laid: Vec<Result<Lettered, Diagnostic>> =
        in_turn.into_par_iter().zip(&distinct).map(|(laid, wanted)| laid.unwrap_or_else(|| lay_out(wanted))).collect();
    label::share_letter_sheet(laid.iter_mut().flatten());
    let settings: Vec<_> =
        laid.into_iter().zip(distinct).map(|(laid, (label, place))| Ok(setting(&laid?, label, place))).collect();
    places.into_iter().map(|place| settings[place].clone()).collect()
}

fn setting(lettered: &Lettered, label: &Label, place: &Place) -> Setting {
    let [left, bottom] = [0, 1].map(|axis| -place.anchor[axis] * lettered.size[axis]);
    let mut sprite = lettered.sprite([left, bottom]);
    sprite.packable |= label.cache == CacheMode::Bitmap;
    let (kind, rect) = match sprite.glyphs() {
        Some(_) => (Kind::Picture, Some([left, bottom, left + lettered.size[0], bottom + lettered.size[1]])),
        None => (Kind::PaintedText, lettered.quads.first().map(|quad| quad.rect)),
    };
    let name = match &label.font {
        Font::File(path) => paths::file_name(path),
        Font::System { family } => family.clone(),
        Font::BuiltIn => String::new(),
    };
    let art = Arc::new(Art { sprite, kind, name, exact_rect: None });
    Setting { art, size: lettered.size, rect: rect.filter(|_| !lettered.quads.is_empty()), tint: lettered.tint }
}
