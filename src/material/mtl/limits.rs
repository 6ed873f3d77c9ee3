//! What a preset can hold and a material cannot.

use super::{Loss, Shape};
use crate::glsl::{Scalar, ValueType};
use crate::material::{Clip, Control, ControlKind, Controls, MaterialProblem, Motion, Preset, split_element};
use crate::source::Diagnostic;

/// The engine throws on such a value as the material loads, or turns it down, so none is ever written.
pub(super) fn refusal(control: &Control, shape: Shape) -> Option<Loss> {
    let name = control.name.clone();
    match (&control.kind, shape) {
        (ControlKind::Texture { .. }, Shape::Lists) => None,
        (ControlKind::Texture { is_cube: true, .. }, _) => Some(Loss::Cube { name }),
        (ControlKind::Texture { .. }, _) if split_element(&name).is_some() => Some(Loss::SamplerArray { name }),
        (ControlKind::Numbers(kind), Shape::Lists) if matches!(kind.ty.scalar, Scalar::Bool | Scalar::Uint) => {
            Some(Loss::Type { name, ty: kind.ty })
        }
        (ControlKind::Numbers(kind), Shape::Keyed) if kind.count > 1 => Some(Loss::Array { name }),
        (ControlKind::Numbers(kind), Shape::Keyed) if kind.ty.columns > 1 && !has_room_in_2_4(control, kind.ty) => {
            Some(Loss::WithoutDefault { name })
        }
        _ => None,
    }
}

/// 2.4 copies a value into the list that the default left. Of the uniforms that are no property, it makes one for
/// vectors and for `mat4`.
fn has_room_in_2_4(control: &Control, ty: ValueType) -> bool {
    control.has_default || ty.components() == 1 || (!control.is_in_header && matches!(ty.columns, 1 | 4))
}

pub fn cannot_hold(preset: &Preset, controls: &Controls, shape: Shape) -> Vec<Diagnostic> {
    let material = &preset.material;
    let mut losses = Vec::new();
    let is_lost = |name: &str| controls.properties.get(name).is_some_and(|control| !control.can_move_in_game());
    for (name, driver) in material.drivers.iter().filter(|(name, _)| is_lost(name)) {
        let name = name.clone();
        losses.push(if driver.motion == Motion::Sprite { Loss::SpriteDriver { name } } else { Loss::Driver { name } });
    }
    for (clip, Clip { keys, .. }) in &material.clips {
        for name in keys.keys().filter(|name| is_lost(name)) {
            losses.push(Loss::ClipKeys { clip: clip.clone(), name: name.clone() });
        }
    }
    for (name, control) in &controls.properties {
        let values: Vec<_> = control.passes.iter().map(|pass| material.value(*pass, name)).collect();
        if values.iter().all(Option::is_none) {
            continue;
        }
        let name = name.clone();
        if control.is_attribute {
            losses.push(Loss::Attribute { name });
        } else if let Some(loss) = refusal(control, shape) {
            losses.push(loss);
        } else if shape == Shape::Keyed && control.numbers().is_some_and(|kind| !has_room_in_2_4(control, kind.ty)) {
            losses.push(Loss::InGame { name });
        } else if shape == Shape::Flat && values.iter().any(|value| *value != values[0]) {
            losses.push(Loss::ByPass { name });
        }
    }
    if shape.traits().technique_key.is_none() && material.technique != 0 {
        losses.push(Loss::Technique);
    }
    if !shape.traits().has_states && material.passes.iter().any(|pass| pass.states.is_some()) {
        losses.push(Loss::States);
    }
    if preset.stage.blend.is_some() {
        losses.push(Loss::Blend);
    }
    let warning = |loss: Loss| {
        let help = loss.help();
        MaterialProblem::CannotHold { loss }.warning().in_file(&preset.effect).with_help(help)
    };
    losses.into_iter().map(warning).collect()
}
