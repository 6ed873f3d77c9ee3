//! Values that a material or a preset keeps for techniques, properties and macros that its effect no longer has.

use std::collections::BTreeSet;

use super::settable::settable_names;
use crate::check::CheckProblem;
use crate::document::{self, Document, DocumentProblem, Origin};
use crate::effect::{Dialect, Effect};
use crate::material::{Controls, Material, MaterialProblem, Passes};
use crate::source::{Diagnostic, Severity, SourceFile, builtin, disk, nearest_name, paths};
use crate::words::text;

/// Most materials start as copies of a sprite's, and keep its switch whatever effect they are given.
const FIRST_SWITCH: &str = "USE_TEXTURE";

/// A name that is nearly one which the material leaves unset is a warning: a tuned value is likely lost. Creator itself
/// leaves old names behind, so the others share a note.
pub fn check(document: &Document, effect: &Effect) -> Vec<Diagnostic> {
    let (Origin::Material { path, bytes } | Origin::Preset { path, bytes }) = &document.origin else {
        return Vec::new();
    };
    if may_have_any_name(effect) {
        return Vec::new();
    }
    let file = SourceFile::decode(path, bytes);
    let material = &document.preset.material;
    let controls = Controls::new(Passes::of(effect, material.technique), &[]);
    let mut unset: Vec<&str> = controls.properties.keys().chain(controls.macros.keys()).map(String::as_str).collect();
    unset.retain(|name| !sets(material, name));
    let stale = |names: Vec<String>| CheckProblem::StaleNames { effect: paths::file_name(&effect.file.path), names };

    // A value is kept for a technique that is not the chosen one.
    let settable = settable_names(effect);
    let (mut found, mut left_over) = (Vec::new(), Vec::new());
    for note in document::stale_names(&document.preset, &controls, effect) {
        let Some(DocumentProblem::UnusedValue { name }) = note.problem() else { continue };
        if name == FIRST_SWITCH || !sets(material, name) || settable.contains(name) || left_over.contains(name) {
            continue;
        }
        match nearest_name(name, unset.iter().copied()) {
            Some(near) => {
                let warning = stale(vec![name.clone()]).warning().with_help(text!(check_renamed_value_help, near));
                found.push(warning.at_string(&file, name));
            }
            None => left_over.push(name.clone()),
        }
    }
    if let Some(first) = left_over.first().cloned() {
        found.push(stale(left_over).note().with_help(text!(check_stale_names_help)).at_string(&file, &first));
    }
    found
}

/// A chunk that we lack may have any name, and Creator's sprite effect has more than our stand-in.
fn may_have_any_name(effect: &Effect) -> bool {
    let lacks_chunk = effect.units().flat_map(|unit| &unit.includes).any(|include| !include.found);
    lacks_chunk || builtin::name(&effect.file.path).is_some()
}

/// The properties that a document has drivers or clips for.
fn moved(document: &Document) -> impl Iterator<Item = &String> {
    let material = &document.preset.material;
    material.drivers.keys().chain(material.clips.values().flat_map(|clip| clip.keys.keys()))
}

/// A warning for each of those that the effect lacks, in the file that holds the curves.
pub fn lost_motion(document: &Document, effect: &Effect) -> Vec<Diagnostic> {
    let mut lost: BTreeSet<&String> = moved(document).collect();
    if lost.is_empty() || may_have_any_name(effect) {
        return Vec::new();
    }
    for name in settable_names(effect) {
        lost.remove(&name);
    }
    let path = match &document.origin {
        Origin::Material { path, .. } => document::companion_of(path).unwrap_or_else(|| path.clone()),
        _ => document.path().to_owned(),
    };
    let (file, mut found) = (disk::text(&path).ok(), Vec::new());
    for name in lost {
        let problem = CheckProblem::MovedInVain { effect: paths::file_name(&effect.file.path), name: name.clone() };
        let warning = problem.warning().with_help(text!(check_moved_in_vain_help));
        found.push(match &file {
            Some(file) => warning.at_string(file, name),
            None => warning.in_file(&path),
        });
    }
    found
}

/// The preview shows the first technique in place of a lost one, as 2.x does. 3.x gives the material no pass.
pub fn restate_lost_technique(fault: &mut Diagnostic, effect: &Effect) {
    let Some(&MaterialProblem::NoSuchTechnique { technique }) = fault.problem() else { return };
    let problem = CheckProblem::LostTechnique { effect: paths::file_name(&effect.file.path), technique };
    *fault = fault.clone().restated(problem).with_help(text!(check_lost_technique_help));
    if effect.dialect == Dialect::V3 {
        fault.severity = Severity::Error;
    }
}

/// A macro that is off is as good as absent.
fn sets(material: &Material, name: &str) -> bool {
    (0..material.passes.len().max(1)).any(|pass| {
        material.value(pass, name).is_some() || material.define(pass, name).is_some_and(|value| value.is_on())
    })
}
