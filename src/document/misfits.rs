//! Names the values of a preset that do not suit their properties.

use crate::material::{Control, Controls, Material, Motion, Value};
use crate::source::{Diagnostic, disk};

/// Text that is neither numbers nor a file is an error. The rest are warnings: a property may have changed its type.
pub(super) fn misfits(material: &Material, controls: &Controls) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for control in controls.properties.values() {
        let plain = control.passes.iter().filter_map(|pass| material.value(*pass, &control.name));
        let keys = material.clips.values().filter_map(|clip| clip.keys.get(&control.name)).flatten();
        for value in plain.chain(driven_values(material, control)).chain(keys.map(|key| &key.value)) {
            let Some(misfit) = control.misfit(value) else { continue };
            let means_nothing = matches!(value, Value::Texture(path) if !disk::exists(path));
            found.push(if means_nothing { misfit } else { misfit.into_warning() });
        }
    }
    found
}

fn driven_values<'a>(material: &'a Material, control: &Control) -> Vec<&'a Value> {
    match material.drivers.get(&control.name).map(|driver| &driver.motion) {
        Some(Motion::Wave { from, to, .. }) => vec![from, to],
        Some(Motion::Keyframes { keys, .. }) => keys.iter().map(|key| &key.value).collect(),
        _ => Vec::new(),
    }
}
