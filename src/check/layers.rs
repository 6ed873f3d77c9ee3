//! What to say of a stack: Creator's verdict on the merged effect, and whether its order multiplies the texture reads.

use super::runtime::Work;
use super::{Report, report_of};
use crate::document::{Loaded, LoadedLayer, Request};
use crate::source::{Diagnostic, Files, paths};
use crate::stack::StackProblem;
use crate::words::text;

/// What a cheap phone can afford for each pixel of a sprite.
const AFFORDABLE_READS: u64 = 25;

/// An order of the same layers that reads less.
struct CheaperOrder {
    /// As [`crate::material::Preset::arrange_layers`] takes them.
    places: Vec<usize>,
    reads: u64,
}

/// The game gets the merged effect, so that is judged. Its errors are shown in the layer that has them too, if one does.
pub fn report_of_stack(loaded: &Loaded, files: &Files) -> Report {
    let Some(effect) = &loaded.effect else { return Report { judge: None, diagnostics: loaded.faults.clone() } };
    let mut report = report_of(effect, files);
    let mut in_layers = Vec::new();
    for layer in loaded.own_effects() {
        let found = report_of(layer, files).diagnostics.into_iter();
        in_layers.extend(found.filter(|own| report.diagnostics.iter().any(|merged| merged.code() == own.code())));
    }
    report.diagnostics.retain(|merged| !in_layers.iter().any(|own| own.code() == merged.code()));
    report.diagnostics.splice(0..0, in_layers);
    report.diagnostics.extend(multiplied_reads(loaded, files));
    report
}

/// The texture reads for each pixel of what is loaded.
pub fn texture_reads(loaded: &Loaded) -> Option<u64> {
    let work = Work::count(loaded.scene.as_ref()?).ok()?;
    if !work.is_open_ended || loaded.layers.is_empty() {
        return Some(work.texture_reads);
    }
    // Loops inside loops are more than the count follows to the end.
    let mut multiplied: u64 = 1;
    for layer in &loaded.layers {
        let of_sprite = texture_reads(&layer.loaded)?.saturating_sub(own_textures(layer));
        multiplied = multiplied.saturating_mul(of_sprite).saturating_add(own_textures(layer));
    }
    Some(work.texture_reads.max(multiplied))
}

/// Each read of the sprite repeats all the layers below. So one that reads the sprite once and has textures of its own
/// costs least above those that read it often.
fn cheaper_order(loaded: &Loaded, files: &Files) -> Option<CheaperOrder> {
    let reads_often = |layer: &&LoadedLayer| texture_reads(&layer.loaded).unwrap_or(0) > 1 + own_textures(layer);
    let highest = loaded.layers.iter().rfind(reads_often)?.place;
    let mut rising = Vec::new();
    for layer in loaded.layers.iter().filter(|layer| layer.place < highest) {
        if own_textures(layer) > 0 && !reads_often(&layer) {
            rising.push(layer.place);
        }
    }
    if rising.is_empty() {
        return None;
    }
    let mut preset = loaded.request.preset.clone();
    let mut places: Vec<usize> = (0..=highest).filter(|place| !rising.contains(place)).collect();
    places.extend(rising.into_iter().chain(highest + 1..=preset.layers.len()));
    preset.arrange_layers(&places);
    let reads = texture_reads(&Request::from(preset).load(files))?;
    (reads < texture_reads(loaded)?).then_some(CheaperOrder { places, reads })
}

fn own_textures(layer: &LoadedLayer) -> u64 {
    let controls = layer.loaded.controls.properties.values();
    controls.filter(|control| control.active && control.numbers().is_none()).count() as u64
}

fn multiplied_reads(loaded: &Loaded, files: &Files) -> Option<Diagnostic> {
    let (reads, preset) = (texture_reads(loaded)?, &loaded.request.preset);
    let apart: u64 = loaded.layers.iter().filter_map(|layer| texture_reads(&layer.loaded)).sum();
    if reads <= apart {
        return None;
    }
    let warning = match cheaper_order(loaded, files) {
        Some(CheaperOrder { places, reads: cheapest }) => {
            let layers = preset.all_layers();
            let order: Vec<String> = places.iter().map(|place| paths::stem(&layers[*place].effect)).collect();
            StackProblem::CostlyOrder { reads, cheapest, order: order.join(", ").replace("builtin:", ""), places }
                .warning()
        }
        None if reads > AFFORDABLE_READS => StackProblem::ReadsMultiply { reads }.warning(),
        None => return None,
    };
    Some(warning.in_file(&preset.effect).with_help(text!(stack_reads_help)))
}
