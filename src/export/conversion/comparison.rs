//! Draws an effect and its conversion under the same values, to see whether they match.

use std::path::PathBuf;

use image::{Rgba, RgbaImage};

use crate::check::runtime::variants;
use crate::document::{Loaded, Request};
use crate::effect::Dialect;
use crate::material::{Controls, Material, Preset, Value, widen};
use crate::render::Gpu;
use crate::scene::Shot;
use crate::source::{Diagnostic, Files};
use crate::stage::Color;
use crate::words::{Text, text};

/// Of 255, on every channel. Two drivers running the engine agree this closely.
const TOLERANCE: u8 = 3;
/// The share of pixels that may be further off.
const OUTLIERS: f64 = 0.01;
/// Seconds after the stage's own time at which an animated effect is also compared.
const LATER_SECS: [f64; 2] = [0.4, 1.3];
const BACKGROUND: Color = Color([40, 44, 52, 255]);

#[derive(Clone, Debug)]
pub struct Comparison {
    pub old: RgbaImage,
    pub new: RgbaImage,
    /// The share of pixels that differ.
    pub difference: f64,
    /// What was set for this pair, such as `USE_GLOW = true`, beyond the document's own values.
    pub setting: Option<String>,
    pub time_secs: f64,
    /// How many pairs were drawn.
    pub pairs: usize,
    /// Whether the original showed nothing in any of them.
    pub is_blank: bool,
}

impl Comparison {
    pub fn matches(&self) -> bool {
        self.difference <= OUTLIERS
    }

    /// How the pictures differ, unless they match.
    pub fn mismatch(&self) -> Option<Text> {
        let percent = format!("{:.1}", self.difference * 100.0);
        match &self.setting {
            _ if self.matches() => None,
            Some(setting) => Some(text!(converter_differs_with, percent, setting)),
            None => Some(text!(converter_differs, percent)),
        }
    }
}

pub(super) struct Judge<'a> {
    pub gpu: &'a Gpu,
    /// What the original was loaded through.
    pub old_files: &'a Files,
    /// Holds the new effect, at `output`.
    pub files: Files,
    pub output: PathBuf,
}

impl Judge<'_> {
    pub fn compare(&self, old: &Loaded) -> Result<Comparison, Diagnostic> {
        let mut shown = self.pair(old)?;
        for (setting, request) in variants(old) {
            if !shown.matches() {
                break;
            }
            // Not every switch works on its own, in the original either.
            let old = request.load(self.old_files);
            if old.faults.is_empty() {
                shown = self.add_pair(shown, &old, &setting)?;
            }
        }
        Ok(shown)
    }

    /// Draws one more setting, unless a difference has been found.
    pub fn add_pair(&self, shown: Comparison, old: &Loaded, setting: &str) -> Result<Comparison, Diagnostic> {
        if !shown.matches() {
            return Ok(shown);
        }
        let other = self.pair(old)?;
        let (pairs, is_blank) = (shown.pairs + other.pairs, shown.is_blank && other.is_blank);
        let shown = if other.matches() { shown } else { Comparison { setting: Some(setting.into()), ..other } };
        Ok(Comparison { pairs, is_blank, ..shown })
    }

    fn pair(&self, old: &Loaded) -> Result<Comparison, Diagnostic> {
        let preset = &old.request.preset;
        let preset = Preset { effect: self.output.clone(), dialect: Some(Dialect::V3), shader: None, ..preset.clone() };
        let mut new = Request::from(preset).load(&self.files);
        widen_values(old, &mut new);
        let old_scene = old.shot(0.0).map_err(first)?.scene;
        // How a texture wraps is a setting of the picture, not of the effect.
        if let Some(scene) = &mut new.scene {
            scene.textures.clone_from(&old_scene.textures);
        }
        pair(self.gpu, old, &new)
    }
}

fn first(mut faults: Vec<Diagnostic>) -> Diagnostic {
    faults.swap_remove(0)
}

/// Draws both on the original's stage, at several times if it is animated.
pub(super) fn pair(gpu: &Gpu, old: &Loaded, new: &Loaded) -> Result<Comparison, Diagnostic> {
    let mut stage = old.request.preset.stage.clone();
    let background = *stage.background.get_or_insert(BACKGROUND);
    let draw = |loaded: &Loaded, time_secs: f64| {
        let shot = Shot { stage: &stage, ..loaded.shot(time_secs).map_err(first)? };
        Ok::<_, Diagnostic>(gpu.picture(&shot)?.pixels)
    };
    let at = |time_secs: f64| {
        let (old, new) = (draw(old, time_secs)?, draw(new, time_secs)?);
        let (difference, is_blank) = (difference(&old, &new), old.pixels().all(|pixel| pixel.0 == background.0));
        Ok::<_, Diagnostic>(Comparison { old, new, difference, setting: None, time_secs, pairs: 1, is_blank })
    };
    let start = stage.time.unwrap_or(0.0);
    let mut shown = at(start)?;
    if !old.shot(0.0).map_err(first)?.scene.is_animated(&old.request.preset.material) {
        return Ok(shown);
    }
    for later in LATER_SECS {
        let other = at(start + later)?;
        let (pairs, is_blank) = (shown.pairs + 1, shown.is_blank && other.is_blank);
        // At time zero many effects have not begun, so a later pair says more.
        if shown.matches() && (start == 0.0 || !other.matches()) {
            shown = other;
        }
        (shown.pairs, shown.is_blank) = (pairs, is_blank);
    }
    Ok(shown)
}

/// Lays the values of arrays and matrices out for the wider types that now hold them.
fn widen_values(old: &Loaded, new: &mut Loaded) {
    let Material { properties, passes, .. } = &mut new.request.preset.material;
    for (name, value) in properties.iter_mut().chain(passes.iter_mut().flat_map(|pass| &mut pass.properties)) {
        let ty = |controls: &Controls| Some(controls.properties.get(name)?.numbers()?.ty);
        if let (Some(from), Some(to), Some(numbers)) = (ty(&old.controls), ty(&new.controls), value.numbers()) {
            *value = Value::from_numbers(&widen(&numbers, from, to));
        }
    }
}

fn difference(old: &RgbaImage, new: &RgbaImage) -> f64 {
    let differs =
        |(old, new): &(&Rgba<u8>, &Rgba<u8>)| old.0.iter().zip(new.0).any(|(old, new)| old.abs_diff(new) > TOLERANCE);
    old.pixels().zip(new.pixels()).filter(differs).count() as f64 / old.pixels().len().max(1) as f64
}
