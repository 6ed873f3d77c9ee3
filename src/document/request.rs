//! What a load is asked for.

use crate::material::{Material, Motion, Preset, follow_starters};
use crate::stage::Stage;

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub preset: Preset,
    /// The starter values given so far; nothing for a saved material, which gets none.
    pub starters: Option<Material>,
    /// Whether the values are a `.mtl`'s, which often have another length than their uniform, to no harm.
    pub is_material: bool,
}

impl From<Preset> for Request {
    fn from(preset: Preset) -> Self {
        Self { preset, starters: None, is_material: false }
    }
}

impl Request {
    /// Whether a scene loaded for this request also draws `other`: only numbers differ, or the stage's plain settings.
    pub fn serves(&self, other: &Preset) -> bool {
        fn needs(preset: &Preset) -> impl PartialEq {
            let Preset { effect, dialect, shader, material, layers, hidden, stage, .. } = preset;
            // Merging depends on which uniforms get the sprite or its colour, and on which properties clips move.
            let mut merged_by = Vec::new();
            if preset.is_stack() {
                merged_by.extend(
                    material
                        .drivers
                        .iter()
                        .filter(|(_, driver)| matches!(driver.motion, Motion::Sprite | Motion::NodeColor))
                        .map(|(name, _)| name),
                );
                merged_by.extend(material.clips.values().flat_map(|clip| clip.keys.keys()));
            }
            let by_pass: Vec<_> = material
                .passes
                .iter()
                .map(|pass| (&pass.defines, &pass.states))
                .enumerate()
                .filter(|(_, (defines, states))| !defines.is_empty() || states.is_some())
                .collect();
            let plain = Stage {
                time: None,
                // Text has its colour painted in.
                color: stage.text.as_ref().map(|_| stage.node_color().opaque()),
                size: None,
                position: None,
                // A scene under the whole screen is laid out for its size.
                canvas: stage.canvas.filter(|_| stage.screen.is_some()),
                margin: None,
                loop_secs: None,
                background: None,
                sprite_type: None,
                fill: None,
                trim: None,
                ..stage.clone()
            };
            (
                effect,
                dialect,
                shader,
                (layers, hidden, merged_by),
                material.technique,
                &material.defines,
                by_pass,
                material.textures().collect::<Vec<_>>(),
                material.recipes().filter(|recipe| recipe.is_slow()).collect::<Vec<_>>(),
                plain,
            )
        }
        needs(&self.preset) == needs(other)
    }

    pub(super) fn set_starters(&mut self, new: Material) {
        if let Some(old) = &mut self.starters {
            follow_starters(&mut self.preset.material, old, &new);
            *old = new;
        }
    }
}
