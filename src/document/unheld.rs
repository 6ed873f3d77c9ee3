//! Finds the values that did not get into a material's file, by reading the file back.

use std::path::PathBuf;

use crate::effect::Effect;
use crate::material::mtl::MaterialFile;
use crate::material::{Controls, Material, Value};

/// A material stores a colour in 256 levels.
const COLOR_STEP: f64 = 1.0 / 255.0;

/// `wanted`, with what `file` holds in place of each value that it lacks; and the names of those.
/// `is_kept_elsewhere` tells the properties that need no place in the file.
pub(super) fn as_held(
    wanted: &Material,
    file: &MaterialFile,
    effect: Option<&Effect>,
    controls: &Controls,
    is_kept_elsewhere: impl Fn(&str) -> bool,
) -> (Material, Vec<String>) {
    let stored = file.material(effect, |_, _| Some(PathBuf::new()), &mut Vec::new());
    let all_passes = 0..wanted.passes.len().max(stored.passes.len()).max(1);
    let (mut held, mut unheld) = (wanted.clone(), Vec::new());
    for name in wanted.properties.keys().chain(wanted.passes.iter().flat_map(|pass| pass.properties.keys())) {
        let is_stored = |pass: usize| {
            wanted.value(pass, name).zip(stored.value(pass, name)).is_some_and(|(first, second)| is_same(first, second))
        };
        let is_held = match controls.properties.get(name) {
            Some(control) => control.passes.iter().all(|pass| wanted.value(*pass, name).is_none() || is_stored(*pass)),
            None => all_passes.clone().any(is_stored),
        };
        if !is_held && !is_kept_elsewhere(name) {
            held.set(name, stored.value(0, name).cloned());
            unheld.push(name.clone());
        }
    }
    for name in wanted.defines.keys().chain(wanted.passes.iter().flat_map(|pass| pass.defines.keys())) {
        let is_stored = |pass: usize| match (wanted.define(pass, name), stored.define(pass, name)) {
            (Some(first), Some(second)) => first.to_string() == second.to_string(),
            _ => false,
        };
        if !all_passes.clone().any(is_stored) {
            held.set_define(name, stored.define(0, name).cloned());
            unheld.push(name.clone());
        }
    }
    if effect.is_some() && stored.technique != wanted.technique {
        held.technique = stored.technique;
        unheld.push("technique".into());
    }
    unheld.sort();
    unheld.dedup();
    (held, unheld)
}

/// A file may hold more numbers than were given, since a short value is filled up with the default.
fn is_same(wanted: &Value, stored: &Value) -> bool {
    match (wanted.numbers(), stored.numbers()) {
        (Some(wanted), Some(stored)) => {
            let tolerance =
                |number: f64| if wanted.len() >= 3 { COLOR_STEP } else { number.abs() * f64::from(f32::EPSILON) };
            wanted.iter().zip(stored).all(|(first, second)| (first - second).abs() <= tolerance(*first))
        }
        (wanted, stored) => wanted == stored,
    }
}
