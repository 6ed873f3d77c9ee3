//! 2.x binds nothing to a sampler that its material leaves empty, so that reads what its texture unit last held.

use indexmap::IndexSet;

use crate::render::{Draw, Step, TextureSource};
use crate::scene::is_unassigned;

/// A draw that is made several times reads the same each time, where the engine's may not.
pub(super) fn bind<'a>(draws: &mut [Draw<'a>], order: &[Step]) {
    let in_turn: IndexSet<usize> = order.iter().map(|step| step.draw).collect();
    let mut units: Vec<Option<TextureSource<'a>>> = Vec::new();
    // The first round leaves the units as the frame before would.
    for is_second_round in [false, true] {
        for index in &in_turn {
            let Draw { material, textures, .. } = &mut draws[*index];
            let samplers = material.program.stages().into_iter().flat_map(|stage| &stage.samplers);
            let names: IndexSet<&str> = samplers.map(|sampler| sampler.name.as_str()).collect();
            units.resize(units.len().max(names.len()), None);
            for (name, unit) in names.into_iter().zip(&mut units) {
                let Some(texture) = textures.get_mut(name) else { continue };
                if !is_unassigned(texture, material.dialect) {
                    *unit = Some(texture.clone());
                } else if is_second_round && let Some(left) = unit {
                    *texture = left.clone();
                }
            }
        }
    }
}
